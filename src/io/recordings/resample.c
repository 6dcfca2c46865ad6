#include "io/recordings/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// s. A slow frame of a game engine is shorter, and nobody strays far from a straight line in it.
static const double SHORT_GAP = 0.5;

// One sample may be lost, but not two in a row.
static const double MOST_USUAL_STEPS = 2.5;

// s. Frames are not filled in between samples that are further apart as a rule.
static const double LONGEST_THINNED_STEP = 5;

// A track with fewer steps is judged by those of the whole file.
enum { LEAST_TELLING_STEPS = 10 };

// Fewer steps that skip frames are gaps, and show no design.
enum { LEAST_THINNED_STEPS = 3 };

static StepSizes steps_of_track(const TrackOrder *tracks, size_t first, size_t end, StepSizes all)
{
    const StepSizes own = track_order_steps(tracks, first, end);
    return own.count >= LEAST_TELLING_STEPS ? own : all;
}

static double longest_bridged(double usual_seconds)
{
    return fmax(SHORT_GAP, MOST_USUAL_STEPS * usual_seconds) + SAME_TIME;
}

static ImportRow row_between(ImportRow from, ImportRow to, double share, int32_t frame)
{
    return (ImportRow){from.x + (to.x - from.x) * share,
                       from.y + (to.y - from.y) * share,
                       from.id,
                       frame,
                       to.line,
                       from.z + (to.z - from.z) * (float)share};
}

static bool check_size(const ImportBuffer *import_buffer, double rows, double fps, Error *error)
{
    return rows <= MAX_SOURCE_ROWS ||
           FAIL(
               error, FAULT_DATA,
               "%s: with a row in every frame, at %g a second, the tracks are over the limit of %d "
               "rows; split the file",
               import_buffer->path, fps, MAX_SOURCE_ROWS);
}

static void note_gaps(const ImportBuffer *import_buffer, size_t gaps)
{
    if (gaps > 0)
        text_print(import_buffer->notes,
                   "%s: %zu long gap%s left open, and a person counts as absent during a gap\n",
                   import_buffer->path, gaps, gaps == 1 ? " in a track is" : "s in the tracks are");
}

// Which steps are to be filled in.
typedef struct {
    bool *is_bridged; // by place in the order of tracks
    size_t gaps;      // that are not
    double length;    // of those that are
} Bridges;

static void bridge_track(Bridges *bridges, const TrackOrder *tracks, size_t first, size_t end,
                         double longest)
{
    for (size_t i = first + 1; i < end; i++) {
        bridges->is_bridged[i] = tracks->steps[i] <= longest;
        bridges->gaps += !bridges->is_bridged[i];
        bridges->length += bridges->is_bridged[i] ? tracks->steps[i] : 0;
    }
}

// A frame in which nobody has a row, while tracks run across it, was dropped by the recorder.
// Returns the number of short steps that skip nothing but such frames, and bridges them.
static size_t bridge_dropped_frames(Bridges *bridges, const ImportBuffer *import_buffer,
                                    const TrackOrder *tracks)
{
    const ImportRow *rows = import_buffer->rows.items;
    int32_t first = INT32_MAX;
    int32_t last = INT32_MIN;
    for (size_t i = 0; i < tracks->count; i++) {
        first = rows[i].frame < first ? rows[i].frame : first;
        last = rows[i].frame > last ? rows[i].frame : last;
    }
    if (tracks->count == 0 || (int64_t)last - first >= MAX_SOURCE_FRAMES)
        return 0;
    bool *has_row = NEW(bool, (size_t)(last - first) + 1);
    for (size_t i = 0; i < tracks->count; i++)
        has_row[rows[i].frame - first] = true;
    LIST(size_t) dropped = {0};
    size_t skipping = 0;
    for (size_t i = 1; i < tracks->count; i++) {
        const double step = tracks->steps[i];
        if (bridges->is_bridged[i] || step <= 1 || step > import_buffer->options.fps * SHORT_GAP)
            continue;
        skipping++;
        if (memchr(&has_row[rows[tracks->rows[i - 1]].frame - first + 1], true, (size_t)step - 1) ==
            NULL)
            LIST_PUSH(dropped, i);
    }
    // Where people are lost one by one, a few frames are empty by chance.
    const size_t count =
        dropped.count >= LEAST_THINNED_STEPS && 2 * dropped.count > skipping ? dropped.count : 0;
    for (size_t k = 0; k < count; k++) {
        bridges->is_bridged[dropped.items[k]] = true;
        bridges->length += tracks->steps[dropped.items[k]];
    }
    free(dropped.items);
    free(has_row);
    return count;
}

static void add_skipped_frames(ImportBuffer *import_buffer, const TrackOrder *tracks,
                               const Bridges *bridges)
{
    for (size_t i = 1; i < tracks->count; i++) {
        if (!bridges->is_bridged[i])
            continue;
        const ImportRow from = import_buffer->rows.items[tracks->rows[i - 1]];
        const ImportRow to = import_buffer->rows.items[tracks->rows[i]];
        for (int32_t ahead = 1; ahead < tracks->steps[i]; ahead++)
            LIST_PUSH(import_buffer->rows,
                      row_between(from, to, ahead / tracks->steps[i], from.frame + ahead));
    }
}

bool import_buffer_fill_thinned(ImportBuffer *import_buffer, Error *error)
{
    const double fps = import_buffer->options.fps;
    TrackOrder tracks = track_order_create(import_buffer, NULL);
    const StepSizes all = track_order_steps(&tracks, 0, tracks.count);
    Bridges bridges = {.is_bridged = NEW(bool, tracks.count)};
    size_t thinned = 0;
    double longest_usual = 0;
    for (size_t first = 0, end = 0; first < tracks.count; first = end) {
        end = track_order_end(&tracks, import_buffer, first);
        const StepSizes steps = steps_of_track(&tracks, first, end, all);
        // A tracker that merely loses people now and then has many steps of one frame.
        if (steps.count < LEAST_THINNED_STEPS || steps.first_decile <= 1 ||
            steps.median / fps > LONGEST_THINNED_STEP)
            continue;
        thinned += end - first > 1;
        longest_usual = fmax(longest_usual, steps.median);
        bridge_track(&bridges, &tracks, first, end, fps * longest_bridged(steps.median / fps));
    }
    const size_t dropped = bridge_dropped_frames(&bridges, import_buffer, &tracks);
    const bool ok = check_size(import_buffer, bridges.length, fps, error);
    if (ok)
        add_skipped_frames(import_buffer, &tracks, &bridges);
    if (ok && dropped > 0)
        text_print(
            import_buffer->notes,
            "%s: some frames were dropped for everyone, so %zu steps in the tracks are filled in "
            "along straight lines, which resamples to %g frames a second\n",
            import_buffer->path, dropped, fps);
    if (ok && thinned > 0) {
        text_print(import_buffer->notes,
                   "%s: %zu track%s a row only every %g frames (%g s), so the frames between are "
                   "filled in along straight lines, which resamples to %g frames a second\n",
                   import_buffer->path, thinned, thinned == 1 ? " has" : "s have", longest_usual,
                   longest_usual / fps, fps);
        note_gaps(import_buffer, bridges.gaps);
    }
    free(bridges.is_bridged);
    track_order_free(&tracks);
    return ok && check_size(import_buffer, (double)import_buffer->rows.count, fps, error);
}

bool import_buffer_find_time_origin(ImportBuffer *import_buffer, const double *times, double fps,
                                    double *origin, Error *error)
{
    size_t first = 0;
    size_t last = 0;
    for (size_t i = 1; i < import_buffer->rows.count; i++) {
        first = times[i] < times[first] ? i : first;
        last = times[i] > times[last] ? i : last;
    }
    if (!(round((times[last] - times[first]) * fps) < MAX_SOURCE_FRAMES))
        return FAIL(error, FAULT_DATA,
                    "%s: the times from %g s (line %u) to %g s (line %u) span more than the limit "
                    "of %d frames; correct them, or split the file",
                    import_buffer->path, times[first], import_buffer->rows.items[first].line,
                    times[last], import_buffer->rows.items[last].line, MAX_SOURCE_FRAMES);
    *origin = fabs(round(times[first] * fps)) < INT32_MAX - MAX_SOURCE_FRAMES ? 0 : times[first];
    if (*origin != 0)
        text_print(import_buffer->notes, "%s: frames count from the first time, %.15g s\n",
                   import_buffer->path, *origin);
    return true;
}

static bool check_one_place_a_time(const ImportBuffer *import_buffer, const TrackOrder *tracks,
                                   Error *error)
{
    for (size_t i = 1; i < tracks->count; i++) {
        const ImportRow *before = &import_buffer->rows.items[tracks->rows[i - 1]];
        const ImportRow *row = &import_buffer->rows.items[tracks->rows[i]];
        if (row->id == before->id && tracks->steps[i] == 0 &&
            (row->x != before->x || row->y != before->y)) {
            error_set(error, FAULT_DATA,
                      "id %d is in two places at %.15g s, here and on line %u; remove one, or give "
                      "each person and trial an id of their own",
                      row->id, tracks->times[tracks->rows[i]], before->line);
            return import_buffer_fail_at(import_buffer, row->line, error);
        }
    }
    return true;
}

// Adds the frames of one track to `frames`.
static void sample_track(const ImportBuffer *import_buffer, const TrackOrder *tracks,
                         const Bridges *bridges, const size_t places[2], double origin,
                         ImportRows *frames)
{
    const double fps = import_buffer->options.fps;
    const double slack = fmin(SAME_TIME * fps, 0.01); // frames
    double next = -INFINITY;                          // the first frame that has no row yet
    for (size_t i = places[0]; i < places[1]; i++) {
        const uint32_t from = tracks->rows[bridges->is_bridged[i] ? i - 1 : i];
        const uint32_t to = tracks->rows[i];
        const double start = (tracks->times[from] - origin) * fps;
        const double stop = (tracks->times[to] - origin) * fps;
        const int64_t last = (int64_t)floor(stop + slack);
        for (int64_t frame = (int64_t)fmax(next, ceil(start - slack)); frame <= last; frame++) {
            const double share = stop > start ? ((double)frame - start) / (stop - start) : 0;
            LIST_PUSH(*frames,
                      row_between(import_buffer->rows.items[from], import_buffer->rows.items[to],
                                  fmin(fmax(share, 0), 1), (int32_t)frame));
        }
        next = (double)last + 1;
    }
}

static bool sample_tracks(ImportBuffer *import_buffer, const TrackOrder *tracks,
                          const Bridges *bridges, double origin, Error *error)
{
    ImportRows frames = {0};
    size_t lost = 0;
    for (size_t first = 0, end = 0; first < tracks->count; first = end) {
        end = track_order_end(tracks, import_buffer, first);
        const size_t before = frames.count;
        sample_track(import_buffer, tracks, bridges, (size_t[]){first, end}, origin, &frames);
        lost += frames.count == before;
    }
    free(import_buffer->rows.items);
    import_buffer->rows = frames;
    import_buffer->is_resampled = true;
    note_gaps(import_buffer, bridges->gaps);
    if (lost > 0)
        text_print(import_buffer->notes,
                   "%s: %zu %s recorded only between frames, and so left out\n",
                   import_buffer->path, lost, lost == 1 ? "person is" : "people are");
    return frames.count > 0 ||
           FAIL(error, FAULT_DATA,
                "%s: at %g frames a second no track lasts until a frame; check the ids and --fps",
                import_buffer->path, import_buffer->options.fps);
}

bool import_buffer_resample(ImportBuffer *import_buffer, const TrackOrder *tracks, double fps,
                            GapRule rule, Error *error)
{
    double origin = 0;
    if (!import_buffer_state_fps(import_buffer, fps, error) ||
        !check_one_place_a_time(import_buffer, tracks, error) ||
        !import_buffer_find_time_origin(import_buffer, tracks->times, fps, &origin, error))
        return false;
    const StepSizes all = track_order_steps(tracks, 0, tracks->count);
    Bridges bridges = {.is_bridged = NEW(bool, tracks->count)};
    for (size_t first = 0, end = 0; first < tracks->count; first = end) {
        end = track_order_end(tracks, import_buffer, first);
        const double usual = steps_of_track(tracks, first, end, all).median;
        bridge_track(&bridges, tracks, first, end,
                     rule == GAPS_ALL_BRIDGED ? INFINITY : longest_bridged(usual));
    }
    const bool ok = check_size(import_buffer, bridges.length * fps, fps, error) &&
                    sample_tracks(import_buffer, tracks, &bridges, origin, error);
    free(bridges.is_bridged);
    return ok;
}
