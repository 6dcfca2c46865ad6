// Each method's median curve.
#include "analysis/figures/results/searches.h"
#include "analysis/optimiser_runs/curves.h"

#include <stdlib.h>
#include <string.h>

#define CURVES "median_curve.csv"

enum { METHOD, ITERATION, TEMPERATURE, COST, BEST_LOW, BEST, BEST_HIGH };

static QuartileBand band_of(const ResultTable *log, uint32_t method)
{
    const ResultColumn *cells = log->columns;
    QuartileBand band = {0};
    for (size_t row = 0; row < log->rows; row++) {
        if (cells[METHOD].wholes[row] == method)
            LIST_PUSH(band,
                      (BandPoint){cells[ITERATION].wholes[row], cells[TEMPERATURE].numbers[row],
                                  cells[COST].numbers[row], cells[BEST_LOW].numbers[row],
                                  cells[BEST].numbers[row], cells[BEST_HIGH].numbers[row]});
    }
    return band;
}

static bool has_curve(const OptimiserResults *searches, const size_t *runs, uint32_t method)
{
    return runs[method] > 0 && (searches->curveless == NULL ||
                                strcmp(searches->methods[method], searches->curveless) != 0);
}

static void add_figure(ResultsFolder *results_folder, const OptimiserResults *searches,
                       const size_t *runs, const ResultTable *log)
{
    Figure figure = {.most_columns = 2};
    const size_t seeds = results_folder->seed_count;
    for (uint32_t m = 0; searches->methods[m] != NULL; m++) {
        const QuartileBand band = band_of(log, m);
        if (band.count > 0)
            band_draw(&figure, &band, pool_print(&figure.pool, "Method %s", searches->methods[m]),
                      seeds, searches->optimum);
        else if (has_curve(searches, runs, m))
            text_print(&results_folder->figure_set->notes,
                       CURVES " has no curve of the method %s\n", searches->methods[m]);
        free(band.items);
    }
    band_add_legend(&figure, seeds, searches->optimum);
    OutputTable data = log_tabulate(log);
    figure_set_add_figure(
        results_folder->figure_set, "convergence",
        pool_print(&results_folder->pool,
                   "Convergence, from %s of each method. Left: the current cost and the best so "
                   "far%s. The cost axis may cut off the first 2%% of a curve. Right: the "
                   "temperature, in the units of the cost.%s",
                   counted_noun(&results_folder->pool, seeds, "run"),
                   seeds > 1 ? " as medians, with a band between the best's quartiles; a run that "
                               "has stopped keeps its last values"
                             : "",
                   searches->caveat),
        &figure, &data);
}

bool figure_of_convergence(ResultsFolder *results_folder, const OptimiserResults *searches,
                           const size_t *runs, Error *error)
{
    bool has_runs = false;
    bool has_curves = false;
    for (uint32_t m = 0; searches->methods[m] != NULL; m++) {
        has_runs |= runs[m] > 0;
        has_curves |= has_curve(searches, runs, m);
    }
    if (has_runs && !has_curves) {
        text_print(&results_folder->figure_set->notes,
                   "the method %s has no curve, so convergence is left out\n", searches->curveless);
        return true;
    }
    if (!results_folder_holds(results_folder, CURVES, "the figure of convergence"))
        return true;
    ResultColumn columns[] = {{"method", CELLS_CHOICES, .choices = searches->methods},
                              {"iteration", CELLS_WHOLES, .most = UINT32_MAX},
                              {"temperature", .kind = CELLS_NUMBERS},
                              {"cost", .kind = CELLS_NUMBERS},
                              {"best_q1", .kind = CELLS_NUMBERS},
                              {"best", .kind = CELLS_NUMBERS},
                              {"best_q3", .kind = CELLS_NUMBERS}};
    ResultTable log = LOG_OF(CURVES, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    add_figure(results_folder, searches, runs, &log);
    return true;
}
