// What the personality crowd offers the rules of crowd.behaviours.
#include "models/personality/state.h"
#include "models/roaming.h"

static bool is_at_stop(const Sim *sim, uint32_t agent)
{
    const PersonalityState *personality = sim->state;
    return personality->action[agent] != ACTION_WALK &&
           sim->tick < personality->people[agent].leave_at;
}

static bool is_grouped(const Sim *sim, uint32_t agent)
{
    return sim->crowd.group[agent] != NO_GROUP;
}

static void set_out_again(Sim *sim, PersonalityState *personality, uint32_t agent)
{
    const Travellers party = party_of(personality, agent);
    travel_head_for(sim, personality, &party, personality->people[agent].target);
}

// One who goes elsewhere gives up its group and its stay.
static void take(Sim *sim, uint32_t agent, bool goes_far)
{
    PersonalityState *personality = sim->state;
    if (!goes_far)
        return;
    if (personality->people[agent].group != ALONE)
        groups_disband(sim, personality, personality->people[agent].group);
    set_out_again(sim, personality, agent);
}

static void give_back(Sim *sim, uint32_t agent, uint32_t ticks_taken)
{
    (void)ticks_taken;
    PersonalityState *personality = sim->state;
    PersonalityAgent *person = &personality->people[agent];
    if (personality->action[agent] != ACTION_WALK)
        return;
    person->needs_route = true;
    person->mark = sim->crowd.position[agent];
    person->closest = INFINITY;
}

static const char *const CONSTANTS[] = {"O", "C", "E", "A", "N", NULL};

const BehaviourHooks PERSONALITY_HOOKS = {.constants = CONSTANTS,
                                          .add_areas = roaming_add_areas,
                                          .is_at_stop = is_at_stop,
                                          .is_grouped = is_grouped,
                                          .take = take,
                                          .give_back = give_back};
