// The village's metrics; docs/village.md defines each.
#include "models/village/state.h"

#include <stdlib.h>

static const float SQUARE_SIDE = 2; // m
static const double MOST_SQUARES = 250000;

const char *const VILLAGE_METRICS[] = {"citizens",
                                       "meetings",
                                       "trades",
                                       "trades_failed",
                                       "talks",
                                       "talks_refused",
                                       "meetings_abandoned",
                                       "units_traded",
                                       "work_shifts",
                                       "give_ups",
                                       "longest_wait",
                                       "states_seen",
                                       "ledger_error",
                                       "hungry_share",
                                       "lonely_share",
                                       "ran_out_share",
                                       "mean_energy",
                                       "mean_bonding",
                                       "mood_valence",
                                       "mood_arousal",
                                       "mood_movement",
                                       "arousal_bonding_r",
                                       "acquaintances",
                                       "known_share",
                                       "network_largest_share",
                                       "network_clustering",
                                       "space_used",
                                       "space_evenness",
                                       NULL};

void metrics_start(Sim *sim, Village *village)
{
    const Squares squares = squares_over(&sim->scenario->world.floor, SQUARE_SIDE, MOST_SQUARES);
    village->tally.squares = squares;
    village->tally.visits = POOL_NEW(&sim->pool, uint64_t, (size_t)squares.columns * squares.rows);
}

static double distance_between(Feeling a, Feeling b)
{
    const double across = a.valence - b.valence;
    const double up = a.arousal - b.arousal;
    return sqrt(across * across + up * up);
}

void metrics_add_second(const Sim *sim, Village *village, uint32_t agent, Psyche last)
{
    const Citizen *citizen = &village->citizens[agent];
    const Psyche now = citizen->psyche;
    Annals *tally = &village->tally;
    tally->samples++;
    tally->hungry += citizen->energy < citizen->blueprint.hunger_threshold;
    tally->lonely += citizen->bonding < citizen->blueprint.loneliness_threshold;
    tally->energy += citizen->energy;
    tally->bonding += citizen->bonding;
    tally->mood_valence += now.mood.valence;
    tally->mood_arousal += now.mood.arousal;
    tally->mood_movement += distance_between(now.mood, last.mood);
    tally->emotion_movement += distance_between(now.emotion, last.emotion);
    tally->arousal += now.emotion.arousal;
    tally->arousal_sq += now.emotion.arousal * now.emotion.arousal;
    tally->bonding_sq += citizen->bonding * citizen->bonding;
    tally->arousal_bonding += now.emotion.arousal * citizen->bonding;
    tally->visits[squares_index(&tally->squares, sim->crowd.position[agent])]++;
}

static double arousal_bonding_r(const Annals *tally)
{
    const double n = tally->samples;
    const double arousal_spread = n * tally->arousal_sq - tally->arousal * tally->arousal;
    const double bonding_spread = n * tally->bonding_sq - tally->bonding * tally->bonding;
    // Rounding leaves a constant with a trace of spread.
    if (arousal_spread <= 1e-9 * n * tally->arousal_sq ||
        bonding_spread <= 1e-9 * n * tally->bonding_sq)
        return NAN;
    return (n * tally->arousal_bonding - tally->arousal * tally->bonding) /
           sqrt(arousal_spread * bonding_spread);
}

typedef struct {
    double used, evenness;
} SpaceUse;

// Over the squares whose middle is on the floor.
static SpaceUse use_of_space(const Annals *tally, const EdgeGrid *walls)
{
    const Squares *squares = &tally->squares;
    double walkable = 0;
    double used = 0;
    double visits = 0;
    double weighted_logs = 0;
    for (uint32_t i = 0; i < squares->columns * squares->rows; i++) {
        const uint32_t row = i / squares->columns;
        const Vec2 middle = {(float)(i % squares->columns) + 0.5F, (float)row + 0.5F};
        if (!edge_grid_contains(walls, vec_step(squares->low, middle, squares->side)))
            continue;
        const double count = (double)tally->visits[i];
        walkable++;
        used += count > 0;
        visits += count;
        weighted_logs += count > 0 ? count * portable_log(count) : 0;
    }
    if (visits == 0)
        return (SpaceUse){ratio(0, walkable), NAN};
    const double entropy = portable_log(visits) - weighted_logs / visits;
    return (SpaceUse){used / walkable, portable_exp(entropy) / walkable};
}

static double ledger_error(const Sim *sim, const Village *village)
{
    int64_t error = 0;
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++) {
        int64_t held = 0;
        for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
            held += village->shown.stock[r][agent];
        error += llabs(held - village->tally.ledger[r]);
    }
    return (double)error;
}

void village_measure(const Sim *sim, double *values)
{
    const Village *village = sim->state;
    const Annals *tally = &village->tally;
    const uint32_t citizens = village->map->citizens;
    const Network network = acquaintances_network(&village->acquaintances, citizens);
    const SpaceUse space = use_of_space(tally, &sim->scenario->world.roadmap.walls);
    double ran_out = 0;
    for (uint32_t agent = 0; agent < citizens; agent++)
        ran_out += village->citizens[agent].has_run_out;
    const double measured[] = {citizens,
                               (double)tally->meetings,
                               (double)tally->trades.accepted,
                               (double)tally->trades.refused,
                               (double)tally->talks.accepted,
                               (double)tally->talks.refused,
                               (double)tally->abandoned,
                               (double)tally->units,
                               (double)tally->shifts,
                               (double)tally->give_ups,
                               sim_seconds(sim, tally->longest_wait),
                               __builtin_popcount(tally->states_seen),
                               ledger_error(sim, village),
                               ratio(tally->hungry, tally->samples),
                               ratio(tally->lonely, tally->samples),
                               ran_out / citizens,
                               ratio(tally->energy, tally->samples),
                               ratio(tally->bonding, tally->samples),
                               ratio(tally->mood_valence, tally->samples),
                               ratio(tally->mood_arousal, tally->samples),
                               ratio(tally->mood_movement, tally->emotion_movement),
                               arousal_bonding_r(tally),
                               network.mean_degree,
                               ratio((double)tally->known_meetings, (double)tally->meetings),
                               network.largest_share,
                               network.clustering,
                               space.used,
                               space.evenness};
    _Static_assert(COUNT_OF(measured) + 1 == COUNT_OF(VILLAGE_METRICS), "a value for each name");
    memcpy(values, measured, sizeof measured);
}
