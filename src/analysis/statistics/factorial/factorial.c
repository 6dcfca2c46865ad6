#include "analysis/statistics/factorial/factorial.h"

#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/column_roles.h"
#include "analysis/statistics/factorial/levels.h"
#include "analysis/statistics/factorial/results.h"
#include "analysis/statistics/factorial/runs.h"
#include "base/number.h"
#include "math/stats/corrections.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_SECTIONS = 3 }; // in text; more measures get only the overview

typedef struct {
    const TableRequest *request;
    const ColumnRoles *roles;
} FactorialJob;

typedef struct {
    FactorialLayout layout;
    LIST(FactorialResult) results;
    Text constant; // names the measures that do not vary
    Error refusal; // why the first measure that cannot be analysed cannot
    Pool pool;
} FactorialPart;

static bool is_constant(const FactorialData *data, size_t conditions)
{
    for (size_t i = 1; i < data->people * conditions; i++) {
        if (data->values[i] != data->values[0])
            return false;
    }
    return true;
}

static FactorialResult named_result(FactorialPart *part, const char *name, const Report *report)
{
    FactorialResult result = {name, name, name, name, .layout = &part->layout};
    if (report->is_of_sweep)
        result.quantity = column_label_with_unit(name, &part->pool);
    if (report->is_of_sweep && report->format == FORMAT_TEXT) {
        result.label = result.quantity;
        result.heading = column_label_with_name(name, &part->pool);
    }
    return result;
}

static void add_result(FactorialPart *part, FactorialResult result, FactorialData data)
{
    result.fit = factorial_fit(data, &part->pool);
    factorial_anova(&result.fit, result.effects);
    result.shapiro = factorial_shapiro(&result.fit);
    if (result.fit.groups > 1)
        result.levene = factorial_levene(&result.fit);
    LIST_PUSH(part->results, result);
}

static bool check_measure(const CrossedFactors *factors, const MeasureColumns *source, Error *error)
{
    bool is_taken = source->columns.items[0] == factors->id;
    for (size_t f = 0; f < factors->crossing.count; f++)
        is_taken |= source->columns.items[0] == factors->items[f].column;
    return !is_taken ||
           FAIL(error, FAULT_USAGE,
                "'%.60s' is a factor or names the people, so it cannot also be a measure",
                source->name);
}

// One measure among several that leaves nothing to test is only named.
static bool analyse_measure(FactorialPart *part, const MeasureColumns *source, bool is_alone,
                            Report *report, Error *error)
{
    const FactorialLayout *layout = &part->layout;
    double *cells = NEW(double, table_rows(layout->table));
    const bool ok =
        check_measure(&layout->factors, source, error) &&
        table_numbers_in(layout->table, source->columns.items[0], layout->is_used, cells, error);
    const FactorialResult result = named_result(part, source->name, report);
    FactorialData data;
    Error refusal;
    if (ok && !layout_take(layout, source->name, cells, &data, &part->pool, report, &refusal)) {
        if (!is_alone)
            report_caution_on(report, source->name, "not analysed, because %s.", refusal.message);
        error_locate(&refusal, "%s: %s cannot be analysed", layout->table->name, source->name);
        if (part->refusal.fault == FAULT_NONE)
            part->refusal = refusal;
    } else if (ok && !is_alone && report->format == FORMAT_TEXT &&
               is_constant(&data, layout->conditions)) {
        text_print(&part->constant, "%s%s = %s", part->constant.length > 0 ? "; " : "",
                   result.label, number_rounded(data.origin + data.values[0]).text);
    } else if (ok) {
        add_result(part, result, data);
    }
    free(cells);
    return ok;
}

static void correct_over_measures(FactorialPart *part)
{
    const size_t count = part->results.count;
    double *p = POOL_NEW(&part->pool, double, count);
    double *holm = POOL_NEW(&part->pool, double, count);
    for (FactorSet set = 1; set <= crossing_all(&part->layout.factors.crossing); set++) {
        for (size_t i = 0; i < count; i++)
            p[i] = effect_reported_p(&part->results.items[i].effects[set]);
        correct_holm(p, count, holm);
        for (size_t i = 0; i < count; i++)
            part->results.items[i].p_holm[set] = holm[i];
    }
}

// Half of the work is the effects, and half their follow-ups.
static bool advance(const TableRequest *request, size_t done, size_t all, Error *error)
{
    return progress_report(request->progress, (double)done / (double)all) ||
           FAIL(error, FAULT_INCOMPLETE, "interrupted");
}

static bool present(const FactorialPart *part, const TableRequest *request, Report *report,
                    Error *error)
{
    const size_t count = part->results.count;
    const bool has_sections = report->format != FORMAT_TEXT || count <= MOST_SECTIONS;
    if (count > 1 && report->format != FORMAT_CSV)
        summary_present(part->results.items, count, !has_sections, report);
    if (part->constant.length > 0)
        report_say(report, "Constant: %s.", part->constant.bytes);
    for (size_t i = 0; i < count; i++) {
        const FactorialResult *result = &part->results.items[i];
        if (has_sections) {
            effects_present(result, report);
            follow_ups_present(result, report);
        }
        if ((request->plot != NULL && !interaction_plot_add(result, report, error)) ||
            !advance(request, count + i + 1, 2 * count, error))
            return false;
    }
    return request->plot == NULL || count > 0 ||
           FAIL(error, FAULT_DATA, "%s: no measure varies, so there is nothing to plot",
                part->layout.table->name);
}

// Rows of one person that count as several people make every p too small.
static void caution_repeated_ids(FactorialPart *part, size_t id, Report *report)
{
    const Table *table = part->layout.table;
    if (id == NO_COLUMN || part->layout.factors.id != NO_COLUMN)
        return;
    const Labels ids = labels_read(table, id, LABELS_OF_PEOPLE, &part->pool);
    if (ids.count > 0 && ids.count < part->layout.count)
        report_caution_on(report, table->columns[id].name,
                          "this column has %u values in %zu rows, but each row counts as a "
                          "separate person. If it names the people, give it as --id.",
                          ids.count, table_rows(table));
}

static bool analyse_part(const Table *table, void *context, Report *report, Error *error)
{
    const FactorialJob *job = context;
    const size_t count = job->roles->sources.count;
    FactorialPart part = {0};
    bool ok = layout_arrange(&part.layout, table, job->request, report, error);
    if (ok)
        caution_repeated_ids(&part, job->roles->id, report);
    for (size_t i = 0; ok && i < count; i++)
        ok = analyse_measure(&part, &job->roles->sources.items[i], count == 1, report, error) &&
             advance(job->request, i + 1, 2 * count, error);
    if (ok && part.results.count == 0 && part.constant.length == 0) {
        *error = part.refusal;
        ok = false;
    }
    if (ok) {
        correct_over_measures(&part);
        ok = present(&part, job->request, report, error);
    }
    if (!ok) // the runs and people that were dropped may be the cause
        report_abandon(report);
    free(part.results.items);
    text_free(&part.constant);
    pool_free(&part.pool);
    pool_free(&part.layout.pool);
    return ok;
}

static bool load(const TableRequest *request, Table *table, Report *report, Error *error)
{
    struct stat status;
    if (stat(request->file, &status) != 0 || !S_ISDIR(status.st_mode))
        return request_load(request, table, report, error);
    PictureFormat format = PICTURE_SVG;
    return (request->plot == NULL || picture_format(request->plot, &format, error)) &&
           runs_load_folder(request, table, report, error);
}

// The factors are no measures.
static bool choose_measures(ColumnRoles *roles, const TableRequest *request, Table *table,
                            Report *report, Error *error)
{
    TableRequest choosing = *request;
    choosing.skipped = (Words){0};
    const Words *lists[] = {&request->skipped, &request->between, &request->within};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i]->count; k++)
            LIST_PUSH(choosing.skipped, lists[i]->items[k]);
    }
    const bool ok = choose_columns(roles, &ANOVA_ANALYSIS, &choosing, table, report, error);
    free((void *)choosing.skipped.items);
    return ok;
}

bool factorial_run(const TableRequest *request, Report *report, Error *error)
{
    if (request->skipped.count > 0 && request->measures.count > 0)
        return FAIL(error, FAULT_USAGE,
                    "--skip leaves columns out of the default choice, so it does not go with "
                    "--measure");
    TableRequest all_runs = *request;
    all_runs.keeps_unfinished = true;
    Table table = {0};
    ColumnRoles roles = {0};
    FactorialJob job = {request, &roles};
    bool ok = load(&all_runs, &table, report, error);
    if (report->is_of_sweep && report->format == FORMAT_TEXT)
        report->label_subject = column_label_with_name;
    ok = ok && levels_keep(&table, request, error) &&
         choose_measures(&roles, request, &table, report, error) &&
         request_each_part(request, &table, analyse_part, &job, report, error);
    interaction_plot_explain(&report->figure);
    choice_free(&roles);
    table_free(&table);
    return ok;
}
