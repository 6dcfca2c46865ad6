// The parts, sizes and relations of geometries.
#include "math/geometry/geometry_store.h"

GeometryKind geometry_kind(GeometryStore *store, const Geometry *geometry)
{
    const int dimensions = GEOSGeom_getDimensions_r(store->geos.context, geometry);
    return dimensions == 2 ? GEOMETRY_AREAS : dimensions == 1 ? GEOMETRY_LINES : GEOMETRY_POINTS;
}

static bool is_collection(const GeometryStore *store, const Geometry *geometry)
{
    return GEOSGeomTypeId_r(store->geos.context, geometry) >= GEOS_MULTIPOINT;
}

static void add_parts(GeometryStore *store, const Geometry *geometry, GeometryKind kind,
                      GeometryList *parts)
{
    GEOSContextHandle_t context = store->geos.context;
    if (geometry == NULL || GEOSisEmpty_r(context, geometry))
        return;
    if (is_collection(store, geometry)) {
        for (int i = 0; i < GEOSGetNumGeometries_r(context, geometry); i++)
            add_parts(store, GEOSGetGeometryN_r(context, geometry, i), kind, parts);
    } else if (geometry_kind(store, geometry) == kind) {
        geometry_list_add(store, parts, geometry);
    }
}

GeometryList geometry_parts(GeometryStore *store, const Geometry *geometry, GeometryKind kind)
{
    GeometryList parts = {0};
    add_parts(store, geometry, kind, &parts);
    return parts;
}

double geometry_area(GeometryStore *store, const Geometry *geometry)
{
    return geos_area(&store->geos, geometry);
}

double geometry_length(GeometryStore *store, const Geometry *geometry)
{
    return geometry != NULL ? geos_length(&store->geos, geometry) : 0;
}

double geometry_distance(GeometryStore *store, const Geometry *a, const Geometry *b)
{
    double distance = INFINITY;
    if (a != NULL && b != NULL)
        GEOSDistance_r(store->geos.context, a, b, &distance);
    return distance;
}

static const GEOSCoordSequence *sequence_in(const GeometryStore *store, const Geometry *part)
{
    GEOSContextHandle_t context = store->geos.context;
    const bool is_polygon = GEOSGeomTypeId_r(context, part) == GEOS_POLYGON;
    return GEOSGeom_getCoordSeq_r(context,
                                  is_polygon ? GEOSGetExteriorRing_r(context, part) : part);
}

static unsigned size_of(const GeometryStore *store, const GEOSCoordSequence *sequence)
{
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(store->geos.context, sequence, &count);
    return count;
}

static Point vertex_at(const GeometryStore *store, const GEOSCoordSequence *sequence, unsigned i)
{
    Point point = {0};
    GEOSCoordSeq_getX_r(store->geos.context, sequence, i, &point.x);
    GEOSCoordSeq_getY_r(store->geos.context, sequence, i, &point.y);
    return point;
}

VertexList geometry_vertices(GeometryStore *store, const Geometry *part)
{
    const GEOSCoordSequence *sequence = sequence_in(store, part);
    const unsigned count = size_of(store, sequence);
    const VertexList points = {POOL_NEW(&store->pool, Point, count), count, count};
    for (unsigned i = 0; i < count; i++)
        points.items[i] = vertex_at(store, sequence, i);
    return points;
}

Box geometry_bounds(GeometryStore *store, const Geometry *geometry)
{
    Box box = EMPTY_BOX;
    if (geometry == NULL)
        return box;
    GEOSGeom_getXMin_r(store->geos.context, geometry, &box.low.x);
    GEOSGeom_getYMin_r(store->geos.context, geometry, &box.low.y);
    GEOSGeom_getXMax_r(store->geos.context, geometry, &box.high.x);
    GEOSGeom_getYMax_r(store->geos.context, geometry, &box.high.y);
    return box;
}

size_t geometry_hole_count(GeometryStore *store, const Geometry *area)
{
    const GeometryList parts = geometry_parts(store, area, GEOMETRY_AREAS);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++)
        count += (size_t)GEOSGetNumInteriorRings_r(store->geos.context, parts.items[i]);
    return count;
}

Point geometry_inner_point(GeometryStore *store, const Geometry *geometry)
{
    return geos_point(&store->geos, geometry_store_own(store, GEOSPointOnSurface_r(
                                                                  store->geos.context, geometry)));
}

void geometry_visit_rings(GeometryStore *store, const Geometry *area, RingVisitor *visit,
                          void *context)
{
    geos_visit_rings(&store->geos, area, visit, context);
}

bool geometry_meets(GeometryStore *store, const Geometry *indexed, const Geometry *other)
{
    return indexed != NULL && other != NULL &&
           GEOSPreparedIntersects_r(store->geos.context, geometry_store_index(store, indexed),
                                    other) == 1;
}

bool geometry_surrounds(GeometryStore *store, const Geometry *indexed, const Geometry *other)
{
    return indexed != NULL && other != NULL &&
           GEOSPreparedContainsProperly_r(store->geos.context, geometry_store_index(store, indexed),
                                          other) == 1;
}

bool geometry_holds(GeometryStore *store, const Geometry *indexed, Point point)
{
    GEOSGeometry *probe = GEOSGeom_createPoint_r(store->geos.context,
                                                 geometry_store_sequence(store, &point, 1, false));
    const bool is_held = geometry_meets(store, indexed, probe);
    GEOSGeom_destroy_r(store->geos.context, probe);
    return is_held;
}
