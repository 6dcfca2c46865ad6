#include "engine/sim/scenario.h"

#include "base/suggest.h"
#include "engine/behaviours/rules.h"
#include "engine/navigation/sheets_layout.h"
#include "io/table/numerals.h"
#include "io/trace/reader.h"

#include <stdlib.h>

bool model_find(const Model *const *models, const char *name, const Model **model, Error *error)
{
    Suggestion suggestion = {.typed = name != NULL ? name : ""};
    if (name != NULL)
        error_set(error, FAULT_DATA, "there is no model '%.60s'; the models are", name);
    else
        error_set(error, FAULT_DATA, "no model is named; under [run], set `model` to one of");
    for (size_t i = 0; models[i] != NULL; i++) {
        *model = models[i];
        if (text_same_name(models[i]->name, suggestion.typed))
            return true;
        suggestion_offer(&suggestion, models[i]->name);
        error_append(error, "%s %s", i > 0 ? "," : "", models[i]->name);
    }
    suggestion_append(&suggestion, error);
    return false;
}

bool model_ignores(const Model *model, const char *name)
{
    for (const char *const *unused = model->unused; unused != NULL && *unused != NULL; unused++) {
        if (strcmp(*unused, name) == 0)
            return true;
    }
    return false;
}

const Section **scenario_sections(const Model *const *models, size_t *count)
{
    const Section *const first[] = {&RUN_SECTION, &WORLD_SECTION, &CROWD_SECTION,
                                    &POPULATION_SECTION, &MOTION_SECTION};
    LIST(const Section *) sections = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        LIST_PUSH(sections, first[i]);
    for (size_t i = 0; LOCOMOTIONS[i] != NULL; i++) {
        if (LOCOMOTIONS[i]->section != NULL)
            LIST_PUSH(sections, LOCOMOTIONS[i]->section);
    }
    LIST_PUSH(sections, &VISITOR_SECTION);
    LIST_PUSH(sections, &MEASURE_SECTION);
    LIST_PUSH(sections, &TRACE_SECTION);
    for (size_t i = 0; models[i] != NULL; i++) {
        // Models that share a section stand together.
        if (models[i]->section != sections.items[sections.count - 1])
            LIST_PUSH(sections, models[i]->section);
    }
    *count = sections.count;
    return sections.items;
}

bool scenario_fail_at(const Scenario *scenario, const char *section, const char *key, Error *error)
{
    return FAIL_AT(error, "%s: %s.%s", settings_place(scenario->settings, section, key), section,
                   key);
}

void scenario_assume_edition(Settings *settings, uint32_t edition)
{
    if (settings_find(settings, "run", "edition") == NULL)
        LIST_PUSH(settings->list, (Setting){.section = "run",
                                            .key = "edition",
                                            .value = pool_print(&settings->pool, "%u", edition),
                                            .place = settings->file});
}

bool scenario_keeps_first_style(const Settings *settings, uint32_t edition)
{
    bool keeps = edition < EDITION_0_3;
    for (size_t i = 0; i < settings->list.count; i++) {
        const char *key = settings->list.items[i].key;
        keeps |=
            motion_key_keeps_first_style(key) && settings_find(settings, "motion", key) != NULL;
    }
    return keeps;
}

bool scenario_fill_older_defaults(const Settings *settings, SectionValues filled, uint32_t style,
                                  uint32_t edition, Error *error)
{
    const Section *section = filled.section;
    for (size_t k = 0; k < section->key_count && !style_is_current(style, edition); k++) {
        const Key *key = &section->keys[k];
        if (key->older_fallback != NULL &&
            settings_find(settings, section->name, key->name) == NULL &&
            !key_parse(key, key->older_fallback, filled.values, error))
            return false;
    }
    return true;
}

const char *scenario_input(const Scenario *scenario, const char *key)
{
    const TraceHeader own = {.inputs = scenario->inputs.items,
                             .input_count = scenario->inputs.count};
    return trace_input(&own, key);
}

static bool has_decimal_comma(const Table *table)
{
    for (const Column *own = table->columns; own < table->columns + table->column_count; own++) {
        const char *cell = own->cells.bytes;
        for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
            if (strchr(cell, ',') != NULL && numeral_is_number(cell))
                return true;
        }
    }
    return false;
}

// A session's path, head log and timeline are saved with points, whatever the scenario's mark.
static bool is_as_saved(const char *key, const Table *table)
{
    return (strcmp(key, "visitor.path") == 0 || strstr(key, ".timeline") != NULL) &&
           table->separator == ',' && !has_decimal_comma(table);
}

bool scenario_table(const Scenario *scenario, const char *key, const char *path, Table *table,
                    Error *error)
{
    const TableOptions options = {scenario->run.decimal_mark,
                                  .decimal_option = "the setting run.decimal_mark"};
    if (scenario->run.edition < EDITION_0_3)
        return table_parse_0_2(table, path, scenario_input(scenario, key), options, error);
    if (!table_parse(table, path, scenario_input(scenario, key), options, error))
        return false;
    if (options.decimal == DECIMAL_COMMA && is_as_saved(key, table))
        table->options.decimal = DECIMAL_POINT;
    return true;
}

Shape *scenario_shape(Scenario *scenario, const char *path, const char *wkt, Error *error)
{
    const ShapeOptions options = {scenario->run.edition >= EDITION_0_3, &scenario->notes};
    return shape_parse_with(path, wkt, options, error);
}

Shape *scenario_area(Scenario *scenario, const char *path, const char *wkt, const char *level,
                     WithoutLevel without, Error *error)
{
    Shape *shape = scenario_shape(scenario, path, wkt, error);
    if (shape == NULL)
        return NULL;
    shape = shape_onto_level(scenario->world.sheets, (LevelGiven){level, path, &scenario->notes},
                             without, shape, error);
    if (shape == NULL)
        (void)FAIL_AT(error, "%s", path);
    return shape;
}

// A sweep writes out every default, and gives its settings no line of their own.
bool scenario_has_chosen_count(const Scenario *scenario)
{
    const Setting *agents = settings_find(scenario->settings, "crowd", "agents");
    return agents != NULL && (strcmp(agents->value, USUAL_AGENTS) != 0 ||
                              strcmp(agents->place, scenario->settings->file) != 0);
}

void scenario_size_crowd(Scenario *scenario, uint32_t count)
{
    if (scenario->crowd.agents != count && scenario_has_chosen_count(scenario))
        text_print(&scenario->notes,
                   "crowd.agents is %u, but the %s model makes its own crowd, of %u\n",
                   scenario->crowd.agents, scenario->model->name, count);
    scenario->crowd.agents = count;
    scenario->people = people_anonymous(count, &scenario->pool);
}

void scenario_print_settings(const Scenario *scenario, uint64_t seed, Text *out)
{
    RunSettings run = scenario->run;
    run.seed = seed;
    const SectionValues *sections = scenario->sections.items;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        section_print_heading(sections[i].section, i > 0 ? sections[i - 1].section : NULL, "", out);
        section_print_keys(sections[i].section,
                           sections[i].section == &RUN_SECTION ? &run : sections[i].values, out);
    }
    population_keys_print(scenario->settings, "", NULL, NULL, out);
}

// The resolved settings are the last input.
void scenario_set_seed(Scenario *scenario, uint64_t seed)
{
    scenario->run.seed = seed;
    scenario->resolved.length = 0;
    scenario_print_settings(scenario, seed, &scenario->resolved);
    scenario->inputs.items[scenario->inputs.count - 1].text = scenario->resolved.bytes;
}

Box world_plan_bounds(const World *world)
{
    const Sheets *sheets = world->sheets;
    if (sheets == NULL)
        return (Box){point_from_local(world->floor.low, world->origin),
                     point_from_local(world->floor.high, world->origin)};
    Box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < sheets_count(sheets); i++)
        bounds = box_joined(bounds, polyline_box(&sheets->items[i].area));
    return bounds;
}

void scenario_free(Scenario *scenario)
{
    if (scenario->model != NULL && scenario->model->release != NULL)
        scenario->model->release(scenario);
    if (scenario->rules != NULL)
        rules_free(scenario->rules);
    shape_free(scenario->world.shape);
    sheets_free(scenario->world.sheets);
    free(scenario->visitor.cues.items);
    free(scenario->sections.items);
    free(scenario->inputs.items);
    free((void *)scenario->input_paths.items);
    text_free(&scenario->notes);
    text_free(&scenario->resolved);
    pool_free(&scenario->pool);
    *scenario = (Scenario){0};
}
