#include "geom/shape.h"

#include "geom/rings.h"
#include "geom/wkt_scan.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <stdio.h>
#include <stdlib.h>

// Owns every geometry made in its context, so that none needs destroying where it is used.
typedef struct {
    GEOSContextHandle_t context;
    LIST(GEOSGeometry *) made;
    char complaint[256];
} Geos;

typedef LIST(const GEOSGeometry *) Polygons;

struct Shape {
    Geos geos;
    const GEOSGeometry *geometry;
    Point low, high;
};

static void note_complaint(const char *message, void *user)
{
    Geos *geos = user;
    snprintf(geos->complaint, sizeof geos->complaint, "%s", message);
}

static void geos_start(Geos *geos)
{
    *geos = (Geos){.context = GEOS_init_r()};
    GEOSContext_setErrorMessageHandler_r(geos->context, note_complaint, geos);
}

static void geos_finish(Geos *geos)
{
    for (size_t i = 0; i < geos->made.count; i++)
        GEOSGeom_destroy_r(geos->context, geos->made.items[i]);
    free(geos->made.items);
    GEOS_finish_r(geos->context);
}

static const GEOSGeometry *own(Geos *geos, GEOSGeometry *geometry)
{
    if (geometry != NULL)
        LIST_PUSH(geos->made, geometry);
    return geometry;
}

// Appends the polygons in `geometry`, which may be NULL after an operation that failed.
static void collect_polygons(const Geos *geos, const GEOSGeometry *geometry, Polygons *polygons)
{
    if (geometry == NULL || GEOSisEmpty_r(geos->context, geometry))
        return;
    const int type = GEOSGeomTypeId_r(geos->context, geometry);
    if (type == GEOS_POLYGON)
        LIST_PUSH(*polygons, geometry);
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION)
        return;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos->context, geometry); i++)
        collect_polygons(geos, GEOSGetGeometryN_r(geos->context, geometry, i), polygons);
}

static const GEOSGeometry *join(Geos *geos, const Polygons *polygons)
{
    if (polygons->count == 1)
        return polygons->items[0];
    GEOSGeometry **copies = NEW(GEOSGeometry *, polygons->count);
    for (size_t i = 0; i < polygons->count; i++)
        copies[i] = GEOSGeom_clone_r(geos->context, polygons->items[i]);
    const GEOSGeometry *all =
        own(geos, GEOSGeom_createCollection_r(geos->context, GEOS_GEOMETRYCOLLECTION, copies,
                                              (unsigned)polygons->count));
    free(copies);
    return own(geos, GEOSUnaryUnion_r(geos->context, all));
}

static bool check_valid(Geos *geos, const GEOSGeometry *polygon, Error *error)
{
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    if (GEOSisValidDetail_r(geos->context, polygon, 0, &reason, &place) == 1)
        return true;
    Point at = {NAN, NAN};
    if (own(geos, place) != NULL) {
        GEOSGeomGetX_r(geos->context, place, &at.x);
        GEOSGeomGetY_r(geos->context, place, &at.y);
    }
    error_set(
        error, FAULT_DATA,
        "%s at (%.12g, %.12g); rings must not cross, and holes must lie apart inside their shell",
        reason != NULL ? reason : geos->complaint, at.x, at.y);
    GEOSFree_r(geos->context, reason);
    return false;
}

static bool read_geometry(Geos *geos, Slice wkt, Polygons *polygons, Error *error)
{
    Text text = {0};
    text_add(&text, wkt.start, wkt.length);
    GEOSWKTReader *reader = GEOSWKTReader_create_r(geos->context);
    const GEOSGeometry *geometry =
        own(geos, GEOSWKTReader_read_r(geos->context, reader, text.bytes));
    GEOSWKTReader_destroy_r(geos->context, reader);
    text_free(&text);
    if (geometry == NULL)
        return FAIL(error, FAULT_DATA, "this is not valid WKT: %s", geos->complaint);
    const size_t first = polygons->count;
    collect_polygons(geos, geometry, polygons);
    for (size_t i = first; i < polygons->count; i++) {
        if (!check_valid(geos, polygons->items[i], error))
            return false;
    }
    return true;
}

static bool take_polygons(Shape *shape, const Polygons *polygons, Error *error)
{
    Geos *geos = &shape->geos;
    if (polygons->count == 0)
        return FAIL(error, FAULT_DATA, "it is empty; it needs at least one POLYGON");
    shape->geometry = join(geos, polygons);
    if (shape->geometry == NULL)
        return FAIL(error, FAULT_DATA, "its polygons cannot be joined: %s", geos->complaint);
    GEOSGeom_getXMin_r(geos->context, shape->geometry, &shape->low.x);
    GEOSGeom_getYMin_r(geos->context, shape->geometry, &shape->low.y);
    GEOSGeom_getXMax_r(geos->context, shape->geometry, &shape->high.x);
    GEOSGeom_getYMax_r(geos->context, shape->geometry, &shape->high.y);
    const double span = fmax(shape->high.x - shape->low.x, shape->high.y - shape->low.y);
    return span <= MAX_PLAN_METRES ||
           FAIL(error, FAULT_DATA, "it spans %.0f m, over the limit of %d m; are its units metres?",
                span, MAX_PLAN_METRES);
}

Shape *shape_parse(const char *name, const char *wkt, Error *error)
{
    Shape *shape = NEW(Shape, 1);
    geos_start(&shape->geos);
    WktGeometries found = {0};
    Polygons polygons = {0};
    bool ok = wkt_scan(name, wkt, &found, error);
    for (size_t i = 0; ok && i < found.count; i++) {
        ok = read_geometry(&shape->geos, found.items[i].text, &polygons, error) ||
             FAIL_AT(error, "%s:%u", name, found.items[i].line);
    }
    ok = ok && (take_polygons(shape, &polygons, error) || FAIL_AT(error, "%s", name));
    free(found.items);
    free(polygons.items);
    if (ok)
        return shape;
    shape_free(shape);
    return NULL;
}

void shape_free(Shape *shape)
{
    if (shape != NULL)
        geos_finish(&shape->geos);
    free(shape);
}

Point shape_origin(const Shape *shape)
{
    return (Point){floor((shape->low.x + shape->high.x) / 2),
                   floor((shape->low.y + shape->high.y) / 2)};
}

const char *shape_wkt(const Shape *shape, Pool *pool)
{
    GEOSContextHandle_t context = shape->geos.context;
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(context);
    GEOSWKTWriter_setTrim_r(context, writer, 1);
    GEOSWKTWriter_setOutputDimension_r(context, writer, 2);
    char *wkt = GEOSWKTWriter_write_r(context, writer, shape->geometry);
    const char *copy = pool_copy(pool, wkt);
    GEOSFree_r(context, wkt);
    GEOSWKTWriter_destroy_r(context, writer);
    return copy;
}

static void visit_ring(const Geos *geos, const GEOSGeometry *ring, bool is_hole, RingVisitor *visit,
                       void *context)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos->context, ring);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geos->context, sequence, &count);
    Point *points = NEW(Point, count);
    for (unsigned i = 0; i < count; i++)
        GEOSCoordSeq_getXY_r(geos->context, sequence, i, &points[i].x, &points[i].y);
    visit(context, points, count > 0 ? count - 1 : 0, is_hole);
    free(points);
}

static void visit_rings(const Geos *geos, const GEOSGeometry *geometry, RingVisitor *visit,
                        void *context)
{
    Polygons polygons = {0};
    collect_polygons(geos, geometry, &polygons);
    for (size_t i = 0; i < polygons.count; i++) {
        const GEOSGeometry *polygon = polygons.items[i];
        visit_ring(geos, GEOSGetExteriorRing_r(geos->context, polygon), false, visit, context);
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos->context, polygon); hole++)
            visit_ring(geos, GEOSGetInteriorRingN_r(geos->context, polygon, hole), true, visit,
                       context);
    }
    free(polygons.items);
}

void shape_visit_rings(const Shape *shape, RingVisitor *visit, void *context)
{
    visit_rings(&shape->geos, shape->geometry, visit, context);
}

static Outline outline_of(const Geos *geos, const GEOSGeometry *geometry, Point origin, Pool *pool)
{
    Rings rings = {.origin = origin};
    visit_rings(geos, geometry, rings_add, &rings);
    return rings_finish(&rings, pool);
}

Outline shape_outline(const Shape *shape, Point origin, Pool *pool)
{
    return outline_of(&shape->geos, shape->geometry, origin, pool);
}

static const GEOSGeometry *overlap(Geos *geos, const GEOSGeometry *a, const GEOSGeometry *b)
{
    return a != NULL && b != NULL ? own(geos, GEOSIntersection_r(geos->context, a, b)) : NULL;
}

// Mitred, since round corners would be computed with the C library's sine.
static const GEOSGeometry *grown(Geos *geos, const GEOSGeometry *geometry, double metres)
{
    if (geometry == NULL)
        return NULL;
    return own(geos, GEOSBufferWithStyle_r(geos->context, geometry, metres, 1, GEOSBUF_CAP_SQUARE,
                                           GEOSBUF_JOIN_MITRE, 2));
}

bool shape_clip(const Shape *part, const Shape *floor, Point origin, Pool *pool, Outline *outline,
                Error *error)
{
    Geos geos;
    geos_start(&geos);
    *outline = outline_of(&geos, overlap(&geos, part->geometry, floor->geometry), origin, pool);
    geos_finish(&geos);
    return outline->count > 0 || FAIL(error, FAULT_DATA, "it lies outside the walkable area");
}

// The floor within `reach` of an exit, but not what lies behind a thin wall from it.
static const GEOSGeometry *floor_around(Geos *geos, const GEOSGeometry *exit,
                                        const GEOSGeometry *floor, double reach)
{
    const GEOSGeometry *around = overlap(geos, grown(geos, exit, reach), floor);
    Polygons pieces = {0};
    collect_polygons(geos, around, &pieces);
    size_t touching = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        double gap = INFINITY;
        GEOSDistance_r(geos->context, pieces.items[i], exit, &gap);
        if (gap < 1e-6)
            pieces.items[touching++] = pieces.items[i];
    }
    pieces.count = touching;
    around = touching > 0 ? join(geos, &pieces) : around;
    free(pieces.items);
    return around;
}

static bool add_exit(Geos *geos, const GEOSGeometry *exit, const GEOSGeometry *floor,
                     double clearance, Polygons *areas, Error *error)
{
    const double arm_length = 0.1;
    const GEOSGeometry *around = floor_around(geos, exit, floor, 2 * clearance + arm_length);
    const GEOSGeometry *within_reach = grown(geos, around, -clearance);
    const size_t earlier = areas->count;
    collect_polygons(geos, overlap(geos, within_reach, exit), areas);
    if (areas->count == earlier)
        collect_polygons(geos, within_reach, areas);
    if (areas->count > earlier)
        return true;
    Point corner = {0};
    GEOSGeom_getXMin_r(geos->context, exit, &corner.x);
    GEOSGeom_getYMin_r(geos->context, exit, &corner.y);
    return FAIL(
        error, FAULT_DATA,
        "the exit at (%.12g, %.12g) is unreachable: it is outside the walkable area, or too "
        "narrow for this radius",
        corner.x, corner.y);
}

bool shape_exit_area(const Shape *exits, const Shape *floor, double clearance, Point origin,
                     Pool *pool, Outline *outline, Error *error)
{
    Geos geos;
    geos_start(&geos);
    Polygons each = {0};
    Polygons areas = {0};
    collect_polygons(&geos, exits->geometry, &each);
    bool ok = true;
    for (size_t i = 0; ok && i < each.count; i++)
        ok = add_exit(&geos, each.items[i], floor->geometry, clearance, &areas, error);
    if (ok)
        *outline = outline_of(&geos, join(&geos, &areas), origin, pool);
    free(each.items);
    free(areas.items);
    geos_finish(&geos);
    return ok &&
           (outline->count > 0 || FAIL(error, FAULT_DATA, "the exits are too small to stand in"));
}
