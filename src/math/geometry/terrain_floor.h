// How a floor plan lies on a terrain: whether it has heights everywhere, and where it is too steep.
#ifndef THRONG_MATH_GEOMETRY_TERRAIN_FLOOR_H
#define THRONG_MATH_GEOMETRY_TERRAIN_FLOOR_H

#include "math/geometry/shape.h"
#include "math/geometry/terrain.h"

// The name under which a trace keeps the WKT of the ground that was too steep, if there was any.
#define STEEP_GROUND_INPUT "steep_ground"

// Fails with a place where the floor leaves the grid, or lies on a cell without data.
MUST_USE bool terrain_check_covers(const Terrain *terrain, const Shape *floor, Error *error);

typedef struct {
    const char *wkt;  // NULL if no part of the floor is too steep
    const char *rest; // the floor without it, as WKT; NULL if nothing is left
    double area;      // m2
    Point at;         // in its largest piece
} SteepGround;

// The slope, as rise over run, is judged on each square between the centres of four cells. Pockets
// of a few cells that the steep ground cuts off count as part of it.
MUST_USE bool terrain_find_steep(const Terrain *terrain, const Shape *floor, double steepest,
                                 Pool *pool, SteepGround *steep, Error *error);

#endif
