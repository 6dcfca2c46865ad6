#include "site/plan/osm_mapped_levels.h"

#include "site/plan/osm_tags.h"

#include <stdlib.h>

// m, both assumed.
static const double STAIRS_WIDTH = 2, ESCALATOR_WIDTH = 1;

static const double SHORTEST_FLIGHT = 1; // m

static size_t level_numbered(LevelBuilder *builder, double number)
{
    size_t i = 0;
    while (i < builder->levels.count && builder->levels.items[i].number != number)
        i++;
    if (i == builder->levels.count)
        LIST_PUSH(builder->levels, (MappedLevel){.number = number});
    return i;
}

static bool may_be_flight(const SiteFeature *feature)
{
    double levels[MOST_OSM_LEVELS];
    return feature->kind == GEOMETRY_LINES && !feature_is(feature, "area", "yes") &&
           (feature_is(feature, "highway", "steps") ||
            (feature_is(feature, "highway", "footway corridor path") &&
             osm_levels(feature, levels) == 2));
}

static void add_surface(LevelBuilder *builder, const SiteFeature *feature)
{
    GeometryStore *store = builder->store;
    double numbers[MOST_OSM_LEVELS] = {0};
    const size_t count = osm_levels(feature, numbers);
    builder->lifts += feature_is(feature, "highway", "elevator");
    builder->rooms += feature_is(feature, "indoor", "room");
    const bool is_outdoors = osm_is_on_ground(feature);
    const Geometry *surface =
        count == 1 || (count == 0 && is_outdoors) ? osm_surface(store, feature) : NULL;
    if (surface == NULL)
        return;
    const size_t index = level_numbered(builder, is_outdoors ? 0 : numbers[0]);
    MappedLevel *level = &builder->levels.items[index];
    const bool is_hall = osm_is_area(store, feature);
    if (!may_be_flight(feature))
        geometry_list_add(store, &level->axes, is_hall ? surface : feature->geometry);
    if (is_outdoors)
        return;
    geometry_list_add(store, is_hall ? &level->halls : &level->corridors, surface);
    geometry_list_add(store, &level->corridor_axes, is_hall ? NULL : feature->geometry);
}

// A line across a platform is only there for route planners, and its strip would overhang the edge.
static void join_surfaces(GeometryStore *store, MappedLevel *level)
{
    const Geometry *halls = geometry_union_all(store, level->halls);
    const Geometry *near = geometry_grown(store, halls, 1);
    GeometryList all = {0};
    geometry_list_add(store, &all, halls);
    for (size_t i = 0; i < level->corridors.count; i++) {
        if (!geometry_surrounds(store, near, level->corridor_axes.items[i]))
            geometry_list_add(store, &all, level->corridors.items[i]);
    }
    level->mapped = geometry_union_all(store, all);
}

static bool touches(const LevelBuilder *builder, size_t level, Point end)
{
    const Geometry *spot = geometry_grown(builder->store, geometry_point(builder->store, end), 0.1);
    const GeometryList axes = builder->levels.items[level].axes;
    for (size_t i = 0; i < axes.count; i++) {
        if (geometry_meets(builder->store, spot, axes.items[i]))
            return true;
    }
    return false;
}

// SIZE_MAX unless just one level's ways reach the point.
static size_t only_level_at(const LevelBuilder *builder, Point end)
{
    size_t found = SIZE_MAX;
    for (size_t level = 0; level < builder->levels.count; level++) {
        if (!touches(builder, level, end))
            continue;
        if (found != SIZE_MAX)
            return SIZE_MAX;
        found = level;
    }
    return found;
}

// The levels at a way's first and last node: from the ways that it joins, or else from its incline.
static bool find_levels(LevelBuilder *builder, const SiteFeature *feature, const Point ends[2],
                        size_t levels[2])
{
    double numbers[MOST_OSM_LEVELS];
    if (osm_levels(feature, numbers) < 2) {
        levels[0] = only_level_at(builder, ends[0]);
        levels[1] = only_level_at(builder, ends[1]);
        return levels[0] != SIZE_MAX && levels[1] != SIZE_MAX && levels[0] != levels[1];
    }
    const size_t low = level_numbered(builder, numbers[0]);
    const size_t high = level_numbered(builder, numbers[1]);
    double rise = feature_is(feature, "incline", "up")     ? 1
                  : feature_is(feature, "incline", "down") ? -1
                                                           : feature_number(feature, "incline", 0);
    const int joined = touches(builder, low, ends[0]) + touches(builder, high, ends[1]) -
                       touches(builder, high, ends[0]) - touches(builder, low, ends[1]);
    rise = rise == 0 || abs(joined) == 2 ? joined : rise;
    levels[0] = rise > 0 ? low : high;
    levels[1] = rise > 0 ? high : low;
    builder->unclear += rise == 0;
    return rise != 0;
}

static void add_flight(LevelBuilder *builder, const SiteFeature *feature)
{
    const VertexList points = geometry_vertices(builder->store, feature->geometry);
    const Point ends[] = {points.items[0], points.items[points.count - 1]};
    size_t levels[2];
    if (!find_levels(builder, feature, ends, levels))
        return;
    const double length = point_distance(ends[0], ends[1]);
    if (length < SHORTEST_FLIGHT ||
        geometry_length(builder->store, feature->geometry) > 1.05 * length) {
        builder->bent++;
        return;
    }
    const bool rises =
        builder->levels.items[levels[0]].number < builder->levels.items[levels[1]].number;
    const bool moves = feature_has(feature, "conveying");
    const bool is_backward =
        feature_is(feature, "conveying", "backward") || feature_is(feature, "oneway", "-1");
    builder->without_direction += moves && !feature_is(feature, "conveying", "forward backward") &&
                                  !feature_has(feature, "oneway");
    LIST_PUSH(
        builder->flights,
        (PlanFlight){moves                                     ? FLIGHT_ESCALATOR
                     : feature_is(feature, "highway", "steps") ? FLIGHT_STAIRS
                                                               : FLIGHT_RAMP,
                     {levels[!rises], levels[rises]},
                     {ends[!rises], ends[rises]},
                     feature_size(feature, "width", 30, moves ? ESCALATOR_WIDTH : STAIRS_WIDTH),
                     !moves || rises != is_backward ? FLIGHT_BOTTOM : FLIGHT_TOP});
}

const Geometry *plan_flight_axis(GeometryStore *store, const PlanFlight *flight)
{
    return geometry_line(store, flight->middles, COUNT_OF(flight->middles));
}

static void narrow_neighbours(LevelBuilder *builder)
{
    GeometryStore *store = builder->store;
    for (size_t i = 0; i < builder->flights.count; i++) {
        PlanFlight *a = &builder->flights.items[i];
        for (size_t k = 0; k < i; k++) {
            PlanFlight *b = &builder->flights.items[k];
            if (a->levels[0] != b->levels[0] || a->levels[1] != b->levels[1])
                continue;
            const double room = 2 * (geometry_distance(store, plan_flight_axis(store, a),
                                                       plan_flight_axis(store, b)) -
                                     BALUSTRADE);
            if (room >= a->width + b->width)
                continue;
            PlanFlight *narrow = a->width < b->width ? a : b;
            PlanFlight *wide = narrow == a ? b : a;
            narrow->width = lesser(narrow->width, room / 2);
            wide->width = room - narrow->width;
        }
    }
}

void osm_map_levels(LevelBuilder *builder, const FeatureList *features, const Geometry *extent)
{
    level_numbered(builder, 0);
    for (size_t i = 0; i < features->count; i++) {
        if (!osm_is_forbidden(features->items[i]) &&
            geometry_meets(builder->store, extent, features->items[i]->geometry))
            add_surface(builder, features->items[i]);
    }
    for (size_t i = 0; i < builder->levels.count; i++)
        join_surfaces(builder->store, &builder->levels.items[i]);
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        if (may_be_flight(feature) && !osm_is_forbidden(feature) &&
            geometry_surrounds(builder->store, extent, feature->geometry))
            add_flight(builder, feature);
    }
    narrow_neighbours(builder);
}
