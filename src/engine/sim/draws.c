#include "engine/sim/draws.h"

// s. No run lasts this long, and it still fits a tick's number.
static const double NEVER_ARRIVES = 2e6;

typedef struct {
    const Scenario *scenario;
    uint64_t seed;
    Pool *pool;
} DrawContext;

Random draws_member_stream(const Scenario *scenario, uint64_t seed, uint32_t agent,
                           MemberDraw purpose)
{
    const char *name = population_of(&scenario->populations, &scenario->people, agent)->name;
    const uint64_t hash = slice_name_hash((Slice){name, strlen(name)});
    // The top bit keeps these apart from every DrawPurpose.
    return random_stream(seed, scenario->populations.member[agent],
                         1U << 31 | (uint32_t)(hash ^ hash >> 32) << 6 | purpose);
}

static Random member_stream(const DrawContext *run, uint32_t agent, MemberDraw purpose)
{
    return draws_member_stream(run->scenario, run->seed, agent, purpose);
}

// Cut alike on both sides, which keeps the mean.
static double draw_speed(Random random, double mean, double sd)
{
    const double widest = fmin(3 * sd, 0.8 * mean);
    if (sd == 0 || widest < 1e-3 * sd)
        return mean;
    for (;;) {
        const double deviation = sd * random_gaussian(&random);
        if (fabs(deviation) <= widest)
            return mean + deviation;
    }
}

static double *copy_column(const DrawContext *run, const double *column)
{
    const People *people = &run->scenario->people;
    double *copy = people_new_column(people, NAN, run->pool);
    return column != NULL ? memcpy(copy, column, people->count * sizeof *copy) : copy;
}

static double draw_gap(const DrawContext *run, uint32_t agent)
{
    Random random = member_stream(run, agent, MEMBER_ARRIVAL);
    return -portable_log(1 - random_uniform(&random));
}

// A Poisson process has exponential gaps. Given their number, a run's arrivals are those of one
// whose next arrival would come just as the run ends.
static void draw_arrivals(const DrawContext *run, People *people)
{
    const Populations *populations = &run->scenario->populations;
    double *times = people->start_time = copy_column(run, people->start_time);
    double *clocks = POOL_NEW(run->pool, double, populations->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(populations, people, agent);
        if (population == NULL || !(population->values.rate > 0) || !isnan(times[agent]))
            continue;
        double *clock = &clocks[population - populations->items];
        *clock += draw_gap(run, agent) / population->values.rate;
        times[agent] = fmin(*clock, NEVER_ARRIVES);
        if (!population->fills_run || populations->member[agent] + 1 < population->size)
            continue;
        Random beyond = member_stream(run, agent, MEMBER_ARRIVAL);
        beyond.entity++;
        const double end =
            *clock - portable_log(1 - random_uniform(&beyond)) / population->values.rate;
        for (uint32_t member = agent + 1 - population->size; member <= agent; member++)
            times[member] *= run->scenario->run.duration / end;
    }
}

static void draw_reactions(const DrawContext *run, People *people)
{
    people->reaction_time = copy_column(run, people->reaction_time);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&run->scenario->populations, people, agent);
        if (population == NULL || !isnan(people->reaction_time[agent]))
            continue;
        const PopulationValues *values = &population->values;
        Random random = member_stream(run, agent, MEMBER_REACTION);
        people->reaction_time[agent] =
            values->reaction_min +
            (values->reaction_max - values->reaction_min) * random_uniform(&random);
    }
}

static void draw_speeds(const DrawContext *run, People *people)
{
    const float *given = people->speed;
    people->speed = POOL_NEW(run->pool, float, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&run->scenario->populations, people, agent);
        people->speed[agent] = given != NULL ? given[agent] : NAN;
        if (population == NULL || !isnan(people->speed[agent]))
            continue;
        const double mean = population->values.speed;
        const double sd = population->values.speed_sd;
        if (!isnan(mean) || !isnan(sd))
            people->speed[agent] = (float)draw_speed(
                member_stream(run, agent, MEMBER_SPEED),
                isnan(mean) ? run->scenario->crowd.speed : mean, isnan(sd) ? 0 : sd);
    }
}

static void draw_trait(const DrawContext *run, People *people, uint32_t trait)
{
    double *scores = people->traits[trait] = copy_column(run, people->traits[trait]);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&run->scenario->populations, people, agent);
        if (population == NULL || !isnan(scores[agent]))
            continue;
        const PopulationValues *values = &population->values;
        if (isnan(values->trait[trait]) && model_ignores(run->scenario->model, "people.traits"))
            continue;
        Random random = member_stream(run, agent, MEMBER_FIRST_TRAIT + trait);
        scores[agent] = isnan(values->trait[trait])
                            ? random_uniform(&random)
                            : trait_draw(&random, values->trait[trait], values->trait_sd[trait]);
    }
}

const Scenario *draws_for_populations(const Scenario *scenario, uint64_t seed, Pool *pool)
{
    const Populations *populations = &scenario->populations;
    if (populations->count == 0)
        return scenario;
    Scenario *drawn = POOL_NEW(pool, Scenario, 1);
    *drawn = *scenario;
    const DrawContext *run = &(DrawContext){drawn, seed, pool};
    bool has_rates = false;
    bool has_reactions = false;
    for (uint32_t i = 0; i < populations->count; i++) {
        has_rates |= populations->items[i].values.rate > 0;
        has_reactions |= !isnan(populations->items[i].values.reaction_max);
    }
    if (has_rates && !model_ignores(drawn->model, "people.rate"))
        draw_arrivals(run, &drawn->people);
    if (has_reactions)
        draw_reactions(run, &drawn->people);
    draw_speeds(run, &drawn->people);
    // Rules may test a trait that the model has no use for.
    const bool needs_traits =
        drawn->crowd.behaviours != NULL || !model_ignores(drawn->model, "people.traits");
    for (uint32_t trait = 0; trait < TRAIT_COUNT && needs_traits; trait++)
        draw_trait(run, &drawn->people, trait);
    return drawn;
}

double *draws_speeds(const Scenario *scenario, uint64_t seed, Pool *pool)
{
    const People *people = &scenario->people;
    double *speeds = POOL_NEW(pool, double, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Random random = population_of(&scenario->populations, people, agent) != NULL
                                  ? draws_member_stream(scenario, seed, agent, MEMBER_SPEED)
                                  : random_stream(seed, agent, DRAW_SPEED);
        const double speed =
            people->speed != NULL && !isnan(people->speed[agent])
                ? people->speed[agent]
                : draw_speed(random, scenario->crowd.speed, scenario->crowd.speed_sd);
        speeds[agent] = fmin(speed, scenario->motion.max_speed);
    }
    return speeds;
}
