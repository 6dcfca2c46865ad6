#include "engine/sim/visitor_path.h"

#include "base/maths.h"
#include "base/number.h"
#include "io/table/fields.h"

enum { TIME, X, Y, HEADING, FLOOR, LEVEL, FIELD_COUNT };

static const double LATEST_TIME = 1e6;   // s, as run.duration
static const double LEAST_STRIDE = 0.01; // m; a shorter move says nothing of the heading

// A head log has two clocks. The trace's fits the crowd, unless the participant went back in it.
static bool choose_clock(const Table *table, const char **name, Pool *pool, Text *notes,
                         Error *error)
{
    size_t own = NO_COLUMN;
    size_t traces = NO_COLUMN;
    *name = "time";
    if (!table_find(table, "time", &own, error) || !table_find(table, "trace_time", &traces, error))
        return false;
    if (own != NO_COLUMN || traces == NO_COLUMN)
        return true;
    double *times = POOL_NEW(pool, double, table_rows(table));
    if (!table_numbers(table, traces, times, error))
        return false;
    *name = "trace_time";
    for (size_t row = 1; row < table_rows(table); row++) {
        if (times[row] < times[row - 1]) {
            text_print(notes,
                       "%s:%u: trace_time goes back here, so the visitor follows real_time\n",
                       table->name, table->lines.items[row]);
            *name = "real_time";
            break;
        }
    }
    return true;
}

static bool read_columns(const Table *table, FieldValues *values, Pool *pool, Text *notes,
                         Error *error)
{
    const char *clock = NULL;
    size_t unused = 0;
    if (!choose_clock(table, &clock, pool, notes, error))
        return false;
    const double far = MAX_PLAN_COORDINATE;
    const Field fields[FIELD_COUNT] = {
        [TIME] = {clock, "t", .is_required = true, .low = 0, .high = LATEST_TIME},
        [X] = {"x", .low = -far, .high = far},
        [Y] = {"y", .low = -far, .high = far},
        [HEADING] = {"heading", "yaw", .low = -1e6, .high = 1e6},
        [FLOOR] = {"floor", .low = -MAX_PLAN_METRES, .high = MAX_PLAN_METRES},
        [LEVEL] = {"level", .is_words = true}};
    Text of_a_head_log = {0};
    const bool ok = fields_read(table, fields, FIELD_COUNT, values, pool,
                                strcmp(clock, "time") == 0 ? notes : &of_a_head_log, error) &&
                    table_require(table, "x", &unused, error) &&
                    table_require(table, "y", &unused, error);
    text_free(&of_a_head_log);
    return ok;
}

static bool read_pose(const Table *table, const FieldValues *values, size_t row,
                      const Building *building, VisitorPose *pose, Error *error)
{
    *pose = (VisitorPose){
        {field_number_or(&values[X], row, NAN), field_number_or(&values[Y], row, NAN)},
        field_number_or(&values[HEADING], row, NAN),
        field_number_or(&values[FLOOR], row, NAN)};
    const char *name = field_words(&values[LEVEL], row);
    uint32_t level = 0;
    if (building->level_count == 0 || !isnan(pose->floor) || table_is_missing(name))
        return true;
    if (!building_find_level(building, name, &level, error))
        return table_fail_at(table, row, values[LEVEL].column, error);
    pose->floor = building->levels[level].elevation;
    return true;
}

// Someone with no heading of their own faces the way that they walk.
static void fill_headings(VisitorPath *path)
{
    double last = 0;
    for (size_t i = 0; i < path->count; i++) {
        VisitorPose *pose = &path->poses[i];
        const Vec2 stride =
            point_to_local(path->poses[min_size(i + 1, path->count - 1)].at, pose->at);
        if (isnan(pose->heading))
            pose->heading =
                vec_length(stride) >= LEAST_STRIDE ? portable_degrees(stride.x, stride.y) : last;
        last = pose->heading;
    }
}

static bool read_rows(VisitorPath *path, const Table *table, const FieldValues *values,
                      const Building *building, Error *error)
{
    const double *times = values[TIME].numbers;
    for (size_t row = 0; row < table_rows(table); row++) {
        if (row > 0 && times[row] < times[row - 1]) {
            error_set(error, FAULT_DATA,
                      "%g s is before the %g s of the row above; give one visitor's rows, in order "
                      "of time",
                      times[row], times[row - 1]);
            return table_fail_at(table, row, values[TIME].column, error);
        }
        VisitorPose pose;
        if (!read_pose(table, values, row, building, &pose, error))
            return false;
        // A row without a position was not tracked. Of the rows of a pause, the last counts.
        if (isnan(pose.at.x) || isnan(pose.at.y))
            continue;
        path->count -= path->count > 0 && path->times[path->count - 1] == times[row];
        path->times[path->count] = times[row];
        path->poses[path->count++] = pose;
    }
    return path->count > 0 ||
           FAIL(error, FAULT_DATA, "%s: no row has a position; give at least one time, x and y",
                table->name);
}

bool visitor_path_read(VisitorPath *path, const Table *table, const Building *building, Pool *pool,
                       Text *notes, Error *error)
{
    *path = (VisitorPath){POOL_NEW(pool, double, table_rows(table)),
                          POOL_NEW(pool, VisitorPose, table_rows(table)), 0};
    Pool scratch = {0};
    FieldValues values[FIELD_COUNT];
    const bool ok = read_columns(table, values, &scratch, notes, error) &&
                    read_rows(path, table, values, building, error);
    pool_free(&scratch);
    fill_headings(path);
    return ok;
}

VisitorPose visitor_path_at(const VisitorPath *path, double time)
{
    size_t low = 0;
    for (size_t high = path->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (path->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    const VisitorPose from = path->poses[low];
    if (low + 1 == path->count || time <= path->times[low])
        return from;
    const VisitorPose to = path->poses[low + 1];
    const double span = path->times[low + 1] - path->times[low];
    if (vec_length(point_to_local(to.at, from.at)) > VISITOR_FASTEST_WALK * span)
        return from;
    const double share = (time - path->times[low]) / span;
    return (VisitorPose){
        {from.at.x + (to.at.x - from.at.x) * share, from.at.y + (to.at.y - from.at.y) * share},
        from.heading + remainder(to.heading - from.heading, 360) * share,
        from.floor + (to.floor - from.floor) * share};
}

// Adding 0 turns -0, which would not be printed, into 0.
static double rounded(double value, double per_unit, double limit)
{
    return isnan(value) ? NAN : round(fmin(fmax(value, -limit), limit) * per_unit) / per_unit + 0.0;
}

VisitorPose visitor_pose_rounded(VisitorPose pose)
{
    return (VisitorPose){{rounded(pose.at.x, 1e4, MAX_PLAN_COORDINATE),
                          rounded(pose.at.y, 1e4, MAX_PLAN_COORDINATE)},
                         rounded(remainder(pose.heading, 360), 100, 180),
                         rounded(pose.floor, 1e4, MAX_PLAN_METRES)};
}

void visitor_pose_print(double time, VisitorPose pose, Text *rows)
{
    number_add_double(rows, time, ',');
    number_add_double(rows, pose.at.x, ',');
    number_add_double(rows, pose.at.y, ',');
    number_add_double(rows, pose.heading, ',');
    number_add_double(rows, pose.floor, '\n');
}
