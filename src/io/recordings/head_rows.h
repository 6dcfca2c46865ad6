// The rows of a head log, whose columns docs/vr.md lists.
#ifndef THRONG_IO_RECORDINGS_HEAD_ROWS_H
#define THRONG_IO_RECORDINGS_HEAD_ROWS_H

#include "io/table/table.h"
#include "math/geometry/box.h"
#include "math/geometry/point.h"

#include <math.h>

// What was not measured is NAN.
typedef struct {
    double real_time, trace_time;
    Point at;
    double heading, floor;
    double nearest_id, nearest_distance;
    uint32_t line;
    bool is_facing_someone;
    bool is_focused, is_paused;
    bool is_riding;
    bool has_teleported;
    bool was_moved; // the way from the row before was not walked
} HeadRow;

typedef struct {
    HeadRow *items; // in order of real time
    size_t count;
    double usual_interval; // s: the median, or NAN if no time passes
} HeadRows;

static inline bool head_row_is_placed(const HeadRow *row)
{
    return !isnan(row->at.x) && !isnan(row->at.y);
}

// Whether so many seconds between two rows mean that the log has a hole.
static inline bool head_rows_is_gap(const HeadRows *rows, double seconds)
{
    return seconds > fmax(1, 3 * rows->usual_interval);
}

// Whether the way between two rows is too long and too fast for a step.
bool head_rows_jump(const HeadRow *from, const HeadRow *to);

MUST_USE bool head_rows_read(HeadRows *rows, const Table *table, Pool *pool, Error *error);

#endif
