// A citizen's needs, metabolism and feelings, which change once a second.
#include "models/village/state.h"

Inventory needs_inventory(const VillageState *village, uint32_t agent)
{
    int32_t *const *stock = village->shown.stock;
    return (Inventory){
        {stock[RESOURCE_A][agent], stock[RESOURCE_B][agent], stock[RESOURCE_C][agent]},
        village->makes[agent],
        is_producer(village, agent)};
}

Feeling needs_appraise(const Sim *sim, const VillageState *village, uint32_t agent)
{
    const Citizen *citizen = &village->citizens[agent];
    const Activity *activity = &village->activities[agent];
    const CitizenState state = activity->state;
    Situation situation = {.fullness = citizen->energy / citizen->traits.hunger_threshold,
                           .belonging = citizen->bonding / citizen->traits.loneliness_threshold,
                           .units = citizen->units,
                           .is_dialogue = citizen->is_accepted};
    if (state > STATE_FOUND_BUDDY && state <= STATE_CHAT) {
        situation.context = CONTEXT_SOCIALISING;
    } else if (state > STATE_FOUND_TRADER && state <= STATE_TRADE) {
        situation.context = CONTEXT_TRADING;
    } else if (activity->partner != NO_ONE || activity->is_walking) {
        const Vec2 *position = sim->crowd.position;
        situation.context = CONTEXT_WALKING;
        situation.distance = sheets_guess_distance(
            sim->scenario->world.sheets, position[agent],
            activity->partner != NO_ONE ? position[activity->partner] : activity->goal);
    }
    return feeling_appraise(situation);
}

// Which of the paper's five clips a value of the mood selects.
static uint8_t manner_of(double value)
{
    return (uint8_t)min_u32((uint32_t)(value * MANNERS), MANNERS - 1);
}

void needs_show(const Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    const Citizen *citizen = &village->citizens[agent];
    const Feeling mood = citizen->affective_state.mood;
    const VillageChannels *shown = &village->shown;
    shown->valence[agent] = (float)citizen->affective_state.emotion.valence;
    shown->arousal[agent] = (float)citizen->affective_state.emotion.arousal;
    shown->mood_valence[agent] = (float)mood.valence;
    shown->mood_arousal[agent] = (float)mood.arousal;
    shown->energy[agent] = (float)citizen->energy;
    shown->bonding[agent] = (float)citizen->bonding;
    shown->gait[agent] = manner_of(mood.arousal);
    shown->gesture[agent] = manner_of(mood.valence);
    const double pace = (settings->calm_speed + settings->arousal_speed * mood.arousal) /
                        (settings->calm_speed + settings->arousal_speed / 2);
    village->activities[agent].speed =
        min_float((float)(sim->speed[agent] * pace), (float)sim->scenario->motion.max_speed);
}

// Adds `inputs` tokens of each resource that the citizen consumes, and `outputs` of its own.
static void change_stocks(Sim *sim, VillageState *village, uint32_t agent, Event event,
                          int32_t inputs, int32_t outputs)
{
    const Resource makes = village->makes[agent];
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++) {
        village->shown.stock[r][agent] += r == makes ? outputs : inputs;
        village->tally.ledger[r] += r == makes ? outputs : inputs;
    }
    event.detail = (uint16_t)(DETAIL_FIRST_RESOURCE + makes);
    sim_emit(sim, event, &agent, 1);
}

// Section 4.1.5: a token of each of two resources becomes one of the third, and energy.
static void eat(Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    Citizen *citizen = &village->citizens[agent];
    bool can_eat = citizen->energy < citizen->traits.hunger_threshold + settings->appetite &&
                   village->activities[agent].part == PART_NONE;
    for (Resource r = RESOURCE_A; can_eat && r < RESOURCE_COUNT; r++)
        can_eat = r == village->makes[agent] || village->shown.stock[r][agent] > 0;
    if (!can_eat)
        return;
    citizen->energy += settings->meal_energy;
    const Event meal = {.kind = EVENT_EAT, .place = NOWHERE, .value = settings->meal_energy};
    change_stocks(sim, village, agent, meal, -1, 1);
}

static void spend_energy(Sim *sim, VillageState *village, uint32_t agent, double amount)
{
    Citizen *citizen = &village->citizens[agent];
    if (citizen->energy > amount) {
        citizen->energy -= amount;
        return;
    }
    if (citizen->energy > 0 || !citizen->has_run_out)
        sim_emit(sim, (Event){.kind = EVENT_RUN_OUT, .place = NOWHERE}, &agent, 1);
    citizen->energy = 0;
    citizen->has_run_out = true;
}

void needs_finish_work(Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    const uint32_t row = village->map->producers.count + village->citizens[agent].workplace;
    const Event shift = {.kind = EVENT_WORK, .place = (int32_t)row, .value = settings->work_yield};
    change_stocks(sim, village, agent, shift, (int32_t)settings->work_yield, 0);
    eat(sim, village, agent);
    spend_energy(sim, village, agent, settings->work_cost);
    village->tally.shifts++;
}

// The two take a turn each.
static void take_turns_talking(const Sim *sim, VillageState *village, uint32_t agent)
{
    const Activity *activity = &village->activities[agent];
    if (activity->state == STATE_CHAT && activity->part == PART_APPROACHES &&
        2 * (sim->tick - activity->entered) >= activity->ends_at - activity->entered) {
        village->shown.action[agent] = ACTION_LISTEN;
        village->shown.action[activity->partner] = ACTION_TALK;
    }
}

void needs_update_second(Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    Citizen *citizen = &village->citizens[agent];
    const double time = citizen->traits.rate * sim->ticks_per_second * sim->scenario->run.dt;
    const bool rests = village->activities[agent].state == STATE_REST;
    eat(sim, village, agent);
    spend_energy(sim, village, agent,
                 settings->energy_drain * time * (rests ? settings->resting_drain : 1));
    const double bonding = citizen->bonding - settings->bonding_drain * time;
    citizen->bonding = bonding > 0 ? bonding : 0;
    const AffectiveState last = citizen->affective_state;
    citizen->affective_state = feeling_update(last, needs_appraise(sim, village, agent),
                                              citizen->traits.temperament, &settings->weights);
    needs_show(sim, village, agent);
    take_turns_talking(sim, village, agent);
    metrics_add_second(sim, village, agent, last);
}
