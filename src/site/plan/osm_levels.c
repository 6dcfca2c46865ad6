#include "site/plan/osm_levels.h"

#include "site/plan/osm_mapped_levels.h"
#include "site/plan/osm_tags.h"
#include "site/plan/reach.h"

#include <stdlib.h>

// m, both assumed.
static const double LEVEL_HEIGHT = 4, LANDING_DEPTH = 2.5;

static const double NARROWEST_FLIGHT = 0.8; // m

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
                              geometry_strip(store, plan_flight_axis(store, flight),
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

static void fit_together(LevelBuilder *builder, const Geometry *extent, const Geometry *street)
{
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
    osm_map_levels(&builder, features, extent);
    fit_together(&builder, extent, plan->floor);
    hand_over(&builder, work, plan);
    free(builder.levels.items);
    free(builder.flights.items);
}
