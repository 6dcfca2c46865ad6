// Makes the populations' members, and gives them all that no seed changes.
#include "engine/sim/scenario.h"

static bool are_same(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

// A level without a spawn area stands for all of that level.
static bool read_spawn(Scenario *scenario, Population *population, Error *error)
{
    const Sheets *sheets = scenario->world.sheets;
    if (population->level != NULL && sheets == NULL)
        text_print(&scenario->notes, "%s: its level is not used, since world.levels is not set\n",
                   population->source);
    if (population->level != NULL && sheets != NULL) {
        uint32_t level = 0;
        if (!building_find_level(&sheets->building, population->level, &level, error))
            return FAIL_AT(error, "%s", population->source);
        if (population->spawn_wkt == NULL)
            population->spawn_wkt = sheets->building.levels[level].wkt;
    }
    if (population->spawn_wkt == NULL)
        return true;
    for (const Population *other = scenario->populations.items; other < population; other++) {
        if (are_same(other->spawn_wkt, population->spawn_wkt) &&
            are_same(other->level, population->level)) {
            population->spawn = other->spawn;
            return true;
        }
    }
    const char *name = pool_print(&scenario->pool, "%s: spawn", population->source);
    Shape *shape = scenario_area(scenario, name, population->spawn_wkt, population->level,
                                 ONTO_EVERY_LEVEL, error);
    if (shape == NULL)
        return false;
    Outline *outline = POOL_NEW(&scenario->pool, Outline, 1);
    const bool ok = shape_clip(shape, scenario->world.shape, scenario->world.origin,
                               &scenario->pool, outline, error);
    shape_free(shape);
    population->spawn = outline;
    return ok || FAIL_AT(error, "%s", name);
}

// Turns the names in the table of people into rows of the populations, and counts the members.
static bool look_up_listed(Scenario *scenario, uint32_t *unassigned, Error *error)
{
    const People *people = &scenario->people;
    const NameList *typed = &people->populations;
    uint32_t *rows = POOL_NEW(&scenario->pool, uint32_t, typed->count);
    for (uint32_t i = 0; i < typed->count; i++) {
        const Population *population = populations_find(scenario, typed->names[i], error);
        if (population == NULL)
            return people_fail_at(people, typed->first_row[i], error);
        rows[i] = (uint32_t)(population - scenario->populations.items);
    }
    *unassigned = people->count;
    for (uint32_t agent = 0; typed->of_row != NULL && agent < people->count; agent++) {
        if (typed->of_row[agent] == NO_POPULATION)
            continue;
        typed->of_row[agent] = rows[typed->of_row[agent]];
        scenario->populations.items[typed->of_row[agent]].listed++;
        --*unassigned;
    }
    return true;
}

// The agents from `first` on fill the places that the listed members leave.
static void assign_members(Scenario *scenario, uint32_t first)
{
    Populations *populations = &scenario->populations;
    People *people = &scenario->people;
    Pool *pool = &scenario->pool;
    const uint32_t *listed = people->populations.of_row;
    uint32_t *of_agent = POOL_NEW(pool, uint32_t, people->count);
    const char **names = POOL_NEW(pool, const char *, populations->count);
    uint32_t agent = 0;
    for (; agent < first; agent++)
        of_agent[agent] = listed != NULL ? listed[agent] : NO_POPULATION;
    for (uint32_t i = 0; i < populations->count; i++) {
        names[i] = populations->items[i].name;
        for (uint32_t k = populations->items[i].listed; k < populations->items[i].size; k++)
            of_agent[agent++] = i;
    }
    people->populations = (NameList){populations->count, names, .of_row = of_agent};
    uint32_t *so_far = POOL_NEW(pool, uint32_t, populations->count);
    populations->member = POOL_NEW(pool, uint32_t, people->count);
    for (agent = 0; agent < people->count; agent++)
        populations->member[agent] =
            of_agent[agent] != NO_POPULATION ? so_far[of_agent[agent]]++ : 0;
}

static void assign_routes(Scenario *scenario)
{
    const Populations *populations = &scenario->populations;
    People *people = &scenario->people;
    Pool *pool = &scenario->pool;
    const uint32_t typed = people->itinerary_count;
    Itinerary *itineraries = POOL_NEW(pool, Itinerary, typed + populations->count);
    uint32_t *of_population = POOL_NEW(pool, uint32_t, populations->count);
    for (uint32_t i = 0; i < typed; i++)
        itineraries[i] = people->itineraries[i];
    for (uint32_t i = 0; i < populations->count; i++) {
        const Population *population = &populations->items[i];
        of_population[i] =
            population->values.route != NULL ? people->itinerary_count++ : NO_ITINERARY;
        if (of_population[i] != NO_ITINERARY)
            itineraries[of_population[i]] =
                itinerary_from_cell(population->values.route, population->source, pool);
    }
    if (people->itinerary_count == typed)
        return;
    uint32_t *of_agent = POOL_NEW(pool, uint32_t, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const uint32_t population = people->populations.of_row[agent];
        of_agent[agent] = typed > 0 ? people->itinerary[agent] : NO_ITINERARY;
        if (of_agent[agent] == NO_ITINERARY && population != NO_POPULATION &&
            !is_given(people->goal, agent))
            of_agent[agent] = of_population[population];
    }
    people->itinerary = of_agent;
    people->itineraries = itineraries;
}

static void assign_radii(Scenario *scenario)
{
    People *people = &scenario->people;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const Population *population = population_of(&scenario->populations, people, agent);
        if (population == NULL || isnan(population->values.radius))
            continue;
        if (people->radius == NULL)
            people->radius = people_new_column(people, NAN, &scenario->pool);
        if (isnan(people->radius[agent]))
            people->radius[agent] = population->values.radius;
    }
}

static bool complete(Scenario *scenario, uint32_t first, Error *error)
{
    const Model *model = scenario->model;
    assign_members(scenario, first);
    if (!model_ignores(model, "people.route"))
        assign_routes(scenario);
    if (!model_ignores(model, "people.radius") &&
        locomotion_of(&scenario->motion)->allows_own_radii)
        assign_radii(scenario);
    for (uint32_t i = 0; i < scenario->populations.count && !model_ignores(model, "people.spawn");
         i++) {
        Population *population = &scenario->populations.items[i];
        if (!read_spawn(scenario, population, error))
            return false;
    }
    return true;
}

// A count in the scenario's file may be there for another table of populations, but one on the
// command line or in a sweep is meant to take effect.
static bool check_agents_unused(Scenario *scenario, uint32_t agents, Error *error)
{
    if (!scenario_has_chosen_count(scenario) || agents == scenario->crowd.agents)
        return true;
    if (!settings_find(scenario->settings, "crowd", "agents")->overrides) {
        text_print(&scenario->notes, "crowd.agents has no effect, since %s has no shares\n",
                   scenario->crowd.populations);
        return true;
    }
    error_set(error, FAULT_DATA,
              "it is %u, but %s has no shares to divide it by; leave crowd.agents out, or give "
              "shares in place of counts",
              scenario->crowd.agents, scenario->crowd.populations);
    return scenario_fail_at(scenario, "crowd", "agents", error);
}

bool populations_join(Scenario *scenario, Error *error)
{
    const Populations *populations = &scenario->populations;
    const uint32_t listed = scenario->people.count;
    uint32_t unassigned = 0;
    if (!look_up_listed(scenario, &unassigned, error))
        return false;
    uint32_t agents = scenario->crowd.agents;
    if (settings_find(scenario->settings, "crowd", "agents") == NULL &&
        (populations->agents > 0 || listed > 0))
        agents = populations->agents > 0 ? populations->agents + unassigned : listed;
    const uint32_t asked = agents;
    if (!populations_size(scenario, &agents, unassigned, error) ||
        (agents != asked && !check_agents_unused(scenario, agents, error)))
        return false;
    scenario->crowd.agents = agents;
    uint32_t added = 0;
    for (uint32_t i = 0; i < populations->count; i++)
        added += populations->items[i].size - populations->items[i].listed;
    people_add(&scenario->people, added, NAN, &scenario->pool);
    return complete(scenario, listed, error);
}

bool populations_divide(Scenario *scenario, uint32_t first, Error *error)
{
    if (scenario->populations.count == 0)
        return true;
    const uint32_t wanted = scenario->people.count - first;
    uint32_t agents = wanted;
    if (!populations_size(scenario, &agents, 0, error))
        return false;
    if (agents != wanted)
        return FAIL(error, FAULT_DATA,
                    "%s: the counts add up to %u, but the %s model has %u people to divide; "
                    "correct them, or give shares",
                    scenario->crowd.populations, agents, scenario->model->name, wanted);
    return complete(scenario, first, error);
}
