#include "clustering/columns.h"

#include "stats/sample.h"
#include "table/numerals.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Fewer whole numbers than these may rise, or all differ, by chance.
enum { ROWS_TO_TRUST_RISING = 6, ROWS_TO_TRUST_DIFFERING = 20 };

typedef enum { KIND_NUMBERS, KIND_WORDS, KIND_EMPTY, KIND_ID, KIND_LABEL, KIND_SKIPPED } Kind;

static bool is_among(const char *name, size_t length, const char *const *names)
{
    while (*names != NULL &&
           !slice_same_name((Slice){name, length}, (Slice){*names, strlen(*names)}))
        names++;
    return *names != NULL;
}

// Such as id, Participant, subject_no, ResponseId, userID, or the nameless index of R and pandas.
static bool is_id_name(const char *name)
{
    static const char *const WHOLE[] = {
        "",       "#",      "participant", "subject", "respondent", "person", "agent",
        "case",   "row",    "index",       "idx",     "pid",        "uid",    "no",
        "number", "userid", "unnamed: 0",  "...1",    "code",       "name",   "rownames",
        "key",    "subj",   "vp",          "rowid",   NULL};
    static const char *const ENDS[] = {"id", "nr", "no", "code", NULL};
    size_t length = strlen(name);
    length -= length > 1 && name[length - 1] == '.';
    size_t last = length; // where its last word starts
    while (last > 0 && isalpha((unsigned char)name[last - 1]) &&
           !(last < length && isupper((unsigned char)name[last]) &&
             islower((unsigned char)name[last - 1])))
        last--;
    return is_among(name, length, WHOLE) || is_among(name + last, length - last, ENDS) ||
           (strncasecmp(name, "id", 2) == 0 && !isalpha((unsigned char)name[2]));
}

static bool is_label_name(const char *name)
{
    static const char *const NAMES[] = {"cluster", "label", "class", "seed", "run", NULL};
    return is_among(name, strlen(name), NAMES);
}

// One that is at least half numbers counts as numbers, so that a slip in it is an error.
static Kind kind_of(const Table *table, size_t column)
{
    const char *name = table->columns[column].name;
    size_t numbers = 0;
    size_t words = 0;
    const char *cell = table->columns[column].cells.bytes;
    for (size_t row = 0; row < table_rows(table) && 2 * numbers < table_rows(table);
         row++, cell += strlen(cell) + 1) {
        numbers += numeral_is_number(cell);
        words += !numeral_is_number(cell) && !table_is_missing(cell);
    }
    if (numbers + words == 0)
        return KIND_EMPTY;
    return is_id_name(name)      ? KIND_ID
           : numbers < words     ? KIND_WORDS
           : is_label_name(name) ? KIND_LABEL
                                 : KIND_NUMBERS;
}

typedef enum { SERIAL_NOT, SERIAL_DIFFERING, SERIAL_RISING } Serial;

static Serial serial_of(const Table *table, size_t column)
{
    const size_t rows = table_rows(table);
    double *values = NEW(double, rows);
    size_t whole = 0;
    bool rises = true;
    for (const char *cell = table->columns[column].cells.bytes;
         whole < rows && cell[strspn(cell, "0123456789")] == '\0' &&
         numeral_parse(cell, DECIMAL_POINT, &values[whole]);
         cell += strlen(cell) + 1, whole++)
        rises &= whole == 0 || values[whole] > values[whole - 1];
    bool differs = whole == rows;
    if (differs && !rises) {
        double *sorted = sample_sorted((Sample){values, rows}, 0);
        for (size_t row = 1; row < rows; row++)
            differs &= sorted[row] != sorted[row - 1];
        free(sorted);
    }
    free(values);
    return !differs ? SERIAL_NOT : rises ? SERIAL_RISING : SERIAL_DIFFERING;
}

static bool is_coordinate_name(const char *name)
{
    static const char *const NAMES[] = {"x", "y", "z", "a", "b", "c", "v1", "x1", NULL};
    // R calls a nameless first column X.
    return is_among(name, strlen(name), NAMES) && strcmp(name, "X") != 0;
}

// An id by any other name: whole numbers that never repeat, beside columns that are not like that.
static void find_serial_numbers(const Table *table, Kind *kinds)
{
    const size_t rows = table_rows(table);
    Serial *serials = NEW(Serial, table->column_count);
    bool has_others = false;
    for (size_t c = 0; c < table->column_count && rows >= ROWS_TO_TRUST_RISING; c++) {
        if (kinds[c] == KIND_NUMBERS && !is_coordinate_name(table->columns[c].name))
            serials[c] = serial_of(table, c);
        has_others |= kinds[c] == KIND_NUMBERS && serials[c] == SERIAL_NOT;
    }
    for (size_t c = 0; c < table->column_count && has_others; c++) {
        if (serials[c] == SERIAL_RISING ||
            (serials[c] == SERIAL_DIFFERING && c == 0 && rows >= ROWS_TO_TRUST_DIFFERING))
            kinds[c] = KIND_ID;
    }
    free(serials);
}

static bool find_named(const Table *table, const Words *lists, const char *option,
                       ColumnChoice *named, Pool *pool, Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < lists->count; i++)
        words_split(lists->items[i], &names, pool);
    pool_adopt(pool, (void *)names.items);
    named->columns = POOL_NEW(pool, size_t, names.count + table->column_count);
    for (named->count = 0; named->count < names.count; named->count++) {
        size_t *column = &named->columns[named->count];
        if (!table_require(table, names.items[named->count], column, error))
            return false;
        for (const size_t *earlier = named->columns; earlier < column; earlier++) {
            if (*earlier == *column)
                return FAIL(error, FAULT_USAGE, "%s names '%.60s' twice", option,
                            names.items[named->count]);
        }
    }
    return true;
}

static size_t first_of_kind(const Table *table, const Kind *kinds, Kind kind)
{
    size_t column = 0;
    while (column < table->column_count && kinds[column] != kind)
        column++;
    return column < table->column_count ? column : NO_COLUMN;
}

static void take_numbers(const Table *table, const Kind *kinds, ColumnChoice *choice,
                         Report *report)
{
    enum { MOST_NAMED = 12 };
    static const char *const REASONS[] = {[KIND_WORDS] = "text",
                                          [KIND_EMPTY] = "empty",
                                          [KIND_ID] = "an id",
                                          [KIND_LABEL] = "a label"};
    Text left_out = {0};
    for (size_t c = 0, named = 0; c < table->column_count; c++) {
        if (kinds[c] == KIND_NUMBERS)
            choice->columns[choice->count++] = c;
        else if (kinds[c] != KIND_SKIPPED && named++ < MOST_NAMED)
            text_print(&left_out, "%s'%.40s' (%s)", named > 1 ? ", " : "", table->columns[c].name,
                       REASONS[kinds[c]]);
        else if (kinds[c] != KIND_SKIPPED && named == MOST_NAMED + 1)
            text_print(&left_out, " and more");
    }
    if (left_out.length > 0 && choice->count > 0)
        report_caution(report, "%s: not clustered: %s. Choose otherwise with --columns.",
                       table->name, left_out.bytes);
    text_free(&left_out);
}

bool columns_choose(const Table *table, const TableRequest *request, ColumnChoice *choice,
                    Pool *pool, Report *report, Error *error)
{
    ColumnChoice skipped;
    if (!find_named(table, &request->columns, "--columns", choice, pool, error) ||
        !find_named(table, &request->skipped, "--skip", &skipped, pool, error))
        return false;
    if (choice->count > 0 && skipped.count > 0)
        return FAIL(error, FAULT_USAGE, "give --columns or --skip, and not both");
    Kind *kinds = POOL_NEW(pool, Kind, table->column_count);
    for (size_t c = 0; c < table->column_count; c++)
        kinds[c] = kind_of(table, c);
    for (uint32_t i = 0; i < choice->count; i++)
        kinds[choice->columns[i]] = KIND_NUMBERS;
    for (size_t i = 0; i < request->where.count && choice->count == 0; i++) {
        char *condition = pool_copy(pool, request->where.items[i]);
        size_t column = NO_COLUMN;
        if (table_find(table, strsep(&condition, "="), &column, error) && column != NO_COLUMN)
            kinds[column] = KIND_SKIPPED;
    }
    find_serial_numbers(table, kinds);
    choice->id = first_of_kind(table, kinds, KIND_ID);
    choice->id = choice->id == NO_COLUMN && kinds[0] == KIND_WORDS ? 0 : choice->id;
    for (uint32_t i = 0; i < skipped.count; i++)
        kinds[skipped.columns[i]] = KIND_SKIPPED;
    if (choice->count == 0)
        take_numbers(table, kinds, choice, report);
    return choice->count > 0 ||
           FAIL(error, FAULT_DATA,
                "%s: no column of numbers is left to cluster, once ids and text are left out; "
                "name some with --columns",
                table->name);
}
