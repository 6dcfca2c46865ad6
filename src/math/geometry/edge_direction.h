// Which way an edge runs.
#ifndef THRONG_MATH_GEOMETRY_EDGE_DIRECTION_H
#define THRONG_MATH_GEOMETRY_EDGE_DIRECTION_H

#include "math/geometry/outline.h"

// A unit vector; along x for an edge of no length.
static inline Vec2 edge_direction(Edge edge)
{
    return vec_unit_or(vec_sub(edge.to, edge.from), (Vec2){1, 0});
}

#endif
