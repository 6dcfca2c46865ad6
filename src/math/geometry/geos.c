#include "math/geometry/geos.h"

#include <stdio.h>
#include <stdlib.h>

static void note_complaint(const char *message, void *user)
{
    Geos *geos = user;
    snprintf(geos->complaint, sizeof geos->complaint, "%s", message);
}

void geos_start(Geos *geos)
{
    *geos = (Geos){.context = GEOS_init_r()};
    GEOSContext_setErrorMessageHandler_r(geos->context, note_complaint, geos);
}

void geos_finish(Geos *geos)
{
    for (size_t i = 0; i < geos->made.count; i++)
        GEOSGeom_destroy_r(geos->context, geos->made.items[i]);
    free(geos->made.items);
    GEOS_finish_r(geos->context);
}

const GEOSGeometry *geos_own(Geos *geos, GEOSGeometry *geometry)
{
    if (geometry != NULL)
        LIST_PUSH(geos->made, geometry);
    return geometry;
}

void geos_collect_polygons(const Geos *geos, const GEOSGeometry *geometry, Polygons *polygons)
{
    if (geometry == NULL || GEOSisEmpty_r(geos->context, geometry))
        return;
    const int type = GEOSGeomTypeId_r(geos->context, geometry);
    if (type == GEOS_POLYGON)
        LIST_PUSH(*polygons, geometry);
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION)
        return;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos->context, geometry); i++)
        geos_collect_polygons(geos, GEOSGetGeometryN_r(geos->context, geometry, i), polygons);
}

const GEOSGeometry *geos_union(Geos *geos, const Polygons *polygons)
{
    if (polygons->count == 1)
        return polygons->items[0];
    GEOSGeometry **copies = NEW(GEOSGeometry *, polygons->count);
    for (size_t i = 0; i < polygons->count; i++)
        copies[i] = GEOSGeom_clone_r(geos->context, polygons->items[i]);
    const GEOSGeometry *all =
        geos_own(geos, GEOSGeom_createCollection_r(geos->context, GEOS_GEOMETRYCOLLECTION, copies,
                                                   (unsigned)polygons->count));
    free(copies);
    return geos_own(geos, GEOSUnaryUnion_r(geos->context, all));
}

static void visit_ring(const Geos *geos, const GEOSGeometry *ring, bool is_hole, RingVisitor *visit,
                       void *context)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos->context, ring);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geos->context, sequence, &count);
    Point *points = NEW(Point, count);
    for (unsigned i = 0; i < count; i++) {
        GEOSCoordSeq_getX_r(geos->context, sequence, i, &points[i].x);
        GEOSCoordSeq_getY_r(geos->context, sequence, i, &points[i].y);
    }
    visit(context, points, count > 0 ? count - 1 : 0, is_hole);
    free(points);
}

void geos_visit_rings(const Geos *geos, const GEOSGeometry *geometry, RingVisitor *visit,
                      void *context)
{
    Polygons polygons = {0};
    geos_collect_polygons(geos, geometry, &polygons);
    for (size_t i = 0; i < polygons.count; i++) {
        const GEOSGeometry *polygon = polygons.items[i];
        visit_ring(geos, GEOSGetExteriorRing_r(geos->context, polygon), false, visit, context);
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos->context, polygon); hole++)
            visit_ring(geos, GEOSGetInteriorRingN_r(geos->context, polygon, hole), true, visit,
                       context);
    }
    free(polygons.items);
}

const GEOSGeometry *geos_intersection(Geos *geos, const GEOSGeometry *a, const GEOSGeometry *b)
{
    return a != NULL && b != NULL ? geos_own(geos, GEOSIntersection_r(geos->context, a, b)) : NULL;
}

// Mitred, since round corners would be computed with the C library's sine.
const GEOSGeometry *geos_buffer(Geos *geos, const GEOSGeometry *geometry, double metres)
{
    if (geometry == NULL)
        return NULL;
    return geos_own(geos, GEOSBufferWithStyle_r(geos->context, geometry, metres, 1,
                                                GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE, 2));
}

const GEOSGeometry *geos_difference(Geos *geos, const GEOSGeometry *a, const GEOSGeometry *b)
{
    return a != NULL && b != NULL ? geos_own(geos, GEOSDifference_r(geos->context, a, b)) : NULL;
}

double geos_length(const Geos *geos, const GEOSGeometry *geometry)
{
    double length = NAN;
    return geometry != NULL && GEOSLength_r(geos->context, geometry, &length) == 1 ? length : NAN;
}

Point geos_point(const Geos *geos, const GEOSGeometry *point)
{
    Point at = {NAN, NAN};
    if (point != NULL) {
        GEOSGeomGetX_r(geos->context, point, &at.x);
        GEOSGeomGetY_r(geos->context, point, &at.y);
    }
    return at;
}

const char *geos_wkt(const Geos *geos, const GEOSGeometry *geometry, Pool *pool)
{
    GEOSContextHandle_t context = geos->context;
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(context);
    GEOSWKTWriter_setTrim_r(context, writer, 1);
    GEOSWKTWriter_setOutputDimension_r(context, writer, 2);
    char *wkt = GEOSWKTWriter_write_r(context, writer, geometry);
    const char *copy = pool_copy(pool, wkt);
    GEOSFree_r(context, wkt);
    GEOSWKTWriter_destroy_r(context, writer);
    return copy;
}

double geos_area(const Geos *geos, const GEOSGeometry *geometry)
{
    double area = 0;
    return geometry != NULL && GEOSArea_r(geos->context, geometry, &area) == 1 ? area : 0;
}
