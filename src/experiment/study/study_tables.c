#include "experiment/study/study_tables.h"

#include "base/input.h"
#include "base/number.h"
#include "base/output.h"
#include "experiment/study/trial_measures.h"
#include "io/table/output_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ROW_BYTES = MEBIBYTE, MAX_GATHERED_MEBIBYTES = 512, FIRST_COLUMNS = 3 };

static const char *const OWN_COLUMNS[] = {"participant", "order", "condition",
                                          "ended_by",    "trial", "data"};

// A trial's row, as quantity and value.
typedef struct {
    const char **names, **values;
    size_t count;
} StoredTrialRow;

typedef LIST(StoredTrialRow) StoredTrialRows;

static bool has_name(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (text_same_name(names[i], name))
            return true;
    }
    return false;
}

static void add_once(Words *names, const char *name)
{
    if (*name != '\0' && !has_name(names->items, names->count, name))
        LIST_PUSH(*names, name);
}

// The items, and then the scores.
static Words rating_columns(const Protocol *protocol, Pool *pool)
{
    Words names = {0};
    for (size_t i = 0; i < protocol->item_count; i++)
        add_once(&names, protocol->items[i].name);
    for (size_t i = 0; i < protocol->item_count; i++)
        add_once(&names, protocol->items[i].score);
    pool_adopt(pool, (void *)names.items);
    return names;
}

static bool is_taken(const Protocol *protocol, const char *name)
{
    Pool pool = {0};
    MetricInfo info;
    char *lower = pool_copy(&pool, name);
    for (char *c = lower; *c != '\0'; c++)
        *c = (char)tolower((unsigned char)*c);
    const bool is = has_name(OWN_COLUMNS, COUNT_OF(OWN_COLUMNS), name) ||
                    text_same_name(protocol->settings.condition_column, name) ||
                    trial_measure_info(lower, &info, &pool);
    pool_free(&pool);
    return is;
}

bool study_check_columns(const Protocol *protocol, Error *error)
{
    const char *column = protocol->settings.condition_column;
    if (text_same_name(column, "participant") || text_same_name(column, "data"))
        return FAIL(error, FAULT_DATA, "%s: ratings.csv has a column '%s' already; choose another",
                    settings_place(&protocol->source, "protocol", "condition_column"), column);
    for (size_t i = 0; i < protocol->item_count; i++) {
        const RatingItem *item = &protocol->items[i];
        const char *name = is_taken(protocol, item->name) ? item->name : item->score;
        if (is_taken(protocol, name))
            return FAIL(error, FAULT_DATA,
                        "%s: the study's tables have a column '%s' already; choose another name",
                        item->place, name);
    }
    return true;
}

// It frees the table. A file that already holds it is left alone.
static bool write_table(OutputTable *table, const char *folder, const char *name, Error *error)
{
    Text text = {0};
    Text before = {0};
    Error unread;
    const char *path = pool_print(&table->pool, "%s/%s", folder, name);
    output_table_print(table, FORMAT_CSV, &text);
    const bool is_same =
        input_read_bytes(path, (size_t)MAX_GATHERED_MEBIBYTES * MEBIBYTE, &before, &unread) &&
        strcmp(text_string(&before), text.bytes) == 0;
    const bool ok = is_same || output_write_synced(path, text.bytes, EXISTING_IS_REPLACED, error);
    text_free(&before);
    text_free(&text);
    output_table_free(table);
    return ok;
}

bool study_write_points(const char *trial, const TrialCourse *course, Error *error)
{
    if (course->goal_count == 0 || course->goals[0].point == NULL)
        return true;
    const bool has_levels = course->scenario->world.sheets != NULL;
    OutputTable table = has_levels ? OUTPUT_TABLE_WITH_HEADER("name", "x", "y", "radius", "floor")
                                   : OUTPUT_TABLE_WITH_HEADER("name", "x", "y", "radius");
    for (size_t i = 0; i < course->goal_count && course->goals[i].point != NULL; i++) {
        const TrialPoint point = course_point(course, &course->goals[i]);
        output_table_add_words(&table, point.name);
        output_table_add_number(&table, point.at.x);
        output_table_add_number(&table, point.at.y);
        output_table_add_number(&table, point.radius);
        if (has_levels)
            output_table_add_number(&table, round(point.floor * 1000) / 1000);
    }
    return write_table(&table, trial, TRIAL_POINTS, error);
}

static const char *kind_of_data(const StudyFolder *folder)
{
    return folder->is_synthetic ? "synthetic" : "recorded";
}

bool study_write_answers(const StudyFolder *folder, const Protocol *protocol,
                         const TrialRecord *record, Error *error)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("item", "answer", "seconds", "data");
    for (size_t i = 0; i < record->answer_count; i++) {
        output_table_add_words(&table, protocol->items[i].name);
        output_table_add_number(&table, record->answers[i].value);
        output_table_add_number(&table, round(record->answers[i].seconds * 1000) / 1000);
        output_table_add_words(&table, kind_of_data(folder));
    }
    return write_table(&table, study_folder_trial(folder, record->trial->number, &table.pool),
                       "answers.csv", error);
}

// An item's answer, or the mean of a score's.
static double rating_of(const Protocol *protocol, const TrialRecord *record, const char *column)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < record->answer_count; i++) {
        if (text_same_name(protocol->items[i].name, column) ||
            text_same_name(protocol->items[i].score, column)) {
            sum += record->answers[i].value;
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

bool study_write_row(const StudyFolder *folder, const Protocol *protocol, const TrialRecord *record,
                     Error *error)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    const Words ratings = rating_columns(protocol, &table.pool);
    output_table_add_worded_quantity(&table, "participant", folder->participant);
    output_table_add_worded_quantity(&table, "order", record->order);
    output_table_add_worded_quantity(&table, "condition", record->trial->condition->name);
    for (size_t i = 0; i < record->measures.metrics.count; i++)
        output_table_add_quantity(&table, record->measures.metrics.items[i].name,
                                  record->measures.metrics.items[i].value);
    for (size_t i = 0; i < ratings.count; i++)
        output_table_add_quantity(&table, ratings.items[i],
                                  rating_of(protocol, record, ratings.items[i]));
    output_table_add_worded_quantity(&table, "ended_by", TRIAL_ENDING_NAMES[record->ended_by]);
    output_table_add_quantity(&table, "trial", record->trial->number);
    output_table_add_worded_quantity(&table, "data", kind_of_data(folder));
    return write_table(&table, study_folder_trial(folder, record->trial->number, &table.pool),
                       TRIAL_ROW, error);
}

static const char **copy_column(const Table *table, size_t column, Pool *pool)
{
    const char **cells = pool_adopt(pool, (void *)table_strings(table, column));
    for (size_t row = 0; row < table_rows(table); row++)
        cells[row] = pool_copy(pool, cells[row]);
    return cells;
}

static void read_row(const char *path, StoredTrialRows *rows, Pool *pool, Text *notes)
{
    Text text = {0};
    Table table = {0};
    Error error;
    size_t names = 0;
    size_t values = 0;
    if (input_read_text(path, MAX_ROW_BYTES, &text, &error) &&
        table_parse(&table, path, text_string(&text), (TableOptions){.header_line = 1}, &error) &&
        table_require(&table, "quantity", &names, &error) &&
        table_require(&table, "value", &values, &error))
        LIST_PUSH(*rows, (StoredTrialRow){copy_column(&table, names, pool),
                                          copy_column(&table, values, pool), table_rows(&table)});
    else
        text_print(notes, "warning: a trial is left out of trials.csv: %s\n", error.message);
    table_free(&table);
    text_free(&text);
}

static StoredTrialRows read_rows(const StudyFolder *folder, const Protocol *protocol, Pool *pool,
                                 Text *notes)
{
    const char *all = pool_print(pool, "%s/participants", folder->path);
    const Words participants = study_folder_list(all, pool);
    StoredTrialRows rows = {0};
    for (size_t i = 0; i < participants.count; i++) {
        const StudyFolder other = {.own = pool_print(pool, "%s/%s", all, participants.items[i])};
        for (uint32_t number = 1; number <= protocol->condition_count; number++) {
            if (study_folder_has_finished(&other, number))
                read_row(
                    pool_print(pool, "%s/" TRIAL_ROW, study_folder_trial(&other, number, pool)),
                    &rows, pool, notes);
        }
    }
    pool_adopt(pool, rows.items);
    return rows;
}

static const char *value_in(const StoredTrialRow *row, const char *name)
{
    for (size_t i = 0; i < row->count; i++) {
        if (strcmp(row->names[i], name) == 0)
            return row->values[i];
    }
    return "undefined";
}

// It frees the columns. The condition's is headed `condition_column`.
static bool write_gathered(const StoredTrialRows *rows, Words *columns,
                           const char *condition_column, const char *folder, const char *name,
                           Error *error)
{
    OutputTable table = {.columns = columns->count};
    for (size_t c = 0; c < columns->count; c++)
        output_table_add_words(&table, strcmp(columns->items[c], "condition") == 0
                                           ? condition_column
                                           : columns->items[c]);
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t c = 0; c < columns->count; c++) {
            const char *value = value_in(&rows->items[i], columns->items[c]);
            double number = 0;
            if (!has_name(OWN_COLUMNS, FIRST_COLUMNS, columns->items[c]) &&
                number_parse(value, &number))
                output_table_add_number(&table, number);
            else
                output_table_add_words(&table, value);
        }
    }
    free((void *)columns->items);
    return write_table(&table, folder, name, error);
}

static Words trial_columns(const StoredTrialRows *rows, Words ratings)
{
    Words columns = {0};
    for (size_t c = 0; c < FIRST_COLUMNS; c++)
        add_once(&columns, OWN_COLUMNS[c]);
    for (const StoredTrialRow *row = rows->items; row < rows->items + rows->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            if (!has_name(OWN_COLUMNS, COUNT_OF(OWN_COLUMNS), row->names[i]) &&
                !has_name(ratings.items, ratings.count, row->names[i]))
                add_once(&columns, row->names[i]);
        }
    }
    for (size_t c = 0; c < ratings.count; c++)
        add_once(&columns, ratings.items[c]);
    add_once(&columns, "trial");
    add_once(&columns, "data");
    return columns;
}

// With no number but the answers, as `affectopt annotate` expects.
static Words answer_columns(const Protocol *protocol)
{
    Words columns = {0};
    add_once(&columns, "participant");
    add_once(&columns, "condition");
    for (size_t i = 0; i < protocol->item_count; i++)
        add_once(&columns, protocol->items[i].name);
    add_once(&columns, "data");
    return columns;
}

bool study_gather(const StudyFolder *folder, const Protocol *protocol, Text *notes, Error *error)
{
    const int lock = study_folder_lock(folder, error);
    if (lock < 0)
        return false;
    Pool pool = {0};
    const StoredTrialRows rows = read_rows(folder, protocol, &pool, notes);
    bool ok = true;
    if (rows.count > 0) {
        Words columns = trial_columns(&rows, rating_columns(protocol, &pool));
        ok = write_gathered(&rows, &columns, "condition", folder->path, "trials.csv", error);
    }
    if (ok && rows.count > 0 && protocol->item_count > 0) {
        Words columns = answer_columns(protocol);
        ok = write_gathered(&rows, &columns, protocol->settings.condition_column, folder->path,
                            "ratings.csv", error);
    }
    pool_free(&pool);
    close(lock);
    return ok;
}
