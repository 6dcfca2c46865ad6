// A citizen's way through the chain: the paper's section 4.1.3. The one who approaches leads a
// meeting, and its partner takes the same links, so that both keep to table 2.
#include "models/village/state.h"

static double seconds_in(const VillageSettings *settings, CitizenState state)
{
    const double seconds[STATE_COUNT] = {[STATE_REST] = settings->rest_time,
                                         [STATE_TO_BUDDY] = settings->move_time,
                                         [STATE_TO_TRADER] = settings->move_time,
                                         [STATE_WANDER] = settings->wander_time,
                                         [STATE_FOUND_BUDDY] = settings->found_time,
                                         [STATE_KNOWN_BUDDY] = settings->interact_time,
                                         [STATE_NEW_BUDDY] = settings->interact_time,
                                         [STATE_CHAT] = settings->chat_time,
                                         [STATE_FOUND_TRADER] = settings->found_time,
                                         [STATE_KNOWN_TRADER] = settings->interact_time,
                                         [STATE_NEW_TRADER] = settings->interact_time,
                                         [STATE_TRADE] = settings->trade_time};
    return seconds[state];
}

static bool is_found(CitizenState state)
{
    return state == STATE_FOUND_BUDDY || state == STATE_FOUND_TRADER;
}

static bool is_pursuit(CitizenState state)
{
    return state == STATE_TO_BUDDY || state == STATE_TO_TRADER;
}

static bool is_meeting(CitizenState state)
{
    return state >= STATE_FOUND_BUDDY && state <= STATE_TRADE;
}

// Equation 1 pays the link that led to the state which now ends, if the citizen chose it.
static void learn(const Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    Citizen *citizen = &village->citizens[agent];
    if (citizen->chosen_in == STATE_COUNT)
        return;
    const double reward = feeling_reward(needs_appraise(sim, village, agent), &settings->weights);
    chain_learn(&citizen->chain, citizen->chosen_in, village->activities[agent].state,
                settings->learning_rate * reward, settings->learning_floor);
}

// However long move_time is, a pursuit is judged again as patience runs out.
static uint32_t end_of(const Sim *sim, const VillageState *village, uint32_t agent,
                       CitizenState state)
{
    const VillageSettings *settings = village->settings;
    const uint32_t end = sim->tick + ticks_of(sim, seconds_in(settings, state));
    if (!is_pursuit(state))
        return end;
    const uint32_t deadline =
        village->citizens[agent].seeking_since + ticks_of(sim, settings->patience);
    return min_u32(end, max_u32(deadline, sim->tick + ticks_of(sim, 1)));
}

static void enter(Sim *sim, VillageState *village, uint32_t agent, CitizenState next,
                  bool is_chosen)
{
    Activity *activity = &village->activities[agent];
    village->citizens[agent].chosen_in = is_chosen ? activity->state : STATE_COUNT;
    activity->state = next;
    activity->entered = sim->tick;
    activity->ends_at =
        !is_chosen || next == STATE_EMERGENCY ? NEVER : end_of(sim, village, agent, next);
    village->shown.state[agent] = (int32_t)next;
    village->tally.states_seen |= 1U << next;
    travel_set_out(sim, village, agent);
}

// A first rest of random length puts the citizens out of step. A reaction time takes its place.
void state_machine_start(Sim *sim, VillageState *village, uint32_t agent)
{
    Random random = sim_random(sim, agent, DRAW_STARTING_STATE);
    const double seconds = 1 + (village->settings->rest_time - 1) * random_uniform(&random);
    village->citizens[agent].waypoint = NO_ONE;
    enter(sim, village, agent, STATE_REST, false);
    const uint32_t reaction = sim->reaction_ticks != NULL ? sim->reaction_ticks[agent] : 0;
    village->activities[agent].ends_at =
        sim->tick + (reaction > 0 ? reaction : ticks_of(sim, seconds));
}

typedef struct {
    Guards guards;
    uint32_t buddy, trader;
} TransitionOptions;

static TransitionOptions look_around(const Sim *sim, const VillageState *village, uint32_t agent)
{
    const Citizen *citizen = &village->citizens[agent];
    const Activity *activity = &village->activities[agent];
    const double z = citizen->traits.hunger_threshold;
    TransitionOptions prospects = {
        {.is_lonely = citizen->bonding < citizen->traits.loneliness_threshold,
         .is_hungry = citizen->energy < z,
         .is_starving = citizen->energy < village->settings->emergency_share * z,
         .knows_partner = citizen->knows_partner,
         .is_accepted = citizen->is_accepted && activity->part == PART_APPROACHES},
        NO_ONE,
        NO_ONE};
    Guards *guards = &prospects.guards;
    // The starving seek no partner: one who had learnt to prefer the chase would never go to work.
    if (!chain_has_link(activity->state, STATE_TO_BUDDY) ||
        (guards->is_starving && chain_has_link(activity->state, STATE_EMERGENCY)))
        return prospects;
    // Only the other need, and only if it presses more, draws a citizen from the partner it sought.
    if (activity->part == PART_APPROACHES) {
        const bool is_hungrier =
            citizen->energy / z < citizen->bonding / citizen->traits.loneliness_threshold;
        guards->is_lonely &= activity->state == STATE_FOUND_TRADER && !is_hungrier;
        guards->is_hungry &= activity->state == STATE_FOUND_BUDDY && is_hungrier;
    }
    if (guards->is_lonely)
        prospects.buddy = partners_find(sim, village, agent, PURPOSE_TALK);
    if (guards->is_hungry)
        prospects.trader = partners_find(sim, village, agent, PURPOSE_TRADE);
    guards->has_buddy = prospects.buddy != NO_ONE;
    guards->has_trader = prospects.trader != NO_ONE;
    // From one Found state to the other, it is the partner at hand who is asked to talk.
    guards->is_at_buddy =
        is_found(activity->state)
            ? activity->part == PART_APPROACHES && !is_producer(village, activity->partner)
            : guards->has_buddy && partners_can_meet(sim, village, agent, prospects.buddy);
    guards->is_at_trader =
        guards->has_trader && partners_can_meet(sim, village, agent, prospects.trader);
    return prospects;
}

static void note_pursuit(const Sim *sim, VillageState *village, uint32_t agent,
                         uint32_t next_partner)
{
    const Activity *activity = &village->activities[agent];
    Citizen *citizen = &village->citizens[agent];
    if (is_pursuit(activity->state))
        village->tally.longest_wait =
            max_u32(village->tally.longest_wait, sim->tick - citizen->seeking_since);
    if (!is_pursuit(activity->state) || activity->partner != next_partner)
        citizen->seeking_since = sim->tick;
}

// Returns the citizen whom this step leaves standing alone, or NO_ONE.
static uint32_t take_link(Sim *sim, VillageState *village, uint32_t agent)
{
    Activity *activity = &village->activities[agent];
    learn(sim, village, agent);
    if (activity->state == STATE_EMERGENCY && !activity->is_walking)
        needs_finish_work(sim, village, agent);
    if (is_pursuit(activity->state))
        partners_check_patience(sim, village, agent);
    const TransitionOptions prospects = look_around(sim, village, agent);
    Random random = sim_random(sim, agent, DRAW_LINK);
    const CitizenState next = chain_choose(&village->citizens[agent].chain, activity->state,
                                           prospects.guards, random_uniform(&random));
    const uint32_t met = activity->part == PART_APPROACHES ? activity->partner : NO_ONE;
    uint32_t partner = NO_ONE;
    if (is_meeting(next) && is_meeting(activity->state))
        partner = met;
    else if (is_found(next) || is_pursuit(next))
        partner = next == STATE_TO_BUDDY || next == STATE_FOUND_BUDDY ? prospects.buddy
                                                                      : prospects.trader;
    note_pursuit(sim, village, agent, partner);
    if (is_meeting(next) && partner != NO_ONE) {
        if (!is_producer(village, partner)) {
            learn(sim, village, partner);
            note_pursuit(sim, village, partner, agent);
            enter(sim, village, partner, next, false);
        }
        meeting_advance(sim, village, agent, partner, next);
        enter(sim, village, agent, next, true);
        return NO_ONE;
    }
    if (met != NO_ONE)
        meeting_end(sim, village, agent);
    activity->partner = partner;
    enter(sim, village, agent, next, true);
    return met != NO_ONE && !is_producer(village, met) ? met : NO_ONE;
}

void state_machine_step(Sim *sim, VillageState *village, uint32_t agent)
{
    const uint32_t left_alone = take_link(sim, village, agent);
    if (left_alone != NO_ONE)
        take_link(sim, village, left_alone);
}
