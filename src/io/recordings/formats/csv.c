// A table with the columns id, frame or time, x and y, under any of their usual names.
#include "io/recordings/formats/csv.h"

#include "base/maths.h"
#include "io/recordings/formats/csv_columns.h"
#include "io/recordings/timing.h"
#include "io/recordings/up_axis.h"
#include "io/table/labels.h"
#include "io/table/numerals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void note_unread(const CsvRecordingReader *reader)
{
    enum { MOST_NAMED = 12 };
    const Table *table = &reader->table;
    Text *notes = reader->import_buffer->notes;
    size_t count = 0;
    for (size_t column = 0; column < table->column_count && count < MOST_NAMED; column++) {
        bool is_read =
            reader->import_buffer->has_heights && strcmp(table->columns[column].name, "z") == 0;
        for (CsvRole role = CSV_ID; role < CSV_ROLE_COUNT; role++)
            is_read |= reader->columns[role] == column;
        for (size_t i = 0; i < reader->import_buffer->given.count; i++)
            is_read |= reader->import_buffer->given.columns[i] == column;
        if (is_read)
            continue;
        if (count++ == 0)
            text_print(notes, "%s: columns left unread:", table->name);
        text_print(notes, "%s '%.40s'", count > 1 ? "," : "", table->columns[column].name);
    }
    text_print(notes, "%s", count > 0 ? "\n" : "");
}

// The times give the rate later, so --fps is asked for only where they cannot.
static bool require_unit(const CsvRecordingReader *reader, Error *error)
{
    if (reader->import_buffer->options.unit != UNIT_UNSTATED)
        return true;
    const double *times = reader->values[CSV_TIME];
    for (size_t row = 1; times != NULL && row < table_rows(&reader->table); row++) {
        if (times[row] != times[0])
            return import_buffer_require_unit(reader->import_buffer, error);
    }
    return import_buffer_require_scale(reader->import_buffer, error);
}

// Ids of which none is a number, such as P1 and P2, are numbered. Says whether they were.
static bool number_labels(CsvRecordingReader *reader, double *ids)
{
    const Table *table = &reader->table;
    const char *cell = table->columns[reader->columns[CSV_ID]].cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        if (numeral_is_number(cell))
            return false;
    }
    const Labels labels =
        labels_read(table, reader->columns[CSV_ID], LABELS_OF_PEOPLE, &reader->pool);
    for (size_t row = 0; row < table_rows(table); row++)
        ids[row] = labels.of_row[row] != NO_LABEL ? (double)labels.of_row[row] : NAN;
    text_print(reader->import_buffer->notes,
               "%s: the ids are not numbers, so people are numbered from 0 as they first appear\n",
               table->name);
    return true;
}

static bool read_values(CsvRecordingReader *reader, CsvRole role, Error *error)
{
    const Table *table = &reader->table;
    const size_t column = reader->columns[role];
    if (column == NO_COLUMN)
        return true;
    double *values = reader->values[role] = POOL_NEW(&reader->pool, double, table_rows(table));
    return role == CSV_ID && number_labels(reader, values)
               ? import_buffer_require_values(table, column, values, error)
               : import_buffer_read_numbers(table, column, values, error);
}

static void warn_of_height(CsvRecordingReader *reader)
{
    const Table *table = &reader->table;
    const RecordingOptions *options = &reader->import_buffer->options;
    const size_t column = csv_z_column(table);
    if (options->up != UP_UNSTATED || column == NO_COLUMN)
        return;
    double *z = POOL_NEW(&reader->pool, double, table_rows(table));
    Error ignored; // the column need not hold numbers
    if (!table_numbers(table, column, z, &ignored))
        return;
    const LengthUnit unit = csv_length_unit(table, column);
    const double scale =
        unit != UNIT_UNSTATED ? unit_per_metre(options->unit) / unit_per_metre(unit) : 1;
    AxisSpreads spreads = {0};
    for (size_t row = 0; row < table_rows(table); row++)
        axis_spreads_add(&spreads, reader->values[CSV_Y][row], z[row] * scale);
    axis_spreads_warn(&spreads, reader->import_buffer);
}

static size_t channel_column(const Table *table, const char *name)
{
    for (size_t column = CSV_ROLE_COUNT; column < table->column_count; column++) {
        if (strcmp(table->columns[column].name, name) == 0)
            return column;
    }
    return NO_COLUMN;
}

// Only from an export of a trace, which always has a heading and an action.
static bool take_heights(CsvRecordingReader *reader, Error *error)
{
    const Table *table = &reader->table;
    ImportBuffer *import_buffer = reader->import_buffer;
    const size_t column = channel_column(table, "z");
    if (column == NO_COLUMN || !csv_is_own_export(table) || import_buffer->options.up == UP_Y ||
        channel_column(table, "heading") == NO_COLUMN ||
        channel_column(table, "action") == NO_COLUMN)
        return true;
    if (channel_column(table, "level") != NO_COLUMN)
        text_print(import_buffer->notes,
                   "warning: %s: the column 'level' is not read, so all its rows count as one "
                   "floor; use the trace, or keep only the rows of one level\n",
                   table->name);
    double *z = POOL_NEW(&reader->pool, double, table_rows(table));
    if (!import_buffer_read_numbers(table, column, z, error))
        return false;
    for (size_t row = 0; row < table_rows(table); row++)
        import_buffer->rows.items[row].z =
            (float)fmax(-MAX_PLAN_METRES, fmin(z[row], MAX_PLAN_METRES));
    import_buffer->has_heights = true;
    return true;
}

static bool take_channels(CsvRecordingReader *reader, Error *error)
{
    const Table *table = &reader->table;
    ImportBuffer *import_buffer = reader->import_buffer;
    if (import_buffer->options.keeps_channels && csv_is_edited_export(table) &&
        import_buffer->options.up != UP_Y &&
        !given_channels_read(&import_buffer->given, table,
                             (TakenColumns){reader->columns, CSV_ROLE_COUNT},
                             import_buffer->original, import_buffer->pool, error))
        return false;
    if (import_buffer->given.count == 0)
        return take_heights(reader, error);
    bool has_levels = false;
    for (size_t i = 0; i < import_buffer->given.count; i++)
        has_levels |= strcmp(import_buffer->given.channels[i].name, "level") == 0;
    if (has_levels && import_buffer->original == NULL)
        text_print(import_buffer->notes,
                   "warning: %s: the table names levels but holds no building, so all its rows "
                   "count as one floor; --original TRACE.h5 gives the building\n",
                   table->name);
    return true;
}

static bool take_times(CsvRecordingReader *reader, Error *error)
{
    double count = 1;
    if (!csv_time_unit(reader, &count, error))
        return false;
    for (size_t row = 0; row < table_rows(&reader->table); row++)
        reader->values[CSV_TIME][row] /= count;
    return import_buffer_take_times(reader->import_buffer, reader->values[CSV_TIME],
                                    reader->values[CSV_FRAME] != NULL, error);
}

static bool read_table(CsvRecordingReader *reader, Error *error)
{
    ImportBuffer *import_buffer = reader->import_buffer;
    bool ok = csv_find_columns(reader, error);
    for (CsvRole role = CSV_ID; ok && role < CSV_ROLE_COUNT; role++)
        ok = read_values(reader, role, error) &&
             recording_progress(import_buffer->progress,
                                ratio((double)role + 2, (double)CSV_ROLE_COUNT + 2), error);
    ok = ok && require_unit(reader, error);
    double *const *values = reader->values;
    for (size_t row = 0; ok && row < table_rows(&reader->table); row++) {
        const double frame = values[CSV_FRAME] != NULL ? values[CSV_FRAME][row] : 0;
        ok = import_buffer_add(
            import_buffer,
            (ArchiveRow){values[CSV_ID][row], frame, values[CSV_X][row], values[CSV_Y][row]},
            reader->table.lines.items[row], error);
    }
    ok = ok && take_channels(reader, error);
    if (ok)
        note_unread(reader);
    if (ok && !import_buffer->has_heights && import_buffer->given.count == 0)
        warn_of_height(reader);
    return ok && (values[CSV_TIME] == NULL || take_times(reader, error)) &&
           import_buffer_require_scale(import_buffer, error);
}

static bool read_csv(ImportBuffer *import_buffer, RecordingText *file, Error *error)
{
    CsvRecordingReader reader = {.import_buffer = import_buffer};
    const bool ok =
        import_buffer_parse_table(import_buffer, file->text.bytes, &reader.table, error) &&
        read_table(&reader, error);
    table_free(&reader.table);
    pool_free(&reader.pool);
    return ok;
}

// Whether a line starts with two numbers, and so is neither a header nor a title.
static bool is_row_of_numbers(const char *line)
{
    for (int field = 0; field < 2; field++) {
        const size_t length = strspn(line, "0123456789+-.eE");
        if (strcspn(line, "0123456789") >= length || strchr(" \t,;\"\n", line[length]) == NULL)
            return false;
        line += length + strspn(line + length, " \t,;\"");
    }
    return true;
}

static bool recognises(const ImportBuffer *import_buffer, const Comments *comments)
{
    (void)import_buffer;
    const char *row = comments->first_row;
    const bool has_marks = strcspn(row, ",;") < strcspn(row, "\n");
    return comments->order != ORDER_ID_FIRST &&
           (!is_row_of_numbers(row) || (comments->ends_in_table_header && has_marks));
}

const RecordingFormat CSV_FORMAT = {
    .name = "csv",
    .recognises = recognises,
    .read = read_csv,
    .takes_up_axis = true,
    .write_start = csv_format_write_header,
    .compose_row = csv_format_compose_row,
    .keeps_levels = true,
};
