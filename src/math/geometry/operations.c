#include "math/geometry/operations.h"

#include "base/hash_table.h"
#include "math/geometry/geos.h"

#include <stdlib.h>

struct GeometryStore {
    Geos geos;
    Pool pool;
    HashTable indexed; // from a geometry's address to 1 + its place in `indexes`
    LIST(const GEOSPreparedGeometry *) indexes;
    const char *failure;
};

GeometryStore *geometry_store_create(void)
{
    GeometryStore *store = NEW(GeometryStore, 1);
    geos_start(&store->geos);
    store->indexed = hash_table_create(HASH_WITH_VALUES, &store->pool);
    return store;
}

void geometry_store_free(GeometryStore *store)
{
    for (size_t i = 0; i < store->indexes.count; i++)
        GEOSPreparedGeom_destroy_r(store->geos.context, store->indexes.items[i]);
    free(store->indexes.items);
    geos_finish(&store->geos);
    pool_free(&store->pool);
    free(store);
}

const char *geometry_store_failure(const GeometryStore *store)
{
    return store->failure;
}

static const Geometry *own(GeometryStore *store, GEOSGeometry *made)
{
    if (made == NULL && store->failure == NULL)
        store->failure = pool_copy(&store->pool, store->geos.complaint);
    geos_own(&store->geos, made);
    return made == NULL || GEOSisEmpty_r(store->geos.context, made) ? NULL : made;
}

static GEOSCoordSequence *sequence_of(const GeometryStore *store, const Point *points, size_t count,
                                      bool must_close)
{
    const unsigned size = (unsigned)count + must_close;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(store->geos.context, size, 2);
    for (unsigned i = 0; i < size; i++) {
        const Point point = points[i < count ? i : 0];
        GEOSCoordSeq_setX_r(store->geos.context, sequence, i, point.x);
        GEOSCoordSeq_setY_r(store->geos.context, sequence, i, point.y);
    }
    return sequence;
}

const Geometry *geometry_point(GeometryStore *store, Point point)
{
    return own(store,
               GEOSGeom_createPoint_r(store->geos.context, sequence_of(store, &point, 1, false)));
}

const Geometry *geometry_line(GeometryStore *store, const Point *points, size_t count)
{
    if (count < 2)
        return NULL;
    const Geometry *line =
        own(store, GEOSGeom_createLineString_r(store->geos.context,
                                               sequence_of(store, points, count, false)));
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
        GEOSGeom_createLinearRing_r(context, sequence_of(store, points, count, true));
    const Geometry *polygon = own(store, GEOSGeom_createPolygon_r(context, shell, NULL, 0));
    if (polygon == NULL || GEOSisValid_r(context, polygon) == 1)
        return polygon;
    const Geometry *noded = own(store, GEOSUnaryUnion_r(context, geometry_outline(store, polygon)));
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

void geometry_list_add(GeometryStore *store, GeometryList *list, const Geometry *geometry)
{
    if (geometry == NULL)
        return;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        const Geometry **items = POOL_NEW(&store->pool, const Geometry *, list->capacity);
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = geometry;
}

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
    return own(store, collection_of(store, geometry_parts(store, geometry, kind), TYPES[kind]));
}

const Geometry *geometry_union(GeometryStore *store, const Geometry *a, const Geometry *b)
{
    if (a == NULL || b == NULL)
        return a != NULL ? a : b;
    return own(store, GEOSUnion_r(store->geos.context, a, b));
}

const Geometry *geometry_union_all(GeometryStore *store, GeometryList list)
{
    if (list.count == 0)
        return NULL;
    GEOSGeometry *all = collection_of(store, list, GEOS_GEOMETRYCOLLECTION);
    const Geometry *joined = own(store, GEOSUnaryUnion_r(store->geos.context, all));
    GEOSGeom_destroy_r(store->geos.context, all);
    return joined;
}

const Geometry *geometry_within(GeometryStore *store, const Geometry *geometry,
                                const Geometry *area)
{
    if (geometry == NULL || area == NULL)
        return NULL;
    return only(store, own(store, GEOSIntersection_r(store->geos.context, geometry, area)),
                geometry_kind(store, geometry));
}

const Geometry *geometry_without(GeometryStore *store, const Geometry *geometry,
                                 const Geometry *area)
{
    if (geometry == NULL || area == NULL)
        return geometry;
    return only(store, own(store, GEOSDifference_r(store->geos.context, geometry, area)),
                geometry_kind(store, geometry));
}

static const Geometry *buffer(GeometryStore *store, const Geometry *geometry, double metres,
                              int cap, int join)
{
    enum { SEGMENTS_IN_QUARTER = 4 };
    if (geometry == NULL)
        return NULL;
    return own(store, GEOSBufferWithStyle_r(store->geos.context, geometry, metres,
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
    return area != NULL ? own(store, GEOSBoundary_r(store->geos.context, area)) : NULL;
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
    return geometry != NULL ? own(store, GEOSConvexHull_r(store->geos.context, geometry)) : NULL;
}

const Geometry *geometry_simplified(GeometryStore *store, const Geometry *geometry, double metres)
{
    GEOSContextHandle_t context = store->geos.context;
    if (geometry == NULL)
        return NULL;
    // Now and then it moves an edge past a small hole.
    const Geometry *simple = own(store, GEOSTopologyPreserveSimplify_r(context, geometry, metres));
    return simple == NULL || GEOSisValid_r(context, simple) == 1 ? simple
                                                                 : geometry_grown(store, simple, 0);
}

const Geometry *geometry_rounded(GeometryStore *store, const Geometry *geometry)
{
    if (geometry == NULL)
        return NULL;
    GEOSContextHandle_t context = store->geos.context;
    const Geometry *rounded = own(store, GEOSGeom_setPrecision_r(context, geometry, 0.001, 0));
    // Or whatever is made from it would be rounded too.
    return rounded != NULL ? own(store, GEOSGeom_setPrecision_r(context, rounded, 0, 0)) : NULL;
}

GeometryList geometry_faces(GeometryStore *store, const Geometry *lines)
{
    const Geometry *faces =
        lines != NULL ? own(store, GEOSPolygonize_r(store->geos.context, &lines, 1)) : NULL;
    return geometry_parts(store, faces, GEOMETRY_AREAS);
}

double geometry_area(GeometryStore *store, const Geometry *geometry)
{
    double area = 0;
    return geometry != NULL && GEOSArea_r(store->geos.context, geometry, &area) == 1 ? area : 0;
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

size_t geometry_vertex_count(GeometryStore *store, const Geometry *geometry)
{
    return geometry != NULL ? (size_t)GEOSGetNumCoordinates_r(store->geos.context, geometry) : 0;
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
    return geos_point(&store->geos,
                      own(store, GEOSPointOnSurface_r(store->geos.context, geometry)));
}

void geometry_visit_rings(GeometryStore *store, const Geometry *area, RingVisitor *visit,
                          void *context)
{
    geos_visit_rings(&store->geos, area, visit, context);
}

static const GEOSPreparedGeometry *index_of(GeometryStore *store, const Geometry *geometry)
{
    const size_t slot = hash_table_add(&store->indexed, (uintptr_t)geometry);
    if (store->indexed.values[slot] == 0) {
        LIST_PUSH(store->indexes, GEOSPrepare_r(store->geos.context, geometry));
        store->indexed.values[slot] = (uint32_t)store->indexes.count;
    }
    return store->indexes.items[store->indexed.values[slot] - 1];
}

bool geometry_meets(GeometryStore *store, const Geometry *indexed, const Geometry *other)
{
    return indexed != NULL && other != NULL &&
           GEOSPreparedIntersects_r(store->geos.context, index_of(store, indexed), other) == 1;
}

bool geometry_surrounds(GeometryStore *store, const Geometry *indexed, const Geometry *other)
{
    return indexed != NULL && other != NULL &&
           GEOSPreparedContainsProperly_r(store->geos.context, index_of(store, indexed), other) ==
               1;
}

bool geometry_holds(GeometryStore *store, const Geometry *indexed, Point point)
{
    GEOSGeometry *probe =
        GEOSGeom_createPoint_r(store->geos.context, sequence_of(store, &point, 1, false));
    const bool is_held = geometry_meets(store, indexed, probe);
    GEOSGeom_destroy_r(store->geos.context, probe);
    return is_held;
}
