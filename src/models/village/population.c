// The villagers as they start: the paper's section 4.1.1.
#include "models/village/state.h"

void population_add_producers(Scenario *scenario, const VillageMap *map)
{
    People *people = &scenario->people;
    const uint32_t citizens = people->count;
    people_add(people, map->producers.count, scenario->crowd.radius, &scenario->pool);
    if (people->start == NULL) {
        people->start = POOL_NEW(&scenario->pool, Vec2, people->count);
        for (uint32_t agent = 0; agent < citizens; agent++)
            people->start[agent] = (Vec2){NAN, NAN};
    }
    for (uint32_t i = 0; i < map->producers.count; i++)
        people->start[citizens + i] = map->producers.items[i].at;
}

// A producer never leaves its stand, so a latecomer who waited for that place would never enter.
bool population_reserve_stands(Scenario *scenario, VillageMap *map, Error *error)
{
    const People *people = &scenario->people;
    map->stands = spatial_hash_create(people->start + map->citizens, map->producers.count,
                                      2 * scenario->world.roadmap.radius, &scenario->pool);
    for (uint32_t i = 0; i < map->producers.count; i++)
        spatial_hash_add(&map->stands, i);
    for (uint32_t agent = 0; agent < map->citizens; agent++) {
        if (is_given(people->start, agent) &&
            spatial_hash_nearest(&map->stands, people->start[agent]) != VACANT) {
            error_set(error, FAULT_DATA,
                      "starts where a producer of village.sites stands; move one of them");
            return people_fail_at(people, agent, error);
        }
    }
    return true;
}

static double draw_within(Random *random, Interval interval)
{
    return interval.min + (interval.max - interval.min) * random_uniform(random);
}

enum {
    ROLE,
    SEX,
    MAKES,
    RATE,
    HUNGER_THRESHOLD,
    LONELINESS_THRESHOLD,
    TEMPERAMENT_VALENCE,
    TEMPERAMENT_AROUSAL,
    COLUMN_COUNT
};

static void make_citizen(Sim *sim, VillageState *village, uint32_t agent, Random *random,
                         double *constants)
{
    const VillageSettings *settings = village->settings;
    Citizen *citizen = &village->citizens[agent];
    CitizenTraits *traits = &citizen->traits;
    village->makes[agent] = random_below(random, RESOURCE_COUNT);
    constants[ROLE] = 0;
    constants[RATE] = traits->rate = draw_within(random, settings->rate);
    constants[HUNGER_THRESHOLD] = traits->hunger_threshold =
        draw_within(random, settings->hunger_threshold);
    constants[LONELINESS_THRESHOLD] = traits->loneliness_threshold =
        draw_within(random, settings->loneliness_threshold);
    constants[TEMPERAMENT_VALENCE] = traits->temperament.valence =
        draw_within(random, settings->temperament);
    constants[TEMPERAMENT_AROUSAL] = traits->temperament.arousal =
        draw_within(random, settings->temperament);
    citizen->affective_state = (AffectiveState){traits->temperament, traits->temperament};
    citizen->energy = draw_within(random, settings->start_energy);
    citizen->bonding = draw_within(random, settings->start_bonding);
    citizen->chain = chain_uniform();
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++) {
        village->shown.stock[r][agent] = (int32_t)random_below(random, settings->start_stock + 1);
        village->tally.ledger[r] += village->shown.stock[r][agent];
    }
    needs_show(sim, village, agent);
    state_machine_start(sim, village, agent);
}

// A villager's `speed` is that in a mood of middling arousal.
static void set_speed(Sim *sim, const VillageState *village, uint32_t agent)
{
    const float *given = sim->scenario->people.speed;
    if (given == NULL || isnan(given[agent]) || is_producer(village, agent))
        sim->speed[agent] = village->settings->calm_speed + village->settings->arousal_speed / 2;
}

void population_start(Sim *sim, VillageState *village)
{
    static const char *const NAMES[COLUMN_COUNT] = {"role",
                                                    "sex",
                                                    "makes",
                                                    "rate",
                                                    "hunger_threshold",
                                                    "loneliness_threshold",
                                                    "temperament_valence",
                                                    "temperament_arousal"};
    double *table = POOL_NEW(&sim->pool, double, (size_t)sim->crowd.count *COLUMN_COUNT);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        double *constants = table + (size_t)agent * COLUMN_COUNT;
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            constants[column] = NAN;
        Random random = sim_random(sim, agent, DRAW_CITIZEN_TRAITS);
        const double *given_sex = sim->scenario->people.sex;
        constants[SEX] = random_below(&random, 2);
        if (given_sex != NULL && !isnan(given_sex[agent]))
            constants[SEX] = given_sex[agent];
        village->activities[agent].partner = NO_ONE;
        village->shown.partner[agent] = NOBODY;
        const Vec2 facing = vec_at_degrees(360 * random_uniform(&random) - 180);
        sim->routes[agent].aim = vec_add(sim->crowd.position[agent], facing);
        set_speed(sim, village, agent);
        if (is_producer(village, agent)) {
            constants[ROLE] =
                1 + village->map->producers.items[agent - village->map->citizens].kind;
            producer_start(sim, village, agent);
        } else {
            make_citizen(sim, village, agent, &random, constants);
        }
        constants[MAKES] = village->makes[agent];
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        sim_add_column(sim, (AgentColumn){NAMES[column], table + column, COLUMN_COUNT});
}
