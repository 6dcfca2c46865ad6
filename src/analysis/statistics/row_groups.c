#include "analysis/statistics/row_groups.h"

#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/pooling.h"
#include "io/table/numerals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Gives the level of each label; NO_LABEL for one that --levels leaves out.
static bool choose_levels(RowGroups *arrangement, const char *list, const Labels *labels,
                          uint32_t *level_of_label, Error *error)
{
    Words names = {0};
    if (list != NULL)
        words_split(list, &names, &arrangement->pool);
    pool_adopt(&arrangement->pool, (void *)names.items);
    arrangement->level_count = list != NULL ? names.count : labels->count;
    arrangement->levels = POOL_NEW(&arrangement->pool, const char *, arrangement->level_count);
    memset(level_of_label, 0xff, labels->count * sizeof *level_of_label);
    for (uint32_t level = 0; level < arrangement->level_count; level++) {
        uint32_t label = level;
        if (list != NULL && !labels_find(labels, arrangement->table, arrangement->choice->by,
                                         names.items[level], &label, error))
            return false;
        if (level_of_label[label] != NO_LABEL)
            return FAIL(error, FAULT_USAGE, "--levels names '%.60s' twice", labels->names[label]);
        level_of_label[label] = level;
        arrangement->levels[level] = labels->names[label];
    }
    return true;
}

static bool check_level_count(const RowGroups *arrangement, const Analysis *analysis,
                              const char *list, const Labels *labels, Error *error)
{
    const size_t count = arrangement->level_count;
    const size_t fewest = analysis->design == DESIGN_MAYBE_GROUPS ? 1 : 2;
    const size_t most = analysis->takes_two ? 2 : MAX_FACTOR_LEVELS;
    if (count >= fewest && count <= most)
        return true;
    if (list != NULL) {
        error_set(error, FAULT_USAGE, "--levels names %zu", count);
    } else {
        error_set(error, FAULT_DATA, "%s: the column '%.60s' holds ", arrangement->table->name,
                  arrangement->table->columns[arrangement->choice->by].name);
        labels_append(labels, error);
    }
    error_append(error, ", but this needs %s %zu levels%s",
                 analysis->takes_two ? "exactly"
                 : count < fewest    ? "at least"
                                     : "at most",
                 count < fewest ? fewest : most,
                 count > most && list == NULL ? "; choose them with --levels" : "");
    return false;
}

static bool assign_levels(RowGroups *arrangement, const Analysis *analysis, const char *list,
                          Report *report, Error *error)
{
    const Table *table = arrangement->table;
    const size_t by = arrangement->choice->by;
    const Labels labels = labels_read(table, by, LABELS_OF_LEVELS, &arrangement->pool);
    uint32_t *level_of_label = POOL_NEW(&arrangement->pool, uint32_t, labels.count);
    if (!choose_levels(arrangement, list, &labels, level_of_label, error) ||
        !check_level_count(arrangement, analysis, list, &labels, error))
        return false;
    Dropped dropped = {0};
    arrangement->level_of_row = labels.of_row;
    arrangement->is_used = POOL_NEW(&arrangement->pool, bool, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++) {
        if (labels.of_row[row] == NO_LABEL)
            dropped_add(&dropped, table->lines.items[row], NULL);
        else
            labels.of_row[row] = level_of_label[labels.of_row[row]];
        arrangement->is_used[row] = labels.of_row[row] != NO_LABEL;
    }
    dropped_report(&dropped, report, table->columns[by].name, "with no value");
    return true;
}

static TestedRows tested_rows(const RowGroups *arrangement)
{
    return (TestedRows){arrangement->table, arrangement->choice->by, arrangement->choice->id,
                        arrangement->level_of_row};
}

static bool match_people(RowGroups *arrangement, const TableRequest *request, Report *report,
                         Error *error)
{
    const Table *table = arrangement->table;
    const Labels *ids = &arrangement->ids;
    const size_t places = ids->count * arrangement->level_count;
    arrangement->row_of =
        memset(POOL_NEW(&arrangement->pool, uint32_t, places), 0xff, places * sizeof(uint32_t));
    Dropped dropped = {0};
    for (uint32_t row = 0; row < table_rows(table); row++) {
        const uint32_t level = arrangement->level_of_row[row];
        if (level != NO_LABEL && ids->of_row[row] == NO_LABEL)
            dropped_add(&dropped, table->lines.items[row], NULL);
        if (level == NO_LABEL || ids->of_row[row] == NO_LABEL)
            continue;
        uint32_t *place = &arrangement->row_of[ids->of_row[row] * arrangement->level_count + level];
        if (*place != NO_LABEL) {
            text_free(&dropped.names);
            error_set(error, FAULT_DATA, "%s: lines %u and %u are both for id '%.60s' in '%.60s'",
                      table->name, table->lines.items[*place], table->lines.items[row],
                      ids->names[ids->of_row[row]], arrangement->levels[level]);
            if (!pooling_explain(tested_rows(arrangement), request, error))
                error_append(error, "; if another column tells them apart, use --split or --where");
            return false;
        }
        *place = row;
    }
    dropped_report(&dropped, report, table->columns[arrangement->choice->id].name, "with no value");
    return true;
}

// People with no row in some condition are named once here, and not again for every measure.
static void drop_incomplete(RowGroups *arrangement, Report *report)
{
    Dropped dropped = {0};
    for (uint32_t id = 0; id < arrangement->ids.count; id++) {
        uint32_t *rows = &arrangement->row_of[id * arrangement->level_count];
        size_t present = 0;
        for (size_t level = 0; level < arrangement->level_count; level++)
            present += rows[level] != NO_LABEL;
        if (present > 0 && present < arrangement->level_count) {
            dropped_add(&dropped, 0, arrangement->ids.names[id]);
            rows[0] = NO_LABEL;
        }
    }
    dropped_report(&dropped, report, "All measures", "without a row in every condition");
}

bool arrange_rows(RowGroups *arrangement, const Analysis *analysis, const TableRequest *request,
                  const ColumnRoles *choice, const Table *table, Report *report, Error *error)
{
    static const char *LONE_GROUP[] = {""};
    *arrangement = (RowGroups){table,
                               choice,
                               analysis->design == DESIGN_MATCHED,
                               .compares = analysis->design != DESIGN_MAYBE_GROUPS,
                               .levels = LONE_GROUP,
                               .level_count = 1};
    if (report->is_of_sweep && report->format == FORMAT_TEXT)
        report->label_subject = column_label_with_name;
    if (choice->id != NO_COLUMN)
        arrangement->ids = labels_read(table, choice->id, LABELS_OF_PEOPLE, &arrangement->pool);
    const bool is_long = choice->by != NO_COLUMN;
    if (is_long && !assign_levels(arrangement, analysis, request->levels, report, error))
        return false;
    if (is_long && arrangement->is_matched) {
        if (!match_people(arrangement, request, report, error))
            return false;
        drop_incomplete(arrangement, report);
    }
    pooling_caution(tested_rows(arrangement), request, report);
    return true;
}

static void drop_row(const RowGroups *arrangement, size_t row, Dropped *dropped)
{
    const Labels *ids = &arrangement->ids;
    const bool has_id = ids->of_row != NULL && ids->of_row[row] != NO_LABEL;
    dropped_add(dropped, arrangement->table->lines.items[row],
                has_id ? ids->names[ids->of_row[row]] : NULL);
}

typedef struct {
    size_t level_count;
    double **cells;  // by level, the column's value in each row
    double **values; // by level, those kept
    size_t *kept, *rows;
    Dropped dropped;
} SampleBuilder;

static void take_matched(const RowGroups *arrangement, SampleBuilder *taking, Pool *scratch)
{
    const bool is_wide = arrangement->choice->is_wide;
    const size_t people = is_wide ? table_rows(arrangement->table) : arrangement->ids.count;
    for (size_t level = 0; level < taking->level_count; level++)
        taking->values[level] = POOL_NEW(scratch, double, people);
    size_t kept = 0;
    for (size_t person = 0; person < people; person++) {
        const uint32_t *rows = is_wide ? NULL : &arrangement->row_of[person * taking->level_count];
        size_t level = 0;
        if (!is_wide && rows[0] == NO_LABEL)
            continue;
        for (; level < taking->level_count; level++) {
            taking->values[level][kept] = taking->cells[level][is_wide ? person : rows[level]];
            if (isnan(taking->values[level][kept]))
                break;
        }
        if (level == taking->level_count)
            kept++;
        else
            drop_row(arrangement, is_wide ? person : rows[level], &taking->dropped);
    }
    for (size_t level = 0; level < taking->level_count; level++)
        taking->kept[level] = taking->rows[level] = kept;
}

static uint32_t level_of(const RowGroups *arrangement, size_t row)
{
    return arrangement->level_of_row != NULL ? arrangement->level_of_row[row] : 0;
}

static void take_groups(const RowGroups *arrangement, SampleBuilder *taking, Pool *scratch)
{
    const size_t rows = table_rows(arrangement->table);
    for (size_t row = 0; row < rows; row++) {
        if (level_of(arrangement, row) != NO_LABEL)
            taking->rows[level_of(arrangement, row)]++;
    }
    for (size_t level = 0; level < taking->level_count; level++)
        taking->values[level] = POOL_NEW(scratch, double, taking->rows[level]);
    for (size_t row = 0; row < rows; row++) {
        const uint32_t level = level_of(arrangement, row);
        if (level != NO_LABEL && isnan(taking->cells[level][row]))
            drop_row(arrangement, row, &taking->dropped);
        else if (level != NO_LABEL)
            taking->values[level][taking->kept[level]++] = taking->cells[level][row];
    }
}

typedef struct {
    size_t count, zeros;
    double sum, low, high;
} LevelValues;

// Before any pairing, which leaves nothing of a measure that one level lacks.
static LevelValues values_in(const RowGroups *arrangement, const SampleBuilder *taking,
                             size_t level)
{
    LevelValues values = {.low = INFINITY, .high = -INFINITY};
    for (size_t row = 0; row < table_rows(arrangement->table); row++) {
        if (!arrangement->choice->is_wide && level_of(arrangement, row) != level)
            continue;
        const double value = taking->cells[level][row];
        if (!isnan(value))
            values =
                (LevelValues){values.count + 1, values.zeros + (value == 0), values.sum + value,
                              fmin(values.low, value), fmax(values.high, value)};
    }
    return values;
}

static bool is_identical(const SampleBuilder *taking)
{
    for (size_t level = 1; level < taking->level_count; level++) {
        for (size_t i = 0; i < taking->kept[0]; i++) {
            if (taking->values[level][i] != taking->values[0][i])
                return false;
        }
    }
    return taking->kept[0] > 1;
}

static Skip reason_to_skip(const RowGroups *arrangement, const SampleBuilder *taking,
                           bool is_of_sweep)
{
    const size_t count = taking->level_count;
    size_t with_values = 0;
    size_t all_zero = 0;
    size_t total = 0;
    Span span = {INFINITY, -INFINITY};
    Skip last = {.reason = SKIP_ONE_LEVEL};
    Skip never_zero = {.reason = SKIP_NONE};
    for (size_t level = 0; level < count; level++) {
        const LevelValues values = values_in(arrangement, taking, level);
        if (values.count == 0)
            continue;
        with_values++;
        total += values.count;
        all_zero += values.zeros == values.count;
        span = (Span){fmin(span.low, values.low), fmax(span.high, values.high)};
        last = (Skip){SKIP_ONE_LEVEL, level, values.sum / (double)values.count};
        if (values.zeros == 0 && values.count > 1)
            never_zero = (Skip){SKIP_ZERO_ELSEWHERE, level, last.mean};
    }
    if (with_values == 0)
        return (Skip){.reason = SKIP_EMPTY};
    if (with_values == count && total > count && span.low == span.high)
        return (Skip){SKIP_CONSTANT, .mean = span.low};
    if (!arrangement->compares)
        return (Skip){.reason = SKIP_NONE};
    if (with_values == 1)
        return last;
    if (arrangement->is_matched && is_identical(taking))
        return (Skip){SKIP_IDENTICAL,
                      .mean = sample_moments((Sample){taking->values[0], taking->kept[0]}).mean};
    return is_of_sweep && all_zero + 1 == count ? never_zero : (Skip){.reason = SKIP_NONE};
}

// Markdown and LaTeX keep the columns' names in their tables, but every figure has labels.
static void label_measure(const RowGroups *arrangement, const Report *report, Measure *measure,
                          Pool *pool)
{
    measure->label = measure->heading = measure->name;
    if (!report->is_of_sweep || measure->is_wide)
        return;
    measure->quantity = column_label_with_unit(measure->name, pool);
    if (arrangement->choice->by != NO_COLUMN)
        measure->factor =
            column_label_with_unit(arrangement->table->columns[arrangement->choice->by].name, pool);
    if (report->format == FORMAT_TEXT) {
        measure->label = measure->quantity;
        measure->heading = column_label_with_name(measure->name, pool);
    }
}

bool arrange_measure(const RowGroups *arrangement, const MeasureColumns *source, Measure *measure,
                     Pool *scratch, Pool *pool, Report *report, Error *error)
{
    const Table *table = arrangement->table;
    const bool is_wide = arrangement->choice->is_wide;
    const size_t count = is_wide ? source->columns.count : arrangement->level_count;
    SampleBuilder taking = {count, POOL_NEW(scratch, double *, count),
                            POOL_NEW(scratch, double *, count), POOL_NEW(scratch, size_t, count),
                            .rows = POOL_NEW(pool, size_t, count)};
    const char **levels = POOL_NEW(pool, const char *, count);
    const char **titles = POOL_NEW(pool, const char *, count);
    for (size_t level = 0; level < count; level++) {
        const size_t column = source->columns.items[is_wide ? level : 0];
        const bool is_new = is_wide || level == 0;
        levels[level] = is_wide ? table->columns[column].name : arrangement->levels[level];
        titles[level] =
            !is_wide && numeral_is_number(levels[level])
                ? pool_print(pool, "%s %s", table->columns[arrangement->choice->by].name,
                             levels[level])
                : levels[level];
        taking.cells[level] =
            is_new ? POOL_NEW(scratch, double, table_rows(table)) : taking.cells[0];
        if (is_new &&
            !table_numbers_in(table, column, arrangement->is_used, taking.cells[level], error))
            return false;
    }
    (arrangement->is_matched ? take_matched : take_groups)(arrangement, &taking, scratch);
    const Skip skip = report->format == FORMAT_TEXT && arrangement->choice->sources.count > 1
                          ? reason_to_skip(arrangement, &taking, report->is_of_sweep)
                          : (Skip){.reason = SKIP_NONE};
    // When nobody is left, the note on the undefined tests says enough.
    if ((arrangement->is_matched && taking.kept[0] == 0) || skip.reason == SKIP_ONE_LEVEL ||
        skip.reason == SKIP_EMPTY)
        taking.dropped.count = 0;
    dropped_report(&taking.dropped, report, source->name, "with a missing value");
    Sample *samples = POOL_NEW(scratch, Sample, count);
    Moments *moments = POOL_NEW(pool, Moments, count);
    for (size_t level = 0; level < count; level++) {
        samples[level] = (Sample){taking.values[level], taking.kept[level]};
        moments[level] = sample_moments(samples[level]);
    }
    *measure = (Measure){source->name,
                         is_wide ? "value" : source->name,
                         levels,
                         titles,
                         count,
                         samples,
                         taking.rows,
                         moments,
                         source->by_ranks,
                         .is_wide = is_wide,
                         .is_matched = arrangement->is_matched,
                         .skip = skip};
    label_measure(arrangement, report, measure, pool);
    return true;
}
