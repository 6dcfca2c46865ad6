#include "math/geometry/polygon_repair.h"

#include <stdlib.h>

// Gives the place of a fault too.
static bool check_valid(Geos *geos, const GEOSGeometry *polygon, Point *at, Error *error)
{
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    if (GEOSisValidDetail_r(geos->context, polygon, 0, &reason, &place) == 1)
        return true;
    *at = geos_point(geos, geos_own(geos, place));
    error_set(error, FAULT_DATA,
              "%s at (%.12g, %.12g); a ring must not cross itself, and each hole must lie in its "
              "outline and outside other holes",
              reason != NULL ? reason : geos->complaint, at->x, at->y);
    GEOSFree_r(geos->context, reason);
    return false;
}

static const GEOSGeometry *area_within(Geos *geos, const GEOSGeometry *ring)
{
    return geos_own(geos, GEOSGeom_createPolygon_r(geos->context,
                                                   GEOSGeom_clone_r(geos->context, ring), NULL, 0));
}

typedef struct {
    const Geos *geos;
    const GEOSGeometry *hole;
    bool is_inside_another;
} HoleQuery;

static void compare_holes(void *other, void *context)
{
    HoleQuery *query = context;
    GEOSContextHandle_t geos = query->geos->context;
    query->is_inside_another |= other != query->hole &&
                                GEOSContains_r(geos, other, query->hole) == 1 &&
                                GEOSRelatePattern_r(geos, other, query->hole, "T**FF*FF*") == 1;
}

// A hole outside the outline, or clear inside another, may have been meant as more floor.
static bool are_plainly_obstacles(const Geos *geos, const GEOSGeometry *shell,
                                  const Polygons *holes)
{
    enum { NODE_CAPACITY = 10 };
    GEOSContextHandle_t context = geos->context;
    const GEOSPreparedGeometry *outline = GEOSPrepare_r(context, shell);
    GEOSSTRtree *tree = GEOSSTRtree_create_r(context, NODE_CAPACITY);
    for (size_t i = 0; i < holes->count; i++)
        GEOSSTRtree_insert_r(context, tree, holes->items[i], (void *)holes->items[i]);
    bool are_plain = true;
    for (size_t i = 0; are_plain && i < holes->count; i++) {
        HoleQuery query = {geos, holes->items[i], false};
        GEOSSTRtree_query_r(context, tree, query.hole, compare_holes, &query);
        are_plain =
            !query.is_inside_another && (GEOSPreparedCovers_r(context, outline, query.hole) == 1 ||
                                         GEOSPreparedOverlaps_r(context, outline, query.hole) == 1);
    }
    GEOSSTRtree_destroy_r(context, tree);
    GEOSPreparedGeom_destroy_r(context, outline);
    return are_plain;
}

// NULL if the meaning is not plain, which leaves the error as it is or makes it more exact.
static const GEOSGeometry *outline_less_holes(Geos *geos, const GEOSGeometry *polygon, Error *error)
{
    Point at;
    const GEOSGeometry *shell = area_within(geos, GEOSGetExteriorRing_r(geos->context, polygon));
    Polygons holes = {0};
    bool ok = check_valid(geos, shell, &at, error);
    for (int i = 0; ok && i < GEOSGetNumInteriorRings_r(geos->context, polygon); i++) {
        LIST_PUSH(holes, area_within(geos, GEOSGetInteriorRingN_r(geos->context, polygon, i)));
        ok = check_valid(geos, holes.items[i], &at, error);
    }
    ok = ok && are_plainly_obstacles(geos, shell, &holes);
    const GEOSGeometry *rest = ok ? geos_difference(geos, shell, geos_union(geos, &holes)) : NULL;
    free(holes.items);
    return rest != NULL && GEOSisEmpty_r(geos->context, rest) == 0 ? rest : NULL;
}

bool polygon_repair(Geos *geos, const GEOSGeometry **polygon, Repairs *repairs, Error *error)
{
    Point at;
    if (check_valid(geos, *polygon, &at, error))
        return true;
    *polygon = outline_less_holes(geos, *polygon, error);
    if (repairs->count++ == 0)
        repairs->first = at;
    return *polygon != NULL;
}
