// A building is simulated in one plane, with each level and each flight moved to a sheet of its
// own, far from the others. So people on different levels never meet. A level's sheet includes the
// first steps of its flights, and someone who crosses a portal there goes on in the flight's sheet.
#ifndef THRONG_ENGINE_NAVIGATION_SHEETS_H
#define THRONG_ENGINE_NAVIGATION_SHEETS_H

#include "io/building/building.h"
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
    const char *where;   // such as " on level 'roof'", to follow a position in a message
    Polyline area;       // of the level or the flight, on the plan
    struct Shape *shape; // the same, for a level
} Sheet;

// How fast a flight is walked, on the plan.
typedef struct {
    Vec2 upward;    // of length 1
    float up, down; // shares of one's own speed on the level
    float belt;     // m/s at which an escalator carries people; else 0
} FlightPace;

// The portals 4n to 4n + 3 belong to flight n: in and out at its bottom, and then at its top.
typedef struct {
    Building building;
    Point origin;      // of the local coordinates
    FlightPace *paces; // by flight
    Sheet *items;      // the levels, and then the flights
    uint32_t level_count;
    Portal *portals;
    uint32_t portal_count;
    // Squares that each belong to one sheet.
    Vec2 low;
    float cells_per_metre;
    uint32_t columns, rows;
    uint16_t *of_cell;
} Sheets;

static inline uint32_t sheets_count(const Sheets *sheets)
{
    return sheets->level_count + sheets->building.flight_count;
}

static inline uint32_t sheet_at(const Sheets *sheets, Vec2 point)
{
    const Vec2 offset = vec_sub(point, sheets->low);
    return sheets
        ->of_cell[cell_along(offset.y, sheets->cells_per_metre, sheets->rows) * sheets->columns +
                  cell_along(offset.x, sheets->cells_per_metre, sheets->columns)];
}

static inline const Portal *portal_out_of(const Sheets *sheets, uint32_t flight, FlightEndName end)
{
    return &sheets->portals[4 * flight + 2 * end + 1];
}

// Of a point of the plan, for someone in this sheet. On a flight the level is that of the nearer
// end.
float sheets_height(const Sheets *sheets, uint32_t sheet, Point at);
uint32_t sheets_level(const Sheets *sheets, uint32_t sheet, Point at);

// Whether someone at `position` is measured with this level or flight.
bool sheets_counts_on(const Sheets *sheets, uint32_t sheet, Vec2 position);

// The rest take NULL for a flat plan.

// Where a point lies on the plan, in the user's coordinates.
static inline Point sheets_plan_point(const Sheets *sheets, Point origin, Vec2 point)
{
    const Vec2 offset =
        sheets != NULL ? sheets->items[sheet_at(sheets, point)].offset : (Vec2){0, 0};
    return point_from_local(point, (Point){origin.x - offset.x, origin.y - offset.y});
}

// The point in the viewer's sheet that has the same place on the plan.
static inline Vec2 sheets_seen_from(const Sheets *sheets, Vec2 viewer, Vec2 point)
{
    return sheets != NULL ? vec_add(point, vec_sub(sheets->items[sheet_at(sheets, viewer)].offset,
                                                   sheets->items[sheet_at(sheets, point)].offset))
                          : point;
}

// A guess at the length of the walk, for choosing what is near. On a flat plan it is the distance.
float sheets_guess_distance(const Sheets *sheets, Vec2 from, Vec2 to);

// Words to follow a position in a message; none for a flat plan.
static inline const char *sheets_where(const Sheets *sheets, Vec2 point)
{
    return sheets != NULL ? sheets->items[sheet_at(sheets, point)].where : "";
}

static inline bool sheets_differ(const Sheets *sheets, Vec2 a, Vec2 b)
{
    return sheets != NULL && sheet_at(sheets, a) != sheet_at(sheets, b);
}

#define NO_FLIGHT UINT32_MAX

// The flight that a point of the floor is on.
uint32_t sheets_flight_at(const Sheets *sheets, Vec2 point);

// The portal that a point lies behind, on the part of a sheet that only keeps walls away from it.
const Portal *sheets_portal_behind(const Sheets *sheets, Vec2 point);

// Whether someone here can be seen from the other side of a portal of their sheet.
bool sheets_is_seen_through(const Sheets *sheets, uint32_t portal, Vec2 point);

// The share of their speed on the level that someone makes here, in this direction.
float sheets_speed_factor(const Sheets *sheets, Vec2 point, Vec2 direction, float level_speed);

// The portal that a step has passed through, or NULL.
const Portal *sheets_portal_passed(const Sheets *sheets, Vec2 before, Vec2 now);

// The point just beyond a portal that is straight ahead of `from`, or else `margin` from its side.
Vec2 portal_aim(const Portal *portal, Vec2 from, float margin, float radius);

#endif
