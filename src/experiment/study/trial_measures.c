#include "experiment/study/trial_measures.h"

#include "engine/sim/scenario_load.h"
#include "engine/sim/visitor_place.h"
#include "experiment/study/trial_zones.h"
#include "experiment/study/walked_path.h"
#include "models/registry.h"

#include <stdlib.h>

enum {
    DURATION,
    TRACKED_TIME,
    PATH_LENGTH,
    MEAN_SPEED,
    TELEPORTS,
    MIN_DISTANCE,
    MEAN_DISTANCE,
    TIME_INTIMATE,
    TIME_PERSONAL,
    TIME_SOCIAL,
    TIME_PUBLIC,
    GAZE_ON_PEOPLE,
    MEASURE_COUNT
};

static const MetricInfo MEASURES[MEASURE_COUNT + 1] = {
    [DURATION] = {"duration", "Duration of the trial", "s", "From the first row to the last."},
    [TRACKED_TIME] = {"tracked_time", "Tracked time", "s",
                      "The time for which the head was tracked and the scene was playing."},
    [PATH_LENGTH] = {"path_length", "Distance walked", "m", "It leaves out teleports and rides."},
    [MEAN_SPEED] = {"mean_speed", "Mean speed", "m/s",
                    "The distance walked over the tracked time."},
    [TELEPORTS] = {"teleports", "Teleports", "", "How many times the participant teleported."},
    [MIN_DISTANCE] = {"min_distance", "Least distance to a person", "m",
                      "From the head to the nearest person's centre, along the floor."},
    [MEAN_DISTANCE] = {"mean_distance", "Mean distance to the nearest person", "m",
                       "The mean over the time for which anyone was present."},
    [TIME_INTIMATE] = {"time_intimate", "Time in the intimate zone", "s",
                       "The time in the intimate zone of the nearest person in sight."},
    [TIME_PERSONAL] = {"time_personal", "Time in the personal zone", "s",
                       "The time in the personal zone, outside the intimate one."},
    [TIME_SOCIAL] = {"time_social", "Time in the social zone", "s",
                     "The time in the social zone, outside the personal one."},
    [TIME_PUBLIC] = {"time_public", "Time in the public zone", "s",
                     "The time outside everyone's social zone."},
    [GAZE_ON_PEOPLE] = {"gaze_on_people", "Share of time facing a person", "",
                        "It goes by the head's direction, since the eyes are not tracked."}};

static const MetricInfo POINTS_REACHED = {"points_reached", "Observation points reached", "",
                                          "How many of the points the participant came to."};
static const MetricInfo TIME_AT_POINT = {"time_at_NAME", "Time at point NAME", "s",
                                         "The time within the point's radius."};
static const MetricInfo TIME_IN_PLACE = {"time_in_NAME", "Time in NAME", "s",
                                         "The time within the place's area."};

static void add_measure(Summary *measures, MetricInfo info, double value)
{
    // The log's times have four decimals, so further digits of a sum are rounding errors.
    if (strcmp(info.unit, "s") == 0)
        value = round(value * 1e6) / 1e6;
    summary_add(measures, (const MetricInfo[]){info, {0}}, &value);
}

static void measure_head(const HeadRows *rows, double *values)
{
    double time_with_people = 0;
    double distance_sum = 0;
    double oriented_time = 0;
    double facing_time = 0;
    values[MIN_DISTANCE] = NAN;
    for (size_t i = 0; i < rows->count; i++) {
        const HeadRow *row = &rows->items[i];
        const double seconds = head_row_seconds(rows, i);
        values[DURATION] = row->real_time - rows->items[0].real_time;
        values[TRACKED_TIME] += seconds;
        values[TELEPORTS] += row->has_teleported;
        if (head_row_counts(row) && !isnan(row->nearest_distance)) {
            values[MIN_DISTANCE] = fmin(values[MIN_DISTANCE], row->nearest_distance);
            time_with_people += seconds;
            distance_sum += seconds * row->nearest_distance;
        }
        if (!isnan(row->heading)) {
            oriented_time += seconds;
            facing_time += row->is_facing_someone ? seconds : 0;
        }
    }
    WalkedPath path = walked_path(rows);
    values[PATH_LENGTH] = values[TRACKED_TIME] > 0 ? walked_path_length(&path) : NAN;
    free(path.items);
    values[MEAN_SPEED] = ratio(values[PATH_LENGTH], values[TRACKED_TIME]);
    values[MEAN_DISTANCE] = ratio(distance_sum, time_with_people);
    values[GAZE_ON_PEOPLE] = ratio(facing_time, oriented_time);
}

static int order_points(const void *left, const void *right)
{
    return strverscmp(((const TrialPoint *)left)->name, ((const TrialPoint *)right)->name);
}

static bool is_at_any(const TrialPoint *points, size_t count, const HeadRow *row)
{
    for (size_t i = 0; i < count; i++) {
        if (trial_point_holds(&points[i], row->at, row->floor))
            return true;
    }
    return false;
}

// In order of name. A point that the route visits twice has one column. `none` is the value of a
// measure to which no row adds.
static void measure_points(const TrialFiles *files, double none, Summary *measures, Pool *pool)
{
    if (files->point_count == 0)
        return;
    const HeadRows *rows = &files->head;
    TrialPoint *points = files->points;
    qsort(points, files->point_count, sizeof *points, order_points);
    double reached = none;
    for (size_t first = 0, end = 0; first < files->point_count; first = end) {
        while (end < files->point_count && order_points(&points[first], &points[end]) == 0)
            end++;
        double seconds = none;
        bool was_reached = false;
        for (size_t i = 0; i < rows->count; i++) {
            if (head_row_counts(&rows->items[i]) &&
                is_at_any(points + first, end - first, &rows->items[i])) {
                seconds += head_row_seconds(rows, i);
                was_reached = true;
            }
        }
        reached += was_reached;
        add_measure(measures, metric_for(&TIME_AT_POINT, points[first].name, pool), seconds);
    }
    add_measure(measures, POINTS_REACHED, reached);
}

static void measure_places(const HeadRows *rows, const Scenario *scenario, double none,
                           Summary *measures, Pool *pool)
{
    const Places *places = &scenario->places;
    double *seconds = POOL_NEW(pool, double, places->count);
    for (size_t i = 0; places->count > 0 && i < rows->count; i++) {
        const HeadRow *row = &rows->items[i];
        if (!head_row_counts(row))
            continue;
        const Vec2 at = visitor_position(&scenario->world, (VisitorPose){row->at, 0, row->floor});
        for (uint32_t place = 0; place < places->count; place++) {
            if (target_contains(&places->items[place].drawn, at))
                seconds[place] += head_row_seconds(rows, i);
        }
    }
    for (uint32_t place = 0; place < places->count; place++)
        add_measure(measures, metric_for(&TIME_IN_PLACE, places->items[place].name, pool),
                    none + seconds[place]);
}

static bool measure_all(const TrialFiles *files, const Scenario *scenario, Trace *trace,
                        Summary *measures, Pool *pool, Error *error)
{
    double values[MEASURE_COUNT] = {0};
    double zones[ZONE_COUNT] = {0};
    measure_head(&files->head, values);
    if (!trial_zone_times(&files->head, scenario, trace, zones, error))
        return false;
    // With no tracked time, a sum of nothing would read as a participant who kept away.
    const double none = values[TRACKED_TIME] > 0 ? 0 : NAN;
    values[TIME_INTIMATE] = none + zones[ZONE_INTIMATE];
    values[TIME_PERSONAL] = none + zones[ZONE_PERSONAL];
    values[TIME_SOCIAL] = none + zones[ZONE_SOCIAL];
    values[TIME_PUBLIC] = none + zones[ZONE_NONE];
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        add_measure(measures, MEASURES[i], values[i]);
    measure_points(files, none, measures, pool);
    measure_places(&files->head, scenario, none, measures, pool);
    return true;
}

static bool load_scenario(const Trace *trace, const char *path, Settings *settings,
                          Scenario *scenario, Error *error)
{
    const char *text = trace_input(&trace->header, SETTINGS_INPUT);
    if (text == NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: the trace holds no settings; put back the one that the trial wrote", path);
    return (settings_read_text(settings, SETTINGS_INPUT, text, error) &&
            scenario_load(scenario,
                          (ScenarioSource){settings, MODELS, &trace->header, .threads = 1},
                          error)) ||
           FAIL_AT(error, "%s", path);
}

bool trial_measure(const char *folder, Summary *measures, Error *error)
{
    Pool pool = {0};
    const char *path = pool_print(&pool, "%s/" TRIAL_TRACE, folder);
    TrialFiles files;
    Trace trace = {0};
    Settings settings = {0};
    Scenario scenario = {0};
    const bool ok = trial_files_read(&files, folder, &pool, error) &&
                    trace_open(&trace, path, error) &&
                    load_scenario(&trace, path, &settings, &scenario, error) &&
                    measure_all(&files, &scenario, &trace, measures, &pool, error);
    scenario_free(&scenario);
    settings_free(&settings);
    trace_close(&trace);
    pool_free(&pool);
    return ok;
}

bool trial_measure_info(const char *column, MetricInfo *info, Pool *pool)
{
    for (size_t i = 0; i <= MEASURE_COUNT; i++) {
        *info = i < MEASURE_COUNT ? MEASURES[i] : POINTS_REACHED;
        if (strcmp(column, info->name) == 0)
            return true;
    }
    const MetricInfo *const named[] = {&TIME_AT_POINT, &TIME_IN_PLACE};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        const char *name = metric_name_part(named[i], column);
        if (name != NULL) {
            *info = metric_for(named[i], name, pool);
            return true;
        }
    }
    return false;
}
