#include "analysis/optimiser_runs/trials.h"

#include "analysis/optimiser_runs/batch.h"
#include "analysis/optimiser_runs/curves.h"
#include "base/output.h"

#include <stdlib.h>

void trial_free(Trial *trial)
{
    free(trial->curve.items);
    pool_free(&trial->pool);
    *trial = (Trial){0};
}

static bool check_outputs(const Optimiser *optimiser, const TrialsRequest *request, Error *error)
{
    if (request->seeds == NULL && request->method_count > 1)
        return FAIL(error, FAULT_USAGE, "several methods are compared over --seeds A:B");
    Words inputs = {0};
    for (const char *const *input = optimiser->inputs; *input != NULL; input++)
        LIST_PUSH(inputs, *input);
    const char *const outputs[] = {request->output, request->curve_path, request->plot_path};
    PictureFormat format;
    const bool ok =
        output_check_against(&inputs, outputs, COUNT_OF(outputs), error) &&
        (request->plot_path == NULL || picture_format(request->plot_path, &format, error));
    free((void *)inputs.items);
    return ok;
}

static void draw_trial(const Optimiser *optimiser, const Trial *trial, Figure *figure)
{
    figure->most_columns = 2;
    if (optimiser->draw != NULL)
        optimiser->draw(optimiser->problem, trial, figure);
    if (trial->curve.count == 0)
        return;
    const QuartileBand band = curves_gather(&(const ConvergenceCurve *){&trial->curve}, 1);
    band_draw(figure, &band,
              pool_print(&figure->pool, "Method %s", optimiser->method_names[trial->method]), 1,
              optimiser->optimum);
    band_add_legend(figure, 1, optimiser->optimum);
    free(band.items);
}

static bool run_one(const Optimiser *optimiser, const TrialsRequest *request, Trial *trial,
                    Report *report, Error *error)
{
    *trial = (Trial){.method = request->methods[0], .seed = request->seed};
    if (!optimiser->solve(optimiser->problem, trial, error))
        return false;
    OutputTable output_table;
    if (request->output != NULL) {
        output_table = optimiser->tabulate(optimiser->problem, trial);
        if (!output_table_write(&output_table, request->output, error))
            return false;
    }
    if (request->curve_path != NULL) {
        if (trial->curve.count == 0)
            text_print(&report->notes, "the method %s has no curve, so %s holds only a header\n",
                       optimiser->method_names[trial->method], request->curve_path);
        output_table = curve_tabulate(&trial->curve);
        if (!output_table_write(&output_table, request->curve_path, error))
            return false;
    }
    output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    for (size_t i = 0; optimiser->quantities[i] != NULL; i++)
        output_table_add_quantity(&output_table, optimiser->quantities[i], trial->values[i]);
    output_table_print(&output_table, report->format, &report->out);
    output_table_free(&output_table);
    if (request->plot_path != NULL)
        draw_trial(optimiser, trial, &report->figure);
    return true;
}

bool trials_run(const Optimiser *optimiser, const TrialsRequest *request, Trial *best,
                Report *report, Error *error)
{
    *best = (Trial){0};
    return check_outputs(optimiser, request, error) &&
           (request->seeds != NULL ? batch_run : run_one)(optimiser, request, best, report, error);
}
