// Checks WKT text before GEOS sees it. GEOS names no line in its errors, ignores what follows a
// geometry, and has no limits of its own.
#ifndef THRONG_MATH_GEOMETRY_WKT_SCAN_H
#define THRONG_MATH_GEOMETRY_WKT_SCAN_H

#include "base/memory.h"
#include "base/text.h"
#include "math/geometry/outline.h"

enum { MAX_WKT_VERTICES = 1000000, MAX_WKT_NESTING = 16, MAX_WKT_MEBIBYTES = 64 };

typedef struct {
    Text text; // in two dimensions, which every version of GEOS reads
    unsigned line;
} WktGeometry;

typedef struct {
    LIST(WktGeometry) geometries; // at the top level, where several may follow one another
    double lowest, highest;       // of the Z values; INFINITY and -INFINITY without any
} WktContents;

// With `is_strict`, all the vertices of a ring must have as many numbers. The contents need
// wkt_contents_free even after a failure.
MUST_USE bool wkt_scan(const char *name, const char *wkt, bool is_strict, WktContents *contents,
                       Error *error);
void wkt_contents_free(WktContents *contents);

typedef LIST(Point) Vertices;

// Appends the vertices of the one LINESTRING that `wkt` must be. It needs no GEOS.
MUST_USE bool wkt_scan_line(const char *name, const char *wkt, Vertices *vertices, Error *error);

#endif
