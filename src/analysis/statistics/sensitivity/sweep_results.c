#include "analysis/statistics/sensitivity/sweep_results.h"

#include "analysis/statistics/request.h"
#include "base/choice.h"
#include "base/number.h"
#include "experiment/journal.h"
#include "experiment/runs_text.h"
#include "io/table/file.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_RUNS_NAMED = 8 };

static const char *const STATUSES[] = {"missing", "finished", "timeout", "stalled", "failed", NULL};

// Starts zeroed.
typedef struct {
    Text names;
    uint64_t count;
} RunList;

static void list_run(RunList *list, uint64_t run)
{
    if (++list->count <= MOST_RUNS_NAMED)
        text_print(&list->names, "%s%" PRIu64, list->count > 1 ? ", " : "run ", run);
    else if (list->count == MOST_RUNS_NAMED + 1)
        text_print(&list->names, " and more");
}

static bool read_text(const SweepFolder *folder, const char *path, bool asks_journal, Text *text,
                      Pool *pool, Error *error)
{
    const bool has_table = path_exists(path);
    if (has_table &&
        !table_file_read(path, NULL, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, text, error))
        return false;
    if (has_table &&
        (!asks_journal || runs_text_count(text) >= experiment_runs(&folder->experiment)))
        return true;
    Text logged = {0};
    const bool ok = runs_text_read(folder, &logged, pool, error);
    const bool has_more = !has_table || runs_text_count(&logged) > runs_text_count(text);
    text_free(has_more ? text : &logged);
    *text = has_more ? logged : *text;
    return ok;
}

// Fills in each row's run, and each run's outcome.
static bool read_outcomes(SweepResults *results, const Table *table, uint64_t *runs,
                          uint8_t *outcomes, Error *error)
{
    size_t columns[2];
    if (!table_require(table, "run", &columns[0], error) ||
        !table_require(table, "status", &columns[1], error))
        return false;
    const char **numbers = pool_adopt(&results->pool, (void *)table_strings(table, columns[0]));
    const char **statuses = pool_adopt(&results->pool, (void *)table_strings(table, columns[1]));
    for (size_t row = 0; row < table_rows(table); row++) {
        double run = 0;
        if (!number_parse(numbers[row], &run) || run < 0 || run != floor(run) ||
            run >= (double)experiment_runs(results->experiment) ||
            outcomes[(uint64_t)run] != OUTCOME_MISSING) {
            error_set(error, FAULT_DATA, "'%.60s' is no run of this sweep, or is there twice",
                      numbers[row]);
            return table_fail_at(table, row, columns[0], error);
        }
        unsigned outcome = 0;
        if (!choice_parse(statuses[row], STATUSES + OUTCOME_FINISHED, &outcome, error))
            return table_fail_at(table, row, columns[1], error);
        runs[row] = (uint64_t)run;
        outcomes[runs[row]] = (uint8_t)(OUTCOME_FINISHED + outcome);
    }
    return true;
}

// Decides which outcomes count, and says so.
static void choose_outcomes(const SweepResults *results, const uint8_t *outcomes,
                            const SweepRequest *request, bool is_kept[OUTCOME_COUNT],
                            Report *report)
{
    const uint64_t runs = experiment_runs(results->experiment);
    RunList lists[OUTCOME_COUNT] = {0};
    for (uint64_t run = 0; run < runs; run++)
        list_run(&lists[outcomes[run]], run);
    is_kept[OUTCOME_FINISHED] = true;
    // Where every run was cut short, leaving them out would leave nothing.
    is_kept[OUTCOME_TIMEOUT] = is_kept[OUTCOME_STALLED] =
        request->keeps_timeouts || lists[OUTCOME_FINISHED].count == 0;
    for (RunOutcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        const char *advice =
            outcome == OUTCOME_MISSING
                ? "`crowdrun status` brings runs.csv up to date, and says how to finish the sweep."
            : is_kept[outcome] ? "Their metrics cover only the time until they were stopped."
            : outcome == OUTCOME_FAILED
                ? "The results may be biased, since runs seldom fail at random."
                : "The results may be biased toward quick runs; raise run.duration, or count such "
                  "runs with --keep-timeouts.";
        if (lists[outcome].count > 0 && outcome != OUTCOME_FINISHED)
            report_caution(report, "%" PRIu64 " of the %" PRIu64 " runs %s %s, and are %s: %s. %s",
                           lists[outcome].count, runs,
                           outcome == OUTCOME_MISSING ? "are" : "have the status",
                           STATUSES[outcome], is_kept[outcome] ? "counted" : "left out",
                           lists[outcome].names.bytes, advice);
        text_free(&lists[outcome].names);
    }
}

static bool is_measure(const SweepResults *results, const char *name)
{
    // R and pandas write their row numbers under no name.
    static const char *const OTHERS[] = {"", "run", "seed", "status", "state_hash", "message"};
    bool is_other = false;
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        is_other |= text_same_name(name, OTHERS[i]);
    for (size_t i = 0; i < results->experiment->axes.count; i++)
        is_other |= text_same_name(name, results->experiment->axes.items[i].name);
    return !is_other;
}

// A measure that does not vary goes into `flat` instead, unless that is NULL.
static bool add_measure(SweepResults *results, const Table *table, size_t column,
                        const bool *is_kept, Text *flat, Report *report, Error *error)
{
    const char *name = pool_copy(&results->pool, table->columns[column].name);
    double *values = POOL_NEW(&results->pool, double, table_rows(table));
    if (!table_numbers_in(table, column, is_kept, values, error))
        return false;
    RunList undefined = {0};
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t row = 0, kept = 0; row < table_rows(table); row++) {
        if (!is_kept[row])
            continue;
        if (isnan(values[row]))
            list_run(&undefined, results->runs.items[kept]);
        low = fmin(low, values[row]);
        high = fmax(high, values[row]);
        values[kept++] = values[row];
    }
    if (low < high || flat == NULL) {
        LIST_PUSH(results->measures, (SweepMeasure){name, values});
        if (undefined.count > 0)
            report_caution_on(report, name,
                              "undefined in %" PRIu64 " of %zu runs, which are left out: %s.",
                              undefined.count, results->runs.count, undefined.names.bytes);
    } else {
        text_print(flat, "%s%s (%s)", flat->length > 0 ? ", " : "", name, number_rounded(low).text);
    }
    text_free(&undefined.names);
    return true;
}

static void add_all_measures(SweepResults *results, const Table *table, const bool *is_kept,
                             Report *report)
{
    Text flat = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        Error not_numbers;
        if (is_measure(results, table->columns[column].name) &&
            !is_size_of_run(table->columns[column].name) &&
            !add_measure(results, table, column, is_kept, &flat, report, &not_numbers))
            report_caution(report, "A column is left out: %s.", not_numbers.message);
    }
    if (flat.length > 0)
        report_caution(report, "These metrics do not vary, and are left out: %s.", flat.bytes);
    text_free(&flat);
}

static bool add_named_measures(SweepResults *results, const Table *table, Words lists,
                               const bool *is_kept, Report *report, Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < lists.count; i++)
        words_split(lists.items[i], &names, &results->pool);
    pool_adopt(&results->pool, (void *)names.items);
    bool *is_added = POOL_NEW(&results->pool, bool, table->column_count);
    for (size_t i = 0; i < names.count; i++) {
        size_t column = 0;
        if (!table_require(table, names.items[i], &column, error))
            return false;
        if (!is_measure(results, table->columns[column].name))
            return FAIL(error, FAULT_USAGE,
                        "--measure: '%.60s' is no result of a run; name a metric", names.items[i]);
        if (!is_added[column] && !add_measure(results, table, column, is_kept, NULL, report, error))
            return false;
        is_added[column] = true;
    }
    return true;
}

static bool read_table_of_runs(SweepResults *results, const Table *table,
                               const SweepRequest *request, Report *report, Error *error)
{
    uint8_t *outcomes = POOL_NEW(&results->pool, uint8_t, experiment_runs(results->experiment));
    uint64_t *runs = POOL_NEW(&results->pool, uint64_t, table_rows(table));
    bool *is_kept = POOL_NEW(&results->pool, bool, table_rows(table));
    bool keeps[OUTCOME_COUNT] = {false};
    if (table_rows(table) > 0 && !read_outcomes(results, table, runs, outcomes, error))
        return false;
    choose_outcomes(results, outcomes, request, keeps, report);
    for (size_t row = 0; row < table_rows(table); row++) {
        is_kept[row] = keeps[outcomes[runs[row]]];
        if (is_kept[row])
            LIST_PUSH(results->runs, runs[row]);
    }
    if (results->runs.count == 0)
        return true;
    if (request->measures.count > 0)
        return add_named_measures(results, table, request->measures, is_kept, report, error);
    add_all_measures(results, table, is_kept, report);
    return true;
}

bool sweep_results_read(SweepResults *results, const SweepFolder *folder,
                        const SweepRequest *request, Report *report, Error *error)
{
    *results = (SweepResults){.experiment = &folder->experiment};
    const char *path = folder_file(folder, "runs.csv", &results->pool);
    Text text = {0};
    Table table = {0};
    bool ok = read_text(folder, path, request->asks_journal, &text, &results->pool, error);
    // A spreadsheet that has saved the table with semicolons may have given it decimal commas.
    const char *header = text_string(&text);
    const DecimalMark decimal =
        header[strcspn(header, ",;\t")] == ',' ? DECIMAL_POINT : DECIMAL_AUTO;
    ok = ok &&
         (header[strcspn(header, "\n") + (strchr(header, '\n') != NULL)] == '\0' ||
          table_parse(&table, path, header, (TableOptions){decimal, .header_line = 1}, error)) &&
         read_table_of_runs(results, &table, request, report, error);
    table_free(&table);
    text_free(&text);
    return ok;
}

bool sweep_results_require(const SweepResults *results, const SweepFolder *folder, Error *error)
{
    if (results->runs.count == 0)
        return FAIL(error, FAULT_DATA, "%s: no run has results; `crowdrun status` says why",
                    folder->path);
    return results->measures.count > 0 ||
           FAIL(error, FAULT_DATA, "%s: no metric varies from run to run", folder->path);
}

void sweep_results_free(SweepResults *results)
{
    free(results->runs.items);
    free(results->measures.items);
    pool_free(&results->pool);
}

Responses sweep_responses(const SweepResults *results, const SweepMeasure *measure, Pool *pool)
{
    const size_t points = results->experiment->points;
    const size_t seeds = results->experiment->seeds.count;
    double *values = POOL_NEW(pool, double, (points * seeds));
    for (size_t i = 0; i < points * seeds; i++)
        values[i] = NAN;
    for (size_t row = 0; row < results->runs.count; row++) {
        const uint64_t run = results->runs.items[row];
        values[run % points * seeds + run / points] = measure->values[row];
    }
    return (Responses){values, points, seeds};
}

const char *swept_value(const Axis *axis, uint64_t point)
{
    return axis_value(axis, point) + (axis->key->type == KEY_FILE ? strlen(INPUTS_FOLDER) : 0);
}
