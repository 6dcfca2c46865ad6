// Checks WKT text before GEOS sees it. GEOS names no line in its errors, ignores what follows a
// geometry, and has no limits of its own.
#ifndef THRONG_GEOM_WKT_SCAN_H
#define THRONG_GEOM_WKT_SCAN_H

#include "base/memory.h"
#include "base/text.h"
#include "geom/outline.h"

enum { MAX_WKT_VERTICES = 50000, MAX_WKT_NESTING = 16, MAX_WKT_MEBIBYTES = 16 };

typedef struct {
    Slice text;
    unsigned line;
} WktGeometry;

typedef LIST(WktGeometry) WktGeometries;

// Appends each top-level geometry of `wkt`; several may follow one another.
MUST_USE bool wkt_scan(const char *name, const char *wkt, WktGeometries *found, Error *error);

typedef LIST(Point) Vertices;

// Appends the vertices of the one LINESTRING that `wkt` must be. It needs no GEOS.
MUST_USE bool wkt_scan_line(const char *name, const char *wkt, Vertices *vertices, Error *error);

#endif
