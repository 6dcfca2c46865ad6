// The terrain as it is drawn: a lattice of heights, with two triangles in each of its cells.
#ifndef THRONG_VIEW_SCENERY_RELIEF_H
#define THRONG_VIEW_SCENERY_RELIEF_H

#include "math/geometry/terrain.h"
#include "math/geometry/vec3.h"

// The lattice's lines along one axis, rising.
typedef struct {
    float *at;
    uint32_t count;
} LatticeLines;

// Zeroed, it is flat ground at 0. A cell's triangles meet from its south-west to its north-east.
typedef struct {
    LatticeLines x, y;
    float *heights; // by row, above `lowest`
    float lowest;   // near the floor, in the terrain's own terms
} Relief;

// It is fine under the floor. Farther out it coarsens, and levels off to a plain at 0.
Relief relief_of(const Terrain *terrain, Point origin, const Outline *floor, Pool *pool);

// The cell that holds a coordinate, or the nearest.
uint32_t lattice_cell(LatticeLines lines, float at);

float relief_height(const Relief *relief, Vec2 at);

// For shading. It changes smoothly from cell to cell, and leans too far, so that gentle hills show.
Vec3 relief_normal(const Relief *relief, Vec2 at);

#endif
