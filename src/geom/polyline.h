// Areas and lines to measure with, in the user's own coordinates and at full precision.
#ifndef THRONG_GEOM_POLYLINE_H
#define THRONG_GEOM_POLYLINE_H

#include "base/error.h"
#include "base/memory.h"
#include "geom/outline.h"

typedef struct {
    Point from, to;
} Segment;

// An open line, or the rings of an area.
typedef struct {
    Segment *segments;
    uint32_t count;
    Point low, high;
    double area; // 0 for a line
} Polyline;

// Each reads WKT, polygons or one LINESTRING. `name` is the place that messages give.
MUST_USE bool polyline_parse_area(const char *name, const char *wkt, Pool *pool, Polyline *area,
                                  Error *error);
MUST_USE bool polyline_parse_line(const char *name, const char *wkt, Pool *pool, Polyline *line,
                                  Error *error);

#endif
