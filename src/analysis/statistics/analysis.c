#include "analysis/statistics/panels.h"
#include "analysis/statistics/row_groups.h"

typedef struct {
    const Analysis *analysis;
    const TableRequest *request;
    const ColumnRoles *choice;
} AnalysisJob;

// Only one measure's values are held at a time, so a wide file takes little more than its own size.
static bool analyse_measure(const AnalysisJob *job, const RowGroups *arrangement,
                            const MeasureColumns *source, Measure *measure, Pool *pool,
                            Report *report, Error *error)
{
    Pool scratch = {0};
    bool ok = arrange_measure(arrangement, source, measure, &scratch, pool, report, error);
    if (ok) {
        measure->equivalence = job->request->equivalence;
        measure->result = pool_adopt(pool, memory_new(1, job->analysis->result_size));
        const size_t cautions = report->cautions.count;
        job->analysis->analyse(measure, pool, report);
        if (is_skipped(measure)) // its line says why there is nothing to test
            report->cautions.count = cautions;
        const PlotKind kind = job->request->plot_kind != PLOT_USUAL ? job->request->plot_kind
                                                                    : job->analysis->usual_plot;
        ok = job->request->plot == NULL ||
             panels_add(report, kind, measure, arrangement->is_matched, error);
        measure->samples = NULL;
    }
    pool_free(&scratch);
    return ok;
}

static bool analyse_part(const Table *part, void *context, Report *report, Error *error)
{
    const AnalysisJob *job = context;
    const size_t count = job->choice->sources.count;
    Pool pool = {0};
    Measure *measures = POOL_NEW(&pool, Measure, count);
    RowGroups arrangement;
    bool ok =
        arrange_rows(&arrangement, job->analysis, job->request, job->choice, part, report, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = analyse_measure(job, &arrangement, &job->choice->sources.items[i], &measures[i], &pool,
                             report, error) &&
             (progress_report(job->request->progress, (double)(i + 1) / (double)count) ||
              FAIL(error, FAULT_INCOMPLETE, "interrupted"));
    }
    if (ok)
        job->analysis->present(measures, count, report);
    pool_free(&arrangement.pool);
    pool_free(&pool);
    return ok;
}

static bool check_options(const Analysis *analysis, const TableRequest *request, Error *error)
{
    const bool is_wide = request->columns.count > 0;
    if (is_wide && (request->by != NULL || request->levels != NULL || request->measures.count > 0))
        return FAIL(error, FAULT_USAGE,
                    "--columns is for wide tables, and --by, --levels and --measure for long ones; "
                    "use one kind");
    if (request->skipped.count > 0 && (is_wide || request->measures.count > 0))
        return FAIL(error, FAULT_USAGE,
                    "--skip leaves columns out of the default choice, so it does not go with "
                    "--measure or --columns");
    if (analysis->design == DESIGN_MATCHED && !is_wide &&
        (request->by == NULL || request->id == NULL))
        return FAIL(
            error, FAULT_USAGE,
            "give --columns for a table with a row a person, or --by and --id for one with a row "
            "a person and condition; rows are never paired by their order");
    if (request->by == NULL && !is_wide &&
        (analysis->design == DESIGN_GROUPS || request->levels != NULL))
        return FAIL(error, FAULT_USAGE, "give --by COLUMN, which names each row's group");
    if (request->plot_kind == PLOT_PAIRED && analysis->design != DESIGN_MATCHED)
        return FAIL(
            error, FAULT_USAGE,
            "--plot-kind paired needs the same people in each condition; use box, qq or histogram");
    return true;
}

bool analysis_run(const Analysis *analysis, const TableRequest *request, Report *report,
                  Error *error)
{
    Table table = {0};
    ColumnRoles choice = {0};
    AnalysisJob job = {analysis, request, &choice};
    const bool ok = check_options(analysis, request, error) &&
                    request_load(request, &table, report, error) &&
                    choose_columns(&choice, analysis, request, &table, report, error) &&
                    request_each_part(request, &table, analyse_part, &job, report, error);
    choice_free(&choice);
    table_free(&table);
    return ok;
}
