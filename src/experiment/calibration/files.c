// The files of a finished calibration.
#include "base/number.h"
#include "base/output.h"
#include "experiment/calibration/results.h"
#include "experiment/validation/agreement.h"
#include "models/registry.h"

#include <stdlib.h>

static const char *path_of(Calibration *calibration, const char *name)
{
    return pool_print(&calibration->pool, "%s/%s", calibration->request->folder, name);
}

// A path on the command line is relative to the shell, and one in a file to that file.
static const char *value_for_file(const Settings *settings, const Setting *setting, Pool *pool)
{
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    const Section *section = NULL;
    const Key *key = NULL;
    Error unused;
    if (!sections_find(sections, count, setting->section, setting->key, &section, &key, &unused) ||
        key->type != KEY_FILE)
        return setting->value;
    const char *path = settings_locate(settings, setting, pool);
    char *whole = realpath(path, NULL);
    return pool_print(pool, "\"%s\"", whole != NULL ? (char *)pool_adopt(pool, whole) : path);
}

static void print_section(const Calibration *calibration, Settings *settings, size_t first,
                          Text *out)
{
    const Setting *list = settings->list.items;
    const size_t first_fitted = calibration->request->settings.count;
    bool has_heading = false;
    for (size_t i = first; i < settings->list.count; i++) {
        if (!text_same_name(list[i].section, list[first].section) ||
            settings_find(settings, list[i].section, list[i].key) != &list[i])
            continue;
        if (!has_heading)
            text_print(out, "\n[%s]\n", list[i].section);
        has_heading = true;
        if (i < first_fitted)
            text_print(out, "; given with --set\n");
        else if (calibration->findings[i - first_fitted].verdict != VERDICT_DETERMINED)
            text_print(out, "; not determined by the data (%s)\n",
                       KEY_VERDICT_NAMES[calibration->findings[i - first_fitted].verdict]);
        text_print(out, "%s = %s\n", list[i].key,
                   value_for_file(settings, &list[i], &settings->pool));
    }
}

static bool write_settings(Calibration *calibration, Words assignments, Error *error)
{
    Settings settings = {.file = calibration->request->path};
    Text text = {0};
    text_print(&text, "; Fitted by crowdrun calibrate. To use these values, add this text to the "
                      "end of a scenario,\n"
                      "; and delete the scenario's own lines for the same keys.\n");
    bool ok = true;
    for (size_t i = 0; ok && i < assignments.count; i++)
        ok = settings_override(&settings, assignments.items[i], "--set", error);
    for (size_t i = 0; ok && i < settings.list.count; i++) {
        size_t first = 0;
        while (!text_same_name(settings.list.items[first].section, settings.list.items[i].section))
            first++;
        if (first == i)
            print_section(calibration, &settings, i, &text);
    }
    ok = ok && output_write(path_of(calibration, "fitted.ini"), text.bytes, text.length, error);
    text_free(&text);
    settings_free(&settings);
    return ok;
}

static bool write_keys(Calibration *calibration, Error *error)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("key", "low", "high", "start", "fitted",
                                                 "uncertainty", "verdict", "bound", "trades_with");
    for (size_t k = 0; k < calibration->request->keys.count; k++) {
        const FittedKey *key = &calibration->request->keys.items[k];
        const KeyFinding *finding = &calibration->findings[k];
        const double numbers[] = {key->low, key->high, calibration->start[k],
                                  calibration->values[k], finding->uncertainty};
        output_table_add_words(&table, key->name);
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            output_table_add_number(&table, numbers[i]);
        output_table_add_words(&table, KEY_VERDICT_NAMES[finding->verdict]);
        output_table_add_words(&table, calibration_bound(calibration, k));
        output_table_add_words(&table, calibration_partners(calibration, k, " ", &table.pool));
    }
    return output_table_write(&table, path_of(calibration, "keys.csv"), error);
}

static bool write_evaluations(Calibration *calibration, Error *error)
{
    const FittedKeys keys = calibration->request->keys;
    OutputTable table = {.columns = keys.count + 3};
    output_table_add_words(&table, "evaluation");
    for (size_t k = 0; k < keys.count; k++)
        output_table_add_words(&table, keys.items[k].name);
    output_table_add_words(&table, "error");
    output_table_add_words(&table, "cost");
    for (size_t i = 0; i < calibration->search.trials.count; i++) {
        const SearchTrial *trial = &calibration->search.trials.items[i];
        output_table_add_number(&table, (double)i + 1);
        for (size_t k = 0; k < keys.count; k++)
            output_table_add_number(&table, trial->values[k]);
        output_table_add_number(
            &table,
            isfinite(trial->cost)
                ? targets_mean_error(objective_targets(&calibration->fitted), trial->results)
                : NAN);
        output_table_add_number(&table, trial->cost);
    }
    return output_table_write(&table, path_of(calibration, "evaluations.csv"), error);
}

// As `crowdrun validate` makes it. Its runs go on to their ends, and so show any deadlock.
static bool write_errors(Calibration *calibration, Words settings, Progress progress, Error *error)
{
    const ValidationRequest request = {settings.items, settings.count, &calibration->request->seeds,
                                       calibration->request->threads, progress};
    TableAgreement agreement;
    bool ok = agreement_measure(&agreement, &calibration->recordings, &request, error);
    if (ok) {
        OutputTable table = agreement_errors(&agreement);
        text_print(&calibration->notes, "%s", text_string(&agreement.notes));
        ok = output_table_write(&table, path_of(calibration, "errors.csv"), error);
    } else if (error->fault == FAULT_INCOMPLETE) {
        error_set(error, FAULT_INCOMPLETE,
                  "interrupted; the same command writes the rest of the results");
    }
    agreement_free(&agreement);
    return ok;
}

bool calibration_write(Calibration *calibration, Progress progress, Error *error)
{
    const Words settings =
        objective_settings(&calibration->fitted, calibration->values, &calibration->pool);
    // An earlier, shorter search's errors must not stand beside the new values.
    remove(path_of(calibration, "errors.csv"));
    OutputTable summary = calibration_summary(calibration);
    return output_table_write(&summary, path_of(calibration, "summary.csv"), error) &&
           write_settings(calibration, settings, error) && write_keys(calibration, error) &&
           write_evaluations(calibration, error) &&
           write_errors(calibration, settings, progress, error);
}
