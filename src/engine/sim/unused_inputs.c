#include "engine/sim/unused_inputs.h"

#include <stdlib.h>

// Of a step's length: the most that rounding may add or take away without a note.
static const double TOLERATED_ROUNDING = 0.01;

static bool differs_from_default(const Setting *setting, const Section *section, const Key *key,
                                 Pool *pool)
{
    void *values[] = {pool_adopt(pool, memory_new(1, section->size)),
                      pool_adopt(pool, memory_new(1, section->size))};
    Text texts[2] = {0};
    Error checked_before;
    if (key_parse(key, setting->value, values[0], &checked_before) &&
        key_parse_default(key, values[1], &checked_before)) {
        key_print_value(key, values[0], &texts[0]);
        key_print_value(key, values[1], &texts[1]);
    }
    const bool differs = strcmp(text_string(&texts[0]), text_string(&texts[1])) != 0;
    text_free(&texts[0]);
    text_free(&texts[1]);
    return differs;
}

static bool all_have_speeds(const Scenario *scenario)
{
    bool all = scenario->populations.count > 0 && scenario->crowd.people == NULL;
    for (uint32_t i = 0; i < scenario->populations.count; i++)
        all &= !isnan(scenario->populations.items[i].values.speed);
    return all;
}

// Ends the sentence "... has no effect"; NULL if the key has one.
static const char *why_unused(const Scenario *scenario, const Section *section, const Key *key,
                              Pool *pool)
{
    const Model *model = scenario->model;
    bool is_filled = false;
    for (size_t i = 0; i < scenario->sections.count; i++)
        is_filled |= scenario->sections.items[i].section == section;
    if (!is_filled || model_ignores(model, section->name) ||
        model_ignores(model, pool_print(pool, "%s.%s", section->name, key->name)))
        return pool_print(pool, "on the %s model", model->name);
    if (section != &MOTION_SECTION && strcmp(section->name, MOTION_SECTION.name) == 0 &&
        section != locomotion_of(&scenario->motion)->section)
        return settings_find(scenario->settings, "motion", "style") == NULL &&
                       scenario->motion.style == FIRST_STYLE
                   ? "in this motion.style, which is pedestrian because one of its keys or "
                     "run.edition = 1 is set; set motion.style to choose"
                   : "in this motion.style";
    if (section == &MOTION_SECTION && strcmp(key->name, "time_horizon") == 0 &&
        locomotion_of(&scenario->motion)->ignores_time_horizon)
        return "in this motion.style";
    if (section == &CROWD_SECTION && strcmp(key->name, "trait_scale") == 0 &&
        scenario->crowd.people == NULL && scenario->crowd.populations == NULL)
        return "without crowd.people or crowd.populations";
    if (section == &CROWD_SECTION && strncmp(key->name, "speed", strlen("speed")) == 0 &&
        all_have_speeds(scenario))
        return "when every population has a speed; a blank speed_sd there is 0";
    if (section == &WORLD_SECTION && scenario->world_settings.waypoints != NULL &&
        (strcmp(key->name, "waypoint_count") == 0 || strcmp(key->name, "stop_share") == 0))
        return "when world.waypoints is given";
    if (section == &MEASURE_SECTION && scenario->measure.area == NULL &&
        scenario->measure.line == NULL)
        return "without measure.area or measure.line";
    return NULL;
}

static void note_unused_keys(Scenario *scenario, const Model *const *models)
{
    Pool pool = {0};
    size_t count = 0;
    const Section **sections = pool_adopt(&pool, (void *)scenario_sections(models, &count));
    for (size_t s = 0; s < count; s++) {
        for (const Key *key = sections[s]->keys; key < sections[s]->keys + sections[s]->key_count;
             key++) {
            const Setting *setting =
                settings_find(scenario->settings, sections[s]->name, key->name);
            const char *why =
                setting != NULL ? why_unused(scenario, sections[s], key, &pool) : NULL;
            if (why != NULL && differs_from_default(setting, sections[s], key, &pool))
                text_print(&scenario->notes, "%s.%s has no effect %s\n", sections[s]->name,
                           key->name, why);
        }
    }
    pool_free(&pool);
}

typedef struct {
    const char *name, *words;
    bool is_given;
} GivenColumn;

static void note_ignored(Scenario *scenario, const char *file, const GivenColumn *columns,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool serves_rules =
            strcmp(columns[i].name, "people.traits") == 0 && scenario->crowd.behaviours != NULL;
        if (columns[i].is_given && !serves_rules && model_ignores(scenario->model, columns[i].name))
            text_print(&scenario->notes, "%s: its %s have no effect on the %s model\n", file,
                       columns[i].words, scenario->model->name);
    }
}

static void note_unused_columns(Scenario *scenario)
{
    const People *people = &scenario->people;
    bool has_traits = false;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        has_traits |= people->traits[trait] != NULL;
    const GivenColumn columns[] = {
        {"people.goal", "goals", people->goal != NULL},
        {"people.speed", "speeds", people->speed != NULL},
        {"people.traits", "traits", has_traits},
        {"people.route", "routes", people->itinerary != NULL},
        {"people.radius", "radii", people->radius != NULL},
        {"people.reaction", "reaction times", people->reaction_time != NULL}};
    note_ignored(scenario, people->file, columns, COUNT_OF(columns));
}

static void note_unused_of_populations(Scenario *scenario)
{
    enum { TRAITS, ROUTE, RADIUS, SPAWN, RATE };
    GivenColumn columns[] = {[TRAITS] = {"people.traits", "traits", false},
                             [ROUTE] = {"people.route", "routes", false},
                             [RADIUS] = {"people.radius", "radii", false},
                             [SPAWN] = {"people.spawn", "spawn areas", false},
                             [RATE] = {"people.rate", "rates", false}};
    for (uint32_t i = 0; i < scenario->populations.count; i++) {
        const Population *population = &scenario->populations.items[i];
        const PopulationValues *values = &population->values;
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            columns[TRAITS].is_given |= !isnan(values->trait[trait]);
        columns[ROUTE].is_given |= values->route != NULL;
        columns[RADIUS].is_given |= !isnan(values->radius);
        columns[SPAWN].is_given |= population->spawn_wkt != NULL;
        columns[RATE].is_given |= !isnan(values->rate);
        if (values->speed > scenario->motion.max_speed)
            text_print(&scenario->notes, "%s: motion.max_speed holds its speed to %g m/s\n",
                       population->source, scenario->motion.max_speed);
        if (population->size == 0 &&
            (values->share > 0 || (population->fills_run && values->rate > 0)))
            text_print(&scenario->notes, "%s: its size is rounded down to nobody\n",
                       population->source);
    }
    note_ignored(scenario, scenario->crowd.populations, columns, COUNT_OF(columns));
    if (columns[RADIUS].is_given && !locomotion_of(&scenario->motion)->allows_own_radii)
        text_print(&scenario->notes,
                   "%s: its radii have no effect in this motion.style, where every body has "
                   "crowd.radius\n",
                   scenario->crowd.populations);
}

static void note_unused_waits(Scenario *scenario)
{
    bool has_waits = false;
    for (uint32_t i = 0; i < scenario->places.count; i++)
        has_waits |= scenario->places.items[i].wait > 0;
    if (has_waits &&
        (scenario->people.itinerary == NULL || model_ignores(scenario->model, "people.route")))
        text_print(&scenario->notes,
                   "%s: wait and servers have no effect, since nobody follows a route\n",
                   scenario->world_settings.places);
}

// Positions are float32 about the plan's middle, so each step is rounded to their spacing.
static void note_short_steps(Scenario *scenario)
{
    const Outline *floor = &scenario->world.floor;
    const float farthest =
        max_float(max_float(-floor->low.x, -floor->low.y), max_float(floor->high.x, floor->high.y));
    const double spacing = float_from_bits(float_bits(farthest) + 1) - farthest;
    const float *given = scenario->people.speed;
    double slowest = INFINITY;
    for (uint32_t agent = 0; agent < (given != NULL ? scenario->people.count : 1); agent++) {
        const double speed =
            given != NULL && !isnan(given[agent]) ? given[agent] : scenario->crowd.speed;
        slowest = speed > 0 ? fmin(slowest, speed) : slowest;
    }
    const double step = slowest * scenario->run.dt;
    if (spacing / 2 > TOLERATED_ROUNDING * step)
        text_print(&scenario->notes,
                   "a step of %.2g mm is too small for this plan, at whose edge positions are "
                   "rounded to %.2g mm, "
                   "so speeds may be wrong by %.0f%%; raise run.dt, or crop the plan\n",
                   1000 * step, 1000 * spacing, fmin(100 * spacing / 2 / step, 100));
}

void note_unused_inputs(Scenario *scenario, const Model *const *models)
{
    note_unused_keys(scenario, models);
    note_unused_columns(scenario);
    note_unused_waits(scenario);
    note_unused_of_populations(scenario);
    if (!scenario->model->is_seated)
        note_short_steps(scenario);
}
