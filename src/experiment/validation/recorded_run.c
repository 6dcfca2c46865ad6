#include "experiment/validation/recorded_run.h"

#include "io/recordings/format.h"

#include <inttypes.h>
#include <stdlib.h>

// A speed spans the whole frames that fit in this time, on either side.
static const double SPEED_STEP_SECONDS = 0.5;

// Heads lean over barriers, so a few positions of a sound recording lie outside its plan.
static const double MOST_SHARE_OUTSIDE = 0.05;

// A recording whose clock starts later than this, or before zero, is simulated from its first
// frame.
static const double LATEST_START = 3600;

bool recording_row_fail_at(const RecordingRow *row, Error *error)
{
    return FAIL_AT(error, "%s: %.60s", row->place, row->name);
}

typedef struct {
    RecordedRun *run;
    Recording recording;
    Journey *journeys;
    Box extent;
    uint64_t rows_outside;
} RecordingSurvey;

static bool open_file(RecordingSurvey *survey, Progress progress, Error *error)
{
    RecordedRun *run = survey->run;
    RecordingRow *row = &run->row;
    if (!recording_open(&survey->recording, row->file, row->options, progress, error)) {
        if (strstr(error->message, " --") != NULL)
            error_append(error, " (in this table, a column of the option's name gives its value)");
        return false;
    }
    if (survey->recording.building.level_count > 1)
        return FAIL(error, FAULT_DATA,
                    "%s has several levels, but a recording is of one floor; take one out with "
                    "`crowdrun export --level`",
                    row->file);
    const char *own = survey->recording.wkt;
    if (row->geometry == NULL && (own == NULL || *own == '\0'))
        return FAIL(error, FAULT_DATA,
                    "%s holds no plan; give the walkable area in the column 'geometry'", row->file);
    if (row->geometry == NULL)
        row->geometry = pool_copy(&run->pool, own);
    return polyline_parse_area("geometry", row->geometry, &run->pool, &run->plan, error);
}

static bool check_frames(const RecordingSurvey *survey, Text *notes, Error *error)
{
    const RecordingRow *row = &survey->run->row;
    const Recording *recording = &survey->recording;
    const int32_t first = recording->first_frame;
    const int64_t last = first + (int64_t)recording->frame_count - 1;
    if (recording->rows == 0)
        return FAIL(error, FAULT_DATA, "%s holds no positions to measure", row->file);
    if (row->first_frame > last || row->last_frame < first)
        return FAIL(error, FAULT_DATA,
                    "the frames lie outside the recording, which has frames %d to %" PRId64
                    " at %g a second; give frame numbers within those, not seconds",
                    first, last, recording->fps);
    if (row->last_frame != INT32_MAX && row->last_frame > last)
        text_print(notes, "%s: %s: the frames end at %d, but the recording ends at %" PRId64 "\n",
                   row->place, row->name, row->last_frame, last);
    return true;
}

static bool read_frames(RecordingSurvey *survey, Error *error)
{
    RecordedRun *run = survey->run;
    for (uint64_t index = 0; index < survey->recording.frame_count; index++) {
        Frame frame;
        const uint32_t *people = NULL;
        if (!recording_read_frame(&survey->recording, index, &frame, &people, error))
            return false;
        crowd_meter_add_frame(
            &run->meter, &(FlowMeterFrame){frame.number, frame.count, people, frame.x, frame.y});
        for (uint32_t row = 0; row < frame.count; row++) {
            const Point at = {frame.x[row], frame.y[row]};
            Journey *journey = &survey->journeys[people[row]];
            if (!journey->is_seen)
                *journey = (Journey){true, frame.number - run->time_origin, .first = at};
            journey->last = at;
            survey->extent = box_joined(survey->extent, (Box){at, at});
            survey->rows_outside += !polyline_contains(&run->plan, at);
        }
    }
    return true;
}

static void append_span(Error *error, const char *subject, Box box)
{
    error_append(error, "%s x from %.6g to %.6g m and y from %.6g to %.6g m", subject, box.low.x,
                 box.high.x, box.low.y, box.high.y);
}

// Completes a message about a shape that does not lie where the people are.
static bool fail_apart(const RecordingSurvey *survey, const Polyline *shape, const char *mend,
                       Error *error)
{
    append_span(error, ": it spans", polyline_box(shape));
    append_span(error, ", and the tracks span", survey->extent);
    error_append(error, "; %s", mend);
    return false;
}

static bool check_reading(const RecordingSurvey *survey, Error *error)
{
    const RecordedRun *run = survey->run;
    const FlowReading reading = flow_meter_read(run->meter.flow_meter);
    const double outside = (double)survey->rows_outside / (double)survey->recording.rows;
    if (outside > MOST_SHARE_OUTSIDE) {
        error_set(error, FAULT_DATA, "%.0f%% of the recording lies outside its plan",
                  100 * outside);
        return fail_apart(survey, &run->plan, "check the geometry, and the file's unit", error);
    }
    if (run->row.area != NULL && !(reading.density > 0)) {
        error_set(error, FAULT_DATA, "nobody enters the area in the measured frames");
        return fail_apart(survey, &run->area, "move the area, or choose other frames", error);
    }
    if (run->row.area != NULL && !(reading.area_speed > 0))
        return FAIL(error, FAULT_DATA,
                    "nobody in the area has a speed above zero, which needs a track of half a "
                    "second on either side; move the area, or choose other frames");
    if (run->row.line != NULL && reading.crossings == 0) {
        error_set(error, FAULT_DATA, "nobody crosses the line in the measured frames");
        return fail_apart(survey, &run->line, "move the line, or choose other frames", error);
    }
    return run->row.line == NULL || reading.flow > 0 ||
           FAIL(error, FAULT_DATA,
                "the line is crossed at only one moment, which gives no flow; move the line, or "
                "choose more frames");
}

static bool list_people(RecordingSurvey *survey, Error *error)
{
    char *text = NULL;
    size_t length = 0;
    Exporter exporter = {&survey->recording, open_memstream(&text, &length),
                         .journeys = survey->journeys};
    if (exporter.file == NULL)
        return FAIL(error, FAULT_WRITE, "there is no memory for the table of people");
    recording_format_named("people")->write_end(&exporter);
    const bool ok = fclose(exporter.file) == 0;
    text_free(&exporter.line);
    survey->run->people = pool_adopt(&survey->run->pool, text);
    return ok || FAIL(error, FAULT_WRITE, "there is no memory for the table of people");
}

static void start_meter(RecordingSurvey *survey)
{
    RecordedRun *run = survey->run;
    const RecordingRow *row = &run->row;
    const Recording *recording = &survey->recording;
    const double fps = recording->fps;
    const double start = recording->first_frame / fps;
    run->time_origin = start < 0 || start > LATEST_START ? recording->first_frame : 0;
    run->seconds = start - run->time_origin / fps + (double)recording->frame_count / fps;
    const FlowMeterSetup setup = {
        .area = row->area != NULL ? &run->area : NULL,
        .line = row->line != NULL ? &run->line : NULL,
        .fps = fps,
        .first_frame = row->first_frame,
        .last_frame = row->last_frame,
        .frame_step = (uint32_t)fmax(1, fmin(floor(SPEED_STEP_SECONDS * fps), MAX_FRAME_STEP)),
        .keeps_series = true};
    run->meter = crowd_meter_start(setup, &run->plan, recording->people);
    survey->journeys = NEW(Journey, recording->people);
}

bool recorded_run_measure(RecordedRun *run, Progress progress, Text *notes, Error *error)
{
    RecordingSurvey survey = {run, .extent = EMPTY_BOX};
    bool ok = open_file(&survey, progress, error) && check_frames(&survey, notes, error);
    if (ok) {
        start_meter(&survey);
        ok = read_frames(&survey, error) && check_reading(&survey, error) &&
             list_people(&survey, error);
        run->measured = crowd_meter_read(&run->meter);
        text_print(notes, "%s", text_string(&survey.recording.notes));
    }
    free(survey.journeys);
    recording_close(&survey.recording);
    return ok || recording_row_fail_at(&run->row, error);
}

void recorded_run_free(RecordedRun *run)
{
    scenario_free(&run->donor);
    settings_free(&run->settings);
    crowd_meter_free(&run->meter);
    pool_free(&run->pool);
}
