// Synthetic scans of a room's table, and how well the table comes back from them.
#ifndef THRONG_TESTS_SCAN_SYNTHETIC_ROOM_H
#define THRONG_TESTS_SCAN_SYNTHETIC_ROOM_H

#include "base/random.h"
#include "math/geometry/operations.h"
#include "synthesis/placement/room.h"
#include "synthesis/scan/room_finder.h"

typedef struct {
    bool is_named;
    bool is_detailed; // with legs, backs and headboards, where otherwise each piece is a closed box
    bool has_walls, has_ceiling;
    bool is_lived_in;  // with clutter, a hanging lamp, and a door that is open on to a passage
    bool is_seen_only; // a cloud has only what shows from eye height, and has holes
    double degrees;    // by which the room is turned about its origin
    size_t points;     // of a cloud, with 1% more as outliers
    double noise;      // m, the SD along each axis
    uint64_t seed;
} RoomStyle;

typedef struct {
    Vec3 corners[3];
} RoomTriangle;

typedef struct {
    size_t first, end; // of the triangles
    uint32_t object;
    Vec3 low, high;
} RoomSolid;

// About the room's origin, and not yet turned.
typedef struct {
    const Room *room;
    RoomStyle style;
    LIST(RoomTriangle) triangles;
    LIST(RoomSolid) solids;
    LIST(const char *) names;
    Pool pool;
} RoomModel;

RoomModel room_model_of(const Room *room, RoomStyle style);
void room_model_free(RoomModel *model);

// Release it with scan_free.
Scan room_model_cloud(const RoomModel *model);

// A table of a furnished room that is rectangular, L-shaped or askew. With `may_tuck`, chairs may
// be partly under tables.
const char *random_room_table(uint64_t seed, bool may_tuck, Pool *pool);

typedef struct {
    double area_error; // a share of the true area
    size_t pieces, found, right, extra;
    size_t right_postures; // out of four for each piece; one that is not found has none right
    double overlap, height_error; // sums over those that are found
} RoomScore;

// A piece is found if one of the result's covers over 0.4 of their union. `misses` gets a line for
// each fault. The truth is put at `origin` and turned. The result must be a table that room_parse
// takes.
MUST_USE bool room_score(const Room *truth, Point origin, double degrees, const FoundRoom *found,
                         RoomScore *score, Text *misses, Error *error);

static inline Point room_turned(Point point, double degrees)
{
    const Point x = direction_of(degrees);
    return point_step(point_step((Point){0, 0}, x, point.x), point_left(x), point.y);
}

// Of the first ring alone, or less the others.
const Geometry *room_polygon(GeometryStore *store, const Footprint *footprint, Point origin,
                             double degrees);

#endif
