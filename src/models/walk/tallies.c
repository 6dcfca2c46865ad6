// What a run of the walk model reports of each exit, place and population.
#include "models/walk/state.h"

typedef struct {
    double visits, waits, waited_seconds;
} PlaceTally;

typedef struct {
    double arrived, travel_ticks;
} PopulationTally;

struct WalkTallies {
    PlaceTally *places;
    PopulationTally *populations;
};

WalkTallies *tallies_create(Sim *sim)
{
    WalkTallies *tallies = POOL_NEW(&sim->pool, WalkTallies, 1);
    *tallies =
        (WalkTallies){POOL_NEW(&sim->pool, PlaceTally, sim->scenario->places.count),
                      POOL_NEW(&sim->pool, PopulationTally, sim->scenario->populations.count)};
    return tallies;
}

void tallies_transfer(const Sim *sim, WalkTallies *tallies, StateStream *stream)
{
    STATE_ARRAY(stream, tallies->places, sim->scenario->places.count);
    STATE_ARRAY(stream, tallies->populations, sim->scenario->populations.count);
}

void tallies_note_arrival(const Sim *sim, WalkTallies *tallies, uint32_t agent)
{
    const Populations *all = &sim->scenario->populations;
    const Population *own = population_of(all, &sim->scenario->people, agent);
    if (own == NULL)
        return;
    PopulationTally *tally = &tallies->populations[own - all->items];
    tally->arrived++;
    tally->travel_ticks += sim->tick - entry_queue_tick(&sim->entry_queue, agent);
}

void tallies_note_events(const Sim *sim, WalkTallies *tallies)
{
    for (size_t i = 0; i < sim->events.count; i++) {
        const Event *event = &sim->events.items[i];
        if (event->kind != EVENT_REACH_PLACE && event->kind != EVENT_SERVE &&
            event->kind != EVENT_LEAVE_PLACE)
            continue;
        PlaceTally *tally = &tallies->places[event->place];
        const bool has_counters = sim->scenario->places.items[event->place].servers > 0;
        tally->visits += event->kind == EVENT_REACH_PLACE;
        if (event->kind == (has_counters ? EVENT_SERVE : EVENT_LEAVE_PLACE)) {
            tally->waits++;
            tally->waited_seconds += event->value;
        }
    }
}

static const MetricInfo EXIT_METRICS[] = {
    {"exit_NAME", "Left by exit NAME", "people",
     "The number of agents who arrived at each exit. Exits without names are 1, 2 and so on, in "
     "the order of their file."},
    {0},
};

static const char *exit_name(const Scenario *scenario, size_t exit)
{
    const WalkMap *map = scenario->model_map;
    return exit < map->exit_count ? map->targets[exit].name : NULL;
}

static void measure_exit(const Sim *sim, size_t exit, double *values)
{
    const WalkState *walk = sim->state;
    values[0] = walk->left_by[exit];
}

static const MetricInfo PLACE_METRICS[] = {
    {"visits_NAME", "Visits to NAME", "count",
     "How often an agent reached each place as a stop of its route, or joined its queue."},
    {"waiting_time_NAME", "Waiting time at NAME", "s",
     "The mean time from reaching each place to being served, or to leaving it if it has no "
     "servers. Waits that had not ended when the run did are left out."},
    {0},
};

static const char *place_name(const Scenario *scenario, size_t place)
{
    return place < scenario->places.count ? scenario->places.items[place].name : NULL;
}

static void measure_place(const Sim *sim, size_t place, double *values)
{
    const WalkState *walk = sim->state;
    const PlaceTally tally = walk->tallies->places[place];
    values[0] = tally.visits;
    values[1] = ratio(tally.waited_seconds, tally.waits);
}

static const MetricInfo POPULATION_METRICS[] = {
    {"arrived_NAME", "Arrived, NAME", "people",
     "As arrived, for each population of crowd.populations."},
    {"travel_time_NAME", "Travel time, NAME", "s", "As travel_time, for each population."},
    {0},
};

static const char *population_name(const Scenario *scenario, size_t index)
{
    return index < scenario->populations.count ? scenario->populations.items[index].name : NULL;
}

static void measure_population(const Sim *sim, size_t index, double *values)
{
    const WalkState *walk = sim->state;
    const PopulationTally tally = walk->tallies->populations[index];
    values[0] = tally.arrived;
    values[1] = ratio(tally.travel_ticks * sim->scenario->run.dt, tally.arrived);
}

const MetricFamily WALK_NAMED_METRICS[] = {
    {"walk.exit", EXIT_METRICS, exit_name, measure_exit},
    {"world.places", PLACE_METRICS, place_name, measure_place},
    {"crowd.populations", POPULATION_METRICS, population_name, measure_population},
    {0},
};
