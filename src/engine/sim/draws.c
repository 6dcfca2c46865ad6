#include "engine/sim/draws.h"

#include "base/ticks.h"

// s. No run lasts this long, and it still fits a tick's number.
static const double NEVER_ARRIVES = 2e6;

Random draws_member_stream(const Sim *sim, uint32_t agent, MemberDraw purpose)
{
    const Populations *populations = &sim->scenario->populations;
    const char *name = population_of(populations, &sim->scenario->people, agent)->name;
    const uint64_t hash = slice_name_hash((Slice){name, strlen(name)});
    // The top bit keeps these apart from every DrawPurpose.
    return sim_random(sim, populations->member[agent],
                      1U << 31 | (uint32_t)(hash ^ hash >> 32) << 6 | purpose);
}

// Cut alike on both sides, which keeps the mean.
static double draw_speed(Random random, double mean, double sd)
{
    const double widest = fmin(3 * sd, 0.8 * mean);
    if (widest < 1e-3 * sd)
        return mean;
    for (;;) {
        const double deviation = sd * random_gaussian(&random);
        if (fabs(deviation) <= widest)
            return mean + deviation;
    }
}

static double *copy_column(Sim *sim, const double *column)
{
    const People *people = &sim->scenario->people;
    double *copy = people_new_column(people, NAN, &sim->pool);
    return column != NULL ? memcpy(copy, column, people->count * sizeof *copy) : copy;
}

static double draw_gap(const Sim *sim, uint32_t agent)
{
    Random random = draws_member_stream(sim, agent, MEMBER_ARRIVAL);
    return -portable_log(1 - random_uniform(&random));
}

// A Poisson process has exponential gaps. Given their number, a run's arrivals are those of one
// whose next arrival would come just as the run ends.
static void draw_arrivals(Sim *sim, People *people)
{
    const Populations *populations = &sim->scenario->populations;
    double *times = people->start_time = copy_column(sim, people->start_time);
    double *clocks = POOL_NEW(&sim->pool, double, populations->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(populations, people, agent);
        if (population == NULL || !(population->values.rate > 0) || !isnan(times[agent]))
            continue;
        double *clock = &clocks[population - populations->items];
        *clock += draw_gap(sim, agent) / population->values.rate;
        times[agent] = fmin(*clock, NEVER_ARRIVES);
        if (!population->fills_run || populations->member[agent] + 1 < population->size)
            continue;
        Random beyond = draws_member_stream(sim, agent, MEMBER_ARRIVAL);
        beyond.entity++;
        const double end =
            *clock - portable_log(1 - random_uniform(&beyond)) / population->values.rate;
        for (uint32_t member = agent + 1 - population->size; member <= agent; member++)
            times[member] *= sim->scenario->run.duration / end;
    }
}

static void draw_reactions(Sim *sim, People *people)
{
    people->reaction_time = copy_column(sim, people->reaction_time);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&sim->scenario->populations, people, agent);
        if (population == NULL || !isnan(people->reaction_time[agent]))
            continue;
        const PopulationValues *values = &population->values;
        Random random = draws_member_stream(sim, agent, MEMBER_REACTION);
        people->reaction_time[agent] =
            values->reaction_min +
            (values->reaction_max - values->reaction_min) * random_uniform(&random);
    }
}

static void draw_speeds(Sim *sim, People *people)
{
    const float *given = people->speed;
    people->speed = POOL_NEW(&sim->pool, float, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&sim->scenario->populations, people, agent);
        people->speed[agent] = given != NULL ? given[agent] : NAN;
        if (population == NULL || !isnan(people->speed[agent]))
            continue;
        const double mean = population->values.speed;
        const double sd = population->values.speed_sd;
        if (!isnan(mean) || !isnan(sd))
            people->speed[agent] = (float)draw_speed(
                draws_member_stream(sim, agent, MEMBER_SPEED),
                isnan(mean) ? sim->scenario->crowd.speed : mean, isnan(sd) ? 0 : sd);
    }
}

static void draw_trait(Sim *sim, People *people, uint32_t trait)
{
    double *scores = people->traits[trait] = copy_column(sim, people->traits[trait]);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&sim->scenario->populations, people, agent);
        if (population == NULL || !isnan(scores[agent]))
            continue;
        const PopulationValues *values = &population->values;
        Random random = draws_member_stream(sim, agent, MEMBER_FIRST_TRAIT + trait);
        scores[agent] = isnan(values->trait[trait])
                            ? random_uniform(&random)
                            : trait_draw(&random, values->trait[trait], values->trait_sd[trait]);
    }
}

void draws_for_populations(Sim *sim)
{
    const Populations *populations = &sim->scenario->populations;
    if (populations->count == 0)
        return;
    Scenario *drawn = POOL_NEW(&sim->pool, Scenario, 1);
    *drawn = *sim->scenario;
    sim->scenario = drawn;
    bool has_rates = false;
    bool has_reactions = false;
    for (uint32_t i = 0; i < populations->count; i++) {
        has_rates |= populations->items[i].values.rate > 0;
        has_reactions |= !isnan(populations->items[i].values.reaction_max);
    }
    if (has_rates && !model_ignores(drawn->model, "people.rate"))
        draw_arrivals(sim, &drawn->people);
    if (has_reactions)
        draw_reactions(sim, &drawn->people);
    draw_speeds(sim, &drawn->people);
    for (uint32_t trait = 0; trait < TRAIT_COUNT && !model_ignores(drawn->model, "people.traits");
         trait++)
        draw_trait(sim, &drawn->people, trait);
}

static double usual_speed(const Sim *sim, uint32_t agent)
{
    const Scenario *scenario = sim->scenario;
    const bool is_member = population_of(&scenario->populations, &scenario->people, agent) != NULL;
    return draw_speed(is_member ? draws_member_stream(sim, agent, MEMBER_SPEED)
                                : sim_random(sim, agent, DRAW_SPEED),
                      scenario->crowd.speed, scenario->crowd.speed_sd);
}

void draws_for_walking(Sim *sim)
{
    const People *people = &sim->scenario->people;
    sim->speed = POOL_NEW(&sim->pool, double, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const double speed = people->speed != NULL && !isnan(people->speed[agent])
                                 ? people->speed[agent]
                                 : usual_speed(sim, agent);
        sim->speed[agent] = fmin(speed, sim->scenario->motion.max_speed);
    }
    sim_add_column(sim, (AgentColumn){"speed", sim->speed, 1});
    if (people->reaction_time == NULL)
        return;
    double *seconds = POOL_NEW(&sim->pool, double, people->count);
    sim->reaction_ticks = POOL_NEW(&sim->pool, uint32_t, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        seconds[agent] = fmax(people->reaction_time[agent], 0);
        sim->reaction_ticks[agent] = (uint32_t)fmax(
            seconds_to_ticks(seconds[agent], sim->scenario->run.dt, TICK_AT_OR_AFTER), 0);
    }
    sim_add_column(sim, (AgentColumn){"reaction_time", seconds, 1});
}
