// WKT to checked outlines, through GEOS. For load time only.
#ifndef THRONG_MATH_GEOMETRY_SHAPE_H
#define THRONG_MATH_GEOMETRY_SHAPE_H

#include "base/text.h"
#include "math/geometry/box.h"
#include "math/geometry/rings.h"

typedef struct Shape Shape;

// Reads polygons, singly or in collections, and joins them. NULL on failure.
MUST_USE Shape *shape_parse(const char *name, const char *wkt, Error *error);

typedef struct {
    // Closes gaps between polygons, keeps walls that are too thin for float32, and refuses a vertex
    // with more or fewer numbers than the rest. Runs of edition 1 do without.
    bool is_corrected;
    Text *notes; // of what was mended or ignored; may be NULL
} ShapeOptions;

MUST_USE Shape *shape_parse_with(const char *name, const char *wkt, ShapeOptions options,
                                 Error *error);
void shape_free(Shape *shape);

// A whole-metre point near the middle.
Point shape_origin(const Shape *shape);

// The joined shape as two-dimensional WKT.
const char *shape_wkt(const Shape *shape, Pool *pool);

Outline shape_outline(const Shape *shape, Point origin, Pool *pool);

Box shape_bounds(const Shape *shape);

// Takes `cut` out of the joined shape. Its parts stay as they were drawn.
MUST_USE bool shape_subtract(Shape *shape, const Shape *cut, Error *error);

void shape_visit_rings(const Shape *shape, RingVisitor *visit, void *context);

// The part of `part` that lies on `floor`. Fails if there is none.
MUST_USE bool shape_clip(const Shape *part, const Shape *floor, Point origin, Pool *pool,
                         Outline *outline, Error *error);

// Where a centre that keeps `clearance` from the floor's walls is inside one of the exits. For an
// exit too thin for that, or just beyond the floor, it is where the body stands up against it.
MUST_USE bool shape_exit_area(const Shape *exits, const Shape *floor, double clearance,
                              Point origin, Pool *pool, Outline *outline, Error *error);

// How many polygons the text held, and shape_outline and shape_exit_area for one of them, in the
// text's order.
size_t shape_part_count(const Shape *shape);
void shape_visit_part_rings(const Shape *shape, size_t part, RingVisitor *visit, void *context);
double shape_part_distance(const Shape *shape, size_t part, const Shape *other);
Outline shape_part_outline(const Shape *shape, size_t part, Point origin, Pool *pool);
MUST_USE bool shape_part_exit_area(const Shape *exits, size_t part, const Shape *floor,
                                   double clearance, Point origin, Pool *pool, Outline *outline,
                                   Error *error);

#endif
