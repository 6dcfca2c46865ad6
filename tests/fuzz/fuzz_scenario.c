// A bundle of a scenario and its files, which is loaded as a run and as a sweep. A file named "set"
// holds overrides, one a line.
#include "base/number.h"
#include "engine/sim/scenario_load.h"
#include "experiment/experiment_read.h"
#include "experiment/point.h"
#include "fuzz/support/bundle.h"
#include "fuzz/support/mutate.h"
#include "models/registry.h"
#include "models/street/keys.h"

#include <stdlib.h>
#include <string.h>

// Larger ones are valid, and only slow.
enum { MOST_AGENTS = 2000, MOST_WAYPOINTS = 60, MOST_CHARACTERS = 12, MOST_POINTS = 8 };

static bool is_small(const Scenario *scenario)
{
    const StreetSettings *street =
        scenario->model->section == &STREET_SECTION ? scenario->model_settings : NULL;
    return (street == NULL || street->goal.characters <= MOST_CHARACTERS) &&
           scenario->crowd.agents <= MOST_AGENTS &&
           scenario->world_settings.waypoint_count <= MOST_WAYPOINTS;
}

static void load_run(const char *path, const Words *overrides)
{
    Settings settings = {0};
    Scenario scenario = {0};
    Error error = {0};
    bool ok = settings_read_file(&settings, path, &error);
    for (size_t i = 0; ok && i < overrides->count; i++)
        ok = settings_override(&settings, overrides->items[i], "--set", &error);
    ScenarioSource source = {&settings, MODELS, .threads = 1, .settings_only = true};
    if (accepted(ok && scenario_load(&scenario, source, &error), &error) && is_small(&scenario)) {
        scenario_free(&scenario);
        source.settings_only = false;
        accepted(scenario_load(&scenario, source, &error), &error);
    }
    scenario_free(&scenario);
    settings_free(&settings);
}

static bool load_point(const Experiment *experiment, uint64_t point, bool settings_only)
{
    LoadedPoint loaded = {0};
    Error error = {0};
    const ScenarioSource source = {.threads = 1, .settings_only = settings_only};
    const bool ok =
        accepted(point_load(&loaded, experiment, point, NULL, source, &error), &error) &&
        is_small(&loaded.scenario);
    point_free(&loaded);
    return ok;
}

static void load_sweep(const char *path, const Words *overrides)
{
    Experiment experiment;
    Error error = {0};
    if (accepted(experiment_read(&experiment, path, overrides->items, overrides->count,
                                 LATEST_EDITION, &error),
                 &error)) {
        const uint64_t runs = experiment_runs(&experiment);
        EXPECT(runs >= 1 && runs <= MAX_RUNS, "a sweep of %g runs", (double)runs);
        experiment_seed(&experiment, runs - 1);
        for (uint64_t point = 0; point + 1 < experiment.points && point < MOST_POINTS; point++)
            load_point(&experiment, point, true);
        // Without axes, load_run has done the same.
        if (load_point(&experiment, experiment.points - 1, true) && experiment.axes.count > 0)
            load_point(&experiment, experiment.points - 1, false);
    }
    experiment_free(&experiment);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Pool pool = {0};
    const Bundle bundle = bundle_split_confined((Bytes){data, size}, "scenario.ini", &pool);
    const Words overrides = bundle_lines(bundle, "set", &pool);
    const char *path = scratch_path("scenario.ini", &pool);
    bundle_write(bundle, &pool);
    load_run(path, &overrides);
    load_sweep(path, &overrides);
    scratch_empty();
    pool_free(&pool);
    return 0;
}

// Adds an override that puts a key at one of its limits: a key of every model, or of this one.
static size_t push_a_key(uint8_t *data, size_t size, size_t room, Random *random)
{
    size_t count = 0;
    const Section **sections = scenario_sections(MODELS, &count);
    const Section *section = sections[random_below(random, (uint32_t)count)];
    for (const Model *const *model = MODELS; *model != NULL; model++) {
        const char *name = (*model)->name;
        if (memmem(data, min_size(size, 60), name, strlen(name)) != NULL &&
            random_below(random, 3) > 0)
            section = (*model)->section;
    }
    free((void *)sections);
    const Key *key = &section->keys[random_below(random, (uint32_t)section->key_count)];
    const double limit = random_below(random, 2) == 0 ? key->low : key->high;
    Text line = {0};
    text_print(&line, "\fset\n%s.%s=%s\n", section->name, key->name, number_exact(limit).text);
    size = mutate_append(data, size, room, line.bytes);
    text_free(&line);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Random random = random_stream(seed, 1, 0);
    return random_below(&random, 4) == 0 ? push_a_key(data, size, room, &random)
                                         : mutate_text(data, size, room, seed);
}
