#include "analysis/figures/results/searches.h"

#include "analysis/optimiser_runs/batch.h"

#include <string.h>

#define RUNS "runs.csv"

enum { SEED, METHOD, COST };

typedef struct {
    const OptimiserResults *searches;
    ResultTable log;
    size_t counts[MAX_TRIED_METHODS]; // by method
} OptimiserRuns;

static Sample sample_of(const OptimiserRuns *runs, size_t column, uint32_t method, Pool *pool)
{
    double *values = POOL_NEW(pool, double, runs->log.rows);
    size_t count = 0;
    for (size_t row = 0; row < runs->log.rows; row++) {
        values[count] = runs->log.columns[column].numbers[row];
        count += runs->log.columns[METHOD].wholes[row] == method && !isnan(values[count]);
    }
    return (Sample){values, count};
}

static void add_strip(Panel *panel, double place, size_t colour, Sample sample)
{
    // Steps of the golden ratio spread any number of dots evenly.
    for (size_t i = 0; i < sample.count; i++)
        panel_add(panel, MARK_DOTS, colour,
                  (MarkPosition){place + 0.4 * (fmod(0.5 + 0.618034 * (double)i, 1) - 0.5),
                                 sample.values[i], 0, 0});
    const Quartiles spread = sample_quartiles(sample);
    panel_add_rectangle(panel, MARK_PATHS, COLOUR_INK,
                        (MarkPosition){place - 0.28, spread.q1, place + 0.28, spread.q3});
    panel_add(panel, MARK_BOLD_LINES, COLOUR_INK,
              (MarkPosition){place - 0.28, spread.median, place + 0.28, spread.median});
}

static Panel *add_strips(Figure *figure, const OptimiserRuns *runs, size_t column,
                         const char *label)
{
    const char *names[MAX_TRIED_METHODS];
    uint32_t methods[MAX_TRIED_METHODS];
    size_t count = 0;
    for (uint32_t m = 0; m < MAX_TRIED_METHODS; m++) {
        if (runs->counts[m] > 0) {
            methods[count] = m;
            names[count++] = runs->searches->methods[m];
        }
    }
    Panel *panel = figure_add_panel(figure, (Panel){.x_label = "Method",
                                                    .y_label = label,
                                                    .categories = names,
                                                    .category_count = count,
                                                    .counts_on_y = column != COST});
    for (size_t i = 0; i < count; i++)
        add_strip(panel, (double)i + 1, methods[i],
                  sample_of(runs, column, methods[i], &figure->pool));
    // Room under 0, where the axis would hide a method that leaves nobody.
    double top = 1;
    for (size_t row = 0; panel->counts_on_y && row < runs->log.rows; row++) {
        top = fmax(top, runs->log.columns[column].numbers[row]);
        panel->y_span = (Span){-0.06 * top, 1.06 * top};
    }
    return panel;
}

static const char *warn_of_extra_term(const OptimiserRuns *runs, Pool *pool)
{
    const char *odd = runs->searches->incomparable;
    for (uint32_t m = 0; odd != NULL && m < MAX_TRIED_METHODS; m++) {
        if (runs->counts[m] > 0 && runs->counts[m] < runs->log.rows &&
            strcmp(runs->searches->methods[m], odd) == 0)
            return pool_print(
                pool,
                " The cost of %s has an extra term, so it cannot be compared with the others.",
                odd);
    }
    return "";
}

static void add_final_costs(ResultsFolder *results_folder, const OptimiserRuns *runs,
                            const char *how_many)
{
    const OptimiserResults *searches = runs->searches;
    ResultColumn shown[COST + 2] = {runs->log.columns[SEED], runs->log.columns[METHOD],
                                    runs->log.columns[COST]};
    ResultTable log = {RUNS, shown, COST + 1, runs->log.rows};
    Figure figure = {0};
    Panel *panel = add_strips(&figure, runs, COST, "Final cost");
    panel_add(panel, MARK_DASHES, COLOUR_INK,
              (MarkPosition){0.4, searches->optimum, (double)panel->category_count + 0.6,
                             searches->optimum});
    if (!isnan(searches->optimum))
        figure_add_legend(&figure, MARK_DASHES, COLOUR_INK, "Proven optimum");
    for (size_t column = COST; searches->tally != NULL && column < runs->log.count; column++) {
        if (strcmp(runs->log.columns[column].name, searches->tally) == 0) {
            add_strips(&figure, runs, column, searches->tally_label);
            shown[log.count++] = runs->log.columns[column];
        }
    }
    OutputTable data = log_tabulate(&log);
    figure_set_add_figure(
        results_folder->figure_set, "final_costs",
        pool_print(&results_folder->pool,
                   "How each method ended, from %s. A dot is a run; a box spans the "
                   "quartiles, with a bar at the median.%s%s",
                   how_many, warn_of_extra_term(runs, &results_folder->pool), searches->caveat),
        &figure, &data);
}

static void add_summary(ResultsFolder *results_folder, const OptimiserRuns *runs,
                        const char *how_many)
{
    OutputTable output_table = batch_summary();
    for (uint32_t m = 0; m < MAX_TRIED_METHODS; m++) {
        for (size_t column = COST; runs->counts[m] > 0 && column < runs->log.count; column++)
            batch_summary_add(&output_table, runs->searches->methods[m],
                              runs->log.columns[column].name,
                              sample_of(runs, column, m, &results_folder->pool));
    }
    figure_set_add_table(results_folder->figure_set, "summary",
                         pool_print(&results_folder->pool,
                                    "Medians, quartiles and ranges, from %s.%s", how_many,
                                    runs->searches->caveat),
                         &output_table);
}

static bool read_runs(ResultsFolder *results_folder, OptimiserRuns *runs, Error *error)
{
    ResultColumn *columns = POOL_NEW(&results_folder->pool, ResultColumn, COST + MAX_QUANTITIES);
    columns[SEED] = (ResultColumn){.name = "seed"};
    columns[METHOD] = (ResultColumn){"method", CELLS_CHOICES, .choices = runs->searches->methods};
    size_t count = COST;
    for (const char *const *name = runs->searches->quantities; *name != NULL; name++, count++)
        columns[count] =
            (ResultColumn){*name, .kind = count == COST ? CELLS_NUMBERS : CELLS_ESTIMATES};
    runs->log = (ResultTable){RUNS, columns, count, 0};
    if (!results_folder_read(results_folder, &runs->log, error))
        return false;
    for (size_t row = 0; row < runs->log.rows; row++)
        runs->counts[columns[METHOD].wholes[row]]++;
    return true;
}

// Notes any method that has not one run for each seed.
static const char *describe_runs(ResultsFolder *results_folder, const OptimiserRuns *runs)
{
    Text words = {0};
    bool is_even = true;
    for (uint32_t m = 0; m < MAX_TRIED_METHODS; m++) {
        if (runs->counts[m] == 0)
            continue;
        const char *own = pool_print(&results_folder->pool, "%s of the method %s",
                                     counted_noun(&results_folder->pool, runs->counts[m], "run"),
                                     runs->searches->methods[m]);
        text_print(&words, "%s%s", words.length > 0 ? " and " : "", own);
        is_even &= runs->counts[m] == results_folder->seed_count;
        if (runs->counts[m] != results_folder->seed_count)
            text_print(&results_folder->figure_set->notes,
                       RUNS " has %s, but settings.csv names %s\n", own,
                       counted_noun(&results_folder->pool, results_folder->seed_count, "seed"));
    }
    const char *one_by_one = pool_adopt(&results_folder->pool, words.bytes);
    return is_even
               ? pool_print(&results_folder->pool, "%s of each method",
                            counted_noun(&results_folder->pool, results_folder->seed_count, "run"))
               : one_by_one;
}

bool figures_of_searches(ResultsFolder *results_folder, const OptimiserResults *searches,
                         Error *error)
{
    OptimiserRuns runs = {.searches = searches};
    const bool has_runs =
        results_folder_holds(results_folder, RUNS, "the final costs and the summary");
    if ((has_runs && !read_runs(results_folder, &runs, error)) ||
        !figure_of_convergence(results_folder, searches, runs.counts, error))
        return false;
    if (has_runs) {
        const char *how_many = describe_runs(results_folder, &runs);
        add_final_costs(results_folder, &runs, how_many);
        add_summary(results_folder, &runs, how_many);
    }
    return true;
}
