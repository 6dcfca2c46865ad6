#include "io/recordings/import_buffer.h"

#include "base/number.h"
#include "base/radix_sort.h"
#include "io/recordings/format.h"
#include "math/geometry/shape.h"

#include <stdlib.h>

const char *const UNIT_NAMES[] = {"unstated", "m", "cm", "mm", NULL};

LengthUnit unit_named(Slice word)
{
    static const char *const PREFIXES[] = {[UNIT_M] = "", [UNIT_CM] = "centi", [UNIT_MM] = "milli"};
    static const char *const SPELLINGS[] = {"metre", "metres", "meter", "meters"};
    for (LengthUnit unit = UNIT_M; unit <= UNIT_MM; unit++) {
        bool is_named = slice_same_name(word, (Slice){UNIT_NAMES[unit], strlen(UNIT_NAMES[unit])});
        for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
            char name[16];
            snprintf(name, sizeof name, "%s%s", PREFIXES[unit], SPELLINGS[i]);
            is_named |= slice_same_name(word, (Slice){name, strlen(name)});
        }
        if (is_named)
            return unit;
    }
    return UNIT_UNSTATED;
}

double unit_per_metre(LengthUnit unit)
{
    static const double PER_METRE[] = {[UNIT_M] = 1, [UNIT_CM] = 100, [UNIT_MM] = 1000};
    return PER_METRE[unit];
}

bool import_buffer_state_fps(ImportBuffer *import_buffer, double fps, Error *error)
{
    const double given = import_buffer->options.fps;
    if (!(fps >= MIN_SOURCE_FPS && fps <= MAX_SOURCE_FPS))
        return FAIL(error, FAULT_DATA, "%s: its frame rate is %g, but must be from %g to %g",
                    import_buffer->path, fps, MIN_SOURCE_FPS, MAX_SOURCE_FPS);
    import_buffer->options.fps = fps;
    return given == 0 || fabs(given - fps) <= 1e-6 * fps ||
           FAIL(error, FAULT_DATA,
                "%s: the file has %s frames a second, but --fps says %s; leave the option out, or "
                "correct the file",
                import_buffer->path, number_exact(fps).text, number_exact(given).text);
}

bool import_buffer_state_unit(ImportBuffer *import_buffer, LengthUnit unit, Error *error)
{
    const LengthUnit given = import_buffer->options.unit;
    import_buffer->options.unit = unit;
    return given == UNIT_UNSTATED || given == unit ||
           FAIL(error, FAULT_DATA,
                "%s: the file is in %s, but --unit says %s; leave the option out, or correct the "
                "file",
                import_buffer->path, UNIT_NAMES[unit], UNIT_NAMES[given]);
}

bool import_buffer_require_unit(const ImportBuffer *import_buffer, Error *error)
{
    return import_buffer->options.unit != UNIT_UNSTATED ||
           FAIL(error, FAULT_DATA, "%s: the file states no unit; give --unit m|cm|mm",
                import_buffer->path);
}

bool import_buffer_require_scale(const ImportBuffer *import_buffer, Error *error)
{
    const RecordingOptions *options = &import_buffer->options;
    const bool has_fps = options->fps != 0;
    const bool has_unit = options->unit != UNIT_UNSTATED;
    if (has_fps)
        return import_buffer_require_unit(import_buffer, error);
    if (!has_unit)
        return FAIL(
            error, FAULT_DATA,
            "%s: the file states no frame rate and no unit; give --fps F and --unit m|cm|mm",
            import_buffer->path);
    error_set(error, FAULT_DATA, "%s: the file states no frame rate; give --fps F",
              import_buffer->path);
    if (options->format->fps_meaning != NULL)
        error_append(error, "%s", options->format->fps_meaning);
    return false;
}

bool import_buffer_fail_at(const ImportBuffer *import_buffer, uint32_t line, Error *error)
{
    const char *table = import_buffer->options.format->table;
    if (table != NULL)
        return FAIL_AT(error, "%s: row %u of %s", import_buffer->path, line, table);
    return FAIL_AT(error, "%s:%u", import_buffer->path, line);
}

static bool check_whole(const char *name, double value, Error *error)
{
    return (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value) ||
           FAIL(error, FAULT_DATA, "the %s %.15g is not a whole number that fits in 32 bits", name,
                value);
}

static bool check_coordinate(const char *name, double metres, Error *error)
{
    if (isnan(metres))
        return FAIL(error, FAULT_DATA, "%s is NaN; remove the row, since a track may have gaps",
                    name);
    return fabs(metres) <= MAX_PLAN_COORDINATE ||
           FAIL(error, FAULT_DATA,
                "%s is %g m, beyond the limit of %d m; correct or remove the row", name, metres,
                MAX_PLAN_COORDINATE);
}

bool import_buffer_add(ImportBuffer *import_buffer, ArchiveRow row, uint32_t line, Error *error)
{
    const double x = row.x / unit_per_metre(import_buffer->options.unit);
    const double y = row.y / unit_per_metre(import_buffer->options.unit);
    if (!check_whole("id", row.id, error) || !check_whole("frame", row.frame, error) ||
        !check_coordinate("x", x, error) || !check_coordinate("y", y, error))
        return import_buffer_fail_at(import_buffer, line, error);
    if (import_buffer->rows.count == MAX_SOURCE_ROWS)
        return FAIL(error, FAULT_DATA, "%s: the file is over the limit of %d rows; split it",
                    import_buffer->path, MAX_SOURCE_ROWS);
    LIST_PUSH(import_buffer->rows, (ImportRow){x, y, (int32_t)row.id, (int32_t)row.frame, line, 0});
    return true;
}

bool import_buffer_parse_table(const ImportBuffer *import_buffer, const char *text, Table *table,
                               Error *error)
{
    const TableOptions options = {.decimal = import_buffer->options.decimal,
                                  .decimal_option = "--decimal"};
    return table_parse(table, import_buffer->path, text, options, error);
}

bool import_buffer_require_values(const Table *table, size_t column, const double *values,
                                  Error *error)
{
    for (size_t row = 0; row < table_rows(table); row++) {
        if (isnan(values[row])) {
            error_set(error, FAULT_DATA,
                      "the value is missing or NaN; remove the row, since a track may have gaps");
            return table_fail_at(table, row, column, error);
        }
    }
    return true;
}

bool import_buffer_read_numbers(const Table *table, size_t column, double *values, Error *error)
{
    return table_numbers(table, column, values, error) &&
           import_buffer_require_values(table, column, values, error);
}

// Rows that tie keep their order.
static void sort_rows(const ImportBuffer *import_buffer, bool by_id, uint32_t *order)
{
    enum { INDEX_BITS = 32 };
    const size_t count = import_buffer->rows.count;
    uint64_t *words = NEW(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const ImportRow *row = &import_buffer->rows.items[order[i]];
        const int64_t key = by_id ? row->id : row->frame;
        words[i] = (uint64_t)(key - INT32_MIN) << INDEX_BITS | order[i];
    }
    radix_sort(words, count, INDEX_BITS);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)words[i];
    free(words);
}

uint32_t *import_buffer_order_by_person(const ImportBuffer *import_buffer)
{
    uint32_t *order = NEW(uint32_t, import_buffer->rows.count);
    for (uint32_t i = 0; i < import_buffer->rows.count; i++)
        order[i] = i;
    sort_rows(import_buffer, false, order);
    sort_rows(import_buffer, true, order);
    return order;
}

void import_buffer_sort_by_frame(const ImportBuffer *import_buffer, uint32_t *order)
{
    sort_rows(import_buffer, false, order);
}

bool recording_progress(Progress progress, double share, Error *error)
{
    return progress_report(progress, share) ||
           FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
}
