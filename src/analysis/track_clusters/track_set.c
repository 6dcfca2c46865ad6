#include "analysis/track_clusters/track_set.h"

#include "base/maths.h"
#include "base/order.h"

#include <stdlib.h>

// m. Floats keep no useful digits of a walk in anything wider.
static const double WIDEST = 1e6;

// NULL if the frames have no such channel.
static const void *channel_values(const Recording *recording, const Frame *frame, const char *name,
                                  ChannelType type)
{
    for (size_t i = 0; i < recording->channel_count; i++) {
        if (recording->channels[i].type == type && strcmp(recording->channels[i].name, name) == 0)
            return frame->channels[i];
    }
    return NULL;
}

static bool fill_rows(const TrackSet *set, const Frame *frame, const uint32_t *people,
                      TrackRow *rows, Error *error)
{
    const float *heights = channel_values(set->recording, frame, "z", CHANNEL_REAL);
    const uint8_t *levels = channel_values(set->recording, frame, "level", CHANNEL_NAMED);
    const double weight = levels != NULL ? LEVEL_WEIGHT : 1;
    for (uint32_t i = 0; i < frame->count; i++) {
        const TrackPosition at = {frame->x[i], frame->y[i],
                                  heights != NULL ? weight * heights[i] : 0};
        if (!(fabs(at.z) < WIDEST))
            return FAIL(error, FAULT_DATA, "%s: in frame %d, person %d has no usable height z",
                        set->recording->path, frame->number, frame->ids[i]);
        rows[i] = (TrackRow){set->track_of[people[i]], at, levels != NULL ? levels[i] : 0};
    }
    return true;
}

static bool read_frames(const TrackSet *set, TrackObserver reader, Progress progress, Error *error)
{
    Recording *recording = set->recording;
    const uint64_t start = (uint64_t)((int64_t)set->first_frame - recording->first_frame);
    const uint64_t count = (uint64_t)((int64_t)set->last_frame - set->first_frame + 1);
    TrackRow *rows = NEW(TrackRow, recording->people);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        Frame frame;
        const uint32_t *people = NULL;
        ok = recording_read_frame(recording, start + i, &frame, &people, error) &&
             fill_rows(set, &frame, people, rows, error);
        if (ok && frame.count > 0) {
            reader.take(reader.context, &(TrackFrame){frame.number, rows, frame.count});
            progress_report(progress, (double)i / (double)count);
        }
    }
    free(rows);
    return ok;
}

typedef struct {
    TrackRow latest;
    double length;
    uint32_t rows, points; // so far
} TrackProgress;

// Returns the length of the step.
static double advance(TrackProgress *track, const TrackRow *row)
{
    const double step = track->rows++ > 0 ? track_gap(track->latest.at, row->at) : 0;
    track->length += step;
    track->latest = *row;
    return step;
}

typedef struct {
    TrackSet *set;
    TrackProgress *tracks;
    CurveVertex *points;
    TrackObserver observer;
} TrackReader;

static void survey_frame(void *context, const TrackFrame *frame)
{
    const TrackReader *reader = context;
    for (const TrackRow *row = frame->rows; row < frame->rows + frame->count; row++) {
        const Point at = {row->at.x, row->at.y};
        advance(&reader->tracks[row->track], row);
        reader->set->extent = box_joined(reader->set->extent, (Box){at, at});
    }
}

static void number_tracks(TrackSet *set, const TrackProgress *people)
{
    const Recording *recording = set->recording;
    uint64_t *keys = NEW(uint64_t, recording->people); // an id above its person
    for (uint32_t person = 0; person < recording->people; person++) {
        if (people[person].rows > 0)
            keys[set->count++] =
                (uint64_t)((int64_t)recording->ids[person] - INT32_MIN) << 32 | person;
    }
    qsort(keys, set->count, sizeof *keys, order_u64);
    set->ids = POOL_NEW(&set->pool, int32_t, set->count);
    set->lengths = POOL_NEW(&set->pool, double, set->count);
    for (uint32_t track = 0; track < set->count; track++) {
        const uint32_t person = (uint32_t)keys[track];
        set->track_of[person] = track;
        set->ids[track] = recording->ids[person];
        set->lengths[track] = people[person].length;
        set->most_rows = max_u32(set->most_rows, people[person].rows);
    }
    free(keys);
}

static bool check_tracks(TrackSet *set, Error *error)
{
    const char *path = set->recording->path;
    const Box box = set->extent;
    if (set->count == 0)
        return FAIL(error, FAULT_DATA, "%s: nobody is in frames %d to %d", path, set->first_frame,
                    set->last_frame);
    if (set->count > MAX_TRACKS)
        return FAIL(error, FAULT_DATA,
                    "%s: frames %d to %d hold %u tracks, which is over the limit of %d; choose a "
                    "time with fewer people by --frames",
                    path, set->first_frame, set->last_frame, set->count, MAX_TRACKS);
    if (box.high.x - box.low.x > WIDEST || box.high.y - box.low.y > WIDEST)
        return FAIL(error, FAULT_DATA,
                    "%s: the positions span more than %g km; check their unit, and remove any "
                    "that stand for a missing value",
                    path, WIDEST / 1000);
    set->origin = (TrackPosition){box.low.x, box.low.y, 0};
    return true;
}

bool track_set_survey(TrackSet *set, Recording *recording, int32_t first, int32_t last,
                      Progress progress, Error *error)
{
    const int64_t end = recording->first_frame + (int64_t)recording->frame_count - 1;
    *set = (TrackSet){recording, first > recording->first_frame ? first : recording->first_frame,
                      last < end ? last : (int32_t)end, .extent = EMPTY_BOX};
    if (recording->frame_count == 0)
        return FAIL(error, FAULT_DATA, "%s has no frames, and so no tracks", recording->path);
    if (set->first_frame > set->last_frame)
        return FAIL(error, FAULT_DATA, "%s: --frames lies outside its frames, which are %d to %jd",
                    recording->path, recording->first_frame, (intmax_t)end);
    set->track_of = POOL_NEW(&set->pool, uint32_t, recording->people);
    for (uint32_t person = 0; person < recording->people; person++)
        set->track_of[person] = person;
    TrackReader reader = {set, .tracks = NEW(TrackProgress, recording->people)};
    const bool ok = read_frames(set, (TrackObserver){survey_frame, &reader}, progress, error);
    number_tracks(set, reader.tracks);
    free(reader.tracks);
    return ok && check_tracks(set, error);
}

// Adds the points that lie on the step to this row. The lengths are added up as in the survey, so
// the last point falls exactly on the track's end.
static void add_points(const TrackReader *reader, const TrackRow *row)
{
    const TrackSet *set = reader->set;
    const uint32_t count = set->curves.length;
    TrackProgress *track = &reader->tracks[row->track];
    const TrackRow from = track->latest;
    const double step = advance(track, row);
    for (; track->points < count; track->points++) {
        const double wanted = set->lengths[row->track] * (track->points / (count - 1.0));
        if (wanted > track->length)
            break;
        const double back = step > 0 ? (track->length - wanted) / step : 0;
        const size_t place = (size_t)row->track * count + track->points;
        reader->points[place] =
            (CurveVertex){(float)(row->at.x + back * (from.at.x - row->at.x) - set->origin.x),
                          (float)(row->at.y + back * (from.at.y - row->at.y) - set->origin.y),
                          (float)(row->at.z + back * (from.at.z - row->at.z))};
        set->levels[place] = back > 0.5 ? from.level : row->level;
    }
}

static void resample_frame(void *context, const TrackFrame *frame)
{
    const TrackReader *reader = context;
    for (uint32_t i = 0; i < frame->count; i++)
        add_points(reader, &frame->rows[i]);
    if (reader->observer.take != NULL)
        reader->observer.take(reader->observer.context, frame);
}

bool track_set_resample(TrackSet *set, uint32_t points, TrackObserver observer, Progress progress,
                        Error *error)
{
    const size_t size = (size_t)set->count * points;
    TrackReader reader = {set, NEW(TrackProgress, set->count),
                          POOL_NEW(&set->pool, CurveVertex, size), observer};
    set->curves = (Curves){reader.points, set->count, points};
    set->levels = POOL_NEW(&set->pool, uint8_t, size);
    const bool ok = read_frames(set, (TrackObserver){resample_frame, &reader}, progress, error);
    free(reader.tracks);
    return ok;
}
