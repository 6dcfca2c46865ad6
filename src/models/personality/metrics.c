// docs/personality.md defines each of these.
#include "cluster/early_stop.h"
#include "models/personality/state.h"

enum {
    TIME_IN_GROUPS,
    GROUPS_FORMED,
    GROUP_SIZE,
    GROUP_SIMILARITY,
    CHANCE_SIMILARITY,
    GROUP_LIFETIME,
    SLOT_ERROR,
    TIME_IN_FILE,
    WAYPOINT_COVERAGE,
    VISIT_ENTROPY,
    BACKTRACKING,
    RANDOM_CHOICES,
    TIME_AT_STOPS,
    EXPRESSION_RATE,
    EXPRESSION_VARIETY,
    WALKING_SPEED,
    LONGEST_BLOCK,
    GIVE_UPS,
    METRIC_COUNT,
};

const char *const PERSONALITY_METRICS[METRIC_COUNT + 1] = {
    [TIME_IN_GROUPS] = "time_in_groups",
    [GROUPS_FORMED] = "groups_formed",
    [GROUP_SIZE] = "group_size",
    [GROUP_SIMILARITY] = "group_similarity",
    [CHANCE_SIMILARITY] = "chance_similarity",
    [GROUP_LIFETIME] = "group_lifetime",
    [SLOT_ERROR] = "slot_error",
    [TIME_IN_FILE] = "time_in_file",
    [WAYPOINT_COVERAGE] = "waypoint_coverage",
    [VISIT_ENTROPY] = "visit_entropy",
    [BACKTRACKING] = "backtracking",
    [RANDOM_CHOICES] = "random_choices",
    [TIME_AT_STOPS] = "time_at_stops",
    [EXPRESSION_RATE] = "expression_rate",
    [EXPRESSION_VARIETY] = "expression_variety",
    [WALKING_SPEED] = "walking_speed",
    [LONGEST_BLOCK] = "longest_block",
    [GIVE_UPS] = "give_ups",
};

static double entropy_in_bits(const uint64_t *counts, size_t size)
{
    double total = 0;
    for (size_t i = 0; i < size; i++)
        total += (double)counts[i];
    double sum = 0;
    for (size_t i = 0; i < size; i++) {
        if (counts[i] > 0)
            sum += (double)counts[i] * portable_log(total / (double)counts[i]);
    }
    return ratio(sum, total * M_LN2);
}

static double expressions_per_agent(const Society *society, uint32_t agents)
{
    double kinds = 0;
    for (uint32_t agent = 0; agent < agents; agent++)
        kinds += __builtin_popcount(society->people[agent].expressed);
    return kinds / agents;
}

void personality_measure(const Sim *sim, double *values)
{
    const Society *society = sim->state;
    const Counts *tally = &society->tally;
    const uint32_t agents = sim->crowd.count;
    const size_t waypoints = society->waypoints->list.count;
    const double dt = sim->scenario->run.dt;
    const double steps = (double)sim->agent_steps;
    const double idle_steps = (double)tally->idle_steps;
    values[TIME_IN_GROUPS] = ratio((double)tally->grouped_steps, steps);
    values[GROUPS_FORMED] = tally->groups_formed;
    values[GROUP_SIZE] = ratio(tally->members_grouped, tally->groups_formed);
    values[GROUP_SIMILARITY] = ratio(tally->similarity, tally->groups_formed);
    values[CHANCE_SIMILARITY] =
        cluster_mean_similarity((Samples){society->traits, agents, TRAIT_COUNT});
    values[GROUP_LIFETIME] = ratio(tally->lifetime_ticks * dt, tally->groups_ended);
    values[SLOT_ERROR] = ratio(tally->slot_error, (double)tally->slot_steps);
    values[TIME_IN_FILE] = ratio((double)tally->file_steps, (double)tally->slot_steps);
    values[WAYPOINT_COVERAGE] = (double)society->distinct_visits / (double)(agents * waypoints);
    values[VISIT_ENTROPY] = entropy_in_bits(society->visit_counts, waypoints);
    values[BACKTRACKING] = ratio((double)tally->backtracks, (double)tally->choices);
    values[RANDOM_CHOICES] = ratio((double)tally->random_choices, (double)tally->choices);
    values[TIME_AT_STOPS] = ratio(idle_steps, steps);
    values[EXPRESSION_RATE] = ratio((double)tally->expressions, idle_steps * dt / 60);
    values[EXPRESSION_VARIETY] = expressions_per_agent(society, agents);
    values[WALKING_SPEED] = ratio(tally->walking_speed, steps - idle_steps);
    values[LONGEST_BLOCK] = sim_seconds(sim, tally->longest_block);
    values[GIVE_UPS] = (double)tally->give_ups;
}
