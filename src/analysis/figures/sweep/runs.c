#include "analysis/figures/sweep/runs.h"

#include "analysis/statistics/column_labels.h"
#include "base/number.h"
#include "experiment/runs_text.h"
#include "io/table/output_table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { COLUMN_RUN, COLUMN_SEED, COLUMN_STATUS, COLUMN_FIRST_KEY, COLUMNS_AFTER_METRICS = 2 };
enum { MOST_NAMED = 8 };

static const char *const STATUSES[OUTCOME_COUNT] = {"missing", "finished", "timeout", "stalled",
                                                    "failed"};

static int order_levels(const void *left, const void *right)
{
    const double a = ((const FactorLevel *)left)->number;
    const double b = ((const FactorLevel *)right)->number;
    return (a > b) - (a < b);
}

static uint32_t find_level(const Factor *factor, FactorLevel level)
{
    if (factor->is_numeric) {
        const FactorLevel *found =
            bsearch(&level, factor->levels, factor->level_count, sizeof level, order_levels);
        return found != NULL ? (uint32_t)(found - factor->levels) : factor->level_count;
    }
    uint32_t index = 0;
    while (index < factor->level_count && strcmp(factor->levels[index].words, level.words) != 0)
        index++;
    return index;
}

// The columns of a design repeat their values.
static Factor factor_of(const Axis *axis, Pool *pool)
{
    const size_t count = axis->values.count;
    Factor factor = {axis,
                     column_label_with_unit(axis->name, pool),
                     axis->key->type == KEY_REAL || axis->key->type == KEY_COUNT,
                     POOL_NEW(pool, FactorLevel, count),
                     0,
                     POOL_NEW(pool, uint32_t, count)};
    FactorLevel *given = POOL_NEW(pool, FactorLevel, count);
    for (size_t i = 0; i < count; i++) {
        const char *value = axis->values.items[i];
        const bool is_file = axis->key->type == KEY_FILE && strchr(value, '/') != NULL;
        given[i] = (FactorLevel){is_file ? strchr(value, '/') + 1 : value, NAN};
        factor.is_numeric = factor.is_numeric && number_parse(value, &given[i].number);
    }
    FactorLevel *ordered = memcpy(POOL_NEW(pool, FactorLevel, count), given, count * sizeof *given);
    if (factor.is_numeric)
        qsort(ordered, count, sizeof *ordered, order_levels);
    for (size_t i = 0; i < count; i++) {
        if (find_level(&factor, ordered[i]) == factor.level_count)
            factor.levels[factor.level_count++] = ordered[i];
    }
    for (size_t i = 0; i < count; i++)
        factor.level_of_value[i] = find_level(&factor, given[i]);
    return factor;
}

static bool has_the_sweeps_columns(const SweepRuns *sweep, const Table *table)
{
    Text header = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        text_add(&header, ",", i > 0);
        output_table_print_csv_cell(table->columns[i].name, &header);
    }
    const bool is_same = strcmp(text_string(&header), sweep->folder.header) == 0;
    text_free(&header);
    return is_same;
}

// Marks the rows of finished runs.
static bool sort_rows(SweepRuns *sweep, const Table *table, bool *is_kept, uint8_t *outcomes,
                      Error *error)
{
    const char **numbers = pool_adopt(&sweep->pool, (void *)table_strings(table, COLUMN_RUN));
    const char **statuses = pool_adopt(&sweep->pool, (void *)table_strings(table, COLUMN_STATUS));
    for (size_t row = 0; row < table_rows(table); row++) {
        uint64_t run = 0;
        if (!number_parse_unsigned(numbers[row], &run) ||
            run >= experiment_runs(&sweep->folder.experiment) || outcomes[run] != OUTCOME_MISSING) {
            error_set(error, FAULT_DATA, "'%.60s' is no run of this sweep, or is there twice",
                      numbers[row]);
            return table_fail_at(table, row, COLUMN_RUN, error);
        }
        RunOutcome outcome = OUTCOME_FINISHED;
        while (outcome < OUTCOME_FAILED && strcmp(statuses[row], STATUSES[outcome]) != 0)
            outcome++;
        outcomes[run] = (uint8_t)outcome;
        is_kept[row] = outcome == OUTCOME_FINISHED;
        if (is_kept[row])
            LIST_PUSH(sweep->runs, run);
    }
    return true;
}

static bool read_responses(SweepRuns *sweep, const Table *table, const bool *is_kept, Text *notes,
                           Error *error)
{
    Text flat = {0};
    bool ok = true;
    for (size_t column = COLUMN_FIRST_KEY + sweep->folder.experiment.axes.count;
         ok && column + COLUMNS_AFTER_METRICS < table->column_count; column++) {
        double *values = POOL_NEW(&sweep->pool, double, table_rows(table));
        ok = table_numbers_in(table, column, is_kept, values, error);
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t row = 0, kept = 0; row < table_rows(table); row++) {
            low = fmin(low, values[row]);
            high = fmax(high, values[row]);
            values[kept] = values[row];
            kept += is_kept[row];
        }
        const char *name = pool_copy(&sweep->pool, table->columns[column].name);
        if (low < high)
            LIST_PUSH(sweep->responses,
                      (Response){name, column_label_with_unit(name, &sweep->pool), values});
        else
            text_print(&flat, "%s%s (%s)", flat.length > 0 ? ", " : "", name,
                       number_rounded(low).text);
    }
    if (flat.length > 0 && sweep->runs.count > 0)
        text_print(notes, "these metrics do not vary, and are not drawn: %s\n", flat.bytes);
    text_free(&flat);
    return ok;
}

static void note_left_out(SweepRuns *sweep, const uint8_t *outcomes, RunOutcome outcome,
                          Text *notes)
{
    const uint64_t runs = experiment_runs(&sweep->folder.experiment);
    Text list = {0};
    uint64_t *count = &sweep->counts[outcome];
    for (uint64_t run = 0; run < runs; run++) {
        if (outcomes[run] == outcome && ++*count <= MOST_NAMED)
            text_print(&list, "%s%" PRIu64, *count > 1 ? ", " : "", run);
    }
    if (*count > 0 && outcome != OUTCOME_FINISHED)
        text_print(notes,
                   "%s%" PRIu64 " of the %" PRIu64 " runs %s %s, and are left out: run %s%s\n",
                   outcome == OUTCOME_MISSING ? "the sweep is unfinished: " : "", *count, runs,
                   outcome == OUTCOME_MISSING ? "are" : "have the status", STATUSES[outcome],
                   list.bytes, *count > MOST_NAMED ? " and more" : "");
    text_free(&list);
}

static bool read_rows(SweepRuns *sweep, const Text *rows, Text *notes, Error *error)
{
    uint8_t *outcomes = POOL_NEW(&sweep->pool, uint8_t, experiment_runs(&sweep->folder.experiment));
    Table table = {0};
    const char *name = folder_file(&sweep->folder, "runs.csv", &sweep->pool);
    const bool has_rows = runs_text_count(rows) > 0;
    bool ok = !has_rows || table_parse(&table, name, rows->bytes,
                                       (TableOptions){DECIMAL_POINT, .header_line = 1}, error);
    if (ok && has_rows && !has_the_sweeps_columns(sweep, &table))
        ok = FAIL(error, FAULT_DATA, "%s: its columns are not those of this sweep", name);
    bool *is_kept = POOL_NEW(&sweep->pool, bool, table_rows(&table));
    ok = ok && (!has_rows || sort_rows(sweep, &table, is_kept, outcomes, error));
    for (RunOutcome outcome = 0; ok && outcome < OUTCOME_COUNT; outcome++)
        note_left_out(sweep, outcomes, outcome, notes);
    ok = ok && read_responses(sweep, &table, is_kept, notes, error);
    table_free(&table);
    return ok;
}

bool sweep_runs_read(SweepRuns *sweep, const char *path, Text *notes, Error *error)
{
    *sweep = (SweepRuns){0};
    Text rows = {0};
    const bool ok = folder_open(&sweep->folder, path, error) &&
                    runs_text_read(&sweep->folder, &rows, &sweep->pool, error) &&
                    read_rows(sweep, &rows, notes, error);
    text_free(&rows);
    for (size_t i = 0; ok && i < sweep->folder.experiment.axes.count; i++) {
        const Factor factor = factor_of(&sweep->folder.experiment.axes.items[i], &sweep->pool);
        if (factor.level_count > 1)
            LIST_PUSH(sweep->factors, factor);
    }
    return ok;
}

void sweep_runs_free(SweepRuns *sweep)
{
    folder_close(&sweep->folder);
    free(sweep->runs.items);
    free(sweep->factors.items);
    free(sweep->responses.items);
    pool_free(&sweep->pool);
}
