#include "site/plan/osm_ground.h"

#include "site/plan/osm_tags.h"

// m. Widths are mostly assumed, so a gap narrower than this between two ways, or between a way
// and a building, is taken to be pavement.
static const double WIDEST_VERGE = 5;

static const double BARRIER_THICKNESS = 0.3, GATE_WIDTH = 2.5, TREE_SPACING = 8; // m

typedef struct {
    GeometryStore *store;
    const Geometry *extent;
    SitePlan *plan;
    GeometryList surfaces, buildings, waters, bridges, barriers, gates, roads, coasts;
    size_t off_ground, forbidden, without_height;
} OsmSorter;

Box osm_bounds(const FeatureList *features, GeometryStore *store)
{
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        const Geometry *shape =
            osm_is_building(feature) ? feature->geometry : osm_surface(store, feature);
        box = box_joined(box, geometry_bounds(store, shape));
    }
    return box_with_margin(box, 1);
}

static const Geometry *cut_to_extent(const OsmSorter *sorter, const Geometry *geometry)
{
    return geometry_surrounds(sorter->store, sorter->extent, geometry)
               ? geometry
               : geometry_within(sorter->store, geometry, sorter->extent);
}

static void add_tree_row(OsmSorter *sorter, const SiteFeature *row)
{
    const VertexList points = geometry_vertices(sorter->store, row->geometry);
    double next = 0;
    for (size_t i = 1; i < points.count; i++) {
        const double length = point_distance(points.items[i - 1], points.items[i]);
        while (next < length) {
            const Point at = point_toward(points.items[i - 1], points.items[i], next / length);
            if (geometry_holds(sorter->store, sorter->extent, at))
                plan_add_object(sorter->plan, geometry_point(sorter->store, at), OBJECT_TREE,
                                osm_height(row));
            next += TREE_SPACING;
        }
        next -= length;
    }
}

static void sort_point(OsmSorter *sorter, const SiteFeature *feature)
{
    static const struct {
        const char *key, *value;
        ObjectKind kind;
    } THINGS[] = {{"natural", "tree", OBJECT_TREE},
                  {"highway", "street_lamp", OBJECT_LAMP},
                  {"amenity", "bench", OBJECT_BENCH},
                  {"amenity", "fountain", OBJECT_FOUNTAIN}};
    for (size_t i = 0; i < COUNT_OF(THINGS); i++) {
        if (feature_is(feature, THINGS[i].key, THINGS[i].value))
            plan_add_object(sorter->plan, feature->geometry, THINGS[i].kind, osm_height(feature));
    }
    if (feature_is(feature, "barrier", "gate entrance kissing_gate stile") &&
        !osm_is_forbidden(feature))
        geometry_list_add(sorter->store, &sorter->gates,
                          geometry_grown(sorter->store, feature->geometry, GATE_WIDTH / 2));
}

static void sort_way(OsmSorter *sorter, const SiteFeature *feature, const Geometry *surface)
{
    GeometryStore *store = sorter->store;
    geometry_list_add(store, &sorter->surfaces, surface);
    if (feature_has(feature, "bridge") || feature_has(feature, "ford") ||
        feature_is(feature, "man_made", "pier"))
        geometry_list_add(store, &sorter->bridges, surface);
    if (feature->kind != GEOMETRY_LINES || osm_way_width(feature) == 0 ||
        feature_is(feature, "area", "yes"))
        return;
    geometry_list_add(
        store, &sorter->gates,
        geometry_grown(store, feature->geometry, lesser(osm_way_width(feature), GATE_WIDTH) / 2));
    if (osm_road_width(feature) > 0)
        geometry_list_add(store, &sorter->roads,
                          geometry_grown(store, feature->geometry, osm_road_width(feature) / 2));
}

static void sort_scenery(OsmSorter *sorter, const SiteFeature *feature)
{
    GeometryStore *store = sorter->store;
    geometry_list_add(store, &sorter->waters, osm_water(store, feature));
    if (osm_is_green(feature))
        plan_add_object(sorter->plan, cut_to_extent(sorter, feature_area(store, feature)),
                        OBJECT_GRASS, NAN);
    if (feature->kind == GEOMETRY_LINES && feature_is(feature, "natural", "tree_row"))
        add_tree_row(sorter, feature);
    if (feature->kind == GEOMETRY_LINES && feature_is(feature, "natural", "coastline"))
        geometry_list_add(store, &sorter->coasts, feature->geometry);
}

// An outline is open where the extract has lost some of its nodes.
static const Geometry *footprint_of(GeometryStore *store, const SiteFeature *building)
{
    if (building->kind != GEOMETRY_LINES)
        return feature_area(store, building);
    const VertexList points = geometry_vertices(store, building->geometry);
    return geometry_ring(store, points.items, points.count, NULL);
}

static void sort_feature(OsmSorter *sorter, const SiteFeature *feature)
{
    GeometryStore *store = sorter->store;
    if (!geometry_meets(store, sorter->extent, feature->geometry))
        return;
    const bool is_on_ground = osm_is_on_ground(feature);
    const double weight = is_on_ground ? osm_attractiveness(feature) : 0;
    if (weight > 0)
        LIST_PUSH(sorter->plan->attractions,
                  (PlanWaypoint){geometry_inner_point(store, feature->geometry), weight, true});
    const Geometry *building = osm_is_building(feature) ? footprint_of(store, feature) : NULL;
    if (building != NULL) {
        geometry_list_add(store, &sorter->buildings, building);
        plan_add_object(sorter->plan, building, OBJECT_BUILDING, osm_height(feature));
        sorter->without_height += isnan(osm_height(feature)) != 0;
        return;
    }
    const Geometry *surface = osm_surface(store, feature);
    if (!is_on_ground)
        sorter->off_ground += surface != NULL;
    else if (feature->kind == GEOMETRY_POINTS)
        sort_point(sorter, feature);
    else
        sort_scenery(sorter, feature);
    if (is_on_ground && surface != NULL && osm_is_forbidden(feature))
        sorter->forbidden++;
    else if (is_on_ground && surface != NULL)
        sort_way(sorter, feature, surface);
}

// A way that crosses a barrier has a gate in it, whether or not one is mapped.
static void add_barriers(OsmSorter *sorter, const FeatureList *features)
{
    GeometryStore *store = sorter->store;
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        if (feature->kind == GEOMETRY_POINTS || !osm_is_on_ground(feature) ||
            osm_is_building(feature) ||
            !feature_is(feature, "barrier", "wall city_wall retaining_wall fence hedge"))
            continue;
        const Geometry *line = cut_to_extent(
            sorter, feature->kind == GEOMETRY_AREAS ? geometry_outline(store, feature->geometry)
                                                    : feature->geometry);
        GeometryList crossing = {0};
        for (size_t k = 0; line != NULL && k < sorter->gates.count; k++) {
            if (geometry_meets(store, line, sorter->gates.items[k]))
                geometry_list_add(store, &crossing, sorter->gates.items[k]);
        }
        line = geometry_without(store, line, geometry_union_all(store, crossing));
        const ObjectKind kind = feature_is(feature, "barrier", "fence")   ? OBJECT_FENCE
                                : feature_is(feature, "barrier", "hedge") ? OBJECT_HEDGE
                                                                          : OBJECT_WALL;
        const double usual = feature_is(feature, "barrier", "retaining_wall") ? 0.8 : NAN;
        plan_add_object(sorter->plan, line, kind, feature_size(feature, "height", 100, usual));
        geometry_list_add(
            store, &sorter->barriers,
            geometry_strip(store, geometry_simplified(store, line, 0.1), BARRIER_THICKNESS));
    }
}

// The sea lies to the right of a coastline. Where an extract has lost a piece of one, the land
// and the sea are one face, which is then left out.
static void add_sea(OsmSorter *sorter)
{
    GeometryStore *store = sorter->store;
    if (sorter->coasts.count == 0)
        return;
    const Geometry *lines = geometry_union(store, geometry_union_all(store, sorter->coasts),
                                           geometry_outline(store, sorter->extent));
    const GeometryList faces = geometry_faces(store, lines);
    for (size_t f = 0; f < faces.count; f++) {
        size_t sides[2] = {0};
        for (size_t i = 0; i < sorter->coasts.count; i++) {
            const VertexList points = geometry_vertices(store, sorter->coasts.items[i]);
            for (size_t k = 1; k < points.count; k++) {
                const Point from = points.items[k - 1];
                const Point to = points.items[k];
                const Point middle = point_toward(from, to, 0.5);
                const Point right = {(to.y - from.y) / 1000, (from.x - to.x) / 1000};
                sides[0] += geometry_holds(store, faces.items[f],
                                           (Point){middle.x + right.x, middle.y + right.y});
                sides[1] += geometry_holds(store, faces.items[f],
                                           (Point){middle.x - right.x, middle.y - right.y});
            }
        }
        if (sides[0] > 4 * sides[1])
            geometry_list_add(store, &sorter->waters, faces.items[f]);
    }
}

static const Geometry *closed(GeometryStore *store, const Geometry *area)
{
    return geometry_grown(store, geometry_grown(store, area, WIDEST_VERGE / 2), -WIDEST_VERGE / 2);
}

// The ways reach up to the fronts of the buildings, and a little into them.
static const Geometry *paved(GeometryStore *store, const Geometry *ways, const Geometry *buildings)
{
    const Geometry *filled = closed(store, geometry_union(store, ways, buildings));
    const Geometry *near =
        geometry_grown(store, geometry_simplified(store, ways, 1), WIDEST_VERGE + 2);
    return geometry_simplified(
        store, geometry_union(store, geometry_within(store, filled, near), ways), 0.25);
}

static void add_parts(SitePlan *plan, const Geometry *area, ObjectKind kind, GeometryStore *store)
{
    const GeometryList parts = geometry_parts(store, area, GEOMETRY_AREAS);
    for (size_t i = 0; i < parts.count; i++)
        plan_add_object(plan, parts.items[i], kind, NAN);
}

static bool is_roof_over_stairs(const SiteFeature *roof, const FeatureList *features,
                                GeometryStore *store)
{
    if (!feature_is(roof, "building", "roof"))
        return false;
    for (size_t i = 0; i < features->count; i++) {
        double levels[MOST_OSM_LEVELS];
        if (feature_is(features->items[i], "highway", "steps") &&
            osm_levels(features->items[i], levels) == 2 &&
            geometry_meets(store, roof->geometry, features->items[i]->geometry))
            return true;
    }
    return false;
}

// The viewer paints a lawn over the floor and its holes, so it would hide a pond within it.
static void cut_from_grass(SitePlan *plan, const Geometry *water, GeometryStore *store)
{
    size_t kept = 0;
    for (size_t i = 0; water != NULL && i < plan->objects.count; i++) {
        PlanObject *object = &plan->objects.items[i];
        if (object->kind == OBJECT_GRASS && geometry_meets(store, water, object->geometry))
            object->geometry = geometry_without(store, object->geometry, water);
    }
    for (size_t i = 0; i < plan->objects.count; i++) {
        if (plan->objects.items[i].geometry != NULL)
            plan->objects.items[kept++] = plan->objects.items[i];
    }
    plan->objects.count = kept;
}

OsmGround osm_ground(const FeatureList *features, const Geometry *extent, bool has_levels,
                     SiteWork *work, SitePlan *plan)
{
    GeometryStore *store = work->store;
    OsmSorter sorter = {store, extent, .plan = plan};
    for (size_t i = 0; i < features->count; i++) {
        if (!has_levels || !is_roof_over_stairs(features->items[i], features, store))
            sort_feature(&sorter, features->items[i]);
    }
    add_barriers(&sorter, features);
    add_sea(&sorter);
    const Geometry *buildings = geometry_union_all(store, sorter.buildings);
    const Geometry *water =
        cut_to_extent(&sorter, geometry_without(store, geometry_union_all(store, sorter.waters),
                                                geometry_union_all(store, sorter.bridges)));
    cut_from_grass(plan, water, store);
    add_parts(plan, water, OBJECT_WATER, store);
    add_parts(plan,
              cut_to_extent(&sorter, geometry_simplified(
                                         store, geometry_union_all(store, sorter.roads), 0.2)),
              OBJECT_ROAD, store);
    if (sorter.off_ground + sorter.forbidden > 0)
        text_print(&work->notes,
                   "the street level leaves out ways that are indoors, in tunnels or on other "
                   "levels (%zu), and "
                   "those that are closed to the public on foot (%zu)\n",
                   sorter.off_ground, sorter.forbidden);
    if (sorter.without_height > 0)
        text_print(&work->notes,
                   "%zu of the %zu buildings have neither a height nor a number of floors\n",
                   sorter.without_height, sorter.buildings.count);
    const Geometry *ways = geometry_union_all(store, sorter.surfaces);
    const Geometry *others =
        geometry_union(store, water, geometry_union_all(store, sorter.barriers));
    return (OsmGround){ways != NULL ? paved(store, ways, buildings) : NULL,
                       geometry_union(store, buildings, others)};
}
