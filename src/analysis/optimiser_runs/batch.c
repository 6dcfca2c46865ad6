#include "analysis/optimiser_runs/batch.h"

#include "analysis/optimiser_runs/curves.h"
#include "base/config/seeds.h"
#include "base/output.h"
#include "base/parallel.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    const Optimiser *optimiser;
    const TrialsRequest *request;
    Seeds seeds;
    uint32_t count;
    Trial *trials; // seed by seed, and then method by method
    Error **faults;
    atomic_uint done;
    QuartileBand bands[MAX_TRIED_METHODS];
} TrialBatch;

static void solve_range(void *context, Range range)
{
    TrialBatch *batch = context;
    const TrialsRequest *request = batch->request;
    for (uint32_t i = range.begin; i < range.end; i++) {
        Trial *trial = &batch->trials[i];
        Error error;
        trial->method = request->methods[i % request->method_count];
        trial->seed = seeds_at(&batch->seeds, i / request->method_count);
        if (!batch->optimiser->solve(batch->optimiser->problem, trial, &error)) {
            // The first fault is the one reported, so the rest of the range can be left.
            batch->faults[i] = memcpy(POOL_NEW(&trial->pool, Error, 1), &error, sizeof error);
            return;
        }
        const double done = ++batch->done;
        if (range.worker == 0)
            progress_report(request->progress, done / batch->count);
    }
}

static bool solve_all(TrialBatch *batch, Pool *pool, Error *error)
{
    const TrialsRequest *request = batch->request;
    batch->count = (uint32_t)batch->seeds.count * request->method_count;
    batch->trials = POOL_NEW(pool, Trial, batch->count);
    batch->faults = POOL_NEW(pool, Error *, batch->count);
    parallel_for(batch->count, 1, request->threads, solve_range, batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->faults[i] != NULL) {
            *error = *batch->faults[i];
            return FAIL_AT(error, "seed %" PRIu64, batch->trials[i].seed);
        }
    }
    const ConvergenceCurve **curves = POOL_NEW(pool, const ConvergenceCurve *, batch->seeds.count);
    for (uint32_t m = 0; m < request->method_count; m++) {
        for (size_t seed = 0; seed < batch->seeds.count; seed++)
            curves[seed] = &batch->trials[seed * request->method_count + m].curve;
        batch->bands[m] = curves_gather(curves, batch->seeds.count);
    }
    return true;
}

static void add_trial_name(const TrialBatch *batch, const Trial *trial, OutputTable *output_table)
{
    output_table_add_words(output_table, pool_print(&output_table->pool, "%" PRIu64, trial->seed));
    output_table_add_words(output_table, batch->optimiser->method_names[trial->method]);
}

static OutputTable list_runs(const TrialBatch *batch)
{
    const char *const *quantities = batch->optimiser->quantities;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("seed", "method");
    for (size_t q = 0; quantities[q] != NULL; q++, output_table.columns++)
        output_table_add_words(&output_table, quantities[q]);
    for (const Trial *trial = batch->trials; trial < batch->trials + batch->count; trial++) {
        add_trial_name(batch, trial, &output_table);
        for (size_t q = 0; quantities[q] != NULL; q++)
            output_table_add_number(&output_table, trial->values[q]);
    }
    return output_table;
}

static void add_curve_rows(const void *context, size_t index, OutputTable *rows)
{
    const TrialBatch *batch = context;
    const Trial *trial = &batch->trials[index];
    OutputTable curve = curve_tabulate(&trial->curve);
    for (size_t cell = curve.columns; cell < curve.cells.count; cell++) {
        if (cell % curve.columns == 0)
            add_trial_name(batch, trial, rows);
        output_table_add_number(rows, curve.cells.items[cell].number);
    }
    output_table_free(&curve);
}

static OutputTable list_bands(const TrialBatch *batch)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("iteration", "temperature", "cost", "best",
                                                        "best_q1", "best_q3", "method");
    for (uint32_t m = 0; m < batch->request->method_count; m++) {
        for (size_t i = 0; i < batch->bands[m].count; i++) {
            const BandPoint point = batch->bands[m].items[i];
            const double values[] = {point.iteration, point.temperature, point.cost,
                                     point.best,      point.best_low,    point.best_high};
            for (size_t k = 0; k < COUNT_OF(values); k++)
                output_table_add_number(&output_table, values[k]);
            output_table_add_words(&output_table,
                                   batch->optimiser->method_names[batch->request->methods[m]]);
        }
    }
    return output_table;
}

OutputTable batch_summary(void)
{
    return OUTPUT_TABLE_WITH_HEADER("method", "quantity", "median", "q1", "q3", "min", "max");
}

void batch_summary_add(OutputTable *summary, const char *method, const char *quantity,
                       Sample values)
{
    const Quartiles spread = sample_quartiles(values);
    const double shown[] = {spread.median, spread.q1, spread.q3, spread.min, spread.max};
    output_table_add_words(summary, method);
    output_table_add_words(summary, quantity);
    for (size_t k = 0; k < COUNT_OF(shown); k++)
        output_table_add_number(summary, shown[k]);
}

static void summarise(const TrialBatch *batch, Report *report)
{
    const TrialsRequest *request = batch->request;
    OutputTable output_table = batch_summary();
    double *values = POOL_NEW(&output_table.pool, double, batch->seeds.count);
    for (uint32_t m = 0; m < request->method_count; m++) {
        for (size_t q = 0; batch->optimiser->quantities[q] != NULL; q++) {
            size_t count = 0;
            for (size_t i = m; i < batch->count; i += request->method_count) {
                values[count] = batch->trials[i].values[q];
                count += isnan(values[count]) ? 0 : 1;
            }
            batch_summary_add(&output_table, batch->optimiser->method_names[request->methods[m]],
                              batch->optimiser->quantities[q], (Sample){values, count});
        }
    }
    output_table_print(&output_table, report->format, &report->out);
    output_table_free(&output_table);
}

static void draw_bands(const TrialBatch *batch, Figure *figure)
{
    figure->most_columns = 2;
    for (uint32_t m = 0; m < batch->request->method_count; m++) {
        const char *method = batch->optimiser->method_names[batch->request->methods[m]];
        if (batch->bands[m].count > 0)
            band_draw(
                figure, &batch->bands[m],
                pool_print(&figure->pool, "%s, %" PRIu64 " seeds", method, batch->seeds.count),
                batch->seeds.count, batch->optimiser->optimum);
    }
    band_add_legend(figure, batch->seeds.count, batch->optimiser->optimum);
}

static bool open_folder(const TrialBatch *batch, ResultsWriter *results, Error *error)
{
    static const char *const FILES[] = {"runs.csv", "curves.csv", "median_curve.csv", "best.csv"};
    const Optimiser *optimiser = batch->optimiser;
    Words files = {0};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        LIST_PUSH(files, FILES[i]);
    for (const KeptInput *kept = optimiser->kept; kept->name != NULL; kept++)
        LIST_PUSH(files, kept->name);
    LIST_PUSH(files, NULL);
    const bool ok = results_open(results, batch->request->output, optimiser->command, files.items,
                                 optimiser->inputs, error);
    free((void *)files.items);
    if (!ok)
        return false;
    for (const char *const *setting = optimiser->settings; *setting != NULL; setting += 2)
        results_note(results, setting[0], setting[1]);
    results_note(results, "seeds", batch->request->seeds);
    return true;
}

static bool keep_inputs(const KeptInput *kept, ResultsWriter *results, Error *error)
{
    for (; kept->name != NULL; kept++) {
        if (!output_write(results_path(results, kept->name), kept->text, strlen(kept->text), error))
            return false;
    }
    return true;
}

static bool fill_folder(const TrialBatch *batch, const Trial *best, ResultsWriter *results,
                        Error *error)
{
    OutputTable sheets[] = {
        list_runs(batch), list_bands(batch),
        batch->optimiser->tabulate(batch->optimiser->problem, best),
        OUTPUT_TABLE_WITH_HEADER("seed", "method", "iteration", "temperature", "cost", "best")};
    const bool ok =
        results_write_settings(results, error) &&
        keep_inputs(batch->optimiser->kept, results, error) &&
        output_table_write(&sheets[0], results_path(results, "runs.csv"), error) &&
        output_table_write(&sheets[1], results_path(results, "median_curve.csv"), error) &&
        output_table_write(&sheets[2], results_path(results, "best.csv"), error) &&
        output_table_write_parts(&sheets[3], add_curve_rows, batch, batch->count,
                                 results_path(results, "curves.csv"), error);
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        output_table_free(&sheets[i]);
    return ok;
}

static bool give_results(TrialBatch *batch, ResultsWriter *results, Trial *best, Report *report,
                         Error *error)
{
    const TrialsRequest *request = batch->request;
    Trial *lowest = batch->trials;
    for (Trial *trial = batch->trials; trial < batch->trials + batch->count; trial++) {
        if (trial->is_preferred == lowest->is_preferred ? trial->values[0] < lowest->values[0]
                                                        : trial->is_preferred)
            lowest = trial;
    }
    if (request->output != NULL && !fill_folder(batch, lowest, results, error))
        return false;
    if (request->curve_path != NULL) {
        OutputTable output_table = list_bands(batch);
        if (!output_table_write(&output_table, request->curve_path, error))
            return false;
    }
    summarise(batch, report);
    if (request->plot_path != NULL)
        draw_bands(batch, &report->figure);
    *best = *lowest;
    *lowest = (Trial){0};
    return true;
}

bool batch_run(const Optimiser *optimiser, const TrialsRequest *request, Trial *best,
               Report *report, Error *error)
{
    Pool pool = {0};
    TrialBatch batch = {.optimiser = optimiser, .request = request};
    ResultsWriter results = {0};
    const bool ok = seeds_parse_option(request->seeds, MAX_TRIAL_SEEDS, &batch.seeds, error) &&
                    (request->output == NULL || open_folder(&batch, &results, error)) &&
                    solve_all(&batch, &pool, error) &&
                    give_results(&batch, &results, best, report, error);
    for (uint32_t i = 0; i < batch.count; i++)
        trial_free(&batch.trials[i]);
    for (size_t m = 0; m < MAX_TRIED_METHODS; m++)
        free(batch.bands[m].items);
    free(batch.seeds.ranges.items);
    results_free(&results);
    pool_free(&pool);
    return ok;
}
