// The producers' automaton of three states: the paper's section 4.2. They ply their trade, stow
// what it yields, and pause.
#include "engine/behaviours/rules.h"
#include "models/village/state.h"

static const float STRAYED = 0.6F; // m from its stand, after being jostled
static const float HOME = 0.15F;
static const double PLYING_SHARE = 0.6; // of the cycle; the other two states share the rest
static const float NEUTRAL = 0.5F;
static const float SATED = 100;

static const Site *site_of(const VillageState *village, uint32_t agent)
{
    return &village->map->producers.items[agent - village->map->citizens];
}

// Its `ends_at` is the end of the cycle.
void producer_start(Sim *sim, VillageState *village, uint32_t agent)
{
    const Site *site = site_of(village, agent);
    const VillageChannels *shown = &village->shown;
    Activity *activity = &village->activities[agent];
    Random random = sim_random(sim, agent, DRAW_STARTING_STATE);
    activity->ends_at =
        1 + random_below(&random, ticks_of(sim, village->settings->producer_period));
    activity->goal = site->at;
    activity->speed = (float)village->settings->calm_speed;
    village->makes[agent] = site->makes;
    sim->routes[agent].aim = vec_add(site->at, site->facing);
    shown->state[agent] = -1;
    shown->valence[agent] = shown->arousal[agent] = NEUTRAL;
    shown->mood_valence[agent] = shown->mood_arousal[agent] = NEUTRAL;
    shown->energy[agent] = shown->bonding[agent] = SATED;
    shown->gait[agent] = shown->gesture[agent] = MANNERS / 2;
}

static void produce(Sim *sim, VillageState *village, uint32_t agent)
{
    const VillageSettings *settings = village->settings;
    const Resource makes = village->makes[agent];
    int32_t *stock = &village->shown.stock[makes][agent];
    const uint32_t made =
        min_u32(settings->producer_yield, settings->terms.producer_stock - (uint32_t)*stock);
    if (made == 0)
        return;
    *stock += (int32_t)made;
    village->tally.ledger[makes] += made;
    const Event event = {.kind = EVENT_PRODUCE,
                         .detail = (uint16_t)(DETAIL_FIRST_RESOURCE + makes),
                         .place = (int32_t)(agent - village->map->citizens),
                         .value = made};
    sim_emit(sim, event, &agent, 1);
}

void producer_step(Sim *sim, VillageState *village, uint32_t agent)
{
    Activity *activity = &village->activities[agent];
    if (activity->part != PART_NONE)
        return;
    const Site *site = site_of(village, agent);
    const uint32_t period = ticks_of(sim, village->settings->producer_period);
    // Cycles that ended during a meeting pay out now, so that the yield keeps its constant rate.
    for (; sim->tick >= activity->ends_at; activity->ends_at += period)
        produce(sim, village, agent);
    const float away = vec_distance(sim->crowd.position[agent], site->at);
    activity->needs_route |= !activity->is_walking;
    activity->is_walking = away > (activity->is_walking ? HOME : STRAYED);
    const double left = (double)(activity->ends_at - sim->tick) / period;
    const VillageAction plying = site->has_trade
                                     ? sim->scenario->rules->rules.items[site->trade].action
                                     : ACTION_HAWK + site->kind;
    const VillageAction at_stand = left <= (1 - PLYING_SHARE) / 2   ? ACTION_STOW
                                   : left <= (1 + PLYING_SHARE) / 2 ? plying
                                                                    : ACTION_IDLE;
    village->shown.action[agent] = (uint8_t)(activity->is_walking ? ACTION_WALK : at_stand);
    if (!activity->is_walking)
        sim->crowd.facing[agent] =
            vec_turn_toward(vec_unit_or(sim->crowd.facing[agent], site->facing), site->facing,
                            village->widest_turn);
}
