// Lines of equal height on a terrain, for a map.
#ifndef THRONG_MATH_GEOMETRY_CONTOURS_H
#define THRONG_MATH_GEOMETRY_CONTOURS_H

#include "math/geometry/polyline.h"
#include "math/geometry/terrain.h"

typedef struct {
    Segment segment;
    int32_t step; // its height, in intervals
} ContourPiece;

// The caller frees `pieces.items`.
typedef struct {
    double interval; // m: 1, 2 or 5 times a power of ten
    LIST(ContourPiece) pieces;
} Contours;

// Up to a dozen contours over the part of the view that has data. Level ground has none.
Contours contours_over(const Terrain *terrain, Box view);

#endif
