#include "experiment/point.h"

#include "models/registry.h"

// The files come from the experiment, under the names of the keys that use them.
static TraceHeader gather_inputs(const Experiment *experiment, Settings *settings)
{
    TraceInput *inputs = POOL_NEW(&settings->pool, TraceInput, settings->list.count);
    size_t count = 0;
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        const char *text = experiment_file(experiment, setting->value);
        if (text != NULL)
            inputs[count++] = (TraceInput){
                pool_print(&settings->pool, "%s.%s", setting->section, setting->key), text};
    }
    return (TraceHeader){.inputs = inputs, .input_count = count};
}

bool point_load(LoadedPoint *loaded, const Experiment *experiment, uint64_t point,
                const char *assignment, ScenarioSource source, Error *error)
{
    Settings *settings = &loaded->settings;
    bool ok = settings_read_text(settings, "the experiment", experiment->scenario, error);
    // The lines of the resolved text would mean nothing to the user.
    for (size_t i = 0; i < settings->list.count; i++)
        settings->list.items[i].place = settings->file;
    for (size_t i = 0; ok && i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        ok = settings_override(
            settings, pool_print(&settings->pool, "%s=%s", axis->name, axis_value(axis, point)),
            "[sweep]", error);
    }
    if (!ok || (assignment != NULL && !settings_override(settings, assignment, "--set", error)))
        return false;
    const TraceHeader inputs = gather_inputs(experiment, settings);
    source.settings = settings;
    source.models = MODELS;
    source.stored = &inputs;
    return scenario_load(&loaded->scenario, source, error);
}

void point_free(LoadedPoint *loaded)
{
    scenario_free(&loaded->scenario);
    settings_free(&loaded->settings);
}

static bool check_point(const Experiment *experiment, uint64_t point, ScenarioSource source,
                        LoadedPoint *loaded, Text *notes, Error *error)
{
    if (point_load(loaded, experiment, point, NULL, source, error)) {
        const char *own = text_string(&loaded->scenario.notes);
        if (!source.settings_only && strstr(text_string(notes), own) == NULL)
            text_print(notes, "%s", own);
        return true;
    }
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        error_append(error, "%s%s=%s%s", i == 0 ? " (at " : ", ", axis->name,
                     axis_value(axis, point), i + 1 == experiment->axes.count ? ")" : "");
    }
    return false;
}

static bool try_point(const Experiment *experiment, uint64_t point, ScenarioSource source,
                      Text *notes, Error *error)
{
    LoadedPoint loaded = {0};
    const bool ok = check_point(experiment, point, source, &loaded, notes, error);
    point_free(&loaded);
    return ok;
}

static bool is_new_value(const Axis *axis, size_t index)
{
    size_t first = 0;
    while (strcmp(axis->values.items[first], axis->values.items[index]) != 0)
        first++;
    return first == index;
}

bool points_check(const Experiment *experiment, uint64_t most, ScenarioSource source,
                  LoadedPoint *first, Text *notes, Error *error)
{
    const uint64_t count = min_size(experiment->points, most);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        const uint64_t point = count > 1 ? i * (experiment->points - 1) / (count - 1) : 0;
        ok = try_point(experiment, point, (ScenarioSource){.settings_only = true}, notes, error);
        progress_report(source.progress, (double)i / (double)count);
    }
    ok = ok && check_point(experiment, 0, source, first, notes, error);
    source.donor = &first->scenario;
    for (size_t a = 0; ok && a < experiment->axes.count; a++) {
        const Axis *axis = &experiment->axes.items[a];
        const bool changes_inputs =
            axis->key->type == KEY_FILE || axis->key->type == KEY_WORD ||
            ((first->scenario.crowd.people != NULL || first->scenario.crowd.populations != NULL) &&
             strcmp(axis->name, "crowd.agents") == 0);
        for (size_t i = 1; ok && changes_inputs && i < axis->values.count; i++)
            ok = !is_new_value(axis, i) ||
                 try_point(experiment, i * axis->stride, source, notes, error);
    }
    return ok;
}
