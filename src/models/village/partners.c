// Whom a lonely or hungry citizen goes to.
#include "models/village/state.h"

typedef struct {
    const Sim *sim;
    const VillageState *village;
    uint32_t agent;
    Inventory inventory;
} PartnerSearch;

static bool is_free(const Sim *sim, const VillageState *village, uint32_t agent)
{
    const Activity *activity = &village->activities[agent];
    if (sim_is_taken(sim, agent))
        return false;
    return is_producer(village, agent)
               ? activity->part == PART_NONE
               : activity->state <= STATE_WANDER && !sim_is_reacting(sim, agent);
}

static bool is_in_sight(const Sim *sim, uint32_t agent, uint32_t other)
{
    return roadmap_is_clear(&sim->scenario->world.roadmap, sim->crowd.position[agent],
                            sim->crowd.position[other]);
}

// A producer's goods are on show, but what a citizen holds is learnt only by asking.
static bool is_worth_asking(const void *context, uint32_t other)
{
    const PartnerSearch *seeker = context;
    const VillageState *village = seeker->village;
    const AvoidedPartner *avoided = village->citizens[seeker->agent].avoided;
    bool is_worth =
        other != seeker->agent && is_free(seeker->sim, village, other) &&
        (!is_producer(village, other) ||
         inventory_needs(&seeker->inventory, village->makes[other], &village->settings->terms));
    for (int i = 0; is_worth && i < AVOIDED_LIMIT; i++)
        is_worth = avoided[i].agent != other || avoided[i].until <= seeker->sim->tick;
    return is_worth;
}

// Everyone knows where the producers stand; a citizen has to be seen.
static uint32_t pick(const PartnerSearch *seeker, NearbyAgents *nearby)
{
    const VillageState *village = seeker->village;
    for (uint32_t i = 0; i < nearby->count; i++) {
        if (acquaintances_has(&village->acquaintances, seeker->agent, nearby->agents[i]))
            nearby->distances[i] *= (float)village->settings->familiarity;
    }
    while (nearby->count > 0) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < nearby->count; i++)
            best = nearby->distances[i] < nearby->distances[best] ? i : best;
        const uint32_t other = nearby->agents[best];
        if (is_producer(village, other) || is_in_sight(seeker->sim, seeker->agent, other))
            return other;
        nearby->count--;
        nearby->agents[best] = nearby->agents[nearby->count];
        nearby->distances[best] = nearby->distances[nearby->count];
    }
    return NO_ONE;
}

static uint32_t ticks_seeking(const Sim *sim, const VillageState *village, uint32_t agent)
{
    return sim->tick - village->citizens[agent].seeking_since;
}

static bool is_out_of_patience(const Sim *sim, const VillageState *village, uint32_t agent)
{
    return ticks_seeking(sim, village, agent) >= ticks_of(sim, village->settings->patience);
}

void partners_check_patience(Sim *sim, VillageState *village, uint32_t agent)
{
    if (!is_out_of_patience(sim, village, agent))
        return;
    const uint32_t other = village->activities[agent].partner;
    const double seconds = sim_seconds(sim, ticks_seeking(sim, village, agent));
    village->tally.give_ups++;
    sim_emit(sim, (Event){.kind = EVENT_GIVE_UP_PARTNER, .place = NOWHERE, .value = seconds},
             (uint32_t[]){agent, other}, 2);
    partners_avoid(sim, village, agent, other);
}

// A busy producer is waited for, but a citizen who is taken or out of sight is let go.
static bool keeps_after(const Sim *sim, const VillageState *village, uint32_t agent, float range)
{
    const uint32_t other = village->activities[agent].partner;
    if (is_out_of_patience(sim, village, agent))
        return false;
    return is_producer(village, other) ||
           (is_free(sim, village, other) && is_in_sight(sim, agent, other) &&
            vec_distance(sim->crowd.position[agent], sim->crowd.position[other]) < range);
}

uint32_t partners_find(const Sim *sim, const VillageState *village, uint32_t agent,
                       MeetingPurpose purpose)
{
    const VillageSettings *settings = village->settings;
    const bool is_trade = purpose == PURPOSE_TRADE;
    const PartnerSearch seeker = {sim, village, agent, needs_inventory(village, agent)};
    const AgentQuery query = {sim->crowd.position[agent],
                              (float)(is_trade ? settings->trader_range : settings->buddy_range),
                              is_worth_asking, &seeker};
    bool has_need = false;
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++)
        has_need |= inventory_needs(&seeker.inventory, r, &settings->terms);
    if (is_trade && !has_need)
        return NO_ONE;
    if (village->activities[agent].state == (is_trade ? STATE_TO_TRADER : STATE_TO_BUDDY) &&
        keeps_after(sim, village, agent, query.range))
        return village->activities[agent].partner;
    NearbyAgents nearby = {0};
    spatial_hash_find(&village->citizen_grid, &query, &nearby);
    if (is_trade)
        spatial_hash_find(&village->producer_grid, &query, &nearby);
    return pick(&seeker, &nearby);
}

// No state is cut shorter than a second, so a trace of a frame a second misses no link.
bool partners_can_meet(const Sim *sim, const VillageState *village, uint32_t agent, uint32_t other)
{
    const float reach = (float)village->settings->meeting_distance;
    return vec_distance_sq(sim->crowd.position[agent], sim->crowd.position[other]) <
               reach * reach &&
           is_free(sim, village, other) &&
           sim->tick - village->activities[other].entered >= ticks_of(sim, 1) &&
           is_in_sight(sim, agent, other);
}

void partners_avoid(const Sim *sim, VillageState *village, uint32_t agent, uint32_t other)
{
    AvoidedPartner *avoided = village->citizens[agent].avoided;
    memmove(avoided + 1, avoided, (AVOIDED_LIMIT - 1) * sizeof *avoided);
    avoided[0] = (AvoidedPartner){other, sim->tick + ticks_of(sim, village->settings->avoid_time)};
}
