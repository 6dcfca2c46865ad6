#include "math/geometry/operations.h"

#include "math/geometry/geometry_store.h"

#include <stdlib.h>

const Geometry *geometry_point(GeometryStore *store, Point point)
{
    return geometry_store_own(
        store, GEOSGeom_createPoint_r(store->geos.context,
                                      geometry_store_sequence(store, &point, 1, false)));
}

const Geometry *geometry_line(GeometryStore *store, const Point *points, size_t count)
{
    if (count < 2)
        return NULL;
    const Geometry *line = geometry_store_own(
        store, GEOSGeom_createLineString_r(store->geos.context,
                                           geometry_store_sequence(store, points, count, false)));
    return geometry_length(store, line) > 0 ? line : NULL;
}

const Geometry *geometry_box(GeometryStore *store, Box box)
{
    const Point corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    return box.low.x < box.high.x ? geometry_ring(store, corners, COUNT_OF(corners), NULL) : NULL;
}

static bool winds_around(const Point *ring, size_t count, Point point)
{
    int turns = 0;
    for (size_t i = 0; i < count; i++) {
        const Point a = ring[i];
        const Point b = ring[(i + 1) % count];
        if ((a.y <= point.y) != (b.y <= point.y) &&
            a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x)
            turns += a.y < b.y ? 1 : -1;
    }
    return turns != 0;
}

const Geometry *geometry_ring(GeometryStore *store, const Point *points, size_t count,
                              size_t *repairs)
{
    GEOSContextHandle_t context = store->geos.context;
    while (count > 1 && points[0].x == points[count - 1].x && points[0].y == points[count - 1].y)
        count--;
    if (count < 3)
        return NULL;
    GEOSGeometry *shell =
        GEOSGeom_createLinearRing_r(context, geometry_store_sequence(store, points, count, true));
    const Geometry *polygon =
        geometry_store_own(store, GEOSGeom_createPolygon_r(context, shell, NULL, 0));
    if (polygon == NULL || GEOSisValid_r(context, polygon) == 1)
        return polygon;
    const Geometry *noded =
        geometry_store_own(store, GEOSUnaryUnion_r(context, geometry_outline(store, polygon)));
    const GeometryList faces = geometry_faces(store, noded);
    GeometryList inside = {0};
    for (size_t i = 0; i < faces.count; i++) {
        if (winds_around(points, count, geometry_inner_point(store, faces.items[i])))
            geometry_list_add(store, &inside, faces.items[i]);
    }
    if (repairs != NULL)
        *repairs += inside.count > 0;
    return geometry_union_all(store, inside);
}

// The caller owns it.
static GEOSGeometry *collection_of(const GeometryStore *store, GeometryList list, int type)
{
    GEOSGeometry **copies = NEW(GEOSGeometry *, list.count);
    for (size_t i = 0; i < list.count; i++)
        copies[i] = GEOSGeom_clone_r(store->geos.context, list.items[i]);
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(store->geos.context, type, copies, (unsigned)list.count);
    free(copies);
    return all;
}

// An overlay also gives the lines and points where areas only touch.
static const Geometry *only(GeometryStore *store, const Geometry *geometry, GeometryKind kind)
{
    static const int TYPES[] = {GEOS_MULTIPOINT, GEOS_MULTILINESTRING, GEOS_MULTIPOLYGON};
    if (geometry == NULL)
        return NULL;
    if (GEOSGeomTypeId_r(store->geos.context, geometry) != GEOS_GEOMETRYCOLLECTION)
        return geometry_kind(store, geometry) == kind ? geometry : NULL;
    return geometry_store_own(
        store, collection_of(store, geometry_parts(store, geometry, kind), TYPES[kind]));
}

const Geometry *geometry_union(GeometryStore *store, const Geometry *a, const Geometry *b)
{
    if (a == NULL || b == NULL)
        return a != NULL ? a : b;
    return geometry_store_own(store, GEOSUnion_r(store->geos.context, a, b));
}

const Geometry *geometry_union_all(GeometryStore *store, GeometryList list)
{
    if (list.count == 0)
        return NULL;
    GEOSGeometry *all = collection_of(store, list, GEOS_GEOMETRYCOLLECTION);
    const Geometry *joined = geometry_store_own(store, GEOSUnaryUnion_r(store->geos.context, all));
    GEOSGeom_destroy_r(store->geos.context, all);
    return joined;
}

const Geometry *geometry_within(GeometryStore *store, const Geometry *geometry,
                                const Geometry *area)
{
    if (geometry == NULL || area == NULL)
        return NULL;
    return only(store,
                geometry_store_own(store, GEOSIntersection_r(store->geos.context, geometry, area)),
                geometry_kind(store, geometry));
}

const Geometry *geometry_without(GeometryStore *store, const Geometry *geometry,
                                 const Geometry *area)
{
    if (geometry == NULL || area == NULL)
        return geometry;
    return only(store,
                geometry_store_own(store, GEOSDifference_r(store->geos.context, geometry, area)),
                geometry_kind(store, geometry));
}

static const Geometry *buffer(GeometryStore *store, const Geometry *geometry, double metres,
                              int cap, int join)
{
    enum { SEGMENTS_IN_QUARTER = 4 };
    if (geometry == NULL)
        return NULL;
    return geometry_store_own(store, GEOSBufferWithStyle_r(store->geos.context, geometry, metres,
                                                           SEGMENTS_IN_QUARTER, cap, join, 2));
}

const Geometry *geometry_grown(GeometryStore *store, const Geometry *geometry, double metres)
{
    return buffer(store, geometry, metres, GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE);
}

const Geometry *geometry_clear_of_edges(GeometryStore *store, const Geometry *area, double radius)
{
    return buffer(store, area, -radius, GEOSBUF_CAP_ROUND, GEOSBUF_JOIN_ROUND);
}

const Geometry *geometry_strip(GeometryStore *store, const Geometry *line, double width)
{
    return buffer(store, line, width / 2, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE);
}

const Geometry *geometry_outline(GeometryStore *store, const Geometry *area)
{
    return area != NULL ? geometry_store_own(store, GEOSBoundary_r(store->geos.context, area))
                        : NULL;
}

const Geometry *geometry_filled(GeometryStore *store, const Geometry *area)
{
    const GeometryList parts = geometry_parts(store, area, GEOMETRY_AREAS);
    GeometryList filled = {0};
    for (size_t i = 0; i < parts.count; i++) {
        const VertexList shell = geometry_vertices(store, parts.items[i]);
        geometry_list_add(store, &filled, geometry_ring(store, shell.items, shell.count, NULL));
    }
    return geometry_union_all(store, filled);
}

const Geometry *geometry_hull(GeometryStore *store, const Geometry *geometry)
{
    return geometry != NULL
               ? geometry_store_own(store, GEOSConvexHull_r(store->geos.context, geometry))
               : NULL;
}

const Geometry *geometry_simplified(GeometryStore *store, const Geometry *geometry, double metres)
{
    GEOSContextHandle_t context = store->geos.context;
    if (geometry == NULL)
        return NULL;
    // Now and then it moves an edge past a small hole.
    const Geometry *simple =
        geometry_store_own(store, GEOSTopologyPreserveSimplify_r(context, geometry, metres));
    return simple == NULL || GEOSisValid_r(context, simple) == 1 ? simple
                                                                 : geometry_grown(store, simple, 0);
}

const Geometry *geometry_rounded(GeometryStore *store, const Geometry *geometry)
{
    if (geometry == NULL)
        return NULL;
    GEOSContextHandle_t context = store->geos.context;
    const Geometry *rounded =
        geometry_store_own(store, GEOSGeom_setPrecision_r(context, geometry, 0.001, 0));
    // Or whatever is made from it would be rounded too.
    return rounded != NULL
               ? geometry_store_own(store, GEOSGeom_setPrecision_r(context, rounded, 0, 0))
               : NULL;
}

GeometryList geometry_faces(GeometryStore *store, const Geometry *lines)
{
    const Geometry *faces =
        lines != NULL ? geometry_store_own(store, GEOSPolygonize_r(store->geos.context, &lines, 1))
                      : NULL;
    return geometry_parts(store, faces, GEOMETRY_AREAS);
}
