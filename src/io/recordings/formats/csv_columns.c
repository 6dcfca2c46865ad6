#include "io/recordings/formats/csv_columns.h"

#include "base/maths.h"
#include "io/table/edit.h"
#include "io/table/numerals.h"

#include <ctype.h>
#include <string.h>

// In lower case, and without what stands between their words.
static const char *const *const ALIASES[] = {
    [CSV_ID] = (const char *const[]){"id", "personid", "persid", "pedid", "pedestrianid", "agentid",
                                     "trackid", "pid", "person", "ped", "pedestrian", "agent",
                                     "track", NULL},
    [CSV_FRAME] = (const char *const[]){"frame", "frameid", "framenumber", "frameno", "framenum",
                                        "frameindex", "fr", NULL},
    [CSV_TIME] = (const char *const[]){"time", "t", "timestamp", "simtime", "seconds", NULL},
    [CSV_X] = (const char *const[]){"x", "posx", "xpos", "positionx", "xposition", "xcoord",
                                    "xcoordinate", NULL},
    [CSV_Y] = (const char *const[]){"y", "posy", "ypos", "positiony", "yposition", "ycoord",
                                    "ycoordinate", NULL},
    [CSV_Z] = (const char *const[]){"z", "posz", "zpos", "positionz", "zposition", "zcoord",
                                    "zcoordinate", NULL},
};

typedef struct {
    char name[32];
    Slice unit; // empty if there is none
} ColumnHeading;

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
static int fitness(const char *text, CsvRole role)
{
    const ColumnHeading heading = split_heading(text);
    for (size_t i = 0; ALIASES[role][i] != NULL; i++) {
        if (strcmp(heading.name, ALIASES[role][i]) == 0)
            return i == 0 ? 2 : 1;
    }
    return 0;
}

size_t csv_z_column(const Table *table)
{
    for (size_t column = 0; column < table->column_count; column++) {
        if (fitness(table->columns[column].name, CSV_Z) > 0)
            return column;
    }
    return NO_COLUMN;
}

static bool find_column(CsvRecordingReader *reader, CsvRole role, Error *error)
{
    const Table *table = &reader->table;
    size_t *found = &reader->columns[role];
    const CsvRole named = role == CSV_Y && reader->import_buffer->options.up == UP_Y ? CSV_Z : role;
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
    if (*found != NO_COLUMN || role == CSV_FRAME ||
        (role == CSV_TIME && reader->columns[CSV_FRAME] != NO_COLUMN))
        return true;
    if (!table_require(table, ALIASES[named][0], found, error))
        error_append(error, " (a table of trajectories has id, frame or time, x and %s)",
                     named == CSV_Z ? "z, given --up y" : "y");
    if (named == CSV_Y && csv_z_column(table) != NO_COLUMN)
        error_append(error, "; if people walk in x and z, give --up y");
    return false;
}

static const char *name_of(const CsvRecordingReader *reader, CsvRole role)
{
    return reader->table.columns[reader->columns[role]].name;
}

// "" for a column that the table lacks.
static const char *first_cell(const CsvRecordingReader *reader, CsvRole role)
{
    const size_t column = reader->columns[role];
    return column != NO_COLUMN ? reader->table.columns[column].cells.bytes : "";
}

// As Pathfinder writes one: words under x and y, and no number that a row of data would need.
static bool has_units_row(const CsvRecordingReader *reader)
{
    for (CsvRole role = CSV_ID; role < CSV_ROLE_COUNT; role++) {
        if (numeral_is_number(first_cell(reader, role)))
            return false;
    }
    return !table_is_missing(first_cell(reader, CSV_X)) &&
           !table_is_missing(first_cell(reader, CSV_Y));
}

static bool take_unit_cell(CsvRecordingReader *reader, CsvRole role, Error *error)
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
    for (CsvRole role = CSV_TIME; role <= CSV_Y; role++) {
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
bool csv_is_own_export(const Table *table)
{
    for (CsvRole role = CSV_ID; role < CSV_ROLE_COUNT; role++) {
        if (role >= table->column_count || strcmp(table->columns[role].name, ALIASES[role][0]) != 0)
            return false;
    }
    return true;
}

// A spreadsheet may have moved or capitalised its columns.
bool csv_is_edited_export(const Table *table)
{
    static const char *const NAMES[] = {"id", "frame", "time", "x", "y", "heading", "action"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        size_t column = 0;
        while (column < table->column_count &&
               !text_same_name(table->columns[column].name, NAMES[i]))
            column++;
        if (column == table->column_count)
            return csv_is_own_export(table);
    }
    return true;
}

static bool take_length_unit(CsvRecordingReader *reader, Error *error)
{
    ImportBuffer *import_buffer = reader->import_buffer;
    LengthUnit stated = UNIT_UNSTATED;
    for (CsvRole role = CSV_X; role <= CSV_Y; role++) {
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
                        import_buffer->path, name_of(reader, CSV_X), name_of(reader, CSV_Y));
        stated = unit_named(word);
    }
    if (stated != UNIT_UNSTATED)
        return import_buffer_state_unit(import_buffer, stated, error);
    if (import_buffer->options.unit == UNIT_UNSTATED && csv_is_edited_export(&reader->table))
        import_buffer->options.unit = UNIT_M;
    return true;
}

bool csv_time_unit(const CsvRecordingReader *reader, double *count, Error *error)
{
    const Slice unit = reader->units[CSV_TIME];
    *count = unit.length > 0 ? per_second(unit) : 1;
    return *count != 0 ||
           FAIL(error, FAULT_DATA, "%s: the unit of the column '%.60s' is not s or ms; convert it",
                reader->table.name, name_of(reader, CSV_TIME));
}

LengthUnit csv_length_unit(const Table *table, size_t column)
{
    return unit_named(split_heading(table->columns[column].name).unit);
}

bool csv_find_columns(CsvRecordingReader *reader, Error *error)
{
    for (CsvRole role = CSV_ID; role < CSV_ROLE_COUNT; role++) {
        if (!find_column(reader, role, error))
            return false;
    }
    return find_units(reader, error) && take_length_unit(reader, error);
}
