// A building is simulated in one plane, with each level and each flight moved to a sheet of its
// own, far from the others. So people on different levels never meet. A level's sheet includes the
// first steps of its flights, and someone who crosses a portal there goes on in the flight's sheet.
#ifndef THRONG_ENGINE_NAVIGATION_SHEETS_H
#define THRONG_ENGINE_NAVIGATION_SHEETS_H

#include "math/geometry/edge_grid.h"

#define NO_PORTAL UINT32_MAX

// A line across a flight, near one end. The portals 2n and 2n + 1 are the same line in two sheets.
typedef struct {
    Vec2 left, right;
    Vec2 through; // of length 1, at a right angle to the line
    Vec2 shift;   // from here to the same point in the other sheet
    float inset;  // m from the end of the flight
    float beyond; // m of floor behind the line
    float toll;   // m of level walking that going through loses; INFINITY against an escalator
    uint32_t flight;
} Portal;

typedef struct {
    Vec2 offset;       // from the plan to the sheet
    uint32_t *portals; // those that lead out of it
    uint32_t portal_count;
} Sheet;

typedef struct {
    Sheet *items; // the levels, and then the flights
    uint32_t level_count;
    Portal *portals;
    uint32_t portal_count;
    // Squares that each belong to one sheet.
    Vec2 low;
    float cells_per_metre;
    uint32_t columns, rows;
    uint16_t *of_cell;
} Sheets;

static inline uint32_t sheet_at(const Sheets *sheets, Vec2 point)
{
    const Vec2 offset = vec_sub(point, sheets->low);
    return sheets
        ->of_cell[cell_along(offset.y, sheets->cells_per_metre, sheets->rows) * sheets->columns +
                  cell_along(offset.x, sheets->cells_per_metre, sheets->columns)];
}

// The rest take NULL for a flat plan.

// Where a point lies on the plan.
static inline Vec2 sheets_to_plan(const Sheets *sheets, Vec2 point)
{
    return sheets != NULL ? vec_sub(point, sheets->items[sheet_at(sheets, point)].offset) : point;
}

// The point in the viewer's sheet that has the same place on the plan.
static inline Vec2 sheets_seen_from(const Sheets *sheets, Vec2 viewer, Vec2 point)
{
    return sheets != NULL ? vec_add(point, vec_sub(sheets->items[sheet_at(sheets, viewer)].offset,
                                                   sheets->items[sheet_at(sheets, point)].offset))
                          : point;
}

#define NO_FLIGHT UINT32_MAX

// The flight that a point of the floor is on.
uint32_t sheets_flight_at(const Sheets *sheets, Vec2 point);

// Whether a point is on the part of a sheet that only keeps its walls away from a portal.
bool sheets_is_past_portal(const Sheets *sheets, Vec2 point);

// The portal that a step has passed through, or NULL.
const Portal *sheets_portal_passed(const Sheets *sheets, Vec2 before, Vec2 now);

// The point just beyond a portal that is straight ahead of `from`, or else `margin` from its side.
Vec2 portal_aim(const Portal *portal, Vec2 from, float margin, float radius);

#endif
