// Areas and lines to measure with, in the user's own coordinates and at full precision.
#ifndef THRONG_GEOM_POLYLINE_H
#define THRONG_GEOM_POLYLINE_H

#include "base/error.h"
#include "base/memory.h"
#include "geom/outline.h"

typedef struct {
    Point from, to;
} Segment;

// An open line, or the rings of an area, which lies to the left of each segment.
typedef struct {
    Segment *segments;
    uint32_t count;
    Point low, high;
    double area; // 0 for a line
    double length;
    // Equal bands from low.y to high.y, each listing the segments that reach into it.
    uint32_t bands;
    double bands_per_metre;
    uint32_t *first; // where each band's part of `listed` starts, and then the end
    uint32_t *listed;
} Polyline;

// Each reads WKT, polygons or one LINESTRING. `name` is the place that messages give.
MUST_USE bool polyline_parse_area(const char *name, const char *wkt, Pool *pool, Polyline *area,
                                  Error *error);
MUST_USE bool polyline_parse_line(const char *name, const char *wkt, Pool *pool, Polyline *line,
                                  Error *error);

// Whether the box with these opposite corners meets the polyline's. Most points fail this test,
// so it is worth making before the three below.
static inline bool polyline_box_meets(const Polyline *polyline, Point a, Point b)
{
    const Point low = polyline->low;
    const Point high = polyline->high;
    return !((a.x < low.x && b.x < low.x) || (a.x > high.x && b.x > high.x) ||
             (a.y < low.y && b.y < low.y) || (a.y > high.y && b.y > high.y));
}

// Strictly inside: not on a ring. Exact.
bool polyline_contains(const Polyline *area, Point point);

// Whether the step has any point in common with a segment. Exact.
bool polyline_meets(const Polyline *line, Segment step);

// Whether a segment is nearer than `distance`.
bool polyline_is_near(const Polyline *line, Point point, double distance);

#endif
