// Points, lines and polygons from WKT, as they were drawn. Nothing is joined or repaired, so this
// suits things that are only shown.
#ifndef THRONG_MATH_GEOMETRY_DRAWING_H
#define THRONG_MATH_GEOMETRY_DRAWING_H

#include "base/error.h"
#include "base/memory.h"
#include "math/geometry/outline.h"

// A polygon's holes follow its shell.
typedef enum { DRAWN_POINT, DRAWN_LINE, DRAWN_SHELL, DRAWN_HOLE } DrawnPartKind;

typedef struct {
    DrawnPartKind kind;
    size_t first, count; // of the drawing's points; a ring does not repeat its first
} DrawnPart;

// Starts zeroed.
typedef struct {
    LIST(Point) points;
    LIST(DrawnPart) parts;
} Drawing;

// Appends one geometry, which may be a MULTI form or a collection. Z and M values are dropped.
MUST_USE bool drawing_add_wkt(Drawing *drawing, const char *wkt, Error *error);

// The polygon whose shell is that part. It has no edges if it has no area.
Outline drawing_outline(const Drawing *drawing, size_t shell, Point origin, Pool *pool);

void drawing_free(Drawing *drawing);

#endif
