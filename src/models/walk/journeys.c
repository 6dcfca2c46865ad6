// Leads each person along their route, from one place to the next and then out.
#include "models/walk/journeys.h"

#include "base/ticks.h"

// s between looks at who is in whose way.
static const double LOOK_PERIOD = 0.2;

// People who may choose an exit need not keep to their first choice.
static const double CHOICE_MARGIN = 1.3;

static void count_visits(const Sim *sim, const WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    TargetUse *uses = walk->journeys->uses;
    uint32_t first_choices[MAX_EXITS] = {0};
    uint32_t choosers = 0;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const Stops *stops = stops_of(sim->scenario, agent);
        for (uint32_t i = 0; i < stops->count; i++)
            uses[stops->targets[i]].expected++;
        if (walk->may_choose[agent] && walk->target[agent] != NO_TARGET)
            first_choices[walk->target[agent]]++;
        choosers += !is_given(sim->scenario->people.goal, agent) &&
                    (stops->count == 0 || is_place(map, stops->targets[stops->count - 1]));
    }
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        const double by_area = choosers * map->targets[exit].area.area / map->all_exits.area.area;
        uses[exit].expected +=
            (uint32_t)fmin(choosers, CHOICE_MARGIN * fmax(first_choices[exit], by_area));
    }
}

void journeys_start(Sim *sim, WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t count = sim->crowd.count;
    const GridCells squares = squares_over(&sim->scenario->world.floor, 1.5F, 8.0 * count + 1024);
    Journeys *journeys = walk->journeys = POOL_NEW(&sim->pool, Journeys, 1);
    *journeys = (Journeys){.travellers = POOL_NEW(&sim->pool, Traveller, count),
                           .uses = POOL_NEW(&sim->pool, TargetUse, map->target_count),
                           .stopped = POOL_NEW(&sim->pool, uint32_t, count),
                           .stopped_hash =
                               spatial_hash_over(sim->crowd.position, count, squares, &sim->pool)};
    for (uint32_t agent = 0; agent < count; agent++)
        journeys->travellers[agent].spot = NO_SPOT;
    count_visits(sim, walk);
    for (uint32_t target = 0; target < map->target_count; target++) {
        TargetUse *use = &journeys->uses[target];
        use->to_come = use->expected;
        if (is_place(map, target) && place_of(sim, target)->servers > 0 && use->expected > 0)
            use->queue = queue_create(sim, target);
    }
}

static void leave_place(Sim *sim, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    WalkState *walk = sim->state;
    const Stops *stops = stops_of(sim->scenario, agent);
    const uint32_t stop = ++walk->journeys->travellers[agent].stop;
    const uint32_t next = stop < stops->count ? stops->targets[stop] : NO_TARGET;
    traveller_emit(sim, agent, EVENT_LEAVE_PLACE);
    standing_leave_spot(sim, agent);
    if (is_place(map, next) || (next == NO_TARGET && is_given(sim->scenario->people.goal, agent)))
        traveller_send(sim, agent, next);
    else if (map->exit_count > 0)
        closures_send_to_exit(sim, agent, next);
    else
        arrivals_add(sim, walk, agent, walk->target[agent]);
}

static void reach_place(Sim *sim, WalkState *walk, uint32_t agent)
{
    Traveller *traveller = &walk->journeys->travellers[agent];
    const Place *place = place_of(sim, walk->target[agent]);
    if (place->servers > 0) {
        queue_join(sim, agent);
        return;
    }
    traveller_emit(sim, agent, EVENT_REACH_PLACE);
    if (place->wait == 0) {
        leave_place(sim, agent);
        return;
    }
    walk->action[agent] = ACTION_WAIT;
    traveller->reason = WAIT_IN_PLACE;
    traveller->until_tick = sim->tick + place_wait_ticks(sim, place);
    standing_take_spot(sim, agent);
}

static void approach_place(Sim *sim, WalkState *walk, uint32_t agent)
{
    ServiceQueue *queue = walk->journeys->uses[walk->target[agent]].queue;
    if (arrivals_has_reached_target(sim, walk, agent))
        reach_place(sim, walk, agent);
    else if (queue != NULL)
        queue_note_approach(sim, queue, agent);
}

static void wait_on(Sim *sim, WalkState *walk, uint32_t agent)
{
    const Traveller *traveller = &walk->journeys->travellers[agent];
    const WaitReason reason =
        walk->action[agent] == ACTION_SERVED ? WAIT_IN_PLACE : traveller->reason;
    if (reason == WAIT_WITHOUT_EXIT)
        return;
    // A time that is running will change things, so the run has not stalled.
    stall_note_progress(sim, walk);
    if (reason == WAIT_IN_PLACE && sim->tick >= traveller->until_tick)
        leave_place(sim, agent);
}

void journeys_step(Sim *sim, WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    // With goals of their own alone, people only give way, and a look each second is enough.
    if (map->target_count == 0) {
        if (sim_is_due(sim, 0, sim->ticks_per_second))
            giving_way_step(sim, walk, sim->ticks_per_second);
        return;
    }
    const TargetUse *uses = walk->journeys->uses;
    const uint32_t *present = sim->crowd.present;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = present[i];
        if (walk->action[agent] == ACTION_WAIT || walk->action[agent] == ACTION_SERVED)
            wait_on(sim, walk, agent);
        else if (walk->action[agent] == ACTION_WALK && is_place(map, walk->target[agent]) &&
                 !sim_is_reacting(sim, agent) && !sim_is_taken(sim, agent))
            approach_place(sim, walk, agent);
    }
    for (uint32_t target = map->exit_count; target < map->target_count; target++) {
        if (uses[target].queue != NULL)
            queue_step(sim, target);
    }
    const uint32_t period =
        (uint32_t)fmax(seconds_to_ticks(LOOK_PERIOD, sim->scenario->run.dt, TICK_NEAREST), 1);
    if (sim_is_due(sim, 0, period)) {
        giving_way_step(sim, walk, period);
        if (map->has_times)
            closures_hold(sim, walk);
    }
    for (uint32_t i = 0; sim->tick < sim->last_tick && i < sim->crowd.present_count; i++)
        walk->waited_steps +=
            walk->action[present[i]] == ACTION_WAIT || walk->action[present[i]] == ACTION_SERVED;
}
