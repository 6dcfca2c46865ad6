#include "site/plan/osm_levels.h"

#include "site/plan/osm_tags.h"
#include "site/plan/reach.h"

#include <stdlib.h>

// m, all assumed.
static const double LEVEL_HEIGHT = 4, STAIRS_WIDTH = 2, ESCALATOR_WIDTH = 1, LANDING_DEPTH = 2.5;

// m. Flights side by side are narrowed to keep a balustrade between them.
static const double BALUSTRADE = 0.2, NARROWEST_FLIGHT = 0.8, SHORTEST_FLIGHT = 1;

typedef struct {
    double number;
    GeometryList axes; // its ways as they are mapped, which share their nodes with its flights
    GeometryList halls, corridors, corridor_axes; // mapped as areas, and as lines
    const Geometry *mapped, *area;
    GeometryList parts, reached;
} MappedLevel;

typedef struct {
    GeometryStore *store;
    LIST(MappedLevel) levels; // the ground first
    LIST(PlanFlight) flights;
    size_t bent, unclear, cramped, unreached, lifts, rooms, without_direction;
} LevelBuilder;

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
    const double length = point_gap(ends[0], ends[1]);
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

static const Geometry *flight_axis(GeometryStore *store, const PlanFlight *flight)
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
            const double room =
                2 * (geometry_distance(store, flight_axis(store, a), flight_axis(store, b)) -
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

static const Geometry *landing(GeometryStore *store, const PlanFlight *flight, FlightEndName end)
{
    const Point axis[] = {flight->middles[end], plan_flight_point(flight, end, 0, LANDING_DEPTH)};
    return geometry_strip(store, geometry_line(store, axis, COUNT_OF(axis)), flight->width + 1);
}

static void shape_level(LevelBuilder *builder, size_t index, const Geometry *street,
                        const Geometry *extent)
{
    GeometryStore *store = builder->store;
    MappedLevel *level = &builder->levels.items[index];
    GeometryList landings = {0};
    GeometryList wells = {0};
    for (size_t i = 0; i < builder->flights.count; i++) {
        const PlanFlight *flight = &builder->flights.items[i];
        for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
            if (flight->levels[end] != index)
                continue;
            geometry_list_add(store, &landings, landing(store, flight, end));
            geometry_list_add(store, &wells,
                              geometry_strip(store, flight_axis(store, flight),
                                             flight->width + 1.5 * BALUSTRADE));
        }
    }
    // At street level a landing might reach into a building, so the map must show the ground.
    const Geometry *area = geometry_union(
        store, level->mapped, index == 0 ? street : geometry_union_all(store, landings));
    if (index > 0)
        area = geometry_grown(store, geometry_grown(store, area, 0.5), -0.5);
    area = geometry_without(store, geometry_within(store, area, extent),
                            geometry_union_all(store, wells));
    level->area = reach_opened(store, area, false);
    level->parts = geometry_parts(store, level->area, GEOMETRY_AREAS);
    level->reached = (GeometryList){0};
}

// The part of its level that lies along the whole of this end, or NULL.
static const Geometry *floor_at(const LevelBuilder *builder, const PlanFlight *flight,
                                FlightEndName end)
{
    const GeometryList parts = builder->levels.items[flight->levels[end]].parts;
    const double half = flight->width / 2;
    const Point front[] = {
        plan_flight_point(flight, end, half, 0.04), plan_flight_point(flight, end, half, 0.6),
        plan_flight_point(flight, end, -half, 0.6), plan_flight_point(flight, end, -half, 0.04)};
    const Geometry *step = geometry_ring(builder->store, front, COUNT_OF(front), NULL);
    for (size_t i = 0; i < parts.count; i++) {
        if (geometry_surrounds(builder->store, parts.items[i], step))
            return parts.items[i];
    }
    return NULL;
}

static bool is_reached(const LevelBuilder *builder, const PlanFlight *flight, FlightEndName end)
{
    const Geometry *part = floor_at(builder, flight, end);
    const GeometryList reached = builder->levels.items[flight->levels[end]].reached;
    for (size_t i = 0; i < reached.count; i++) {
        if (reached.items[i] == part)
            return true;
    }
    return false;
}

static bool is_sound(const LevelBuilder *builder, const PlanFlight *flight)
{
    return floor_at(builder, flight, FLIGHT_BOTTOM) != NULL &&
           floor_at(builder, flight, FLIGHT_TOP) != NULL;
}

// Marks the parts from which people can get to the street, given the way that escalators run.
static void mark_reached(LevelBuilder *builder)
{
    MappedLevel *levels = builder->levels.items;
    geometry_list_add(builder->store, &levels[0].reached,
                      reach_largest(builder->store, levels[0].area));
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < builder->flights.count; i++) {
            const PlanFlight *flight = &builder->flights.items[i];
            for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
                if ((flight->kind == FLIGHT_ESCALATOR && end != flight->entry) ||
                    !is_sound(builder, flight) || is_reached(builder, flight, end) ||
                    !is_reached(builder, flight, 1 - end))
                    continue;
                geometry_list_add(builder->store, &levels[flight->levels[end]].reached,
                                  floor_at(builder, flight, end));
                has_grown = true;
            }
        }
    }
}

// Returns whether it dropped any, which changes the stairwells.
static bool drop_flights(LevelBuilder *builder, bool is_shaped)
{
    size_t count = 0;
    for (size_t i = 0; i < builder->flights.count; i++) {
        const PlanFlight flight = builder->flights.items[i];
        if (flight.width < NARROWEST_FLIGHT || (is_shaped && !is_sound(builder, &flight)))
            builder->cramped++;
        else if (is_shaped && !(is_reached(builder, &flight, FLIGHT_BOTTOM) &&
                                is_reached(builder, &flight, FLIGHT_TOP)))
            builder->unreached++;
        else
            builder->flights.items[count++] = flight;
    }
    const bool has_dropped = count < builder->flights.count;
    builder->flights.count = count;
    return has_dropped;
}

static void note_losses(const LevelBuilder *builder, double lost_area, Text *notes)
{
    const struct {
        size_t count;
        const char *what;
    } losses[] = {
        {builder->bent, "flights that bend, or are under 1 m long, were dropped"},
        {builder->unclear, "flights that do not say which end is the top were dropped"},
        {builder->cramped, "flights with no room for their width or for a landing were dropped"},
        {builder->unreached, "flights from which the street cannot be reached were dropped"},
        {builder->lifts, "lifts are not simulated"},
        {builder->rooms, "rooms were left out, since only corridors, areas and platforms are read"},
        {builder->without_direction,
         "escalators with no tagged direction run the way that they are drawn"},
    };
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        if (losses[i].count > 0)
            text_print(notes, "%s (%zu)\n", losses[i].what, losses[i].count);
    }
    if (lost_area >= 1)
        text_print(
            notes,
            "%.0f m2 of other levels were dropped, since no flight leads from them to the street\n",
            lost_area);
}

static void hand_over(const LevelBuilder *builder, SiteWork *work, SitePlan *plan)
{
    GeometryStore *store = builder->store;
    size_t *places = POOL_NEW(&work->pool, size_t, builder->levels.count);
    double lost_area = 0;
    for (size_t i = 0; i < builder->levels.count; i++) {
        const MappedLevel *level = &builder->levels.items[i];
        const Geometry *area = geometry_rounded(store, geometry_union_all(store, level->reached));
        lost_area += i > 0 ? geometry_area(store, level->area) - geometry_area(store, area) : 0;
        places[i] = plan->levels.count;
        if (area != NULL && builder->flights.count > 0)
            LIST_PUSH(plan->levels, (PlanLevel){level->number, level->number * LEVEL_HEIGHT, area});
    }
    for (size_t i = 0; i < builder->flights.count; i++) {
        PlanFlight flight = builder->flights.items[i];
        for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++)
            flight.levels[end] = places[flight.levels[end]];
        LIST_PUSH(plan->flights, flight);
    }
    note_losses(builder, lost_area, &work->notes);
    if (plan->levels.count == 0)
        return;
    plan->floor = plan->levels.items[0].area;
    text_print(&work->notes,
               "the levels are taken to be %g m apart, and corridors and flights without a width "
               "have an assumed "
               "one; for the street level alone, give --levels ground\n",
               LEVEL_HEIGHT);
}

static void build(LevelBuilder *builder, const FeatureList *features, const Geometry *extent,
                  const Geometry *street)
{
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        if (may_be_flight(feature) && !osm_is_forbidden(feature) &&
            geometry_surrounds(builder->store, extent, feature->geometry))
            add_flight(builder, feature);
    }
    narrow_neighbours(builder);
    drop_flights(builder, false);
    do {
        for (size_t i = 0; i < builder->levels.count; i++)
            shape_level(builder, i, street, extent);
        mark_reached(builder);
    } while (drop_flights(builder, true));
}

bool osm_has_levels(const FeatureList *features, const Geometry *extent, GeometryStore *store)
{
    for (size_t i = 0; i < features->count; i++) {
        const SiteFeature *feature = features->items[i];
        double levels[MOST_OSM_LEVELS];
        if (osm_levels(feature, levels) == 1 && levels[0] != 0 && !osm_is_forbidden(feature) &&
            geometry_meets(store, extent, osm_surface(store, feature)))
            return true;
    }
    return false;
}

void osm_add_levels(const FeatureList *features, const Geometry *extent, SiteWork *work,
                    SitePlan *plan)
{
    LevelBuilder builder = {.store = work->store};
    level_numbered(&builder, 0);
    for (size_t i = 0; i < features->count; i++) {
        if (!osm_is_forbidden(features->items[i]) &&
            geometry_meets(work->store, extent, features->items[i]->geometry))
            add_surface(&builder, features->items[i]);
    }
    for (size_t i = 0; i < builder.levels.count; i++)
        join_surfaces(work->store, &builder.levels.items[i]);
    build(&builder, features, extent, plan->floor);
    hand_over(&builder, work, plan);
    free(builder.levels.items);
    free(builder.flights.items);
}
