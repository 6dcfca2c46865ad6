// Checks a request, and opens its areas, lines and recordings.
#include "analysis/statistics/measure.h"

#include "base/input.h"
#include "base/output.h"
#include "io/table/file.h"
#include "math/geometry/wkt_scan.h"

#include <stdlib.h>
#include <unistd.h>

// A speed then spans about one stride, over which the sway of a tracked head cancels.
static const double DEFAULT_STEP_SECONDS = 0.5;

static bool check_outputs(const MeasureRequest *request, Error *error)
{
    const char *const paths[] = {
        request->path, request->other_path,  request->options.geometry, request->area,
        request->line, request->series_path, request->crossings_path,   request->plot_path};
    PictureFormat format;
    return output_check_names(paths, 5, COUNT_OF(paths), error) &&
           (request->plot_path == NULL || picture_format(request->plot_path, &format, error));
}

// `flow_leftward_a` must not also be the flow of a line called `leftward_a`.
static bool check_line_names(NamedPolylines lines, Error *error)
{
    for (size_t i = 0; unnamed_polyline(lines) == NULL && i < lines.count; i++) {
        const char *name = lines.items[i].name;
        const size_t length = strcspn(name, "_");
        bool names_direction = false;
        for (size_t k = 0; name[length] != '\0' && k < CROSSING_DIRECTIONS; k++)
            names_direction |= slice_same_name(
                (Slice){name, length}, (Slice){DIRECTION_NAMES[k], strlen(DIRECTION_NAMES[k])});
        for (size_t other = 0; names_direction && other < lines.count; other++) {
            if (text_same_name(name + length + 1, lines.items[other].name))
                return FAIL(
                    error, FAULT_DATA,
                    "%s: flow_%s would also be a flow of the line '%s'; rename one of the two",
                    lines.items[i].place, name, lines.items[other].name);
        }
    }
    return true;
}

static bool load_polylines(const char *value, PolylineKind kind, Measurement *measurement,
                           Error *error)
{
    if (value == NULL)
        return true;
    Pool *pool = &measurement->pool;
    const char *place = pool_print(pool, "--%s", POLYLINE_KIND_NAMES[kind]);
    const char *text = value;
    if (strchr(value, '(') == NULL || strcasestr(value, ".wkt") != NULL ||
        strcasestr(value, ".csv") != NULL || strcasestr(value, ".xlsx") != NULL ||
        access(value, F_OK) == 0) {
        Text file = {0};
        if (!table_file_read(value, NULL, (size_t)MAX_WKT_MEBIBYTES * MEBIBYTE, &file, error)) {
            if (error->fault == FAULT_MISSING)
                error_append(
                    error,
                    "; %s takes WKT in quotes, or the path of a WKT file or of a table of name,wkt",
                    place);
            return false;
        }
        place = value;
        text = pool_adopt(pool, file.bytes);
    }
    return named_polylines_read(place, text, kind, pool, &measurement->notes,
                                &measurement->polylines[kind], error) &&
           (kind != POLYLINE_LINE || check_line_names(measurement->polylines[kind], error));
}

static uint32_t step_of(double seconds, double fps)
{
    return (uint32_t)fmax(1, fmin(round(seconds * fps), MAX_FRAME_STEP));
}

static int32_t whole_frame(double frame)
{
    return (int32_t)fmax(INT32_MIN, fmin(frame, INT32_MAX));
}

// The frames that lie in the same seconds, and a speed over the same time, at another frame rate.
static FlowMeterSetup at_rate(FlowMeterSetup setup, double fps)
{
    const double rounding = 1e-6;
    if (setup.first_frame != INT32_MIN)
        setup.first_frame = whole_frame(ceil(setup.first_frame * fps / setup.fps - rounding));
    if (setup.last_frame != INT32_MAX)
        setup.last_frame = whole_frame(floor(setup.last_frame * fps / setup.fps + rounding));
    setup.frame_step = step_of(setup.frame_step / setup.fps, fps);
    setup.fps = fps;
    return setup;
}

static bool open_files(const MeasureRequest *request, Progress progress, Measurement *measurement,
                       Error *error)
{
    MeasuredFile *first = &measurement->files[measurement->file_count++];
    const RecordingOptions options = recording_options_for_crowd(request->options);
    if (!recording_open(&first->source, request->path, options, progress, error))
        return false;
    const double fps = first->source.fps;
    first->name = path_name(request->path);
    first->setup =
        (FlowMeterSetup){.fps = fps,
                         .first_frame = request->first_frame,
                         .last_frame = request->last_frame,
                         .frame_step = request->frame_step > 0 ? request->frame_step
                                                               : step_of(DEFAULT_STEP_SECONDS, fps),
                         .trim = request->trim,
                         .keeps_series = request->area != NULL && (request->series_path != NULL ||
                                                                   request->plot_path != NULL)};
    if (request->other_path == NULL)
        return true;
    MeasuredFile *other = &measurement->files[measurement->file_count++];
    if (!recording_open(&other->source, request->other_path,
                        (RecordingOptions){.visitor = options.visitor}, progress, error)) {
        if (strstr(error->message, " --") != NULL)
            error_append(error, "; those options apply only to the first file, so make this one a "
                                "trace with `crowdrun import`");
        return false;
    }
    other->name = path_name(request->other_path);
    other->setup = at_rate(first->setup, other->source.fps);
    if (strcmp(first->name, other->name) == 0) {
        first->name = request->path;
        other->name = request->other_path;
    }
    return true;
}

bool measurement_open(const MeasureRequest *request, Progress progress, Measurement *measurement,
                      Error *error)
{
    return check_outputs(request, error) &&
           load_polylines(request->area, POLYLINE_AREA, measurement, error) &&
           load_polylines(request->line, POLYLINE_LINE, measurement, error) &&
           open_files(request, progress, measurement, error) &&
           measurement_choose_level(request, measurement, error);
}
