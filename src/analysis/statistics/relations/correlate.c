// Pearson's and Spearman's correlations between every two of some columns.
#include "analysis/statistics/panels.h"
#include "analysis/statistics/phrases.h"
#include "analysis/statistics/relations/listed_columns.h"
#include "analysis/statistics/relations/relations.h"
#include "math/stats/corrections.h"
#include "math/stats/correlation.h"

#include <math.h>

enum { MAX_CORRELATED = 100 };

typedef struct {
    const TableRequest *request;
    ListedColumns columns;
} CorrelationJob;

typedef struct {
    const char *x, *y;
    double n;
    Correlation pearson, spearman;
} CorrelatedPair;

static double *read_column(const Table *part, size_t column, Pool *pool, Report *report,
                           Error *error)
{
    double *values = POOL_NEW(pool, double, table_rows(part));
    if (!table_numbers(part, column, values, error))
        return NULL;
    Dropped dropped = {0};
    for (size_t row = 0; row < table_rows(part); row++) {
        if (isnan(values[row]))
            dropped_add(&dropped, part->lines.items[row], NULL);
    }
    dropped_report(&dropped, report, part->columns[column].name, "with no value");
    return values;
}

static void correlate_pair(const double *all_x, const double *all_y, size_t rows, bool draws,
                           CorrelatedPair *pair, Report *report)
{
    Pool pool = {0};
    double *x = POOL_NEW(&pool, double, rows);
    double *y = POOL_NEW(&pool, double, rows);
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        x[count] = all_x[row];
        y[count] = all_y[row];
        count += !isnan(all_x[row]) && !isnan(all_y[row]);
    }
    const Sample xs = {x, count};
    const Sample ys = {y, count};
    pair->n = (double)count;
    pair->pearson = correlation_pearson(xs, ys);
    pair->spearman = correlation_spearman(xs, ys);
    if (draws) {
        const Moments of_x = sample_moments(xs);
        const Moments of_y = sample_moments(ys);
        const double slope = pair->pearson.r * of_y.sd / of_x.sd;
        const char *title =
            pool_print(&pool, "%s%sr = %s", report->part != NULL ? report->part : "",
                       report->part != NULL ? ": " : "", style_share(pair->pearson.r).text);
        panels_add_scatter(&report->figure,
                           (Panel){title, listed_column_label(pair->x, report),
                                   .y_label = listed_column_label(pair->y, report)},
                           xs, ys, of_y.mean - slope * of_x.mean, slope);
    }
    pool_free(&pool);
}

static void say_result(const CorrelatedPair *pair, Report *report)
{
    const Correlation pearson = pair->pearson;
    const char *sign = pearson.r > 0 ? "positively" : "negatively";
    report_say(report,
               "%s and %s were %s correlated, " ITALIC("r") "(%s) = %s, " ITALIC(
                   "p") " %s, "
                        "95%% CI [%s, %s]. By ranks, Spearman's rho = %s, " ITALIC("p") " %s.",
               listed_column_label(pair->x, report), listed_column_label(pair->y, report),
               pearson.p < SIGNIFICANT ? sign : "not significantly", style_count(pearson.df).text,
               style_share(pearson.r).text, style_p_is(pearson.p).text,
               style_share(pearson.ci_low).text, style_share(pearson.ci_high).text,
               style_share(pair->spearman.r).text, style_p_is(pair->spearman.p).text);
}

static void present(const CorrelatedPair *pairs, size_t count, Pool *pool, Report *report)
{
    double *p = POOL_NEW(pool, double, 2 * count);
    double *holm = POOL_NEW(pool, double, 2 * count);
    for (size_t i = 0; i < count; i++) {
        p[i] = pairs[i].pearson.p;
        p[count + i] = pairs[i].spearman.p;
    }
    correct_holm(p, count, holm);
    correct_holm(p + count, count, holm + count);
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("Columns", "n", "r", "CI low", "CI high", "p",
                                                 "p Holm", "rho", "p", "p Holm");
    for (size_t i = 0; i < count; i++) {
        const Correlation pearson = pairs[i].pearson;
        const Correlation spearman = pairs[i].spearman;
        const char *name = pool_print(pool, "%s vs %s", pairs[i].x, pairs[i].y);
        REPORT_VALUES(report, name, "pearson", {"n", pairs[i].n}, {"r", pearson.r},
                      {"t", pearson.t}, {"df", pearson.df}, {"p", pearson.p},
                      {"ci_low", pearson.ci_low}, {"ci_high", pearson.ci_high},
                      {"p_holm", holm[i]});
        REPORT_VALUES(report, name, "spearman", {"r", spearman.r}, {"p", spearman.p},
                      {"p_holm", holm[count + i]});
        report_undefined(report, name, "the correlation", pearson.why);
        output_table_add_words(&table, name);
        style_add_count(&table, pairs[i].n);
        style_add_fixed(&table, pearson.r, 2);
        style_add_fixed(&table, pearson.ci_low, 2);
        style_add_fixed(&table, pearson.ci_high, 2);
        style_add_p(&table, pearson.p);
        style_add_p(&table, holm[i]);
        style_add_fixed(&table, spearman.r, 2);
        style_add_p(&table, spearman.p);
        style_add_p(&table, holm[count + i]);
    }
    report_heading(report, "Correlations");
    report_table(report, &table);
    if (count == 1 && pairs[0].pearson.why == NULL)
        say_result(pairs, report);
    report_say(report,
               "r is Pearson's correlation, with a 95%% interval, and rho is Spearman's. Tests "
               "are two-sided, and each pair uses the rows that have both values.");
}

static bool correlate_part(const Table *part, void *context, Report *report, Error *error)
{
    const CorrelationJob *job = context;
    const ListedColumns columns = job->columns;
    const size_t count = columns.count * (columns.count - 1) / 2;
    const bool draws = job->request->plot != NULL;
    if (draws && report->figure.panels.count + count > MAX_PANELS)
        return FAIL(error, FAULT_USAGE, "the plot would have over %d panels; name fewer columns",
                    MAX_PANELS);
    Pool pool = {0};
    double **values = POOL_NEW(&pool, double *, columns.count);
    CorrelatedPair *pairs = POOL_NEW(&pool, CorrelatedPair, count);
    bool ok = true;
    for (size_t a = 0; ok && a < columns.count; a++) {
        values[a] = read_column(part, columns.items[a], &pool, report, error);
        ok = values[a] != NULL;
    }
    for (size_t a = 0, i = 0; ok && a < columns.count; a++) {
        for (size_t b = a + 1; b < columns.count; b++, i++) {
            pairs[i] = (CorrelatedPair){part->columns[columns.items[a]].name,
                                        .y = part->columns[columns.items[b]].name};
            correlate_pair(values[a], values[b], table_rows(part), draws, &pairs[i], report);
        }
        ok = progress_report(job->request->progress, (double)i / (double)count) ||
             FAIL(error, FAULT_INCOMPLETE, "interrupted");
    }
    if (ok)
        present(pairs, count, &pool, report);
    pool_free(&pool);
    return ok;
}

bool correlate_run(const TableRequest *request, Report *report, Error *error)
{
    Table table = {0};
    Pool pool = {0};
    CorrelationJob job = {.request = request};
    bool ok = request_load(request, &table, report, error);
    bool *is_chosen = POOL_NEW(&pool, bool, table.column_count);
    ok = ok &&
         listed_columns_find(&table, request->columns, "--columns", &pool, is_chosen, &job.columns,
                             error) &&
         ((job.columns.count >= 2 && job.columns.count <= MAX_CORRELATED) ||
          FAIL(error, FAULT_USAGE,
               "give --columns with from 2 to %d columns, as in --columns age,presence",
               MAX_CORRELATED)) &&
         request_recode(request, &table, is_chosen, report, error) &&
         request_each_part(request, &table, correlate_part, &job, report, error);
    pool_free(&pool);
    table_free(&table);
    return ok;
}
