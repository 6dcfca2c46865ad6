// A table with the columns id, frame or time, x and y, under any of their usual names.
#include "io/recordings/formats/csv.h"

#include "base/maths.h"
#include "io/recordings/timing.h"
#include "io/recordings/up_axis.h"
#include "io/table/edit.h"
#include "io/table/numerals.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Z is no role of its own: where y is the height, the column z has the role Y.
typedef enum { ID, FRAME, TIME, X, Y, ROLE_COUNT, Z = ROLE_COUNT } ColumnRole;

// In lower case, and without what stands between their words.
static const char *const *const ALIASES[] = {
    [ID] = (const char *const[]){"id", "personid", "persid", "pedid", "pedestrianid", "agentid",
                                 "trackid", "pid", "person", "ped", "pedestrian", "agent", "track",
                                 NULL},
    [FRAME] = (const char *const[]){"frame", "frameid", "framenumber", "frameno", "framenum",
                                    "frameindex", "fr", NULL},
    [TIME] = (const char *const[]){"time", "t", "timestamp", "simtime", "seconds", NULL},
    [X] = (const char *const[]){"x", "posx", "xpos", "positionx", "xposition", "xcoord",
                                "xcoordinate", NULL},
    [Y] = (const char *const[]){"y", "posy", "ypos", "positiony", "yposition", "ycoord",
                                "ycoordinate", NULL},
    [Z] = (const char *const[]){"z", "posz", "zpos", "positionz", "zposition", "zcoord",
                                "zcoordinate", NULL},
};

typedef struct {
    char name[32];
    Slice unit; // empty if there is none
} ColumnHeading;

typedef struct {
    ImportBuffer *import_buffer;
    Table table;
    size_t columns[ROLE_COUNT];
    Slice units[ROLE_COUNT]; // empty where none is stated
    double *values[ROLE_COUNT];
    Pool pool;
} CsvRecordingReader;

// 0 if the word is no unit of time.
static double per_second(Slice unit)
{
    static const struct {
        const char *name;
        double count;
    } UNITS[] = {{"s", 1},       {"sec", 1},   {"secs", 1},    {"second", 1},
                 {"seconds", 1}, {"ms", 1000}, {"msec", 1000}, {"milliseconds", 1000}};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (slice_same_name(unit, (Slice){UNITS[i].name, strlen(UNITS[i].name)}))
            return UNITS[i].count;
    }
    return 0;
}

// Splits "x/cm", "X (m)", "pos_x [mm]", "x_cm" or "time in s".
static ColumnHeading split_heading(const char *text)
{
    ColumnHeading heading = {.unit = {"", 0}};
    size_t length = strcspn(text, "/([");
    if (text[length] != '\0') {
        heading.unit = text_trimmed(text + length + 1, strcspn(text + length + 1, ")]"));
    } else {
        size_t start = length;
        while (start > 0 && isalpha((unsigned char)text[start - 1]))
            start--;
        const Slice word = {text + start, length - start};
        if (start > 0 && (unit_named(word) != UNIT_UNSTATED || per_second(word) > 0)) {
            heading.unit = word;
            length = start > 4 && strncasecmp(word.start - 4, " in ", 4) == 0 ? start - 4 : start;
        }
    }
    const Slice name = text_trimmed(text, length);
    for (size_t i = 0, kept = 0; i < name.length && kept + 1 < sizeof heading.name; i++) {
        if (strchr(" _-.#", name.start[i]) == NULL)
            heading.name[kept++] = (char)tolower((unsigned char)name.start[i]);
    }
    return heading;
}

// 2 for the role's own name, 1 for an alias, else 0.
static int fitness(const char *text, ColumnRole role)
{
    const ColumnHeading heading = split_heading(text);
    for (size_t i = 0; ALIASES[role][i] != NULL; i++) {
        if (strcmp(heading.name, ALIASES[role][i]) == 0)
            return i == 0 ? 2 : 1;
    }
    return 0;
}

// The first that could be z, or NO_COLUMN.
static size_t z_column(const Table *table)
{
    for (size_t column = 0; column < table->column_count; column++) {
        if (fitness(table->columns[column].name, Z) > 0)
            return column;
    }
    return NO_COLUMN;
}

static bool find_column(CsvRecordingReader *reader, ColumnRole role, Error *error)
{
    const Table *table = &reader->table;
    size_t *found = &reader->columns[role];
    const ColumnRole named = role == Y && reader->import_buffer->options.up == UP_Y ? Z : role;
    size_t rival = NO_COLUMN;
    int best = 0;
    *found = NO_COLUMN;
    for (size_t column = 0; column < table->column_count; column++) {
        const int fit = fitness(table->columns[column].name, named);
        if (fit > best) {
            best = fit;
            *found = column;
            rival = NO_COLUMN;
        } else if (fit == best && fit > 0) {
            rival = column;
        }
    }
    if (rival != NO_COLUMN)
        return FAIL(error, FAULT_DATA, "%s: both '%.60s' and '%.60s' could be the %s; rename one",
                    table->name, table->columns[*found].name, table->columns[rival].name,
                    ALIASES[named][0]);
    if (*found != NO_COLUMN || role == FRAME ||
        (role == TIME && reader->columns[FRAME] != NO_COLUMN))
        return true;
    if (!table_require(table, ALIASES[named][0], found, error))
        error_append(error, " (a table of trajectories has id, frame or time, x and %s)",
                     named == Z ? "z, given --up y" : "y");
    if (named == Y && z_column(table) != NO_COLUMN)
        error_append(error, "; if people walk in x and z, give --up y");
    return false;
}

static void note_unread(const CsvRecordingReader *reader)
{
    enum { MOST_NAMED = 12 };
    const Table *table = &reader->table;
    Text *notes = reader->import_buffer->notes;
    size_t count = 0;
    for (size_t column = 0; column < table->column_count && count < MOST_NAMED; column++) {
        bool is_read =
            reader->import_buffer->has_heights && strcmp(table->columns[column].name, "z") == 0;
        for (ColumnRole role = ID; role < ROLE_COUNT; role++)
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

static const char *name_of(const CsvRecordingReader *reader, ColumnRole role)
{
    return reader->table.columns[reader->columns[role]].name;
}

// "" for a column that the table lacks.
static const char *first_cell(const CsvRecordingReader *reader, ColumnRole role)
{
    const size_t column = reader->columns[role];
    return column != NO_COLUMN ? reader->table.columns[column].cells.bytes : "";
}

// As Pathfinder writes one: words under x and y, and no number that a row of data would need.
static bool has_units_row(const CsvRecordingReader *reader)
{
    for (ColumnRole role = ID; role < ROLE_COUNT; role++) {
        if (numeral_is_number(first_cell(reader, role)))
            return false;
    }
    return !table_is_missing(first_cell(reader, X)) && !table_is_missing(first_cell(reader, Y));
}

static bool take_unit_cell(CsvRecordingReader *reader, ColumnRole role, Error *error)
{
    const char *cell = pool_copy(&reader->pool, first_cell(reader, role));
    cell += strspn(cell, "([");
    const Slice unit = text_trimmed(cell, strcspn(cell, ")]"));
    const Slice named = reader->units[role];
    if (unit.length == 0)
        return true;
    reader->units[role] = unit;
    if (named.length == 0 ||
        (unit_named(named) == unit_named(unit) && per_second(named) == per_second(unit)))
        return true;
    error_set(error, FAULT_DATA, "the row of units contradicts the header; correct one");
    return table_fail_at(&reader->table, 0, reader->columns[role], error);
}

// From the header, and from a row of units under it, which then leaves the table.
static bool find_units(CsvRecordingReader *reader, Error *error)
{
    Table *table = &reader->table;
    const bool has_row = has_units_row(reader);
    for (ColumnRole role = TIME; role <= Y; role++) {
        if (reader->columns[role] == NO_COLUMN)
            continue;
        reader->units[role] = split_heading(name_of(reader, role)).unit;
        if (has_row && !take_unit_cell(reader, role, error))
            return false;
    }
    if (!has_row)
        return true;
    const Labels rows = {POOL_NEW(&reader->pool, uint32_t, table_rows(table)), .count = 1};
    rows.of_row[0] = NO_LABEL;
    table_keep(table, &rows, 0);
    return table_rows(table) > 0 ||
           FAIL(error, FAULT_DATA, "%s: there are no rows under the row of units", table->name);
}

// `crowdrun export` writes metres under exactly these names.
static bool is_own_export(const Table *table)
{
    for (ColumnRole role = ID; role < ROLE_COUNT; role++) {
        if (role >= table->column_count || strcmp(table->columns[role].name, ALIASES[role][0]) != 0)
            return false;
    }
    return true;
}

// A spreadsheet may have moved or capitalised its columns.
static bool is_edited_export(const Table *table)
{
    static const char *const NAMES[] = {"id", "frame", "time", "x", "y", "heading", "action"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        size_t column = 0;
        while (column < table->column_count &&
               !text_same_name(table->columns[column].name, NAMES[i]))
            column++;
        if (column == table->column_count)
            return is_own_export(table);
    }
    return true;
}

static bool take_length_unit(CsvRecordingReader *reader, Error *error)
{
    ImportBuffer *import_buffer = reader->import_buffer;
    LengthUnit stated = UNIT_UNSTATED;
    for (ColumnRole role = X; role <= Y; role++) {
        const Slice word = reader->units[role];
        if (word.length == 0)
            continue;
        if (unit_named(word) == UNIT_UNSTATED)
            return FAIL(error, FAULT_DATA,
                        "%s: the unit of the column '%.60s' is '%.*s', not m, cm or mm; convert it",
                        import_buffer->path, name_of(reader, role), (int)min_size(word.length, 60),
                        word.start);
        if (stated != UNIT_UNSTATED && unit_named(word) != stated)
            return FAIL(error, FAULT_DATA,
                        "%s: the columns '%.60s' and '%.60s' differ in unit; convert one",
                        import_buffer->path, name_of(reader, X), name_of(reader, Y));
        stated = unit_named(word);
    }
    if (stated != UNIT_UNSTATED)
        return import_buffer_state_unit(import_buffer, stated, error);
    if (import_buffer->options.unit == UNIT_UNSTATED && is_edited_export(&reader->table))
        import_buffer->options.unit = UNIT_M;
    return true;
}

// The times give the rate later, so --fps is asked for only where they cannot.
static bool require_unit(const CsvRecordingReader *reader, Error *error)
{
    if (reader->import_buffer->options.unit != UNIT_UNSTATED)
        return true;
    const double *times = reader->values[TIME];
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
    const char *cell = table->columns[reader->columns[ID]].cells.bytes;
    for (size_t row = 0; row < table_rows(table); row++, cell += strlen(cell) + 1) {
        if (numeral_is_number(cell))
            return false;
    }
    const Labels labels = labels_read(table, reader->columns[ID], LABELS_OF_PEOPLE, &reader->pool);
    for (size_t row = 0; row < table_rows(table); row++)
        ids[row] = labels.of_row[row] != NO_LABEL ? (double)labels.of_row[row] : NAN;
    text_print(reader->import_buffer->notes,
               "%s: the ids are not numbers, so people are numbered from 0 as they first appear\n",
               table->name);
    return true;
}

static bool read_values(CsvRecordingReader *reader, ColumnRole role, Error *error)
{
    const Table *table = &reader->table;
    const size_t column = reader->columns[role];
    if (column == NO_COLUMN)
        return true;
    double *values = reader->values[role] = POOL_NEW(&reader->pool, double, table_rows(table));
    return role == ID && number_labels(reader, values)
               ? import_buffer_require_values(table, column, values, error)
               : import_buffer_read_numbers(table, column, values, error);
}

static void warn_of_height(CsvRecordingReader *reader)
{
    const Table *table = &reader->table;
    const RecordingOptions *options = &reader->import_buffer->options;
    const size_t column = z_column(table);
    if (options->up != UP_UNSTATED || column == NO_COLUMN)
        return;
    double *z = POOL_NEW(&reader->pool, double, table_rows(table));
    Error ignored; // the column need not hold numbers
    if (!table_numbers(table, column, z, &ignored))
        return;
    const LengthUnit unit = unit_named(split_heading(table->columns[column].name).unit);
    const double scale =
        unit != UNIT_UNSTATED ? unit_per_metre(options->unit) / unit_per_metre(unit) : 1;
    AxisSpreads spreads = {0};
    for (size_t row = 0; row < table_rows(table); row++)
        axis_spreads_add(&spreads, reader->values[Y][row], z[row] * scale);
    axis_spreads_warn(&spreads, reader->import_buffer);
}

static size_t channel_column(const Table *table, const char *name)
{
    for (size_t column = ROLE_COUNT; column < table->column_count; column++) {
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
    if (column == NO_COLUMN || !is_own_export(table) || import_buffer->options.up == UP_Y ||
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
    if (import_buffer->options.keeps_channels && is_edited_export(table) &&
        import_buffer->options.up != UP_Y &&
        !given_channels_read(&import_buffer->given, table,
                             (TakenColumns){reader->columns, ROLE_COUNT}, import_buffer->original,
                             import_buffer->pool, error))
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
    const Slice unit = reader->units[TIME];
    const double count = unit.length > 0 ? per_second(unit) : 1;
    if (count == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: the unit of the column '%.60s' is not s or ms; convert it",
                    reader->table.name, name_of(reader, TIME));
    for (size_t row = 0; row < table_rows(&reader->table); row++)
        reader->values[TIME][row] /= count;
    return import_buffer_take_times(reader->import_buffer, reader->values[TIME],
                                    reader->values[FRAME] != NULL, error);
}

static bool read_table(CsvRecordingReader *reader, Error *error)
{
    ImportBuffer *import_buffer = reader->import_buffer;
    bool ok = true;
    for (ColumnRole role = ID; ok && role < ROLE_COUNT; role++)
        ok = find_column(reader, role, error);
    ok = ok && find_units(reader, error) && take_length_unit(reader, error);
    for (ColumnRole role = ID; ok && role < ROLE_COUNT; role++)
        ok = read_values(reader, role, error) &&
             recording_progress(import_buffer->progress,
                                ratio((double)role + 2, (double)ROLE_COUNT + 2), error);
    ok = ok && require_unit(reader, error);
    double *const *values = reader->values;
    for (size_t row = 0; ok && row < table_rows(&reader->table); row++) {
        const double frame = values[FRAME] != NULL ? values[FRAME][row] : 0;
        ok = import_buffer_add(import_buffer,
                               (ArchiveRow){values[ID][row], frame, values[X][row], values[Y][row]},
                               reader->table.lines.items[row], error);
    }
    ok = ok && take_channels(reader, error);
    if (ok)
        note_unread(reader);
    if (ok && !import_buffer->has_heights && import_buffer->given.count == 0)
        warn_of_height(reader);
    return ok && (values[TIME] == NULL || take_times(reader, error)) &&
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
