#include "analysis/validation/validation.h"

#include "analysis/statistics/results_writer.h"
#include "base/input.h"
#include "base/output.h"

#include <stdlib.h>

#define COMMAND "crowdrun validate"
#define ERRORS_FILE "errors.csv"

static bool has_recordings(const Validation *validation)
{
    return validation->files.recordings != NULL;
}

static bool has_scenes(const Validation *validation)
{
    return validation->files.criteria != NULL;
}

static bool read_inputs(Validation *validation, const ValidationRequest *request, Error *error)
{
    const ValidationFiles *files = &validation->files;
    if (files->data_folder != NULL && !path_exists(files->data_folder))
        return FAIL(error, FAULT_MISSING, "--data: there is no folder %s", files->data_folder);
    return (!has_scenes(validation) ||
            (criteria_read(&validation->criteria, files->criteria, files->data_folder, error) &&
             checks_prepare(&validation->checks, &validation->criteria, request, error))) &&
           (!has_recordings(validation) ||
            recording_table_load(&validation->recordings, files->recordings, request->settings,
                                 request->setting_count, request->progress, error));
}

bool validation_prepare(Validation *validation, const ValidationRequest *request, Error *error)
{
    static const char *const FILES[] = {
        ERRORS_FILE,       "checks.csv", "summary.csv", "spread.csv",
        "simulations.csv", "index.html", "files.txt",   NULL};
    if (!read_inputs(validation, request, error))
        return false;
    text_print(&validation->notes, "%s%s", text_string(&validation->recordings.notes),
               text_string(&validation->criteria.notes));
    const Words lists[] = {validation->recordings.input_paths, validation->criteria.input_paths};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++)
            LIST_PUSH(validation->input_paths, lists[list].items[i]);
    }
    LIST_PUSH(validation->input_paths, NULL);
    ResultsWriter results;
    const bool ok = results_open(&results, validation->files.folder, COMMAND, FILES,
                                 validation->input_paths.items, error);
    results_free(&results);
    return ok;
}

bool validation_run_recordings(Validation *validation, const ValidationRequest *request,
                               Error *error)
{
    const bool ok =
        !has_recordings(validation) ||
        agreement_measure(&validation->agreement, &validation->recordings, request, error);
    text_print(&validation->notes, "%s", text_string(&validation->agreement.notes));
    return ok;
}

bool validation_run_scenes(Validation *validation, const ValidationRequest *request, Error *error)
{
    const bool ok = !has_scenes(validation) || checks_run(&validation->checks, request, error);
    text_print(&validation->notes, "%s", text_string(&validation->checks.notes));
    return ok;
}

static bool is_over(double error, double limit)
{
    return !isnan(limit) && !(error <= limit);
}

static void add_limit(double error, double limit, Text *out)
{
    if (!isnan(limit))
        text_print(out, ", which is %s the limit of %g%%",
                   is_over(error, limit) ? "over" : "within", 100 * limit);
    text_print(out, ".\n");
}

static void conclude_recordings(const TableAgreement *agreement, ErrorLimits limits, Text *out)
{
    const char *quantity = CROWD_QUANTITY_NAMES[agreement->worst_quantity];
    const char *name = agreement->worst->recorded->row.name;
    if (isnan(agreement->mean_error)) {
        text_print(out, "The mean and worst errors are undefined, as the simulated %s of %s is.\n",
                   quantity, name);
        return;
    }
    text_print(out, "The mean absolute error is %.1f%%", 100 * agreement->mean_error);
    add_limit(agreement->mean_error, limits.mean, out);
    text_print(out, "The worst absolute error is %.1f%%, in the %s of %s",
               100 * agreement->worst_error, quantity, name);
    add_limit(agreement->worst_error, limits.worst, out);
}

void validation_conclude(const Validation *validation, Text *out)
{
    const SceneChecks *checks = &validation->checks;
    if (has_recordings(validation))
        conclude_recordings(&validation->agreement, validation->files.limits, out);
    if (has_scenes(validation))
        text_print(out, "Checks of the scenes: %zu held, %zu missed and %zu not judged.\n",
                   checks->judged - checks->missed, checks->missed,
                   checks->checks.count - checks->judged);
}

bool validation_judge(const Validation *validation, Error *error)
{
    const TableAgreement *agreement = &validation->agreement;
    const ErrorLimits limits = validation->files.limits;
    const size_t missed = validation->checks.missed;
    const bool is_too_far =
        has_recordings(validation) && (is_over(agreement->mean_error, limits.mean) ||
                                       is_over(agreement->worst_error, limits.worst));
    if (missed == 0 && !is_too_far)
        return true;
    error_set(error, FAULT_INCOMPLETE, "%s",
              is_too_far ? "the errors on the recordings are not within their limits" : "");
    if (missed > 0)
        error_append(error, "%s%zu of the %zu judged checks missed", is_too_far ? ", and " : "",
                     missed, validation->checks.judged);
    return false;
}

static void add_summary(const Validation *validation, FigureSet *figure_set)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    if (has_recordings(validation)) {
        output_table_add_quantity(&table, "recordings", (double)validation->agreement.count);
        output_table_add_quantity(&table, "mean_error", validation->agreement.mean_error);
        output_table_add_quantity(&table, "worst_error", validation->agreement.worst_error);
    }
    if (has_scenes(validation)) {
        output_table_add_quantity(&table, "checks_judged", (double)validation->checks.judged);
        output_table_add_quantity(&table, "checks_missed", (double)validation->checks.missed);
    }
    Text sentences = {0};
    validation_conclude(validation, &sentences);
    figure_set_add_table(figure_set, "summary", sentences.bytes, &table);
    text_free(&sentences);
}

static void add_lines(FigureSet *figure_set, const char *name, const char *const *lines,
                      size_t count)
{
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        text_print(&text, "%s%s", i > 0 ? "\n" : "", lines[i]);
    if (count > 0)
        figure_set_add_setting(figure_set, name, text.bytes);
    text_free(&text);
}

static void add_seeds(FigureSet *figure_set, const char *name, const Seeds *seeds)
{
    Text text = {0};
    seeds_print(seeds, &text);
    figure_set_add_setting(figure_set, name, text_string(&text));
    text_free(&text);
}

static void add_settings(const Validation *validation, const ValidationRequest *request,
                         FigureSet *figure_set)
{
    Pool *pool = &figure_set->pool;
    add_lines(figure_set, "--set", request->settings, request->setting_count);
    if (has_recordings(validation)) {
        figure_set_add_setting(figure_set, "recordings", path_name(validation->files.recordings));
        add_seeds(figure_set, "seeds of the recordings", &validation->agreement.seeds);
    }
    for (size_t i = 0; i < validation->recordings.count; i++) {
        const RecordingRow *row = &validation->recordings.runs[i].row;
        add_lines(figure_set, pool_print(pool, "set for %s", row->name), row->settings,
                  row->setting_count);
    }
    if (has_scenes(validation))
        figure_set_add_setting(figure_set, "criteria", path_name(validation->files.criteria));
    for (size_t i = 0; i < validation->criteria.experiments.count; i++) {
        const CriteriaExperiment *experiment = &validation->criteria.experiments.items[i];
        const char *name = path_name(experiment->path);
        add_seeds(figure_set, pool_print(pool, "seeds of %s", name),
                  checks_seeds(&validation->checks, i));
        add_lines(figure_set, pool_print(pool, "set for %s", name), experiment->settings.items,
                  experiment->settings.count);
    }
}

static void add_scenes(const SceneChecks *checks, FigureSet *figure_set)
{
    figure_set_add_heading(figure_set, "Scenes against their criteria");
    scenes_add_figures(figure_set, checks);
    OutputTable table = scenes_table(checks->checks.items, checks->checks.count);
    figure_set_add_table(figure_set, "checks",
                         "Every check, with the mean, the lowest and the highest of its runs.",
                         &table);
    table = scenes_table_shown(checks);
    figure_set_show_instead(figure_set, &table);
}

static FigureSet gather(const Validation *validation, const ValidationRequest *request)
{
    const TableAgreement *agreement = &validation->agreement;
    FigureSet figure_set = {"Validation of the walking", COMMAND,
                            .inputs = validation->input_paths.items};
    text_print(&figure_set.notes, "%s%s%s", text_string(&validation->criteria.notes),
               text_string(&agreement->notes), text_string(&validation->checks.notes));
    add_summary(validation, &figure_set);
    if (has_recordings(validation)) {
        figure_set_add_heading(&figure_set, "Simulations against recordings");
        recordings_add_overview(&figure_set, agreement, validation->files.limits);
        recordings_add_tables(&figure_set, agreement);
    }
    if (has_scenes(validation))
        add_scenes(&validation->checks, &figure_set);
    recordings_add_details(&figure_set, agreement);
    add_settings(validation, request, &figure_set);
    return figure_set;
}

// Scripts can count on the file, which then holds only its header.
static bool write_no_errors(const Validation *validation, Pool *pool, Error *error)
{
    OutputTable table = agreement_errors(&validation->agreement);
    return output_table_write(&table, pool_print(pool, "%s/" ERRORS_FILE, validation->files.folder),
                              error);
}

bool validation_write(const Validation *validation, const ValidationRequest *request, Error *error)
{
    const char *folder = validation->files.folder;
    FigureSet figure_set = gather(validation, request);
    bool ok = figure_set_write(&figure_set, folder, request->threads, request->progress, error);
    const bool lacks_figures = !ok && error->fault == FAULT_UNAVAILABLE;
    if (lacks_figures) {
        error_append(error, "; the tables are written, without the figures");
        text_print(&figure_set.notes, "There are no figures, since gnuplot could not draw them.\n");
        figure_set_drop_figures(&figure_set);
        Error second;
        ok = figure_set_write(&figure_set, folder, request->threads, request->progress, &second);
        *error = ok ? *error : second;
    }
    ok = ok && (has_recordings(validation) || write_no_errors(validation, &figure_set.pool, error));
    figure_set_free(&figure_set);
    return ok && !lacks_figures;
}

void validation_free(Validation *validation)
{
    agreement_free(&validation->agreement);
    checks_free(&validation->checks);
    criteria_free(&validation->criteria);
    recording_table_free(&validation->recordings);
    free((void *)validation->input_paths.items);
    text_free(&validation->notes);
}
