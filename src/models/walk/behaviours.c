// What the walk model offers the rules of crowd.behaviours.
#include "engine/behaviours/hooks.h"
#include "models/walk/state.h"

static void add_areas(const Scenario *scenario, OfferedAreas *areas)
{
    const WalkMap *map = scenario->model_map;
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        const Target *target = &map->targets[exit];
        LIST_PUSH(*areas, (OfferedArea){target->name, &target->area, &target->area, .is_exit = true,
                                        .own_exit = exit});
    }
}

static bool is_at_stop(const Sim *sim, uint32_t agent)
{
    const WalkState *walk = sim->state;
    return walk->action[agent] != ACTION_WALK;
}

// One who waits or queues holds a spot, and goes elsewhere only when that is over.
static bool can_take(const Sim *sim, uint32_t agent, bool goes_far)
{
    return !goes_far || !is_at_stop(sim, agent);
}

static void give_back(Sim *sim, uint32_t agent, uint32_t ticks_taken)
{
    (void)ticks_taken;
    WalkState *walk = sim->state;
    if (walk->action[agent] != ACTION_WALK)
        return;
    Route route = {0};
    const float length = walk_plan(sim, 0, agent, &route);
    if (length == INFINITY)
        return;
    sim->routes[agent] = route;
    walk->least_length[agent] = length;
    stall_note_progress(sim, walk);
}

static bool leave(Sim *sim, uint32_t agent, uint32_t own_exit)
{
    WalkState *walk = sim->state;
    if (walk->action[agent] != ACTION_WALK || (own_exit != NO_EXIT && !walk->is_open[own_exit]))
        return false;
    arrivals_add(sim, walk, agent, own_exit != NO_EXIT ? own_exit : NO_TARGET);
    return true;
}

const BehaviourHooks WALK_HOOKS = {.add_areas = add_areas,
                                   .is_at_stop = is_at_stop,
                                   .can_take = can_take,
                                   .give_back = give_back,
                                   .leave = leave};
