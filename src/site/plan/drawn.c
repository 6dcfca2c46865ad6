#include "site/plan/drawn.h"

#include "site/plan/loose_lines.h"

// m, all assumed. A wall drawn as one line is thin, so that doors keep their width.
static const double WALL_THICKNESS = 0.02, POST_WIDTH = 0.4, PATH_WIDTH = 3;
static const double EXIT_DEPTH = 1, THRESHOLD_DEPTH = 0.1, START_WIDTH = 4, WIDEST_DOOR = 3;

// m. A line shorter than this is a slip of the mouse.
static const double SHORTEST_LINE = 0.05;

static void note_count(SiteWork *work, LayerRole role, const char *what, size_t count)
{
    if (count > 0)
        text_print(&work->notes, "among the %s shapes, %s (%zu)\n", LAYER_ROLE_NAMES[role], what,
                   count);
}

static EnclosedAreas enclose(GeometryList lines, LayerRole role, SiteWork *work)
{
    const EnclosedAreas found = loose_lines_enclose(work->store, lines);
    note_count(work, role, "open polylines were closed", found.closed);
    return found;
}

// A drawing has no polygons with holes, so an outline within another is taken for one.
static const Geometry *with_holes(GeometryList rings, SiteWork *work)
{
    GeometryStore *store = work->store;
    size_t *depths = POOL_NEW(&work->pool, size_t, rings.count);
    size_t deepest = 0;
    size_t holes = 0;
    for (size_t i = 0; i < rings.count; i++) {
        // An outline that was drawn twice counts once.
        double last_area = 0;
        for (size_t k = 0; k < rings.count; k++) {
            if (!geometry_surrounds(store, rings.items[k], rings.items[i]))
                continue;
            const double area = geometry_area(store, rings.items[k]);
            depths[i] += fabs(area - last_area) > 1e-6 * area;
            last_area = area;
        }
        deepest = depths[i] > deepest ? depths[i] : deepest;
        holes += depths[i] % 2;
    }
    const Geometry *floor = NULL;
    for (size_t depth = 0; depth <= deepest; depth++) {
        GeometryList same = {0};
        for (size_t i = 0; i < rings.count; i++)
            geometry_list_add(store, &same, depths[i] == depth ? rings.items[i] : NULL);
        floor = (depth % 2 == 0 ? geometry_union
                                : geometry_without)(store, floor, geometry_union_all(store, same));
    }
    note_count(work, LAYER_WALKABLE, "outlines within another were taken as holes", holes);
    return floor;
}

const Geometry *drawn_floor(const FeatureRoles *roles, SiteWork *work)
{
    GeometryStore *store = work->store;
    const FeatureList *features = &roles->of[LAYER_WALKABLE];
    GeometryList areas = {0};
    GeometryList rings = {0};
    GeometryList lines = {0};
    size_t points = 0;
    size_t paths = 0;
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        const Geometry *area = feature_area(store, feature);
        if (feature->kind == GEOMETRY_POINTS) {
            points++;
        } else if (feature->kind == GEOMETRY_AREAS) {
            geometry_list_add(store, &areas, area);
        } else if (feature->source == SOURCE_GIS &&
                   (area == NULL || feature_has(feature, "width"))) {
            const double width = feature_size(feature, "width", 100, PATH_WIDTH);
            geometry_list_add(store, &areas, geometry_grown(store, feature->geometry, width / 2));
            paths++;
        } else {
            geometry_list_add(store, area != NULL ? &rings : &lines,
                              area != NULL ? area : feature->geometry);
        }
    }
    const EnclosedAreas found = enclose(lines, LAYER_WALKABLE, work);
    for (size_t i = 0; i < found.areas.count; i++)
        geometry_list_add(store, &rings, found.areas.items[i]);
    geometry_list_add(store, &areas, with_holes(rings, work));
    note_count(work, LAYER_WALKABLE, "lines were taken as paths, 3 m wide unless they have a width",
               paths);
    note_count(work, LAYER_WALKABLE, "points and lines that enclose nothing were dropped",
               points + found.strays.count);
    return geometry_union_all(store, areas);
}

static bool is_usable_name(const SitePlan *plan, const char *name)
{
    for (size_t i = 0; i < plan->exits.count; i++) {
        if (text_same_name(plan->exits.items[i].name, name))
            return false;
    }
    return strspn(name, "0123456789") == 0 && strlen(name) <= 60;
}

// With underscores for what a metric's name may not hold; "" if that leaves none of its own.
static const char *exit_name(const SitePlan *plan, const SiteFeature *feature, Pool *pool)
{
    char *name = pool_copy(pool, feature_tag(feature, "name"));
    for (char *c = name; *c != '\0'; c++) {
        const bool is_letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z');
        if (!is_letter && (*c < '0' || *c > '9'))
            *c = '_';
    }
    return is_usable_name(plan, name) ? name : "";
}

// A hatch and its outline are one exit.
static void add_exit(SitePlan *plan, PlanExit added, GeometryStore *store)
{
    const Geometry *area = added.area;
    for (size_t i = 0; i < plan->exits.count; i++) {
        PlanExit *earlier = &plan->exits.items[i];
        if (*added.name == '\0' && geometry_meets(store, earlier->area, area) &&
            geometry_area(store, geometry_within(store, area, earlier->area)) >
                0.9 * geometry_area(store, area))
            return;
    }
    if (area != NULL)
        LIST_PUSH(plan->exits, added);
}

static void read_exits(const FeatureList *features, SiteWork *work, SitePlan *plan)
{
    GeometryStore *store = work->store;
    GeometryList lines = {0};
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        const Geometry *area = feature_area(store, feature);
        const Geometry *line = NULL;
        if (feature->kind == GEOMETRY_POINTS) {
            area = geometry_grown(store, feature->geometry, EXIT_DEPTH / 2);
        } else if (area == NULL && feature->source == SOURCE_GIS) {
            line = feature->geometry;
            area = geometry_strip(store, line, EXIT_DEPTH);
        }
        if (area != NULL)
            add_exit(plan, (PlanExit){exit_name(plan, feature, &work->pool), area, line}, store);
        else
            geometry_list_add(store, &lines, feature->geometry);
    }
    const EnclosedAreas found = enclose(lines, LAYER_EXIT, work);
    const GeometryList areas =
        geometry_parts(store, geometry_union_all(store, found.areas), GEOMETRY_AREAS);
    for (size_t i = 0; i < areas.count; i++)
        add_exit(plan, (PlanExit){"", areas.items[i], NULL}, store);
    size_t slips = 0;
    for (size_t i = 0; i < found.strays.count; i++) {
        const Geometry *line = found.strays.items[i];
        if (geometry_length(store, line) < SHORTEST_LINE)
            slips++;
        else
            add_exit(plan, (PlanExit){"", geometry_strip(store, line, EXIT_DEPTH), line}, store);
    }
    note_count(work, LAYER_EXIT, "lines under 5 cm long were dropped", slips);
}

static const Geometry *read_spawn(const FeatureList *features, SiteWork *work)
{
    GeometryStore *store = work->store;
    GeometryList areas = {0};
    GeometryList lines = {0};
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        const Geometry *area = feature->kind == GEOMETRY_POINTS
                                   ? geometry_grown(store, feature->geometry, START_WIDTH / 2)
                                   : feature_area(store, feature);
        geometry_list_add(store, area != NULL ? &areas : &lines,
                          area != NULL ? area : feature->geometry);
    }
    const EnclosedAreas found = enclose(lines, LAYER_SPAWN, work);
    note_count(work, LAYER_SPAWN, "lines that enclose nothing were dropped", found.strays.count);
    return geometry_union(store, geometry_union_all(store, areas),
                          geometry_union_all(store, found.areas));
}

void drawn_places(const FeatureRoles *roles, SiteWork *work, SitePlan *plan)
{
    read_exits(&roles->of[LAYER_EXIT], work, plan);
    plan->spawn = read_spawn(&roles->of[LAYER_SPAWN], work);
    for (size_t i = 0; i < roles->of[LAYER_STOP].count; i++) {
        const SiteFeature *stop = roles->of[LAYER_STOP].items[i];
        // Shapefiles cut the names of attributes to ten letters.
        const double weight =
            feature_size(stop, "attractiveness", 1e6, feature_size(stop, "attractive", 1e6, 2));
        LIST_PUSH(plan->attractions,
                  (PlanWaypoint){geometry_inner_point(work->store, stop->geometry), weight, true});
    }
}

// Whether a closed line is the wall round a room, and not the outline of something solid.
static bool is_room(const Geometry *ring, const SiteFeature *feature, const SitePlan *plan,
                    double whole_area, GeometryStore *store)
{
    if (feature->kind != GEOMETRY_LINES)
        return false;
    const Geometry *inside = plan->floor != NULL ? geometry_within(store, ring, plan->floor) : ring;
    if (geometry_area(store, inside) > 0.5 * whole_area)
        return true;
    const GeometryList starts = geometry_parts(store, plan->spawn, GEOMETRY_AREAS);
    for (size_t i = 0; i < starts.count; i++) {
        if (geometry_surrounds(store, ring, starts.items[i]))
            return true;
    }
    return false;
}

static void add_object(const SiteFeature *feature, const Geometry *solid, SitePlan *plan)
{
    static const ObjectKind KINDS[] = {OBJECT_BUILDING, OBJECT_WATER, OBJECT_TREE,    OBJECT_HEDGE,
                                       OBJECT_FENCE,    OBJECT_BENCH, OBJECT_FOUNTAIN};
    const double height = feature_size(feature, "height", 1000, NAN);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (feature_is_called(feature, object_kind_name(KINDS[i]))) {
            plan_add_object(plan, KINDS[i] == OBJECT_TREE ? feature->geometry : solid, KINDS[i],
                            height);
            return;
        }
    }
    if (!isnan(height))
        plan_add_object(plan, solid, OBJECT_BLOCK, height);
}

const Geometry *drawn_obstacles(const FeatureRoles *roles, SiteWork *work, SitePlan *plan)
{
    GeometryStore *store = work->store;
    const FeatureList *features = &roles->of[LAYER_OBSTACLE];
    GeometryList all = {0};
    for (size_t i = 0; plan->floor == NULL && i < features->count; i++)
        geometry_list_add(store, &all, geometry_hull(store, features->items[i]->geometry));
    const double whole_area = geometry_area(
        store,
        plan->floor != NULL ? plan->floor : geometry_hull(store, geometry_union_all(store, all)));
    GeometryList solids = {0};
    size_t slips = 0;
    size_t walls = 0;
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        const Geometry *solid = feature_area(store, feature);
        const double width = feature_size(feature, "width", 100, 0);
        if (feature->kind == GEOMETRY_POINTS) {
            solid = geometry_grown(store, feature->geometry, (width > 0 ? width : POST_WIDTH) / 2);
        } else if (solid == NULL && geometry_length(store, feature->geometry) < SHORTEST_LINE) {
            slips++;
        } else if (solid == NULL || is_room(solid, feature, plan, whole_area, store)) {
            solid = width > 0 ? geometry_strip(store, feature->geometry, width)
                              : geometry_grown(store, feature->geometry, WALL_THICKNESS / 2);
            walls += width == 0;
        }
        geometry_list_add(store, &solids, solid);
        add_object(feature, solid, plan);
    }
    note_count(work, LAYER_OBSTACLE, "lines were taken as walls 2 cm thick", walls);
    note_count(work, LAYER_OBSTACLE, "lines under 5 cm long were dropped", slips);
    return geometry_union_all(store, solids);
}

const Geometry *drawn_enclosure(const Geometry *walls, const SitePlan *plan, GeometryStore *store)
{
    const Geometry *all = walls;
    for (size_t i = 0; i < plan->exits.count; i++)
        all = geometry_union(store, all, plan->exits.items[i].area);
    const Geometry *closed = geometry_filled(store, geometry_grown(store, all, WIDEST_DOOR / 2));
    // A little further, so that no sliver is left along the outside of a wall.
    const Geometry *inside = geometry_grown(store, closed, -(WIDEST_DOOR + WALL_THICKNESS) / 2);
    const Geometry *hull = geometry_grown(store, geometry_hull(store, all), -WALL_THICKNESS / 2);
    const double free_area = geometry_area(store, geometry_without(store, inside, walls));
    return free_area > 0.2 * geometry_area(store, hull) ? inside : hull;
}

// The half of a doorway that leads to no more floor, or NULL.
static const Geometry *outer_half(const PlanExit *door, const Geometry *floor, GeometryStore *store)
{
    const double look = 0.1; // m
    const Geometry *middle = geometry_grown(store, door->line, THRESHOLD_DEPTH / 2);
    const GeometryList halves =
        geometry_parts(store, geometry_without(store, door->area, middle), GEOMETRY_AREAS);
    for (size_t i = 0; i < halves.count; i++) {
        const Geometry *half = halves.items[i];
        const Geometry *round =
            geometry_without(store, geometry_grown(store, half, look), door->area);
        if (geometry_area(store, geometry_within(store, half, floor)) >
                0.5 * geometry_area(store, half) &&
            geometry_area(store, geometry_within(store, round, floor)) <
                0.5 * look * geometry_length(store, door->line))
            return half;
    }
    return NULL;
}

void drawn_trim_doorways(SitePlan *plan, GeometryStore *store)
{
    for (size_t i = 0; i < plan->exits.count; i++) {
        PlanExit *door = &plan->exits.items[i];
        if (door->line == NULL)
            continue;
        const Geometry *threshold = geometry_strip(store, door->line, THRESHOLD_DEPTH);
        // Along the floor's edge only half of it is on the floor, and a run takes that for a door.
        if (geometry_area(store, geometry_within(store, threshold, plan->floor)) <
            0.6 * geometry_area(store, threshold))
            continue;
        const Geometry *beyond = outer_half(door, plan->floor, store);
        door->area = beyond != NULL ? beyond : threshold;
    }
}
