// What the village offers the rules of crowd.behaviours.
#include "models/roaming.h"
#include "models/village/state.h"

static bool is_at_stop(const Sim *sim, uint32_t agent)
{
    const VillageState *village = sim->state;
    return !village->activities[agent].is_walking;
}

static bool is_meeting(const Sim *sim, uint32_t agent)
{
    const VillageState *village = sim->state;
    return village->activities[agent].part != PART_NONE;
}

// A meeting is never broken off.
static bool can_take(const Sim *sim, uint32_t agent, bool goes_far)
{
    (void)goes_far;
    return !is_meeting(sim, agent);
}

// A citizen's state has stood still meanwhile. A producer's cycles pay out now.
static void give_back(Sim *sim, uint32_t agent, uint32_t ticks_taken)
{
    VillageState *village = sim->state;
    Activity *activity = &village->activities[agent];
    activity->needs_route = true;
    if (is_producer(village, agent))
        return;
    Citizen *citizen = &village->citizens[agent];
    activity->entered += ticks_taken;
    citizen->seeking_since += ticks_taken;
    citizen->blocked = 0;
    if (activity->ends_at != NEVER)
        activity->ends_at += ticks_taken;
}

const BehaviourHooks VILLAGE_HOOKS = {.add_areas = roaming_add_areas,
                                      .is_at_stop = is_at_stop,
                                      .is_grouped = is_meeting,
                                      .can_take = can_take,
                                      .give_back = give_back};
