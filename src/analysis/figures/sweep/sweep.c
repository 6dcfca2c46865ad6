// The figure set of a sweep's folder.
#include "analysis/figures/figures.h"
#include "analysis/figures/sweep/kinds.h"
#include "analysis/figures/sweep/sampled.h"
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/request.h"
#include "analysis/statistics/sensitivity/findings.h"

#include <stdlib.h>

static void add_settings(const SweepFolder *folder, FigureSet *figure_set)
{
    Text seeds = {0};
    seeds_print(&folder->experiment.seeds, &seeds);
    figure_set_add_setting(figure_set, "made by",
                           pool_print(&figure_set->pool, "Throng %s", folder->program_version));
    figure_set_add_setting(figure_set, "seeds", text_string(&seeds));
    figure_set_add_setting(figure_set, "sweep", folder->experiment.sweep);
    figure_set_add_setting(figure_set, "scenario", folder->experiment.scenario);
    text_free(&seeds);
}

static int by_point(const void *left, const void *right, void *context)
{
    const SweepRuns *sweep = context;
    const uint64_t points = sweep->folder.experiment.points;
    const uint64_t a = sweep->runs.items[*(const size_t *)left];
    const uint64_t b = sweep->runs.items[*(const size_t *)right];
    if (a % points != b % points)
        return a % points > b % points ? 1 : -1;
    return (a > b) - (a < b);
}

static void add_point(const SweepRuns *sweep, const size_t *rows, size_t count,
                      OutputTable *output_table)
{
    const uint64_t point = sweep->runs.items[rows[0]] % sweep->folder.experiment.points;
    double *values = NEW(double, count);
    for (size_t r = 0; r < sweep->responses.count; r++) {
        size_t defined = 0;
        for (size_t i = 0; i < count; i++) {
            values[defined] = sweep->responses.items[r].values[rows[i]];
            defined += isnan(values[defined]) ? 0 : 1;
        }
        if (defined == 0)
            continue;
        for (size_t k = 0; k < sweep->factors.count; k++) {
            const Factor *factor = &sweep->factors.items[k];
            output_table_add_words(output_table, factor->levels[factor_level(factor, point)].words);
        }
        output_table_add_words(output_table, sweep->responses.items[r].name);
        style_add_estimate(output_table, estimate_of((Sample){values, defined}));
    }
    free(values);
}

static void add_summary(SweepRuns *sweep, FigureSet *figure_set)
{
    const char *const names[] = {"metric", ESTIMATE_COLUMNS};
    OutputTable output_table = {.columns = sweep->factors.count + COUNT_OF(names)};
    for (size_t k = 0; k < sweep->factors.count; k++)
        output_table_add_words(&output_table, sweep->factors.items[k].axis->name);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        output_table_add_words(&output_table, names[i]);
    const uint64_t points = sweep->folder.experiment.points;
    const uint64_t *runs = sweep->runs.items;
    size_t *rows = POOL_NEW(&sweep->pool, size_t, sweep->runs.count);
    for (size_t i = 0; i < sweep->runs.count; i++)
        rows[i] = i;
    qsort_r(rows, sweep->runs.count, sizeof *rows, by_point, sweep);
    uint64_t present = 0;
    for (size_t begin = 0, end = 0; begin < sweep->runs.count; begin = end, present++) {
        while (end < sweep->runs.count && runs[rows[end]] % points == runs[rows[begin]] % points)
            end++;
        add_point(sweep, rows + begin, end - begin, &output_table);
    }
    if (present < points)
        text_print(&figure_set->notes,
                   "%ju of the %ju points have no finished run; means over other keys leave out "
                   "their values\n",
                   (uintmax_t)(points - present), (uintmax_t)points);
    figure_set_add_heading(figure_set, "Every point");
    figure_set_add_table(figure_set, "summary",
                         "Each metric at each point, over its finished runs, with the mean's 95% "
                         "confidence interval.",
                         &output_table);
}

static bool fits_an_axis(const Factor *factor)
{
    return factor->is_numeric || factor->level_count <= MOST_CATEGORIES;
}

static void add_grids(const SweepRuns *sweep, const Factor *up, FigureSet *figure_set)
{
    for (const Factor *across = up + 1; across < sweep->factors.items + sweep->factors.count;
         across++) {
        if (!factors_cross(across, up) || !fits_an_axis(across) || !fits_an_axis(up))
            continue;
        figure_set_add_heading(figure_set, pool_print(&figure_set->pool, "Heat maps: %s and %s",
                                                      across->label, up->label));
        // Names take less room under a panel than beside it.
        if (across->is_numeric && !up->is_numeric)
            grids_draw(sweep, up, across, figure_set);
        else
            grids_draw(sweep, across, up, figure_set);
    }
}

static void add_figures(const SweepRuns *sweep, FigureSet *figure_set)
{
    const Factor *factors = sweep->factors.items;
    for (size_t i = 0; i < sweep->factors.count; i++)
        contrasts_draw(sweep, &factors[i], figure_set);
    if (sweep->factors.count == 0)
        trends_draw(sweep, NULL, figure_set);
    for (size_t i = 0; i < sweep->factors.count; i++) {
        if (!fits_an_axis(&factors[i])) {
            text_print(&figure_set->notes, "%s has over %d values, too many to name on an axis\n",
                       factors[i].axis->name, MOST_CATEGORIES);
            continue;
        }
        figure_set_add_heading(figure_set, pool_print(&figure_set->pool, "Each metric against %s",
                                                      column_label_with_name(factors[i].axis->name,
                                                                             &figure_set->pool)));
        trends_draw(sweep, &factors[i], figure_set);
    }
    for (size_t i = 0; i < sweep->factors.count; i++)
        add_grids(sweep, &factors[i], figure_set);
}

// The metrics that some key clearly changes come first, and the rest share a sentence.
static void add_findings(const Sensitivity *sensitivity, FigureSet *figure_set)
{
    Pool *pool = &figure_set->pool;
    Text unclear = {0};
    text_print(&figure_set->findings, "%s\n", findings_overall(sensitivity, pool));
    for (size_t m = 0; m < sensitivity->measures.count; m++) {
        const MeasureSensitivity *measure = &sensitivity->measures.items[m];
        if (findings_leader(sensitivity, measure) != NULL)
            text_print(&figure_set->findings, "%s\n",
                       findings_of_measure(sensitivity, measure, pool));
        else
            text_print(&unclear, "%s%s", unclear.length > 0 ? ", " : "", measure->name);
    }
    if (unclear.length > 0)
        text_print(&figure_set->findings, "The runs show no clear effect of any one key on %s.\n",
                   unclear.bytes);
    text_free(&unclear);
}

// From the same runs as its figures, whose notes already say what is left out.
static void add_grid_findings(const SweepRuns *sweep, Sensitivity *sensitivity,
                              FigureSet *figure_set)
{
    SweepResults results = {.experiment = sensitivity->experiment};
    for (size_t row = 0; row < sweep->runs.count; row++)
        LIST_PUSH(results.runs, sweep->runs.items[row]);
    for (size_t r = 0; r < sweep->responses.count; r++) {
        if (!is_size_of_run(sweep->responses.items[r].name))
            LIST_PUSH(results.measures, (SweepMeasure){sweep->responses.items[r].name,
                                                       sweep->responses.items[r].values});
    }
    Report unprinted = {.format = FORMAT_CSV};
    sensitivity_analyse(sensitivity, &results, (Progress){0}, &unprinted);
    add_findings(sensitivity, figure_set);
    if (sensitivity->experiment->seeds.count == 1)
        text_print(&figure_set->findings,
                   "With one seed, any of these differences may be chance.\n");
    report_free(&unprinted);
    sweep_results_free(&results);
}

static bool add_scattered(const SweepFolder *folder, Sensitivity *sensitivity, Progress progress,
                          FigureSet *figure_set, Error *error)
{
    Report report = {.format = FORMAT_CSV};
    SweepResults results;
    const bool ok =
        sweep_results_read(&results, folder, &(SweepRequest){.asks_journal = true}, &report, error);
    if (ok && results.measures.count > 0) {
        sensitivity_analyse(sensitivity, &results, progress, &report);
        add_findings(sensitivity, figure_set);
        rankings_draw_overview(sensitivity, figure_set);
        for (size_t m = 0; m < sensitivity->measures.count; m++) {
            const MeasureSensitivity *measure = &sensitivity->measures.items[m];
            figure_set_add_heading(figure_set,
                                   column_label_with_name(measure->name, &figure_set->pool));
            ranking_draw(sensitivity, measure, figure_set);
            // Morris's points lie on four levels, and those of a trajectory are nearly the same.
            if (sensitivity->method != SENSITIVITY_MORRIS)
                scatter_draw(sensitivity, measure, figure_set);
        }
        rankings_add_table(sensitivity, figure_set);
    }
    text_print(&figure_set->notes, "%s", text_string(&report.notes));
    sweep_results_free(&results);
    report_free(&report);
    return ok;
}

// A table of points keeps its summary when it is drawn as scattered.
static bool add_crossed(const FiguresRequest *request, Sensitivity *sensitivity, bool is_scattered,
                        FigureSet *figure_set, Error *error)
{
    SweepRuns sweep;
    Text repeated = {0};
    Error unranked;
    const bool ok = sweep_runs_read(&sweep, request->path,
                                    is_scattered ? &repeated : &figure_set->notes, error);
    if (ok && !is_scattered && sweep.responses.count > 0) {
        if (sensitivity_check(sensitivity, &unranked))
            add_grid_findings(&sweep, sensitivity, figure_set);
        add_figures(&sweep, figure_set);
    }
    if (ok)
        add_summary(&sweep, figure_set);
    text_free(&repeated);
    sweep_runs_free(&sweep);
    return ok;
}

static bool add_folder(const FiguresRequest *request, const SweepFolder *folder,
                       FigureSet *figure_set, Error *error)
{
    Sensitivity sensitivity = sensitivity_start(&folder->experiment);
    const bool is_sampled = folder->experiment.sampling.design != SWEEP_CROSSING;
    const bool can_rank =
        sensitivity_check(&sensitivity, error) || FAIL_AT(error, "%s", folder->path);
    const bool is_scattered =
        is_sampled || (can_rank && swept_keys_scatter(&folder->experiment, sensitivity.keys));
    add_settings(folder, figure_set);
    const bool ok =
        (!is_scattered ||
         (can_rank && add_scattered(folder, &sensitivity, request->progress, figure_set, error))) &&
        (is_sampled || add_crossed(request, &sensitivity, is_scattered, figure_set, error));
    sensitivity_free(&sensitivity);
    return ok;
}

bool figures_of_sweep(const FiguresRequest *request, FigureSet *figure_set, Error *error)
{
    SweepFolder folder;
    const bool ok = folder_open(&folder, request->path, error) &&
                    add_folder(request, &folder, figure_set, error);
    folder_close(&folder);
    return ok;
}
