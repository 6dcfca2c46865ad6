#include "math/geometry/shape.h"

#include "math/geometry/gaps.h"
#include "math/geometry/polygon_repair.h"
#include "math/geometry/wkt_scan.h"

#include <float.h>
#include <stdlib.h>

// Heights that differ by less are rounding.
static const double LEVEL_WITHIN = 0.01;

struct Shape {
    Geos geos;
    const GEOSGeometry *geometry;
    Polygons parts; // as they were drawn
    Point low, high;
    ShapeOptions options;
};

// Each item of `parts` is one polygon as it was drawn, which repair may have cut into several.
static bool read_geometry(Geos *geos, const char *wkt, Polygons *parts, Repairs *repairs,
                          Error *error)
{
    GEOSWKTReader *reader = GEOSWKTReader_create_r(geos->context);
    const GEOSGeometry *geometry = geos_own(geos, GEOSWKTReader_read_r(geos->context, reader, wkt));
    GEOSWKTReader_destroy_r(geos->context, reader);
    if (geometry == NULL)
        return FAIL(error, FAULT_DATA, "this is not valid WKT: %s", geos->complaint);
    const size_t first = parts->count;
    geos_collect_polygons(geos, geometry, parts);
    for (size_t i = first; i < parts->count; i++) {
        if (!polygon_repair(geos, &parts->items[i], repairs, error))
            return false;
    }
    return true;
}

static bool take_polygons(Shape *shape, const Polygons *polygons, Error *error)
{
    Geos *geos = &shape->geos;
    if (polygons->count == 0)
        return FAIL(error, FAULT_DATA, "it is empty; it needs at least one POLYGON");
    shape->geometry = geos_union(geos, polygons);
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

static void add_notes(const char *name, const WktContents *contents, Repairs repairs,
                      ClosedGaps gaps, Text *notes)
{
    if (contents->highest - contents->lowest > LEVEL_WITHIN)
        text_print(
            notes,
            "%s: its Z values, from %g to %g m, are ignored, since a plan is one flat floor; "
            "areas above one another are joined, unless world.levels keeps them apart\n",
            name, contents->lowest, contents->highest);
    if (repairs.count > 0)
        text_print(
            notes,
            "%s: obstacles touch or overlap the outline or each other, as at (%.12g, %.12g); "
            "the area is the outline less all of them\n",
            name, repairs.first.x, repairs.first.y);
    if (gaps.length > 0)
        text_print(notes,
                   "%s: gaps of up to %g mm between polygons were closed along %.*f m, as at "
                   "(%.2f, %.2f); "
                   "draw a wall thicker than that to keep it\n",
                   name, 1000 * WIDEST_GAP, gaps.length < 1 ? 2 : 0, gaps.length, gaps.at.x,
                   gaps.at.y);
}

Shape *shape_parse_with(const char *name, const char *wkt, ShapeOptions options, Error *error)
{
    Shape *shape = NEW(Shape, 1);
    shape->options = options;
    geos_start(&shape->geos);
    WktContents contents;
    Polygons parts = {0};
    Repairs repairs = {0};
    ClosedGaps gaps = {0};
    bool ok = wkt_scan(name, wkt, options.is_corrected, &contents, error);
    for (size_t i = 0; ok && i < contents.geometries.count; i++) {
        const WktGeometry *found = &contents.geometries.items[i];
        ok = read_geometry(&shape->geos, found->text.bytes, &parts, &repairs, error) ||
             FAIL_AT(error, "%s:%u", name, found->line);
    }
    ok = ok && (take_polygons(shape, &parts, error) || FAIL_AT(error, "%s", name));
    if (ok && options.is_corrected)
        gaps = gaps_close(&shape->geos, &parts, &shape->geometry);
    if (ok && options.notes != NULL)
        add_notes(name, &contents, repairs, gaps, options.notes);
    wkt_contents_free(&contents);
    shape->parts = parts;
    if (ok)
        return shape;
    shape_free(shape);
    return NULL;
}

Shape *shape_parse(const char *name, const char *wkt, Error *error)
{
    return shape_parse_with(name, wkt, (ShapeOptions){0}, error);
}

void shape_free(Shape *shape)
{
    if (shape == NULL)
        return;
    geos_finish(&shape->geos);
    free(shape->parts.items);
    free(shape);
}

size_t shape_part_count(const Shape *shape)
{
    return shape->parts.count;
}

const GEOSGeometry *shape_geometry(const Shape *shape)
{
    return shape->geometry;
}

const GEOSGeometry *shape_part_geometry(const Shape *shape, size_t part)
{
    return shape->parts.items[part];
}

Box shape_bounds(const Shape *shape)
{
    return (Box){shape->low, shape->high};
}

bool shape_subtract(Shape *shape, const Shape *cut, Error *error)
{
    const GEOSGeometry *rest = geos_difference(&shape->geos, shape->geometry, cut->geometry);
    shape->geometry = rest != NULL ? rest : shape->geometry;
    return rest != NULL ||
           FAIL(error, FAULT_DATA, "its polygons cannot be cut: %s", shape->geos.complaint);
}

double shape_part_distance(const Shape *shape, size_t part, const Shape *other)
{
    double distance = INFINITY;
    GEOSDistance_r(shape->geos.context, shape->parts.items[part], other->geometry, &distance);
    return distance;
}

Point shape_origin(const Shape *shape)
{
    return (Point){floor((shape->low.x + shape->high.x) / 2),
                   floor((shape->low.y + shape->high.y) / 2)};
}

const char *shape_wkt(const Shape *shape, Pool *pool)
{
    return geos_wkt(&shape->geos, shape->geometry, pool);
}

void shape_visit_rings(const Shape *shape, RingVisitor *visit, void *context)
{
    geos_visit_rings(&shape->geos, shape->geometry, visit, context);
}

void shape_visit_part_rings(const Shape *shape, size_t part, RingVisitor *visit, void *context)
{
    geos_visit_rings(&shape->geos, shape->parts.items[part], visit, context);
}

static Outline outline_of(const Geos *geos, const GEOSGeometry *geometry, Point origin, Pool *pool)
{
    Rings rings = {.origin = origin};
    geos_visit_rings(geos, geometry, rings_add, &rings);
    return rings_finish(&rings, pool);
}

Outline shape_outline(const Shape *shape, Point origin, Pool *pool)
{
    // An edge of a few of float32's steps has no reliable direction.
    const double farthest = fmax(fmax(shape->high.x - origin.x, origin.x - shape->low.x),
                                 fmax(shape->high.y - origin.y, origin.y - shape->low.y));
    Rings rings = {origin, .resolution =
                               shape->options.is_corrected ? (float)farthest * 4 * FLT_EPSILON : 0};
    shape_visit_rings(shape, rings_add, &rings);
    return rings_finish(&rings, pool);
}

bool shape_clip(const Shape *part, const Shape *floor, Point origin, Pool *pool, Outline *outline,
                Error *error)
{
    Geos geos;
    geos_start(&geos);
    *outline =
        outline_of(&geos, geos_intersection(&geos, part->geometry, floor->geometry), origin, pool);
    geos_finish(&geos);
    return outline->count > 0 || FAIL(error, FAULT_DATA, "it lies outside the walkable area");
}

// The floor within `reach` of an exit, but not what lies behind a thin wall from it.
static const GEOSGeometry *floor_around(Geos *geos, const GEOSGeometry *exit,
                                        const GEOSGeometry *floor, double reach)
{
    const GEOSGeometry *around = geos_intersection(geos, geos_buffer(geos, exit, reach), floor);
    Polygons pieces = {0};
    geos_collect_polygons(geos, around, &pieces);
    size_t touching = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        double gap = INFINITY;
        GEOSDistance_r(geos->context, pieces.items[i], exit, &gap);
        if (gap < 1e-6)
            pieces.items[touching++] = pieces.items[i];
    }
    pieces.count = touching;
    around = touching > 0 ? geos_union(geos, &pieces) : around;
    free(pieces.items);
    return around;
}

static bool add_exit(Geos *geos, const GEOSGeometry *exit, const GEOSGeometry *floor,
                     double clearance, Polygons *areas, Error *error)
{
    const double arm_length = 0.1;
    const GEOSGeometry *around = floor_around(geos, exit, floor, 2 * clearance + arm_length);
    const GEOSGeometry *within_reach = geos_buffer(geos, around, -clearance);
    const size_t earlier = areas->count;
    geos_collect_polygons(geos, geos_intersection(geos, within_reach, exit), areas);
    if (areas->count == earlier)
        geos_collect_polygons(geos, within_reach, areas);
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

static bool exit_area(const GEOSGeometry *exits, const Shape *floor, double clearance, Point origin,
                      Pool *pool, Outline *outline, Error *error)
{
    Geos geos;
    geos_start(&geos);
    Polygons each = {0};
    Polygons areas = {0};
    geos_collect_polygons(&geos, exits, &each);
    bool ok = true;
    for (size_t i = 0; ok && i < each.count; i++)
        ok = add_exit(&geos, each.items[i], floor->geometry, clearance, &areas, error);
    if (ok)
        *outline = outline_of(&geos, geos_union(&geos, &areas), origin, pool);
    free(each.items);
    free(areas.items);
    geos_finish(&geos);
    return ok &&
           (outline->count > 0 || FAIL(error, FAULT_DATA, "the exits are too small to stand in"));
}

bool shape_exit_area(const Shape *exits, const Shape *floor, double clearance, Point origin,
                     Pool *pool, Outline *outline, Error *error)
{
    return exit_area(exits->geometry, floor, clearance, origin, pool, outline, error);
}

Outline shape_part_outline(const Shape *shape, size_t part, Point origin, Pool *pool)
{
    Geos geos;
    geos_start(&geos);
    const Outline outline = outline_of(&geos, shape->parts.items[part], origin, pool);
    geos_finish(&geos);
    return outline;
}

bool shape_part_exit_area(const Shape *exits, size_t part, const Shape *floor, double clearance,
                          Point origin, Pool *pool, Outline *outline, Error *error)
{
    return exit_area(exits->parts.items[part], floor, clearance, origin, pool, outline, error);
}
