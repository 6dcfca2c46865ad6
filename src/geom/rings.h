// Turns rings of vertices into an Outline.
#ifndef THRONG_GEOM_RINGS_H
#define THRONG_GEOM_RINGS_H

#include "base/memory.h"
#include "geom/outline.h"

typedef struct {
    Edge edge;
    Vec2 before;
} RingEdge;

// Start with `{.origin = origin}`.
typedef struct {
    Point origin;
    LIST(RingEdge) edges;
} Rings;

// A RingVisitor, whose context is the Rings.
void rings_add(void *context, Point *points, size_t count, bool is_hole);

// Releases the rings.
Outline rings_finish(Rings *rings, Pool *pool);

#endif
