// Distances between curves that all have the same number of points.
#ifndef THRONG_MATH_LINKAGE_CURVES_H
#define THRONG_MATH_LINKAGE_CURVES_H

#include "math/linkage/tree.h"

typedef enum {
    CURVE_DTW,      // the root of the least sum of squared gaps, over the number of points
    CURVE_FRECHET,  // the discrete one
    CURVE_HAUSDORFF // between the two sets of points
} CurveDistance;

typedef struct {
    float x, y, z;
} CurveVertex;

typedef struct {
    const CurveVertex *points; // curve after curve
    uint32_t count, length;    // of curves, and points in each
} Curves;

static inline const CurveVertex *curve_at(Curves curves, uint32_t curve)
{
    return curves.points + (size_t)curve * curves.length;
}

// Between every two, as DISTANCE_GIVEN takes them. The bits are the same on any processor.
DataMatrix curves_distances(Curves curves, CurveDistance distance, TreeResources effort,
                            Pool *pool);

#endif
