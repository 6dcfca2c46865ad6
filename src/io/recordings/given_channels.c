#include "io/recordings/given_channels.h"

#include "base/suggest.h"
#include "io/table/numerals.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = ACTION_NOT_GIVEN, LONGEST_NAME = 100 };

static const char *const DERIVED_ACTIONS[] = {"walk", "idle", NULL};

// Their types cannot be told from their cells, since a level may be called 1.
static const Channel KNOWN[] = {
    [GIVEN_HEADING] = {"heading", "degrees", "the way the agent faces, anticlockwise from +x",
                       CHANNEL_REAL, NULL},
    [GIVEN_ACTION] = {"action", "", "what the agent is doing now", CHANNEL_NAMED, NULL},
    {"z", "m", "the height of the surface under the agent", CHANNEL_REAL, NULL},
    {"level", "", "the level that the agent is on", CHANNEL_NAMED, NULL}};

// A column of numbers starts as whole, and becomes real if a cell needs that.
static Channel channel_of(const Table *table, size_t column, const TraceHeader *original,
                          Pool *pool)
{
    const char *name = table->columns[column].name;
    for (size_t i = 0; original != NULL && i < original->channel_count; i++) {
        if (text_same_name(original->channels[i].name, name))
            return original->channels[i];
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (text_same_name(KNOWN[i].name, name))
            return KNOWN[i];
    }
    return (Channel){pool_copy(pool, name), "", "a column of the imported table",
                     column_holds_mostly_words(table, column) ? CHANNEL_NAMED : CHANNEL_WHOLE,
                     NULL};
}

static bool read_numbers(const Table *table, size_t column, Channel *channel, void **values,
                         Pool *pool, Error *error)
{
    const size_t rows = table_rows(table);
    double *numbers = NEW(double, rows);
    bool ok = table_numbers(table, column, numbers, error);
    for (size_t row = 0; ok && row < rows; row++) {
        if (numbers[row] != floor(numbers[row]) || fabs(numbers[row]) > INT32_MAX)
            channel->type = CHANNEL_REAL;
        if (fabs(numbers[row]) > FLT_MAX) {
            error_set(error, FAULT_DATA, "%g is too large for a channel; correct it", numbers[row]);
            ok = table_fail_at(table, row, column, error);
        }
    }
    if (ok && channel->type == CHANNEL_REAL) {
        float *reals = *values = POOL_NEW(pool, float, rows);
        for (size_t row = 0; row < rows; row++)
            reals[row] = (float)numbers[row];
    } else if (ok) {
        int32_t *wholes = *values = POOL_NEW(pool, int32_t, rows);
        for (size_t row = 0; row < rows; row++)
            wholes[row] = (int32_t)numbers[row];
    }
    free(numbers);
    return ok;
}

// An export puts an apostrophe before what a spreadsheet would take for a formula.
static const char *name_in(const char *cell)
{
    if (cell[0] == '\0')
        return "none";
    return cell[0] == '\'' && cell[1] != '\0' && strchr("=+-@", cell[1]) != NULL ? cell + 1 : cell;
}

// Spreadsheets capitalise what is typed, so the letter case counts only where it must.
static size_t index_of(const char *const *names, const char *name)
{
    size_t index = 0;
    for (; names[index] != NULL; index++) {
        if (strcmp(names[index], name) == 0)
            return index;
    }
    for (index = 0; names[index] != NULL && !text_same_name(names[index], name);)
        index++;
    return index;
}

static bool check_new_name(const char *const *names, size_t count, const char *name, bool is_closed,
                           Error *error)
{
    if (is_closed) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < count; i++)
            suggestion_offer(&suggestion, names[i]);
        error_set(error, FAULT_DATA, "the original trace has no level '%.60s'", name);
        if (!suggestion_append(&suggestion, error))
            error_append(error, "; name one of its levels, such as '%.60s'", names[0]);
        return false;
    }
    if (strlen(name) > LONGEST_NAME)
        return FAIL(error, FAULT_DATA,
                    "a channel's word may have %d bytes at most; shorten it, or remove the column",
                    LONGEST_NAME);
    return count < MOST_NAMES ||
           FAIL(error, FAULT_DATA,
                "a channel may hold %d different words at most; use fewer, or remove the column",
                MOST_NAMES);
}

// The original's names keep their places, since a level is known by its place.
static bool read_words(const Table *table, size_t column, Channel *channel, void **values,
                       Pool *pool, Error *error)
{
    const bool is_action = strcmp(channel->name, "action") == 0;
    const bool is_closed = strcmp(channel->name, "level") == 0 && channel->names != NULL;
    const char *const *start = is_action ? DERIVED_ACTIONS : channel->names;
    const char **names = POOL_NEW(pool, const char *, MOST_NAMES + 1);
    size_t count = 0;
    for (; start != NULL && count < MOST_NAMES && start[count] != NULL; count++)
        names[count] = start[count];
    channel->names = names;
    uint8_t *indices = *values = POOL_NEW(pool, uint8_t, table_rows(table));
    const char *cell = table->columns[column].cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        const char *name = name_in(cell);
        const bool is_left_open = is_action && cell[0] == '\0';
        const size_t index = is_left_open ? ACTION_NOT_GIVEN : index_of(names, name);
        if (index == count && !is_left_open) {
            if (!check_new_name(names, count, name, is_closed, error))
                return table_fail_at(table, row, column, error);
            names[count++] = pool_copy(pool, name);
        }
        indices[row] = (uint8_t)index;
    }
    return true;
}

// It becomes the name of a dataset.
static bool can_name_channel(const char *name)
{
    return name[0] != '\0' && strcmp(name, ".") != 0 && strchr(name, '/') == NULL &&
           strlen(name) <= LONGEST_NAME;
}

static bool add_column(GivenChannels *given, const Table *table, size_t column, Error *error)
{
    const char *name = table->columns[column].name;
    for (size_t i = 0; i < given->count; i++) {
        const bool is_read = given->columns[i] != NO_COLUMN;
        if (!text_same_name(is_read ? table->columns[given->columns[i]].name : KNOWN[i].name, name))
            continue;
        given->columns[i] = column;
        return !is_read || FAIL(error, FAULT_DATA, "%s: two columns are called '%.60s'; rename one",
                                table->name, name);
    }
    if (given->count == MAX_CHANNELS)
        return FAIL(error, FAULT_DATA, "%s: a trace holds %d channels at most; remove some columns",
                    table->name, MAX_CHANNELS);
    given->columns[given->count++] = column;
    return true;
}

static bool is_taken(TakenColumns taken, size_t column)
{
    for (size_t i = 0; i < taken.count; i++) {
        if (taken.columns[i] == column)
            return true;
    }
    return false;
}

static bool has_action(const Table *table)
{
    for (size_t column = 0; column < table->column_count; column++) {
        if (text_same_name(table->columns[column].name, KNOWN[GIVEN_ACTION].name))
            return true;
    }
    return false;
}

bool given_channels_read(GivenChannels *given, const Table *table, TakenColumns taken,
                         const TraceHeader *original, Pool *pool, Error *error)
{
    if (!has_action(table))
        return true;
    uint32_t *lines = POOL_NEW(pool, uint32_t, table_rows(table));
    memcpy(lines, table->lines.items, table_rows(table) * sizeof *lines);
    *given = (GivenChannels){GIVEN_ACTION + 1,
                             {KNOWN[GIVEN_HEADING]},
                             {NO_COLUMN, NO_COLUMN},
                             .lines = lines,
                             .rows = table_rows(table)};
    for (size_t column = 0; column < table->column_count; column++) {
        if (!is_taken(taken, column) && can_name_channel(table->columns[column].name) &&
            !add_column(given, table, column, error))
            return false;
    }
    for (size_t i = 0; i < given->count; i++) {
        const size_t column = given->columns[i];
        if (column == NO_COLUMN)
            continue;
        Channel *channel = &given->channels[i];
        *channel = i <= GIVEN_ACTION ? KNOWN[i] : channel_of(table, column, original, pool);
        if (!(channel->type == CHANNEL_NAMED ? read_words : read_numbers)(
                table, column, channel, &given->values[i], pool, error))
            return false;
    }
    return true;
}

size_t given_channels_row(const GivenChannels *given, uint32_t line)
{
    size_t low = 0;
    for (size_t high = given->rows - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (given->lines[middle] < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
