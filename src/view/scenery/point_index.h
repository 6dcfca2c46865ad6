// Finds the points that lie in a box.
#ifndef THRONG_VIEW_SCENERY_POINT_INDEX_H
#define THRONG_VIEW_SCENERY_POINT_INDEX_H

#include "base/memory.h"
#include "base/vec2.h"

typedef struct {
    Vec2 at;
    size_t owner;
} IndexedPoint;

// Push the points, and then sort them. Release `items` with free().
typedef LIST(IndexedPoint) PointIndex;
void point_index_sort(PointIndex *index);

// The first point in the box that comes after `last`, which may be NULL; NULL if there is none.
const IndexedPoint *point_index_next(const PointIndex *index, Vec2 low, Vec2 high,
                                     const IndexedPoint *last);

#endif
