// Areas and lines to measure with, in the user's own coordinates and at full precision.
#ifndef THRONG_MATH_GEOMETRY_POLYLINE_H
#define THRONG_MATH_GEOMETRY_POLYLINE_H

#include "base/error.h"
#include "base/memory.h"
#include "math/geometry/box.h"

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

// An area for each polygon of the text, in its order.
MUST_USE bool polyline_parse_polygons(const char *name, const char *wkt, Pool *pool,
                                      Polyline **areas, size_t *count, Error *error);

// Most points and steps miss it, which is far cheaper to find out than what follows.
static inline Box polyline_box(const Polyline *polyline)
{
    return (Box){polyline->low, polyline->high};
}

// Strictly inside: not on a ring. Exact.
bool polyline_contains(const Polyline *area, Point point);

// Whether the step has any point in common with a segment. Exact.
bool polyline_meets(const Polyline *line, Segment step);

// Whether a segment is nearer than `distance`.
bool polyline_is_near(const Polyline *line, Point point, double distance);

// To the nearest segment.
double polyline_distance(const Polyline *line, Point point);

// Whether the point lies to the left of the nearest segment.
bool polyline_has_on_left(const Polyline *line, Point point);

// False only if no segment meets the box.
bool polyline_may_meet_box(const Polyline *line, Box box);

#endif
