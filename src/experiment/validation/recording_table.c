#include "experiment/validation/recording_table.h"

#include "base/choice.h"
#include "base/input.h"
#include "base/number.h"
#include "experiment/validation/cells.h"
#include "io/recordings/format.h"
#include "math/geometry/wkt_scan.h"

#include <stdlib.h>

enum { NAME, PATH, FPS, UNIT, FROM, UP, DECIMAL, GEOMETRY, AREA, LINE, FRAMES, SET, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"name", .is_words = true, .is_required = true},
    [PATH] = {"file", .is_words = true, .is_required = true},
    [FPS] = {"fps", .low = MIN_SOURCE_FPS, .high = MAX_SOURCE_FPS},
    [UNIT] = {"unit", .is_words = true},
    [FROM] = {"from", .is_words = true},
    [UP] = {"up", .is_words = true},
    [DECIMAL] = {"decimal", .is_words = true},
    [GEOMETRY] = {"geometry", .is_words = true},
    [AREA] = {"area", .is_words = true},
    [LINE] = {"line", .is_words = true},
    [FRAMES] = {"frames", .is_words = true},
    [SET] = {"set", .is_words = true},
};

typedef struct {
    RecordingTable *recordings;
    const char *path;
    Table table;
    FieldValues fields[FIELD_COUNT];
    size_t row;
    Error *error;
} RecordingTableReader;

// NULL where it is blank.
static const char *cell_of(const RecordingTableReader *reader, int field)
{
    const char *cell = field_words(&reader->fields[field], reader->row);
    return table_is_missing(cell) ? NULL : cell;
}

static bool fail_in_cell(const RecordingTableReader *reader, int field)
{
    return table_fail_at(&reader->table, reader->row, reader->fields[field].column, reader->error);
}

static const char *input_beside(const RecordingTableReader *reader, const char *cell)
{
    RecordingTable *recordings = reader->recordings;
    const char *path = pool_adopt(&recordings->pool, path_beside(reader->path, cell));
    LIST_PUSH(recordings->input_paths, path);
    return path;
}

static bool read_name(const RecordingTableReader *reader, RecordingRow *row)
{
    RecordingTable *recordings = reader->recordings;
    row->name = pool_copy(&recordings->pool, field_words(&reader->fields[NAME], reader->row));
    if (*row->name == '\0') {
        error_set(reader->error, FAULT_DATA, "it is blank; give each recording a name");
        return fail_in_cell(reader, NAME);
    }
    for (size_t other = 0; other < reader->row; other++) {
        if (text_same_name(recordings->runs[other].row.name, row->name)) {
            error_set(reader->error, FAULT_DATA,
                      "'%.60s' is also the name on line %u; give each recording its own", row->name,
                      reader->table.lines.items[other]);
            return fail_in_cell(reader, NAME);
        }
    }
    return true;
}

static bool read_path(const RecordingTableReader *reader, RecordingRow *row)
{
    const char *cell = cell_of(reader, PATH);
    if (cell == NULL) {
        error_set(reader->error, FAULT_DATA, "it is blank; name the file of trajectories");
        return fail_in_cell(reader, PATH);
    }
    row->file = input_beside(reader, cell);
    if (path_exists(row->file))
        return true;
    error_set(reader->error, FAULT_MISSING, "there is no file %s; paths are relative to the table",
              row->file);
    return fail_in_cell(reader, PATH);
}

// `choice` counts from 1, and is 0 for a blank.
static bool read_choice(const RecordingTableReader *reader, int field, const char *const *choices,
                        unsigned *choice)
{
    const char *cell = cell_of(reader, field);
    *choice = 0;
    if (cell != NULL && !choice_parse(cell, choices, choice, reader->error))
        return fail_in_cell(reader, field);
    *choice += cell != NULL;
    return true;
}

static bool read_options(const RecordingTableReader *reader, RecordingOptions *options)
{
    static const char *const AXES[] = {"y", "z", NULL};
    Words formats = {0};
    for (const RecordingFormat *const *format = RECORDING_FORMATS; *format != NULL; format++) {
        if (recording_format_serves(*format, FORMAT_USE_READ))
            LIST_PUSH(formats, (*format)->name);
    }
    LIST_PUSH(formats, NULL);
    unsigned unit = 0;
    unsigned format = 0;
    unsigned up = 0;
    unsigned decimal = 0;
    const bool ok = read_choice(reader, UNIT, UNIT_NAMES + UNIT_M, &unit) &&
                    read_choice(reader, FROM, formats.items, &format) &&
                    read_choice(reader, UP, AXES, &up) &&
                    read_choice(reader, DECIMAL, DECIMAL_NAMES + DECIMAL_POINT, &decimal);
    *options = (RecordingOptions){
        .format = format > 0 ? recording_format_named(formats.items[format - 1]) : NULL,
        .fps = field_number_or(&reader->fields[FPS], reader->row, 0),
        .unit = unit,
        .decimal = decimal,
        .up = up};
    free((void *)formats.items);
    return ok;
}

static bool read_shape(const RecordingTableReader *reader, int field, Pool *pool, const char **wkt,
                       Polyline *shape)
{
    const char *cell = cell_of(reader, field);
    if (cell == NULL)
        return true;
    const char *name = "its WKT";
    if (strchr(cell, '(') != NULL && strcasestr(cell, ".wkt") == NULL) {
        *wkt = pool_copy(pool, cell);
    } else {
        Text text = {0};
        name = input_beside(reader, cell);
        if (!input_read_text(name, (size_t)MAX_WKT_MEBIBYTES * MEBIBYTE, &text, reader->error)) {
            text_free(&text);
            return fail_in_cell(reader, field);
        }
        *wkt = pool_copy(pool, text_string(&text));
        text_free(&text);
    }
    return (field == LINE ? polyline_parse_line : polyline_parse_area)(name, *wkt, pool, shape,
                                                                       reader->error) ||
           fail_in_cell(reader, field);
}

// No text leaves the frame as it is.
static bool parse_frame(char *text, int32_t *frame)
{
    double number = *frame;
    text = text_trim_in_place(text);
    if ((*text != '\0' && !number_parse(text, &number)) || number != floor(number) ||
        number < INT32_MIN || number > INT32_MAX)
        return false;
    *frame = (int32_t)number;
    return true;
}

static bool read_frames(const RecordingTableReader *reader, RecordingRow *row)
{
    const char *cell = cell_of(reader, FRAMES);
    row->first_frame = INT32_MIN;
    row->last_frame = INT32_MAX;
    if (cell == NULL)
        return true;
    char *last = pool_copy(&reader->recordings->pool, cell);
    char *first = strsep(&last, ":");
    if (last != NULL && parse_frame(first, &row->first_frame) &&
        parse_frame(last, &row->last_frame) && row->first_frame <= row->last_frame)
        return true;
    error_set(reader->error, FAULT_DATA,
              "'%.60s' is not FIRST:LAST, two frame numbers in order, such as 200:800; if a "
              "spreadsheet has made it a time, format the column as text",
              cell);
    return fail_in_cell(reader, FRAMES);
}

static bool read_row(const RecordingTableReader *reader, RecordedRun *run)
{
    RecordingRow *row = &run->row;
    row->table = reader->path;
    row->place =
        pool_print(&run->pool, "%s:%u", reader->path, reader->table.lines.items[reader->row]);
    row->settings = cells_split_assignments(field_words(&reader->fields[SET], reader->row),
                                            &run->pool, &row->setting_count);
    if (!read_name(reader, row) || !read_path(reader, row) ||
        !read_options(reader, &row->options) || !read_frames(reader, row) ||
        !read_shape(reader, GEOMETRY, &run->pool, &row->geometry, &run->plan) ||
        !read_shape(reader, AREA, &run->pool, &row->area, &run->area) ||
        !read_shape(reader, LINE, &run->pool, &row->line, &run->line))
        return false;
    if (row->area != NULL || row->line != NULL)
        return true;
    error_set(reader->error, FAULT_DATA,
              "there is nothing to measure; give an 'area' for speed and density, a 'line' for "
              "flow, or both");
    return recording_row_fail_at(row, reader->error);
}

bool recording_table_load(RecordingTable *recordings, const char *path, const char *const *settings,
                          size_t count, Progress progress, Error *error)
{
    *recordings = (RecordingTable){0};
    RecordingTableReader reader = {recordings, pool_copy(&recordings->pool, path), .error = error};
    LIST_PUSH(recordings->input_paths, reader.path);
    bool ok = cells_read_table(&reader.table, path, "recordings", MAX_RECORDINGS, error) &&
              fields_read(&reader.table, FIELDS, FIELD_COUNT, reader.fields, &reader.table.pool,
                          &recordings->notes, error);
    recordings->count = ok ? table_rows(&reader.table) : 0;
    recordings->runs = POOL_NEW(&recordings->pool, RecordedRun, recordings->count);
    for (; ok && reader.row < recordings->count; reader.row++) {
        RecordedRun *run = &recordings->runs[reader.row];
        ok = read_row(&reader, run) && simulation_check_settings(&run->row, settings, count, error);
    }
    table_free(&reader.table);
    for (size_t i = 0; ok && i < recordings->count; i++) {
        RecordedRun *run = &recordings->runs[i];
        ok = recorded_run_measure(run, (Progress){0}, &recordings->notes, error) &&
             simulation_prepare(run, settings, count, error) &&
             (progress_report(progress, (double)(i + 1) / (double)recordings->count) ||
              FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written"));
    }
    return ok;
}

void recording_table_free(RecordingTable *recordings)
{
    for (size_t i = 0; i < recordings->count; i++)
        recorded_run_free(&recordings->runs[i]);
    free((void *)recordings->input_paths.items);
    text_free(&recordings->notes);
    pool_free(&recordings->pool);
    *recordings = (RecordingTable){0};
}
