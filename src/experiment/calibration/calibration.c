#include "experiment/calibration/calibration.h"

#include "base/number.h"
#include "base/suggest.h"
#include "experiment/calibration/optimiser.h"

#include <stdlib.h>

enum { MOST_KEYS_FOR_GLOBAL = 3, LEAST_FRESH_SEEDS = 4 };

static bool is_among(Words names, const char *name)
{
    for (size_t i = 0; i < names.count; i++) {
        if (text_same_name(names.items[i], name))
            return true;
    }
    return false;
}

static bool check_test_name(const Calibration *calibration, const char *name, Error *error)
{
    const RecordingTable *recordings = &calibration->recordings;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < recordings->count; i++) {
        if (text_same_name(recordings->runs[i].row.name, name))
            return true;
        suggestion_offer(&suggestion, recordings->runs[i].row.name);
    }
    error_set(error, FAULT_DATA, "--test: %s has no recording named '%.60s'",
              calibration->request->path, name);
    if (suggestion_append(&suggestion, error))
        return false;
    for (size_t i = 0; i < recordings->count; i++)
        error_append(error, "%s%.60s", i == 0 ? "; its names are " : ", ",
                     recordings->runs[i].row.name);
    return false;
}

static bool split_recordings(Calibration *calibration, Error *error)
{
    const CalibrationRequest *request = calibration->request;
    for (size_t i = 0; i < request->test_names.count; i++) {
        if (!check_test_name(calibration, request->test_names.items[i], error))
            return false;
    }
    for (size_t i = 0; i < calibration->recordings.count; i++) {
        const RecordedRun *run = &calibration->recordings.runs[i];
        objective_add_recording(is_among(request->test_names, run->row.name) ? &calibration->test
                                                                             : &calibration->fitted,
                                run);
    }
    return calibration->fitted.recordings.count > 0 ||
           FAIL(error, FAULT_DATA,
                "--test names every recording in %s, which leaves none to fit to; take one out of "
                "--test",
                request->path);
}

// NAN if the key has no value. False if the recording's model has no such key.
static bool find_value(const RecordedRun *run, const FittedKey *fitted, double *value)
{
    for (size_t i = 0; i < run->donor.sections.count; i++) {
        const SectionValues filled = run->donor.sections.items[i];
        if (filled.section != fitted->section)
            continue;
        Text text = {0};
        key_print_value(fitted->key, filled.values, &text);
        if (!number_parse(text_string(&text), value))
            *value = NAN;
        text_free(&text);
        return true;
    }
    return false;
}

// Setting such a key would change the style, so that "before" and "after" could not be compared.
static bool check_style_stays(const Calibration *calibration, const FittedKey *key, Error *error)
{
    const Scenario *scenario = &calibration->fitted.recordings.items[0]->donor;
    return strcmp(key->section->name, "motion") != 0 ||
           !motion_key_keeps_first_style(key->key->name) || scenario->motion.style == FIRST_STYLE ||
           settings_find(scenario->settings, "motion", "style") != NULL ||
           FAIL(error, FAULT_DATA,
                "--fit: %s has no effect in the default style of walking; to fit it, add --set "
                "motion.style=pedestrian",
                key->name);
}

static void note_other_style(Calibration *calibration, const FittedKey *key)
{
    const Locomotion *used = locomotion_of(&calibration->fitted.recordings.items[0]->donor.motion);
    for (const Locomotion *const *style = LOCOMOTIONS; *style != NULL; style++) {
        if ((*style)->section == key->section && *style != used)
            text_print(&calibration->notes,
                       "warning: %s belongs to another style of walking than the present settings "
                       "use; name the style that you mean with --set motion.style=STYLE\n",
                       key->name);
    }
}

static bool choose_start(Calibration *calibration, size_t k, Error *error)
{
    const FittedKey *key = &calibration->request->keys.items[k];
    const RecordingTable *recordings = &calibration->recordings;
    double first = NAN;
    double sum = 0;
    bool differs = false;
    for (size_t i = 0; i < recordings->count; i++) {
        double value = NAN;
        if (!find_value(&recordings->runs[i], key, &value))
            return FAIL(error, FAULT_DATA,
                        "--fit: %s is not a key of %s, the model that simulates the recordings; "
                        "`crowdrun keys %s` lists those",
                        key->name, recordings->runs[i].donor.model->name,
                        recordings->runs[i].donor.model->name);
        first = i == 0 ? value : first;
        differs |= value != first;
        sum += is_among(calibration->request->test_names, recordings->runs[i].row.name) ? 0 : value;
    }
    if (!check_style_stays(calibration, key, error))
        return false;
    note_other_style(calibration, key);
    const double mean = sum / (double)calibration->fitted.recordings.count;
    if (!differs && first >= key->low && first <= key->high) {
        calibration->start[k] = first;
        return true;
    }
    calibration->starts_unchanged = false;
    calibration->start[k] = fitted_key_value(key, isnan(mean) ? 0.5 : fitted_key_share(key, mean));
    if (isnan(mean))
        return true;
    if (differs)
        text_print(&calibration->notes,
                   "the recordings' rows give %s different values, and the fit gives them all one, "
                   "starting at %g\n",
                   key->name, calibration->start[k]);
    else
        text_print(&calibration->notes,
                   "%s is %g, which is outside its range, so the fit starts at %g\n", key->name,
                   first, calibration->start[k]);
    return true;
}

static bool check_start(Calibration *calibration, Error *error)
{
    const Words settings =
        objective_settings(&calibration->fitted, calibration->start, &calibration->pool);
    for (size_t i = 0; i < calibration->recordings.count; i++) {
        if (!simulation_check_settings(&calibration->recordings.runs[i].row, settings.items,
                                       settings.count, error)) {
            // The settings passed without the fitted keys, which are handed on as if by --set.
            if (strncmp(error->message, "--set", strlen("--set")) == 0)
                memcpy(error->message, "--fit", strlen("--fit"));
            return false;
        }
    }
    return true;
}

static bool add_criteria(Calibration *calibration, Error *error)
{
    const CalibrationRequest *request = calibration->request;
    if (request->criteria_path == NULL)
        return true;
    // A scene may have its own value of a key.
    calibration->starts_unchanged = false;
    const bool ok = criteria_read(&calibration->criteria, request->criteria_path,
                                  request->data_folder, error) &&
                    objective_add_criteria(&calibration->fitted, &calibration->criteria,
                                           request->criteria_weight, calibration->start, error);
    text_print(&calibration->notes, "%s", text_string(&calibration->criteria.notes));
    return ok && (calibration->fitted.targets.count > calibration->fitted.first_check ||
                  FAIL(error, FAULT_DATA,
                       "%s has no criterion with limits, so it would add nothing to the fit",
                       request->criteria_path));
}

// The lowest that the fit does not use, counting on from its last.
static void choose_fresh_seeds(Calibration *calibration)
{
    const Seeds *used = &calibration->request->seeds;
    Seeds *fresh = &calibration->fresh_seeds;
    for (uint64_t seed = seeds_at(used, used->count - 1) + 1;
         fresh->count < used->count || fresh->count < LEAST_FRESH_SEEDS; seed++) {
        bool is_used = false;
        for (uint64_t i = 0; i < used->count; i++)
            is_used |= seeds_at(used, i) == seed;
        if (is_used)
            continue;
        if (fresh->count > 0 && seed > 0 && seeds_at(fresh, fresh->count - 1) == seed - 1)
            fresh->ranges.items[fresh->ranges.count - 1].count++;
        else
            LIST_PUSH(fresh->ranges, (SeedRange){seed, 1, 1});
        fresh->count++;
    }
}

bool calibration_prepare(Calibration *calibration, const CalibrationRequest *request,
                         Progress progress, Error *error)
{
    const size_t key_count = request->keys.count;
    *calibration = (Calibration){
        .request = request,
        .fitted = {.keys = request->keys, .settings = request->settings},
        .test = {.keys = request->keys, .settings = request->settings},
        .budget = request->budget > 0 ? request->budget : usual_budget(key_count),
        .is_global = request->scope == SCOPE_GLOBAL ||
                     (request->scope == SCOPE_AUTO && key_count <= MOST_KEYS_FOR_GLOBAL),
        .starts_unchanged = true,
        .status = "calibrating"};
    choose_fresh_seeds(calibration);
    bool ok = optimiser_check(error) &&
              recording_table_load(&calibration->recordings, request->path, request->settings.items,
                                   request->settings.count, progress, error) &&
              split_recordings(calibration, error);
    if (ok)
        text_print(&calibration->notes, "%s", text_string(&calibration->recordings.notes));
    for (size_t k = 0; ok && k < key_count; k++)
        ok = choose_start(calibration, k, error);
    return ok && check_start(calibration, error) && add_criteria(calibration, error);
}

void calibration_free(Calibration *calibration)
{
    fit_search_free(&calibration->search);
    calibration_journal_close(&calibration->evaluator.journal);
    objective_free(&calibration->fitted);
    objective_free(&calibration->test);
    criteria_free(&calibration->criteria);
    recording_table_free(&calibration->recordings);
    free(calibration->fresh_seeds.ranges.items);
    text_free(&calibration->notes);
    pool_free(&calibration->pool);
}
