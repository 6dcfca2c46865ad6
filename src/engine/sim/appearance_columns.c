#include "engine/sim/appearance_columns.h"

#include "io/table/numerals.h"

typedef struct {
    const char *expected; // ends the sentence "... is not"
    size_t count, first_row;
} UnusableCells;

static void mark_unusable(UnusableCells *unusable, size_t row)
{
    if (unusable->count++ == 0)
        unusable->first_row = row;
}

static void note_unusable(const Table *table, const FieldValues *field, UnusableCells unusable,
                          Text *notes)
{
    if (unusable.count == 0)
        return;
    text_print(notes, "%s:%u: column '%s': '%.60s' is not %s, so it counts as unknown", table->name,
               table->lines.items[unusable.first_row], table->columns[field->column].name,
               field->words[unusable.first_row], unusable.expected);
    if (unusable.count > 1)
        text_print(notes, "; the same holds for %zu more", unusable.count - 1);
    text_print(notes, "\n");
}

// Surveys code sex by numbers in every possible order, so those are not guessed.
static bool parse_sex(const char *cell, double *sex)
{
    static const struct {
        const char *word;
        double sex;
    } WORDS[] = {{"female", SEX_FEMALE},
                 {"f", SEX_FEMALE},
                 {"woman", SEX_FEMALE},
                 {"w", SEX_FEMALE},
                 {"male", SEX_MALE},
                 {"m", SEX_MALE},
                 {"man", SEX_MALE},
                 {"other", NAN},
                 {"diverse", NAN},
                 {"d", NAN},
                 {"x", NAN},
                 {"non-binary", NAN},
                 {"nonbinary", NAN},
                 {"intersex", NAN},
                 {"unknown", NAN},
                 {"prefer not to say", NAN}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_same_name(cell, WORDS[i].word)) {
            *sex = WORDS[i].sex;
            return true;
        }
    }
    return table_is_missing(cell);
}

double *appearance_read_sexes(const Table *table, const FieldValues *field, Pool *pool, Text *notes)
{
    if (field->words == NULL)
        return NULL;
    double *sexes = POOL_NEW(pool, double, table_rows(table));
    UnusableCells unusable = {.expected = "female, male or other"};
    for (size_t row = 0; row < table_rows(table); row++) {
        sexes[row] = NAN;
        if (!parse_sex(field->words[row], &sexes[row]))
            mark_unusable(&unusable, row);
    }
    note_unusable(table, field, unusable, notes);
    return sexes;
}

typedef struct {
    double low, high;
    const char *words;
} PlausibleRange;

static double *read_numbers(const Table *table, const FieldValues *field, PlausibleRange range,
                            Pool *pool, Text *notes)
{
    if (field->words == NULL)
        return NULL;
    const size_t rows = table_rows(table);
    double *values = POOL_NEW(pool, double, rows);
    bool *is_number = POOL_NEW(pool, bool, rows);
    for (size_t row = 0; row < rows; row++)
        is_number[row] = numeral_is_number(field->words[row]);
    Error problem;
    if (!table_numbers_in(table, field->column, is_number, values, &problem)) {
        text_print(notes, "%s; until then, the column is not used\n", problem.message);
        return NULL;
    }
    UnusableCells unusable = {.expected = range.words};
    for (size_t row = 0; row < rows; row++) {
        if (table_is_missing(field->words[row]) ||
            (values[row] >= range.low && values[row] <= range.high))
            continue;
        values[row] = NAN;
        mark_unusable(&unusable, row);
    }
    note_unusable(table, field, unusable, notes);
    return values;
}

double *appearance_read_ages(const Table *table, const FieldValues *field, Pool *pool, Text *notes)
{
    return read_numbers(table, field, (PlausibleRange){0, 130, "an age of 0 to 130 years"}, pool,
                        notes);
}

double *appearance_read_heights(const Table *table, const FieldValues *field, Pool *pool,
                                Text *notes)
{
    return read_numbers(table, field, (PlausibleRange){0.3, 2.8, "a height of 0.3 to 2.8 metres"},
                        pool, notes);
}
