#include "io/recordings/head_rows.h"

#include "base/order.h"
#include "io/table/fields.h"
#include "math/geometry/outline.h"

#include <stdlib.h>
#include <string.h>

enum {
    REAL_TIME,
    TRACE_TIME,
    X,
    Y,
    HEADING,
    FLOOR,
    FACING,
    NEAREST,
    NEAREST_DISTANCE,
    RIDING,
    FOCUSED,
    PAUSED,
    ACTION,
    FIELD_COUNT
};

#define ANY_NUMBER .low = -1e10, .high = 1e10

static const Field FIELDS[FIELD_COUNT] = {
    [REAL_TIME] = {"real_time", .is_required = true, .low = 0, .high = 1e7},
    [TRACE_TIME] = {"trace_time", .is_required = true, ANY_NUMBER},
    [X] = {"x", .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [Y] = {"y", .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [HEADING] = {"heading", .low = -1e6, .high = 1e6},
    [FLOOR] = {"floor", .low = -MAX_PLAN_METRES, .high = MAX_PLAN_METRES},
    [FACING] = {"facing", ANY_NUMBER},
    [NEAREST] = {"nearest", ANY_NUMBER},
    [NEAREST_DISTANCE] = {"nearest_distance", .low = 0, .high = 1e10},
    [RIDING] = {"riding", ANY_NUMBER},
    [FOCUSED] = {"focused", .low = 0, .high = 1},
    [PAUSED] = {"paused", .low = 0, .high = 1},
    [ACTION] = {"action", .is_words = true}};

// A move that is both longer and faster than these is no step, whatever `action` says. The length
// keeps the jitter of a fast tracker from counting.
static const double LONGEST_JITTER = 0.25; // m
static const double FASTEST_WALK = 7;      // m/s

static bool has_action(const char *actions, const char *wanted)
{
    while (*actions != '\0') {
        const size_t length = strcspn(actions, " ");
        if (slice_same_name((Slice){actions, length}, (Slice){wanted, strlen(wanted)}))
            return true;
        actions += length + strspn(actions + length, " ");
    }
    return false;
}

static HeadRow read_row(const FieldValues *values, size_t row)
{
    const char *actions = field_words(&values[ACTION], row);
    HeadRow read = {
        .real_time = values[REAL_TIME].numbers[row],
        .trace_time = values[TRACE_TIME].numbers[row],
        .at = {field_number_or(&values[X], row, NAN), field_number_or(&values[Y], row, NAN)},
        .heading = field_number_or(&values[HEADING], row, NAN),
        .floor = field_number_or(&values[FLOOR], row, NAN),
        .nearest_id = field_number_or(&values[NEAREST], row, NAN),
        .nearest_distance = field_number_or(&values[NEAREST_DISTANCE], row, NAN),
        .is_facing_someone = !isnan(field_number_or(&values[FACING], row, NAN)),
        .is_focused = field_number_or(&values[FOCUSED], row, 1) != 0,
        .is_paused = field_number_or(&values[PAUSED], row, 0) != 0,
        .is_riding = !isnan(field_number_or(&values[RIDING], row, NAN)),
        .has_teleported = has_action(actions, "teleport")};
    read.was_moved = read.has_teleported || read.is_riding || has_action(actions, "turn") ||
                     has_action(actions, "recentre") || has_action(actions, "alight");
    return read;
}

bool head_rows_jump(const HeadRow *from, const HeadRow *to)
{
    return point_distance(to->at, from->at) >
           fmax(LONGEST_JITTER, FASTEST_WALK * (to->real_time - from->real_time));
}

static double median_interval(const HeadRows *rows, Pool *scratch)
{
    double *intervals = POOL_NEW(scratch, double, rows->count);
    size_t count = 0;
    for (size_t i = 1; i < rows->count; i++) {
        if (rows->items[i].real_time > rows->items[i - 1].real_time)
            intervals[count++] = rows->items[i].real_time - rows->items[i - 1].real_time;
    }
    qsort(intervals, count, sizeof *intervals, order_doubles);
    return count > 0 ? intervals[(count - 1) / 2] : NAN;
}

static bool read_rows(HeadRows *rows, const Table *table, const FieldValues *values, Error *error)
{
    for (size_t i = 0; i < rows->count; i++) {
        HeadRow *row = &rows->items[i];
        *row = read_row(values, i);
        row->line = table->lines.items[i];
        if (i == 0)
            continue;
        if (row->real_time < row[-1].real_time) {
            error_set(error, FAULT_DATA,
                      "%g s is before the %g s of the row above; give the rows of one session, in "
                      "the order in which they were written",
                      row->real_time, row[-1].real_time);
            return table_fail_at(table, i, values[REAL_TIME].column, error);
        }
        row->was_moved |= head_rows_jump(row - 1, row);
    }
    return true;
}

bool head_rows_read(HeadRows *rows, const Table *table, Pool *pool, Error *error)
{
    *rows = (HeadRows){POOL_NEW(pool, HeadRow, table_rows(table)), table_rows(table), NAN};
    Pool scratch = {0};
    Text unread_columns = {0};
    FieldValues values[FIELD_COUNT];
    size_t unused = 0;
    const bool ok =
        fields_read(table, FIELDS, FIELD_COUNT, values, &scratch, &unread_columns, error) &&
        table_require(table, "x", &unused, error) && table_require(table, "y", &unused, error) &&
        read_rows(rows, table, values, error);
    if (ok)
        rows->usual_interval = median_interval(rows, &scratch);
    text_free(&unread_columns);
    pool_free(&scratch);
    return ok;
}
