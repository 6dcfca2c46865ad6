#include "analysis/optimiser_runs/annotate.h"

#include "analysis/statistics/column_kinds.h"
#include "base/order.h"
#include "experiment/study/protocol.h"
#include "experiment/study/trial_measures.h"
#include "math/stats/reliability.h"
#include "synthesis/affect/behaviours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Under this, items are usually not taken to measure one thing.
static const double LOW_ALPHA = 0.7;
static const double LOOSE_ITEM = 0.3;    // its correlation with the rest
static const double UNUSED_SCALE = 0.11; // the share of it that no rating passes
static const double ROUNDING = 0.01;     // of a score that a spreadsheet has saved

typedef struct {
    const AnnotateRequest *request;
    Table table;
    size_t participant, behaviour; // columns
    Labels participants, behaviours;
    LIST(size_t) items;
    double **ratings;    // by item and row
    LIST(uint64_t) rows; // those that are whole: each is its behaviour above the row, sorted
    Pool pool;
} Ratings;

static bool find_either(const Table *table, const char *name, const char *alias, size_t *column,
                        Error *error)
{
    return table_find(table, name, column, error) &&
           (*column != NO_COLUMN || table_find(table, alias, column, error)) &&
           (*column != NO_COLUMN || table_require(table, name, column, error));
}

static bool has_column(const Table *table, const char *name, size_t *column)
{
    Error ambiguous;
    return table_find(table, name, column, &ambiguous) && *column != NO_COLUMN;
}

// In a study's tables, each behaviour is a condition.
static bool find_behaviours(Ratings *ratings, Error *error)
{
    const Table *table = &ratings->table;
    size_t *column = &ratings->behaviour;
    return has_column(table, "behaviour", column) || has_column(table, "behavior", column) ||
           has_column(table, "condition", column) ||
           table_require(table, "behaviour", column, error);
}

// Whether, in every row, a column is the mean of those from `first` up to `end`.
static bool is_mean_of(double *const *columns, size_t first, size_t end, size_t mean, size_t rows)
{
    for (size_t row = 0; row < rows; row++) {
        double sum = 0;
        for (size_t c = first; c < end; c++)
            sum += columns[c][row];
        if (fabs(sum / (double)(end - first) - columns[mean][row]) > ROUNDING)
            return false;
    }
    return true;
}

static bool is_score(double *const *columns, size_t last, size_t rows)
{
    for (size_t first = 0; first < last; first++) {
        for (size_t end = first + 2; end <= last; end++) {
            if (is_mean_of(columns, first, end, last, rows))
                return true;
        }
    }
    return false;
}

// Beside its items, a study's trials.csv has measures, the trial's number, and scores.
static void skip_study_columns(Ratings *ratings, ColumnKind *kinds)
{
    const Table *table = &ratings->table;
    size_t column = 0;
    if (!has_column(table, "tracked_time", &column) || !has_column(table, "trial", &column))
        return;
    kinds[column] = KIND_SKIPPED;
    if (has_column(table, "order", &column))
        kinds[column] = KIND_SKIPPED;
    double *items[MAX_RATING_ITEMS];
    for (size_t c = 0, count = 0; c < table->column_count; c++) {
        MetricInfo info;
        Error unread; // read_items tells of it
        if (trial_measure_info(table->columns[c].name, &info, &ratings->pool))
            kinds[c] = KIND_SKIPPED;
        if (kinds[c] != KIND_NUMBERS || count == COUNT_OF(items))
            continue;
        items[count] = POOL_NEW(&ratings->pool, double, table_rows(table));
        if (table_numbers(table, c, items[count], &unread) &&
            is_score(items, count, table_rows(table)))
            kinds[c] = KIND_SKIPPED;
        else
            count++;
    }
}

// Ratings from 1 to 7 fit the default scale too, and would all give an affect near 0.
static void caution_if_scale_is_unused(const Ratings *ratings, Report *report)
{
    const AnnotateRequest *request = ratings->request;
    double highest = request->low;
    for (size_t item = 0; item < ratings->items.count; item++) {
        for (size_t row = 0; row < table_rows(&ratings->table); row++)
            highest = fmax(highest, ratings->ratings[item][row]);
    }
    if (highest - request->low < UNUSED_SCALE * (request->high - request->low))
        report_caution(report,
                       "No rating is above %g, on a scale of %g to %g; if the scale was another, "
                       "give it with --range.",
                       highest, request->low, request->high);
}

static bool choose_items(Ratings *ratings, Text *notes, Error *error)
{
    const Table *table = &ratings->table;
    const Words *lists = &ratings->request->table.columns;
    Words names = {0};
    for (size_t i = 0; i < lists->count; i++)
        words_split(lists->items[i], &names, &ratings->pool);
    pool_adopt(&ratings->pool, (void *)names.items);
    ColumnKind *kinds = column_kinds(table, &ratings->pool);
    for (size_t c = 0; c < table->column_count && names.count > 0; c++)
        kinds[c] = KIND_SKIPPED;
    for (size_t i = 0, column = 0; i < names.count; i++) {
        if (!table_require(table, names.items[i], &column, error))
            return false;
        kinds[column] = KIND_NUMBERS;
    }
    kinds[ratings->participant] = kinds[ratings->behaviour] = KIND_SKIPPED;
    if (names.count == 0)
        skip_study_columns(ratings, kinds);
    Text taken = {0};
    for (size_t c = 0; c < table->column_count; c++) {
        if (kinds[c] == KIND_NUMBERS) {
            LIST_PUSH(ratings->items, c);
            text_print(&taken, "%s'%.40s'", taken.length > 0 ? ", " : "", table->columns[c].name);
        }
    }
    if (names.count == 0 && taken.length > 0)
        text_print(notes, "%s: the items are %.1000s; choose otherwise with --items\n", table->name,
                   taken.bytes);
    text_free(&taken);
    return ratings->items.count > 0 || FAIL(error, FAULT_DATA,
                                            "%s: there is no column of ratings; give one for each "
                                            "item, or name them with --items",
                                            table->name);
}

static bool read_items(Ratings *ratings, Error *error)
{
    const Table *table = &ratings->table;
    const AnnotateRequest *request = ratings->request;
    ratings->ratings = POOL_NEW(&ratings->pool, double *, ratings->items.count);
    for (size_t item = 0; item < ratings->items.count; item++) {
        double *values = ratings->ratings[item] =
            POOL_NEW(&ratings->pool, double, table_rows(table));
        if (!table_numbers(table, ratings->items.items[item], values, error))
            return false;
        for (size_t row = 0; row < table_rows(table); row++) {
            if (values[row] < request->low || values[row] > request->high) {
                error_set(error, FAULT_DATA,
                          "the rating %g is off the scale of %g to %g; correct it, or give the "
                          "scale with --range",
                          values[row], request->low, request->high);
                return table_fail_at(table, row, ratings->items.items[item], error);
            }
        }
    }
    return true;
}

static bool check_rated_once(Ratings *ratings, Error *error)
{
    const Table *table = &ratings->table;
    uint64_t *latest = POOL_NEW(&ratings->pool, uint64_t, ratings->participants.count); // key + 1
    for (size_t i = 0; i < ratings->rows.count; i++) {
        const uint64_t key = ratings->rows.items[i];
        const uint32_t participant = ratings->participants.of_row[(uint32_t)key];
        if (latest[participant] > 0 && (latest[participant] - 1) >> 32 == key >> 32)
            return FAIL(error, FAULT_DATA,
                        "%s:%u: participant %.60s also rates %.60s on line %u; keep one, or choose "
                        "with --where",
                        table->name, table->lines.items[(uint32_t)key],
                        ratings->participants.names[participant],
                        ratings->behaviours.names[key >> 32],
                        table->lines.items[(uint32_t)(latest[participant] - 1)]);
        latest[participant] = key + 1;
    }
    return true;
}

static bool gather_rows(Ratings *ratings, Report *report, Error *error)
{
    const Table *table = &ratings->table;
    ratings->participants =
        labels_read(table, ratings->participant, LABELS_OF_PEOPLE, &ratings->pool);
    ratings->behaviours = labels_read(table, ratings->behaviour, LABELS_OF_LEVELS, &ratings->pool);
    if (ratings->behaviours.count > MAX_BEHAVIOURS)
        return FAIL(error, FAULT_DATA, "%s: %u behaviours are over the limit of %d", table->name,
                    ratings->behaviours.count, MAX_BEHAVIOURS);
    Dropped dropped = {0};
    for (size_t row = 0; row < table_rows(table); row++) {
        const uint32_t behaviour = ratings->behaviours.of_row[row];
        bool is_whole = behaviour != NO_LABEL && ratings->participants.of_row[row] != NO_LABEL;
        for (size_t item = 0; item < ratings->items.count; item++)
            is_whole &= !isnan(ratings->ratings[item][row]);
        if (is_whole)
            LIST_PUSH(ratings->rows, (uint64_t)behaviour << 32 | row);
        else
            dropped_add(&dropped, table->lines.items[row], NULL);
    }
    dropped_report(&dropped, report, table->name, "with a missing value");
    if (ratings->rows.count == 0)
        return FAIL(error, FAULT_DATA, "%s: no row has a participant, a behaviour and every item",
                    table->name);
    qsort(ratings->rows.items, ratings->rows.count, sizeof(uint64_t), order_u64);
    return check_rated_once(ratings, error);
}

typedef struct {
    Moments affect; // of the rows' mean ratings, on a scale from 0 to 1
    double alpha;
    ItemFit *fits;
} BehaviourScore;

static BehaviourScore score_rows(Ratings *ratings, size_t begin, size_t end)
{
    const size_t items = ratings->items.count;
    const size_t rows = end - begin;
    const AnnotateRequest *request = ratings->request;
    Sample *samples = POOL_NEW(&ratings->pool, Sample, items);
    double *values = POOL_NEW(&ratings->pool, double, (items + 1) * rows);
    double *affects = values + items * rows;
    for (size_t item = 0; item < items; item++) {
        samples[item] = (Sample){values + item * rows, rows};
        for (size_t i = 0; i < rows; i++) {
            values[item * rows + i] =
                ratings->ratings[item][(uint32_t)ratings->rows.items[begin + i]];
            affects[i] += values[item * rows + i] - request->low;
        }
    }
    for (size_t i = 0; i < rows; i++)
        affects[i] = fmin(affects[i] / ((request->high - request->low) * (double)items), 1);
    BehaviourScore scored = {sample_moments((Sample){affects, rows}), NAN,
                             POOL_NEW(&ratings->pool, ItemFit, items)};
    scored.alpha = cronbach_alpha(samples, items, scored.fits);
    return scored;
}

// Also gives the lowest and the highest alpha.
static OutputTable tabulate(Ratings *ratings, Span *alphas, Report *report)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("behaviour", "affect", "n", "sd", "alpha");
    size_t end = 0;
    for (uint32_t behaviour = 0; behaviour < ratings->behaviours.count; behaviour++) {
        const size_t begin = end;
        while (end < ratings->rows.count && ratings->rows.items[end] >> 32 == behaviour)
            end++;
        if (end == begin) {
            report_caution(report, "%s has no whole row, and is left out.",
                           ratings->behaviours.names[behaviour]);
            continue;
        }
        const BehaviourScore scored = score_rows(ratings, begin, end);
        output_table_add_words(&output_table, ratings->behaviours.names[behaviour]);
        const double values[] = {scored.affect.mean, scored.affect.n, scored.affect.sd,
                                 scored.alpha};
        for (size_t i = 0; i < COUNT_OF(values); i++)
            output_table_add_number(&output_table, values[i]);
        *alphas = (Span){fmin(alphas->low, scored.alpha), fmax(alphas->high, scored.alpha)};
    }
    return output_table;
}

static bool give_results(Ratings *ratings, Report *report, Error *error)
{
    Span alphas = {NAN, NAN};
    OutputTable table = tabulate(ratings, &alphas, report);
    const size_t behaviours = table.cells.count / table.columns - 1;
    if (!output_table_write(&table, ratings->request->table.output, error))
        return false;
    caution_if_scale_is_unused(ratings, report);
    const BehaviourScore all = score_rows(ratings, 0, ratings->rows.count);
    OutputTable *values = &report->values;
    *values = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(values, "behaviours", (double)behaviours);
    output_table_add_quantity(values, "participants", ratings->participants.count);
    output_table_add_quantity(values, "items", (double)ratings->items.count);
    output_table_add_quantity(values, "rows", (double)ratings->rows.count);
    output_table_add_quantity(values, "alpha", all.alpha);
    output_table_add_quantity(values, "alpha_min", alphas.low);
    output_table_add_quantity(values, "alpha_max", alphas.high);
    for (size_t item = 0; item < ratings->items.count; item++)
        output_table_add_quantity(
            values,
            pool_print(&values->pool, "alpha_without_%s",
                       ratings->table.columns[ratings->items.items[item]].name),
            all.fits[item].alpha_without);
    for (size_t item = 0; item < ratings->items.count; item++) {
        if (all.fits[item].with_rest < LOOSE_ITEM)
            report_caution(report,
                           "'%.60s' hardly goes with the other items (r = %.2f); if it is no "
                           "rating, leave it out with --items.",
                           ratings->table.columns[ratings->items.items[item]].name,
                           all.fits[item].with_rest);
    }
    if (all.alpha >= LOW_ALPHA && alphas.low < LOW_ALPHA)
        report_caution(
            report,
            "Cronbach's alpha is as low as %.2f within a behaviour; the table gives each one's.",
            alphas.low);
    if (all.alpha < LOW_ALPHA)
        report_caution(report,
                       "Cronbach's alpha is only %.2f, so the items may not measure one thing.",
                       all.alpha);
    return true;
}

bool annotate_run(const AnnotateRequest *request, Report *report, Error *error)
{
    Ratings ratings = {.request = request};
    const bool ok = request_load(&request->table, &ratings.table, report, error) &&
                    find_either(&ratings.table, "participant", "id", &ratings.participant, error) &&
                    find_behaviours(&ratings, error) &&
                    choose_items(&ratings, &report->notes, error) && read_items(&ratings, error) &&
                    gather_rows(&ratings, report, error) && give_results(&ratings, report, error);
    table_free(&ratings.table);
    free(ratings.items.items);
    free(ratings.rows.items);
    pool_free(&ratings.pool);
    return ok;
}
