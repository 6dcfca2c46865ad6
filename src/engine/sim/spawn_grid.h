// Finds points in an area where people start: at random, or on a lattice.
#ifndef THRONG_ENGINE_SIM_SPAWN_GRID_H
#define THRONG_ENGINE_SIM_SPAWN_GRID_H

#include "base/random.h"
#include "math/geometry/edge_grid.h"

typedef LIST(Vec2) SpawnPointList;

typedef struct {
    const Outline *outline;
    EdgeGrid edges;
    SpawnPointList cells; // the low corners of the grid's cells that hold any of the area
} SpawnGrid;

// The pool owns it.
SpawnGrid spawn_grid_build(const Outline *outline, Pool *pool);

// Draws a point near the area, which must have cells, and returns whether it is inside.
bool spawn_grid_draw(const SpawnGrid *grid, Random *random, Vec2 *point);

// A hexagonal lattice.
typedef struct {
    Vec2 anchor; // one of its points
    double pitch;
    bool is_along_y; // its rows; else they are along x
} Lattice;

// The lattice's points within the area. The caller frees them.
SpawnPointList spawn_grid_lattice(const SpawnGrid *grid, Lattice lattice);

#endif
