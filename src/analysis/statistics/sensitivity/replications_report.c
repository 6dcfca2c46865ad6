#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/sensitivity/reports.h"
#include "math/stats/distributions.h"

#include <stdlib.h>

enum { MOST_POINTS_LISTED = 50, FEW_SEEDS = 10 };

typedef struct {
    Moments moments;
    double precision, needed;
} PointNeed;

typedef struct {
    PointNeed *points;
    size_t neediest;              // point
    double needed, median;        // over the points
    size_t enough, unknown, zero; // points with enough seeds, with under two, and with a mean of 0
} MeasureNeeds;

// Points of a sampled design are too long to name by their values.
static const char *point_name(const Experiment *experiment, size_t point, Pool *pool)
{
    if (experiment->sampling.design != SWEEP_CROSSING || experiment->points == 1)
        return pool_print(pool, "point %zu", point);
    Text name = {0};
    for (size_t i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        if (axis->values.count > 1)
            text_print(&name, "%s%s=%s", name.length > 0 ? " " : "", axis->name,
                       swept_value(axis, point));
    }
    return pool_adopt(pool, name.bytes);
}

static PointNeed need_at(Responses responses, size_t point, double precision, double *scratch)
{
    size_t count = 0;
    for (size_t s = 0; s < responses.seeds; s++) {
        scratch[count] = responses.values[point * responses.seeds + s];
        count += isnan(scratch[count]) ? 0 : 1;
    }
    const Moments moments = sample_moments((Sample){scratch, count});
    if (count < 2)
        return (PointNeed){moments, NAN, NAN};
    const double half = t_critical(0.05, moments.n - 1) * moments.se;
    return (PointNeed){moments, half > 0 ? half / fabs(moments.mean) : 0,
                       replications_needed(moments.mean, moments.sd, precision)};
}

static MeasureNeeds find_needs(Responses responses, double precision, Pool *pool)
{
    MeasureNeeds needs = {POOL_NEW(pool, PointNeed, responses.points), .needed = NAN,
                          .median = NAN};
    double *scratch = POOL_NEW(pool, double, responses.seeds);
    double *known = POOL_NEW(pool, double, responses.points);
    size_t count = 0;
    for (size_t point = 0; point < responses.points; point++) {
        const PointNeed need = needs.points[point] = need_at(responses, point, precision, scratch);
        needs.unknown += need.moments.n < 2;
        needs.zero += need.moments.n >= 2 && isnan(need.needed);
        needs.enough += need.needed <= need.moments.n;
        if (isnan(need.needed))
            continue;
        known[count++] = need.needed;
        needs.neediest = need.needed <= needs.needed ? needs.neediest : point;
        needs.needed = fmax(needs.needed, need.needed);
    }
    if (count > 0)
        needs.median = ceil(sample_quartiles((Sample){known, count}).median);
    return needs;
}

static void present_points(const Experiment *experiment, const char *measure, MeasureNeeds needs,
                           bool is_listed, Report *report)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("Point", "Seeds", "Mean", "SD", "Precision", "Needed");
    const Moments neediest = needs.points[needs.neediest].moments;
    const int decimals = style_decimals(neediest.sd, neediest.mean);
    for (size_t point = 0;
         point < experiment->points && (is_listed || report->format == FORMAT_CSV); point++) {
        const PointNeed need = needs.points[point];
        const char *name = point_name(experiment, point, &table.pool);
        REPORT_VALUES(report, measure, name, {"seeds", need.moments.n}, {"mean", need.moments.mean},
                      {"sd", need.moments.sd}, {"precision", need.precision},
                      {"needed", need.needed});
        output_table_add_words(&table, name);
        style_add_count(&table, need.moments.n);
        style_add_fixed(&table, need.moments.mean, decimals);
        style_add_fixed(&table, need.moments.sd, decimals);
        style_add_fixed(&table, need.precision, 3);
        style_add_count(&table, need.needed);
    }
    REPORT_VALUES(report, measure, "all", {"needed", needs.needed});
    if (is_listed) {
        report_heading(report, "%s", column_label_with_name(measure, &report->pool));
        report_table(report, &table);
    }
    output_table_free(&table);
}

static void caution_needs(const char *measure, MeasureNeeds needs, size_t points, Report *report)
{
    if (needs.unknown > 0)
        report_caution_on(
            report, measure,
            "%zu of the %zu points have fewer than two values, so their need is undefined.",
            needs.unknown, points);
    if (needs.zero > 0)
        report_caution_on(
            report, measure,
            "the mean is 0 at %zu of the %zu points, where a relative precision is undefined.",
            needs.zero, points);
}

static void present(const SweepResults *results, const SweepRequest *request, double precision,
                    Report *report)
{
    const Experiment *experiment = results->experiment;
    const bool is_listed = request->measures.count > 0 && experiment->points <= MOST_POINTS_LISTED;
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("Metric", "Needed", "Median", "Precise", "Neediest point");
    double most = 0;
    const char *neediest = NULL;
    for (size_t m = 0; m < results->measures.count; m++) {
        Pool pool = {0};
        const SweepMeasure *measure = &results->measures.items[m];
        const MeasureNeeds needs =
            find_needs(sweep_responses(results, measure, &pool), precision, &pool);
        present_points(experiment, measure->name, needs, is_listed, report);
        caution_needs(measure->name, needs, experiment->points, report);
        output_table_add_words(&table, measure->name);
        style_add_count(&table, needs.needed);
        style_add_count(&table, needs.median);
        output_table_add_figures(
            &table, pool_print(&pool, "%zu of %ju", needs.enough, (uintmax_t)experiment->points));
        output_table_add_words(
            &table, needs.needed > 2 ? point_name(experiment, needs.neediest, &pool) : "");
        neediest = needs.needed > most ? measure->name : neediest;
        most = fmax(most, needs.needed);
        pool_free(&pool);
        progress_report(request->progress, (double)(m + 1) / (double)results->measures.count);
    }
    report_heading(report, "Seeds needed");
    if (neediest != NULL)
        report_say(report,
                   "For every mean to have a 95%% confidence interval within %g%% of itself, the "
                   "sweep needs %.0f seeds, as %s does at its neediest point. It has %ju%s. "
                   "The table gives the greatest and the median need over the points, and how many "
                   "are already precise enough.",
                   100 * precision, most, neediest, (uintmax_t)experiment->seeds.count,
                   most <= (double)experiment->seeds.count
                       ? ", which is enough"
                       : "; add more at the end of sweep.seeds");
    report_table(report, &table);
    if (experiment->seeds.count < FEW_SEEDS)
        report_caution(report,
                       "An SD from fewer than %d seeds is rough, and so is the need; ask again "
                       "after adding seeds.",
                       FEW_SEEDS);
}

bool replications_report(const SweepFolder *folder, const SweepRequest *request, double precision,
                         Report *report, Error *error)
{
    if (folder->experiment.seeds.count < 2)
        return FAIL(error, FAULT_DATA,
                    "%s has one seed, which shows no spread; run it again with more, as with --set "
                    "sweep.seeds=1:10",
                    folder->path);
    SweepResults results;
    const bool ok = sweep_results_read(&results, folder, request, report, error) &&
                    sweep_results_require(&results, folder, error);
    if (ok)
        present(&results, request, precision, report);
    sweep_results_free(&results);
    return ok;
}
