#include "experiment/experiment_read.h"

#include "base/number.h"
#include "experiment/axes.h"
#include "experiment/commented_values.h"
#include "experiment/sampling.h"
#include "io/table/area_table.h"
#include "io/table/output_table.h"
#include "models/registry.h"

#include <stdlib.h>

static bool is_in_sweep(const Setting *setting)
{
    return text_same_name(setting->section, "sweep");
}

// `scenario` gets all the settings outside [sweep].
static bool check_scenario(const Settings *settings, Settings *scenario, Error *error)
{
    *scenario = (Settings){.file = settings->file};
    for (size_t i = 0; i < settings->list.count; i++) {
        if (!is_in_sweep(&settings->list.items[i]))
            LIST_PUSH(scenario->list, settings->list.items[i]);
    }
    size_t count = 0;
    const Section **sections =
        pool_adopt(&scenario->pool, (void *)scenario_sections(MODELS, &count));
    return settings_check(scenario, sections, count, error);
}

// A key that --set changes keeps its place in the file's order, so the columns do too.
static bool read_axes(Experiment *experiment, const Settings *settings, Error *error)
{
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        bool is_first = is_in_sweep(setting) && !text_same_name(setting->key, "seeds") &&
                        !sampling_has_key(setting->key);
        for (size_t k = 0; is_first && k < i; k++)
            is_first = !is_in_sweep(&settings->list.items[k]) ||
                       !text_same_name(settings->list.items[k].key, setting->key);
        const Setting *last = is_first ? settings_find(settings, "sweep", setting->key) : NULL;
        if (last != NULL && !axes_add(experiment, settings, last, error))
            return false;
    }
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        const Setting *fixed = settings_find(settings, axis->section->name, axis->key_name);
        if (fixed != NULL && fixed->overrides)
            return FAIL(error, FAULT_DATA,
                        "--set: %s is swept; change its values with --set sweep.%s=...", axis->name,
                        axis->name);
    }
    return true;
}

static bool read_seeds(Experiment *experiment, const Settings *settings, Error *error)
{
    const Setting *seeds = settings_find(settings, "sweep", "seeds");
    const Setting *one = settings_find(settings, "run", "seed");
    if (seeds != NULL && one != NULL && one->overrides)
        return FAIL(error, FAULT_DATA,
                    "--set: the sweep has its own seeds; change them with --set sweep.seeds=...");
    seeds = seeds != NULL ? seeds : one;
    return seeds_parse(seeds != NULL ? seeds->value : "1", &experiment->seeds, error) ||
           FAIL_AT(error, "%s: seeds", seeds != NULL ? seeds->place : settings->file);
}

// The last key changes fastest.
static bool count_points(Experiment *experiment, const char *file, Error *error)
{
    experiment->points = 1;
    uint64_t design_stride = 0;
    for (size_t i = experiment->axes.count; i-- > 0 && experiment->points <= MAX_RUNS;) {
        Axis *axis = &experiment->axes.items[i];
        const bool follows = axis->is_designed && design_stride > 0;
        axis->stride = follows ? design_stride : experiment->points;
        design_stride = axis->is_designed ? axis->stride : design_stride;
        experiment->points *= follows ? 1 : axis->values.count;
    }
    return (double)experiment->points * (double)experiment->seeds.count <= MAX_RUNS ||
           FAIL(error, FAULT_DATA, "%s: the sweep is over the limit of %d runs", file, MAX_RUNS);
}

static bool find_models(Experiment *experiment, const Settings *settings, Error *error)
{
    const Axis *axis = axes_find(experiment, "run", "model");
    const Setting *named = settings_find(settings, "run", "model");
    const Model *only = NULL;
    if (axis == NULL && !model_find(MODELS, named != NULL ? named->value : NULL, &only, error))
        return FAIL_AT(error, "%s", settings_place(settings, "run", "model"));
    for (const Model *const *model = MODELS; *model != NULL; model++) {
        bool is_used = *model == only;
        for (size_t i = 0; axis != NULL && i < axis->values.count; i++)
            is_used |= strcmp(axis->values.items[i], (*model)->name) == 0;
        if (is_used)
            LIST_PUSH(experiment->models, *model);
    }
    LIST_PUSH(experiment->models, NULL);
    return true;
}

// Seeds are the sweep's, a people file decides the number of agents, and each of several styles
// brings its own defaults.
static bool is_left_out(const Experiment *experiment, const Settings *settings,
                        const Section *section, const Key *key)
{
    if (key->type == KEY_SEED || axes_find(experiment, section->name, key->name) != NULL)
        return true;
    if (key->older_fallback != NULL && settings_find(settings, section->name, key->name) == NULL)
        return (experiment->edition >= EDITION_0_3 &&
                axes_find(experiment, "motion", "style") != NULL) ||
               axes_find(experiment, "run", "edition") != NULL;
    if (section != &CROWD_SECTION || strcmp(key->name, "agents") != 0)
        return false;
    const Setting *agents = settings_find(settings, "crowd", "agents");
    const Setting *people = settings_find(settings, "crowd", "people");
    if (settings_find(settings, "crowd", "populations") != NULL ||
        axes_find(experiment, "crowd", "populations") != NULL)
        return agents == NULL;
    return axes_find(experiment, "crowd", "people") != NULL ||
           (people != NULL && (agents == NULL || (people->overrides && !agents->overrides)));
}

// A sweep of editions has the columns of the latest.
static uint32_t edition_of(const Experiment *experiment, const Settings *settings)
{
    const Setting *named = settings_find(settings, "run", "edition");
    RunSettings run = {.edition = LATEST_EDITION};
    Pool pool = {0};
    Error checked_before;
    const bool is_fixed = named != NULL && axes_find(experiment, "run", "edition") == NULL &&
                          settings_fill(settings, &RUN_SECTION, &run, &pool, &checked_before);
    pool_free(&pool);
    return is_fixed ? run.edition : LATEST_EDITION;
}

static bool keeps_first_style(const Experiment *experiment, const Settings *settings)
{
    bool keeps = scenario_keeps_first_style(settings, experiment->edition);
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        keeps |= strcmp(axis->section->name, "motion") == 0 &&
                 motion_key_keeps_first_style(axis->key->name);
    }
    return keeps && settings_find(settings, "motion", "style") == NULL;
}

static bool settle_defaults(Experiment *experiment, const Settings *settings,
                            const Section *section, void *values, Error *error)
{
    MotionSettings motion = {0};
    if (!settings_fill(settings, &MOTION_SECTION, &motion, &experiment->pool, error))
        return false;
    const uint32_t style = keeps_first_style(experiment, settings) ? FIRST_STYLE : motion.style;
    return scenario_fill_older_defaults(settings, (SectionValues){section, values}, style,
                                        experiment->edition, error);
}

static bool print_section(Experiment *experiment, const Settings *settings, const Section *section,
                          Text *out, Error *error)
{
    void *values = pool_adopt(&experiment->pool, memory_new(1, section->size));
    bool ok = settings_fill(settings, section, values, &experiment->pool, error) &&
              settle_defaults(experiment, settings, section, values, error);
    if (section == &RUN_SECTION)
        ((RunSettings *)values)->model = experiment->models.items[0]->name;
    if (section == &MOTION_SECTION && keeps_first_style(experiment, settings))
        ((MotionSettings *)values)->style = FIRST_STYLE;
    for (const Key *key = section->keys; ok && key < section->keys + section->key_count; key++) {
        const char *name = NULL;
        if (is_left_out(experiment, settings, section, key))
            continue;
        if (key->type != KEY_FILE) {
            key_print_line(key, values, out);
        } else if (key_string(key, values) != NULL) {
            ok = axes_keep_file(experiment, key, key_string(key, values), &name, error) ||
                 FAIL_AT(error, "%s", settings_place(settings, section->name, key->name));
            text_print(out, "%s = \"%s\"\n", key->name, ok ? name : "");
        }
    }
    return ok;
}

static bool is_swept_population_key(const void *experiment, const char *key)
{
    return axes_find(experiment, POPULATION_SECTION.name, key) != NULL;
}

static bool has_visitor(const Experiment *experiment, const Settings *settings)
{
    bool has = settings_name_visitor(settings);
    for (size_t i = 0; i < experiment->axes.count; i++)
        has |= experiment->axes.items[i].section == &VISITOR_SECTION;
    return has;
}

static bool print_scenario(Experiment *experiment, const Settings *settings, Error *error)
{
    if (axes_find(experiment, "run", "edition") != NULL &&
        axes_find(experiment, "motion", "style") == NULL &&
        settings_find(settings, "motion", "style") == NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: run.edition is swept, and the editions differ in their default style; set "
                    "or sweep motion.style too",
                    settings->file);
    experiment->edition = edition_of(experiment, settings);
    size_t count = 0;
    const Section **sections =
        pool_adopt(&experiment->pool, (void *)scenario_sections(experiment->models.items, &count));
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        size_t s = 0;
        while (s < count && sections[s] != axis->section)
            s++;
        if (s == count)
            return FAIL(error, FAULT_DATA,
                        "%s: %s is swept, but none of the sweep's models uses [%s]", settings->file,
                        axis->name, axis->section->name);
    }
    Text text = {0};
    bool ok = true;
    for (size_t s = 0; ok && s < count; s++) {
        if (sections[s] == &POPULATION_SECTION) {
            population_keys_print(settings, "\n", is_swept_population_key, experiment, &text);
            continue;
        }
        if (sections[s] == &VISITOR_SECTION && !has_visitor(experiment, settings))
            continue;
        section_print_heading(sections[s], s > 0 ? sections[s - 1] : NULL, "\n", &text);
        ok = print_section(experiment, settings, sections[s], &text, error);
    }
    text_print(&text, "\n");
    experiment->scenario = pool_adopt(&experiment->pool, text.bytes);
    return ok;
}

static void keep_design(Experiment *experiment, const Axis *first)
{
    const Axis *end = experiment->axes.items + experiment->axes.count;
    OutputTable output_table = {0};
    for (size_t row = 0; row <= first->values.count; row++) {
        for (const Axis *axis = first; axis < end; axis++) {
            if (axis->is_designed)
                output_table_add_words(&output_table,
                                       row == 0 ? axis->name : axis->values.items[row - 1]);
        }
        output_table.columns = row == 0 ? output_table.cells.count : output_table.columns;
    }
    Text text = {0};
    output_table_print(&output_table, FORMAT_CSV, &text);
    output_table_free(&output_table);
    LIST_PUSH(experiment->files,
              (TraceInput){DESIGN_FILE, pool_adopt(&experiment->pool, text.bytes)});
}

static void print_axis(const Axis *axis, Text *out)
{
    const AxisDomain *domain = &axis->domain;
    const char *const *values = axis->is_designed ? domain->choices : axis->values.items;
    const size_t count = axis->is_designed ? domain->levels : axis->values.count;
    const char *quote = axis->key->type == KEY_FILE ? "\"" : "";
    text_print(out, "%s = ", axis->name);
    if (values == NULL)
        text_print(out, "%s..%s", number_exact(domain->low).text, number_exact(domain->high).text);
    for (size_t k = 0; values != NULL && k < count; k++)
        text_print(out, "%s%s%s%s", k == 0 ? "" : ", ", quote, values[k], quote);
    text_print(out, "\n");
}

// Sampled points are drawn again at each reading. The folder's fingerprint covers their table.
static void print_sweep(Experiment *experiment)
{
    Text text = {0};
    text_print(&text, "[sweep]\n");
    sampling_print(&experiment->sampling, &text);
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        const bool is_in_table = axis->is_designed && axis->places == NULL;
        if (axis->is_designed && experiment_file(experiment, DESIGN_FILE) == NULL) {
            keep_design(experiment, axis);
            text_print(&text, "%s", is_in_table ? "points = " DESIGN_FILE "\n" : "");
        }
        if (!is_in_table)
            print_axis(axis, &text);
    }
    experiment->sweep = pool_adopt(&experiment->pool, text.bytes);
}

static bool is_plain_wkt(const Experiment *experiment, const char *file)
{
    const char *text = experiment_file(experiment, file);
    return text != NULL && !is_area_table(text);
}

// Whether any point has an area or a line without a name. `resolved` is what is not swept.
static bool measures_with(const Experiment *experiment, const Settings *resolved, const char *key)
{
    const Setting *fixed = settings_find(resolved, "measure", key);
    const Axis *axis = axes_find(experiment, "measure", key);
    for (size_t i = 0; axis != NULL && i < axis->values.count; i++) {
        if (is_plain_wkt(experiment, axis->values.items[i]))
            return true;
    }
    return fixed != NULL && is_plain_wkt(experiment, fixed->value);
}

static bool find_measures(Experiment *experiment, Error *error)
{
    Settings resolved = {0};
    const bool ok = settings_read_text(&resolved, EXPERIMENT_FILE, experiment->scenario, error);
    experiment->has_area = ok && measures_with(experiment, &resolved, "area");
    experiment->has_visitor = ok && has_visitor(experiment, &resolved);
    experiment->has_line = ok && measures_with(experiment, &resolved, "line");
    settings_free(&resolved);
    return ok;
}

bool experiment_read(Experiment *experiment, const char *path, const char *const *assignments,
                     size_t count, uint32_t edition, Error *error)
{
    *experiment = (Experiment){0};
    Settings settings = {0};
    Settings scenario = {0};
    bool ok = settings_read_file(&settings, path, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = settings_override(&settings, assignments[i], "--set", error);
    scenario_assume_edition(&settings, edition);
    ok = ok && check_scenario(&settings, &scenario, error) &&
         sampling_read(&experiment->sampling, &settings, error) &&
         read_axes(experiment, &settings, error) &&
         sampling_draw_points(experiment, &settings, error) &&
         read_seeds(experiment, &settings, error) && count_points(experiment, path, error) &&
         find_models(experiment, &settings, error) &&
         print_scenario(experiment, &scenario, error) && find_measures(experiment, error);
    if (ok) {
        print_sweep(experiment);
        note_commented_values(&settings, &experiment->notes);
    }
    settings_free(&scenario);
    settings_free(&settings);
    return ok;
}
