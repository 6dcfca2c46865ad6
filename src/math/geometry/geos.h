// What this folder needs of GEOS, in the functions that version 3.7 has. An operation that fails
// gives NULL, and each takes NULL for a geometry.
#ifndef THRONG_MATH_GEOMETRY_GEOS_H
#define THRONG_MATH_GEOMETRY_GEOS_H

#include "math/geometry/rings.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

// Owns every geometry made in its context, so that none needs destroying where it is used.
typedef struct {
    GEOSContextHandle_t context;
    LIST(GEOSGeometry *) made;
    char complaint[256];
} Geos;

typedef LIST(const GEOSGeometry *) Polygons;

void geos_start(Geos *geos);
void geos_finish(Geos *geos);
const GEOSGeometry *geos_own(Geos *geos, GEOSGeometry *geometry);

// Appends the polygons in `geometry`.
void geos_collect_polygons(const Geos *geos, const GEOSGeometry *geometry, Polygons *polygons);

// Each polygon's shell comes before its holes.
void geos_visit_rings(const Geos *geos, const GEOSGeometry *geometry, RingVisitor *visit,
                      void *context);

const GEOSGeometry *geos_union(Geos *geos, const Polygons *polygons);
const GEOSGeometry *geos_intersection(Geos *geos, const GEOSGeometry *a, const GEOSGeometry *b);
const GEOSGeometry *geos_difference(Geos *geos, const GEOSGeometry *a, const GEOSGeometry *b);
const GEOSGeometry *geos_buffer(Geos *geos, const GEOSGeometry *geometry, double metres);

// For this folder alone, so shape.h does not declare them.
struct Shape;
const GEOSGeometry *shape_geometry(const struct Shape *shape);
const GEOSGeometry *shape_part_geometry(const struct Shape *shape, size_t part);

// 0 for NULL.
double geos_area(const Geos *geos, const GEOSGeometry *geometry);

// Of a line, or of an area's outline; NAN for NULL.
double geos_length(const Geos *geos, const GEOSGeometry *geometry);
Point geos_point(const Geos *geos, const GEOSGeometry *point);

// In two dimensions.
const char *geos_wkt(const Geos *geos, const GEOSGeometry *geometry, Pool *pool);

#endif
