#include "io/table/numerals.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

const char *const DECIMAL_NAMES[] = {"auto", "point", "comma", NULL};

static const char DIGITS[] = "0123456789";

// The bytes of the mark between thousands that stands at `at`, or 0.
static size_t group_mark_size(const char *at, DecimalMark mark)
{
    if (*at == (mark == DECIMAL_COMMA ? '.' : ',') || *at == ' ' || *at == '\'')
        return 1;
    if (strncmp(at, "\u00a0", 2) == 0)
        return 2;
    return strncmp(at, "\u202f", 3) == 0 ? 3 : 0;
}

bool numeral_parse(const char *cell, DecimalMark mark, double *value)
{
    if (mark == DECIMAL_POINT && number_parse(cell, value))
        return true;
    char plain[128];
    size_t length = 0;
    if (strlen(cell) >= sizeof plain)
        return false;
    const size_t sign = strncmp(cell, "\u2212", 3) == 0 ? 3 : *cell == '-' || *cell == '+';
    plain[length++] = sign == 0 || *cell == '+' ? '+' : '-';
    const char *at = cell + sign;
    size_t digits = strspn(at, DIGITS);
    const bool may_group = digits >= 1 && digits <= 3 && *at != '0';
    for (;;) {
        memcpy(plain + length, at, digits);
        length += digits;
        at += digits;
        const size_t gap = may_group ? group_mark_size(at, mark) : 0;
        if (gap == 0 || strspn(at + gap, DIGITS) != 3)
            break;
        at += gap;
        digits = 3;
    }
    if (*at == (mark == DECIMAL_COMMA ? ',' : '.')) {
        plain[length++] = '.';
        at++;
    } else if (*at != '\0' && *at != 'e' && *at != 'E') {
        return false;
    }
    char number[2 * sizeof plain];
    memcpy(number, plain, length);
    memcpy(number + length, at, strlen(at) + 1);
    return number_parse(number, value);
}

bool numeral_is_number(const char *cell)
{
    double value = 0;
    return numeral_parse(cell, DECIMAL_POINT, &value) || numeral_parse(cell, DECIMAL_COMMA, &value);
}

bool table_is_missing(const char *cell)
{
    // The last is how our own CSV says it.
    if (*cell != 'n' && *cell != 'N' && *cell != '#')
        return *cell == '\0' || (*cell == 'u' && strcmp(cell, "undefined") == 0);
    return text_same_name(cell, "NA") || text_same_name(cell, "NaN") ||
           text_same_name(cell, "N/A") || text_same_name(cell, "#N/A");
}

// A number that a workbook or SPSS stored says nothing of those that were typed as text.
static bool is_stored_number(const Column *column, const char *cell, double *value)
{
    return column->has_stored_fractions && number_parse(cell, value);
}

DecimalMark numeral_mark_in_column(const Table *table, size_t column)
{
    const char *cell = table->columns[column].cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        double value = 0;
        if (strpbrk(cell, ".,") == NULL || is_stored_number(&table->columns[column], cell, &value))
            continue;
        const bool by_point = numeral_parse(cell, DECIMAL_POINT, &value);
        if (by_point != numeral_parse(cell, DECIMAL_COMMA, &value))
            return by_point ? DECIMAL_POINT : DECIMAL_COMMA;
    }
    return DECIMAL_AUTO;
}

// For a column in which every mark could be either, as in 1,250. DECIMAL_AUTO if nothing tells.
static DecimalMark mark_from_context(const Table *table, const char *cell)
{
    const bool has_point = strchr(cell, '.') != NULL;
    if (has_point && table->separator == ',')
        return DECIMAL_POINT;
    bool points = false;
    bool commas = false;
    for (size_t column = 0; column < table->column_count; column++) {
        const DecimalMark mark = numeral_mark_in_column(table, column);
        points |= mark == DECIMAL_POINT;
        commas |= mark == DECIMAL_COMMA;
    }
    if (has_point)
        return points || (!commas && table->separator != ';') ? DECIMAL_POINT : DECIMAL_AUTO;
    return !points && (commas || table->separator == ';') ? DECIMAL_COMMA : DECIMAL_AUTO;
}

static bool read_cell(const Table *table, const char *cell, DecimalMark *mark, double *value,
                      Error *error)
{
    if (*mark == DECIMAL_AUTO && strpbrk(cell, ".,") != NULL && numeral_is_number(cell)) {
        const char *option = table->options.decimal_option;
        *mark = mark_from_context(table, cell);
        if (*mark == DECIMAL_AUTO)
            return FAIL(error, FAULT_DATA,
                        "in '%s' the mark could set off decimals or thousands; %s%s", cell,
                        option != NULL ? "name the decimal mark, point or comma, with "
                                       : "add a fourth decimal, or remove the mark",
                        option != NULL ? option : "");
    }
    if (numeral_parse(cell, *mark == DECIMAL_AUTO ? DECIMAL_POINT : *mark, value))
        return true;
    if (numeral_is_number(cell))
        return FAIL(
            error, FAULT_DATA,
            "'%s' does not fit the decimal %s used for this column; use one mark throughout", cell,
            *mark == DECIMAL_COMMA ? "comma" : "point");
    return FAIL(error, FAULT_DATA, "'%.60s' is not a number; correct it, or leave the cell blank",
                cell);
}

static bool check_choices(const Table *table, const Column *column, const char *cell, Error *error)
{
    if (column->choices != CHOICES_CERTAIN || strchr(cell, ',') == NULL)
        return true;
    error_set(error, FAULT_DATA,
              "'%.60s' looks like a list of ticked choices, not a number; leave the column out",
              cell);
    if (table->options.decimal_option != NULL)
        error_append(error, ", or, if the comma is a decimal mark, say so with %s",
                     table->options.decimal_option);
    return false;
}

bool table_numbers(const Table *table, size_t column, double *values, Error *error)
{
    return table_numbers_in(table, column, NULL, values, error);
}

bool table_numbers_in(const Table *table, size_t column, const bool *is_wanted, double *values,
                      Error *error)
{
    DecimalMark mark = table->options.decimal;
    if (mark == DECIMAL_AUTO)
        mark = numeral_mark_in_column(table, column);
    const Column *own = &table->columns[column];
    const char *cell = own->cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        if (table_is_missing(cell) || (is_wanted != NULL && !is_wanted[row]))
            values[row] = NAN;
        else if (!is_stored_number(own, cell, &values[row]) &&
                 !(check_choices(table, own, cell, error) &&
                   read_cell(table, cell, &mark, &values[row], error)))
            return table_fail_at(table, row, column, error);
    }
    return true;
}

bool column_holds_mostly_words(const Table *table, size_t column)
{
    size_t numbers = 0;
    size_t words = 0;
    const char *cell = table->columns[column].cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        if (numeral_is_number(cell))
            numbers++;
        else
            words += !table_is_missing(cell);
    }
    return words > numbers;
}
