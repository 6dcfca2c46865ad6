// Cells are cut from half-planes, since GEOS's own diagram gives them in the sites' order only
// from version 3.12, and would build the many cells that are nowhere near the area.
#include "math/geometry/voronoi.h"

#include "math/geometry/geos.h"
#include "math/geometry/point.h"
#include "math/geometry/shape.h"

#include <stdlib.h>

typedef struct {
    Point at;
    double key; // the coordinate along which the sites are most spread
    uint32_t row;
} VoronoiSite;

typedef LIST(Point) ConvexCell;

struct Voronoi {
    Shape *plan_shape, *area_shape;
    const Polyline *plan, *area;
    LIST(VoronoiSite) sites; // by key
    Point central;           // the site nearest to the middle of the area

    // The cell being cut. Its corners are relative to its site, which keeps map coordinates
    // precise.
    Point site;
    ConvexCell corners, spare;
    Box box;              // in the plan's coordinates
    double squared_reach; // of the farthest corner
    uint32_t coinciding;  // sites at the same point, itself included
};

Voronoi *voronoi_create(VoronoiRegion plan, VoronoiRegion area, Error *error)
{
    Voronoi *voronoi = NEW(Voronoi, 1);
    *voronoi = (Voronoi){.plan = plan.rings, .area = area.rings};
    voronoi->plan_shape = shape_parse("the plan", plan.wkt, error);
    if (voronoi->plan_shape != NULL)
        voronoi->area_shape = shape_parse("the area", area.wkt, error);
    if (voronoi->area_shape != NULL)
        return voronoi;
    voronoi_destroy(voronoi);
    return NULL;
}

void voronoi_destroy(Voronoi *voronoi)
{
    if (voronoi == NULL)
        return;
    shape_free(voronoi->plan_shape);
    shape_free(voronoi->area_shape);
    free(voronoi->sites.items);
    free(voronoi->corners.items);
    free(voronoi->spare.items);
    free(voronoi);
}

static int by_key(const void *left, const void *right)
{
    const VoronoiSite *a = left;
    const VoronoiSite *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->row < b->row ? -1 : a->row > b->row;
}

static void sort_sites(Voronoi *voronoi, const double *x, const double *y, uint32_t count)
{
    const Polyline *area = voronoi->area;
    const Point middle = {(area->low.x + area->high.x) / 2, (area->low.y + area->high.y) / 2};
    Box box = EMPTY_BOX;
    double least = INFINITY;
    for (uint32_t row = 0; row < count; row++) {
        const Point at = {x[row], y[row]};
        const Point offset = point_minus(at, middle);
        box = box_joined(box, (Box){at, at});
        if (point_dot(offset, offset) < least) {
            least = point_dot(offset, offset);
            voronoi->central = at;
        }
    }
    const double *keys = box.high.x - box.low.x > box.high.y - box.low.y ? x : y;
    voronoi->sites.count = 0;
    for (uint32_t row = 0; row < count; row++)
        LIST_PUSH(voronoi->sites, (VoronoiSite){{x[row], y[row]}, keys[row], row});
    qsort(voronoi->sites.items, count, sizeof(VoronoiSite), by_key);
}

static Point corner_at(const Voronoi *voronoi, size_t index)
{
    const Point corner = voronoi->corners.items[index];
    return (Point){voronoi->site.x + corner.x, voronoi->site.y + corner.y};
}

static void bound_cell(Voronoi *voronoi)
{
    voronoi->box = EMPTY_BOX;
    voronoi->squared_reach = 0;
    for (size_t i = 0; i < voronoi->corners.count; i++) {
        const Point corner = voronoi->corners.items[i];
        const Point at = corner_at(voronoi, i);
        voronoi->box = box_joined(voronoi->box, (Box){at, at});
        voronoi->squared_reach = greater(voronoi->squared_reach, point_dot(corner, corner));
    }
}

static void start_cell(Voronoi *voronoi, Point site)
{
    // Wider than the plan, so that no side of the cell nearly coincides with an outer wall.
    const double margin = 1;
    const Point low = point_minus(voronoi->plan->low, site);
    const Point high = point_minus(voronoi->plan->high, site);
    voronoi->site = site;
    voronoi->coinciding = 1;
    voronoi->corners.count = 0;
    LIST_PUSH(voronoi->corners, (Point){low.x - margin, low.y - margin});
    LIST_PUSH(voronoi->corners, (Point){high.x + margin, low.y - margin});
    LIST_PUSH(voronoi->corners, (Point){high.x + margin, high.y + margin});
    LIST_PUSH(voronoi->corners, (Point){low.x - margin, high.y + margin});
    bound_cell(voronoi);
}

// Takes away what is nearer to `other`.
static void cut_cell(Voronoi *voronoi, Point other)
{
    const Point normal = point_minus(other, voronoi->site);
    const double squared_distance = point_dot(normal, normal);
    if (squared_distance > 4 * voronoi->squared_reach)
        return;
    const ConvexCell whole = voronoi->corners;
    ConvexCell kept = voronoi->spare;
    kept.count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const Point from = whole.items[i];
        const Point to = whole.items[(i + 1) % whole.count];
        const double from_beyond = point_dot(from, normal) - squared_distance / 2;
        const double to_beyond = point_dot(to, normal) - squared_distance / 2;
        if (from_beyond <= 0)
            LIST_PUSH(kept, from);
        if ((from_beyond < 0 && to_beyond > 0) || (from_beyond > 0 && to_beyond < 0)) {
            const double share = from_beyond / (from_beyond - to_beyond);
            LIST_PUSH(kept,
                      (Point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
        }
    }
    voronoi->corners = kept;
    voronoi->spare = whole;
    bound_cell(voronoi);
}

static bool may_meet_area(const Voronoi *voronoi)
{
    return voronoi->corners.count >= 3 && boxes_meet(voronoi->box, polyline_box(voronoi->area));
}

// False if neither this site nor any beyond it in the sorted order can cut the cell.
static bool cut_by_site(Voronoi *voronoi, const VoronoiSite *own, const VoronoiSite *other)
{
    const double gap = other->key - own->key;
    if (gap * gap > 4 * voronoi->squared_reach)
        return false;
    voronoi->coinciding += other->at.x == own->at.x && other->at.y == own->at.y;
    cut_cell(voronoi, other->at);
    return true;
}

// False, and left unfinished, if the cell misses the area.
static bool build_cell(Voronoi *voronoi, size_t index)
{
    const VoronoiSite *own = &voronoi->sites.items[index];
    start_cell(voronoi, own->at);
    cut_cell(voronoi, voronoi->central); // this alone rules out most distant sites
    bool has_before = true;
    bool has_after = true;
    for (size_t step = 1; (has_before || has_after) && may_meet_area(voronoi); step++) {
        has_before = has_before && step <= index && cut_by_site(voronoi, own, own - step);
        has_after = has_after && index + step < voronoi->sites.count &&
                    cut_by_site(voronoi, own, own + step);
    }
    return may_meet_area(voronoi);
}

static GEOSCoordSequence *sequence_of(const Geos *geos, const Voronoi *voronoi)
{
    const unsigned count = (unsigned)voronoi->corners.count;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos->context, count, 2);
    for (unsigned i = 0; i < count; i++) {
        const Point at = corner_at(voronoi, i);
        GEOSCoordSeq_setX_r(geos->context, sequence, i, at.x);
        GEOSCoordSeq_setY_r(geos->context, sequence, i, at.y);
    }
    return sequence;
}

// Their hull is a valid polygon even where rounding has swapped two corners that nearly coincide.
static const GEOSGeometry *polygon_of_cell(Geos *geos, const Voronoi *voronoi)
{
    const GEOSGeometry *corners =
        geos_own(geos, GEOSGeom_createLineString_r(geos->context, sequence_of(geos, voronoi)));
    return corners != NULL ? geos_own(geos, GEOSConvexHull_r(geos->context, corners)) : NULL;
}

static const GEOSGeometry *nearest_piece(Geos *geos, const GEOSGeometry *geometry, Point site)
{
    Polygons pieces = {0};
    geos_collect_polygons(geos, geometry, &pieces);
    const GEOSGeometry *nearest = pieces.count > 0 ? pieces.items[0] : geometry;
    if (pieces.count > 1) {
        GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos->context, 1, 2);
        GEOSCoordSeq_setX_r(geos->context, sequence, 0, site.x);
        GEOSCoordSeq_setY_r(geos->context, sequence, 0, site.y);
        const GEOSGeometry *point = geos_own(geos, GEOSGeom_createPoint_r(geos->context, sequence));
        double least = INFINITY;
        for (size_t i = 0; i < pieces.count; i++) {
            double distance = INFINITY;
            GEOSDistance_r(geos->context, pieces.items[i], point, &distance);
            nearest = distance < least ? pieces.items[i] : nearest;
            least = lesser(distance, least);
        }
    }
    free(pieces.items);
    return nearest;
}

// NAN for NULL.
static double size_of(const Geos *geos, const GEOSGeometry *geometry)
{
    double size = NAN;
    return geometry != NULL && GEOSArea_r(geos->context, geometry, &size) == 1 ? size : NAN;
}

// Whether all of the box is inside, which saves an overlay.
static bool holds_box(const Polyline *rings, Box box)
{
    return polyline_contains(rings, box.low) && !polyline_may_meet_box(rings, box);
}

static bool overlay_cell(Geos *geos, const Voronoi *voronoi, VoronoiCell *result, Error *error)
{
    const GEOSGeometry *cell = polygon_of_cell(geos, voronoi);
    if (!holds_box(voronoi->plan, voronoi->box))
        cell =
            nearest_piece(geos, geos_intersection(geos, cell, shape_geometry(voronoi->plan_shape)),
                          voronoi->site);
    const double size = size_of(geos, cell);
    const double overlap =
        size > 0 && !holds_box(voronoi->area, voronoi->box)
            ? size_of(geos, geos_intersection(geos, cell, shape_geometry(voronoi->area_shape)))
            : size;
    if (isnan(overlap))
        return FAIL(error, FAULT_DATA, "the Voronoi cell at (%.9g, %.9g) cannot be built: %s",
                    voronoi->site.x, voronoi->site.y, geos->complaint);
    if (overlap > 0)
        *result = (VoronoiCell){overlap / size, overlap / voronoi->coinciding};
    return true;
}

bool voronoi_cells(Voronoi *voronoi, const double *x, const double *y, uint32_t count,
                   VoronoiCell *cells, Error *error)
{
    if (count == 0)
        return true;
    sort_sites(voronoi, x, y, count);
    Geos geos;
    geos_start(&geos);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        VoronoiCell *cell = &cells[voronoi->sites.items[i].row];
        *cell = (VoronoiCell){0};
        ok = !build_cell(voronoi, i) || overlay_cell(&geos, voronoi, cell, error);
    }
    geos_finish(&geos);
    return ok;
}
