#include "experiment/live/cue_rows.h"

#include "base/input.h"
#include "base/number.h"
#include "engine/behaviours/timeline.h"
#include "engine/sim/tutor_cues.h"
#include "engine/sim/visitor_plan.h"
#include "io/table/output_table.h"

#include <stdlib.h>

#define NAME "the cues"

// A row stays one line, so that the journal of a session that was killed can be cut at any.
static bool print_cells(const Table *table, const FieldValues *values, size_t row, Text *line,
                        Pool *pool, Error *error)
{
    for (size_t field = TIMELINE_WHO; field <= TIMELINE_VALUE; field++) {
        char *cell =
            pool_copy(pool, field == TIMELINE_VALUE ? timeline_value_with_point(values, row, pool)
                                                    : field_words(&values[field], row));
        if (strlen(cell) > MAX_CUE_CELL_BYTES) {
            error_set(error, FAULT_DATA, "it has over %d bytes, which is the limit; shorten it",
                      MAX_CUE_CELL_BYTES);
            return table_fail_at(table, row, values[field].column, error);
        }
        for (char *c = cell; *c != '\0'; c++)
            *c = (char)((unsigned char)*c < ' ' ? ' ' : *c);
        output_table_print_csv_cell(field == TIMELINE_WHO && *cell == '\0' ? "everyone" : cell,
                                    line);
        text_print(line, ",");
    }
    const double seconds = field_number_or(&values[TIMELINE_SECONDS], row, NAN);
    if (isnan(seconds))
        text_print(line, "\n");
    else
        number_add_double(line, seconds, '\n');
    return true;
}

// A sender sees no notes, so a misspelt `seconds` would pass unnoticed.
static bool check_seconds_found(const Table *table, const FieldValues *values, Error *error)
{
    for (size_t column = 0;
         values[TIMELINE_SECONDS].column == NO_COLUMN && column < table->column_count; column++) {
        bool is_read = false;
        for (size_t field = 0; field < TIMELINE_FIELDS; field++)
            is_read |= values[field].column == column;
        if (!is_read)
            return FAIL(error, FAULT_DATA,
                        NAME ": the column '%.60s' is not known; name it seconds, or leave it out",
                        table->columns[column].name);
    }
    return true;
}

static bool check_shape(const Table *table, const FieldValues *values, Error *error)
{
    const size_t time = values[TIMELINE_TIME].column;
    if (time != NO_COLUMN)
        return FAIL(error, FAULT_DATA,
                    NAME ": they take effect at once, so leave out the column `%s`",
                    table->columns[time].name);
    return table_rows(table) > 0 ||
           FAIL(error, FAULT_DATA,
                NAME ": there are none; put rows under the header who,what,value,seconds");
}

static bool split_rows(const char *text, Words *lines, Pool *pool, Error *error)
{
    Text decoded = {0};
    Table table = {0};
    Pool scratch = {0};
    Text unread_columns = {0};
    FieldValues values[TIMELINE_FIELDS];
    text_print(&decoded, "%s", text);
    bool ok = (input_decode(&decoded, error) || FAIL_AT(error, NAME)) &&
              table_parse(&table, NAME, text_string(&decoded),
                          (TableOptions){.decimal = DECIMAL_AUTO}, error) &&
              timeline_untimed_fields_read(&table, values, &scratch, &unread_columns, error) &&
              check_shape(&table, values, error) && check_seconds_found(&table, values, error);
    for (size_t row = 0; ok && row < table_rows(&table); row++) {
        Text line = {0};
        ok = print_cells(&table, values, row, &line, &scratch, error);
        LIST_PUSH(*lines, pool_copy(pool, text_string(&line)));
        text_free(&line);
    }
    text_free(&unread_columns);
    pool_free(&scratch);
    table_free(&table);
    text_free(&decoded);
    return ok;
}

static bool read_lines(const Scenario *scenario, const Words *lines, TutorCues *cues, Pool *pool,
                       Error *error)
{
    Text timeline = {0};
    text_print(&timeline, TIMELINE_HEADER);
    for (size_t i = 0; i < lines->count; i++)
        text_print(&timeline, "0,%s", lines->items[i]);
    Table table;
    const bool ok = table_parse(&table, NAME, timeline.bytes, LIVE_TABLE_OPTIONS, error) &&
                    tutor_cues_read(scenario, &table, cues, pool, error);
    table_free(&table);
    text_free(&timeline);
    return ok &&
           (cues->count == lines->count ||
            FAIL(error, FAULT_DATA, NAME ": a row is blank, or repeats the header; take it out"));
}

bool cue_rows_read(const Scenario *scenario, const char *text, CueRows *rows, Pool *pool,
                   Error *error)
{
    if (strlen(text) > MAX_CUE_TEXT_BYTES)
        return FAIL(error, FAULT_DATA, NAME ": they have over %d bytes, which is the limit",
                    MAX_CUE_TEXT_BYTES);
    Words lines = {0};
    TutorCues cues = {0};
    const bool ok =
        split_rows(text, &lines, pool, error) && read_lines(scenario, &lines, &cues, pool, error);
    for (size_t i = 0; ok && i < cues.count; i++)
        LIST_PUSH(*rows, (CueRow){cues.items[i], lines.items[i]});
    free((void *)lines.items);
    free(cues.items);
    return ok;
}
