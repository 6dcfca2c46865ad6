// A head log of crowdview, as the track of its participant on the clock of real time.
#include "io/recordings/format.h"
#include "io/recordings/head_rows.h"
#include "io/recordings/loaded_rows.h"

#include <string.h>
#include <strings.h>

static const double LONGEST_DROPOUT = 0.5; // s that are bridged, as in other recordings
static const double CLOCKS_AGREE = 0.5;    // s
static const double SAME_MOMENT = 1e-4;    // s, to which the log rounds its times
static const double LONE_ROW_FPS = 1;

typedef struct {
    ImportBuffer *import_buffer;
    HeadRows head;
    double fps;
    double next_frame;
    int32_t id;
    size_t gaps;
} HeadTrack;

static bool line_has(const char *line, size_t length, const char *word)
{
    for (size_t i = 0; i + strlen(word) <= length; i++) {
        if (strncasecmp(line + i, word, strlen(word)) == 0)
            return true;
    }
    return false;
}

// A spreadsheet may have put a title above the header.
static bool recognises(const ImportBuffer *import_buffer, const Comments *comments)
{
    enum { MOST_LINES = 10 };
    (void)import_buffer;
    const char *line = comments->first_row;
    for (int i = 0; i < MOST_LINES && *line != '\0'; i++) {
        const size_t length = strcspn(line, "\n");
        if (line_has(line, length, "real_time") && line_has(line, length, "trace_time"))
            return true;
        line += length + (line[length] == '\n' ? 1 : 0);
    }
    return false;
}

static bool is_kept(const HeadRow *row)
{
    return row->is_focused && head_row_is_placed(row);
}

// The mean of the usual intervals, since each is rounded, and to two digits.
static double usual_rate(const HeadRows *head)
{
    double seconds = 0;
    double count = 0;
    for (size_t i = 1; i < head->count; i++) {
        const double interval = head->items[i].real_time - head->items[i - 1].real_time;
        if (fabs(interval - head->usual_interval) < head->usual_interval / 2) {
            seconds += interval;
            count++;
        }
    }
    if (count == 0)
        return LONE_ROW_FPS;
    const double rate = fmin(fmax(count / seconds, MIN_SOURCE_FPS), MAX_SOURCE_FPS);
    double rounded = rate;
    return number_parse(number_significant(rate, rate < 100 ? 2 : 3).text, &rounded) ? rounded
                                                                                     : rate;
}

// The frames from one row up to the next, which may be the same row.
static bool add_frames(HeadTrack *track, const HeadRow *from, const HeadRow *to, Error *error)
{
    const double span = to->real_time - from->real_time;
    const double last = floor((to->real_time + SAME_MOMENT) * track->fps);
    track->next_frame = fmax(track->next_frame, ceil((from->real_time - SAME_MOMENT) * track->fps));
    while (track->next_frame <= last) {
        const double since = track->next_frame / track->fps - from->real_time;
        const double share = since >= span - SAME_MOMENT ? 1 : fmax(since / span, 0);
        const Point at = share == 1 ? to->at
                                    : (Point){from->at.x + share * (to->at.x - from->at.x),
                                              from->at.y + share * (to->at.y - from->at.y)};
        const ArchiveRow row = {track->id, track->next_frame++, at.x, at.y};
        // The line picks the heading and the floor.
        if (!import_buffer_add(track->import_buffer, row, (share < 0.5 ? from : to)->line, error))
            return false;
    }
    return true;
}

// A speed is taken across a gap in a track, so only a new id keeps a teleport out of it.
static bool resample(HeadTrack *track, Error *error)
{
    const HeadRow *before = NULL;
    bool has_jumped = false;
    for (const HeadRow *row = track->head.items; row < track->head.items + track->head.count;
         row++) {
        has_jumped |= row->has_teleported;
        if (!is_kept(row))
            continue;
        bool is_joined = false;
        if (before != NULL && (has_jumped || head_rows_jump(before, row))) {
            track->id++;
        } else if (before != NULL) {
            is_joined = row->real_time - before->real_time <=
                        fmax(LONGEST_DROPOUT, 2.5 * track->head.usual_interval);
            track->gaps += !is_joined;
        }
        if (!add_frames(track, is_joined ? before : row, row, error))
            return false;
        before = row;
        has_jumped = false;
    }
    return track->import_buffer->rows.count > 0 ||
           FAIL(error, FAULT_DATA,
                "%s: the head was never tracked for a whole frame while the scene had the focus, "
                "so the log holds no track",
                track->import_buffer->path);
}

static void give_channels(const HeadTrack *track)
{
    enum { GIVEN_Z = GIVEN_ACTION + 1 };
    Pool *pool = track->import_buffer->pool;
    const size_t rows = track->head.count;
    uint32_t *lines = POOL_NEW(pool, uint32_t, rows);
    float *headings = POOL_NEW(pool, float, rows);
    float *floors = POOL_NEW(pool, float, rows);
    bool has_floors = true;
    for (size_t i = 0; i < rows; i++) {
        const HeadRow *row = &track->head.items[i];
        lines[i] = row->line;
        headings[i] = (float)row->heading;
        floors[i] = (float)row->floor;
        has_floors &= !is_kept(row) || !isnan(row->floor);
    }
    const Channel heading = {"heading", "degrees", "the way the head faces, anticlockwise from +x",
                             CHANNEL_REAL, NULL};
    track->import_buffer->given =
        (GivenChannels){has_floors ? GIVEN_Z + 1 : GIVEN_Z,
                        {heading, DERIVED_CHANNELS[GIVEN_ACTION], DERIVED_CHANNELS[GIVEN_Z]},
                        .values = {headings, NULL, floors},
                        .lines = lines,
                        .rows = rows};
}

static void add_notes(const HeadTrack *track)
{
    Text *notes = track->import_buffer->notes;
    const char *path = track->import_buffer->path;
    text_print(notes, "%s: this head log is resampled at %g frames a second; --fps sets the rate\n",
               path, track->fps);
    if (track->id > 0)
        text_print(notes,
                   "%s: each teleport begins a new track, so that it counts as no speed and "
                   "crosses no line; the ids 0 to %d are all the one participant\n",
                   path, track->id);
    if (track->gaps > 0)
        text_print(notes,
                   "%s: the track has %zu gap%s, where the head was not tracked or the scene had "
                   "lost the focus\n",
                   path, track->gaps, track->gaps == 1 ? "" : "s");
    for (size_t i = 0; i < track->head.count; i++) {
        const HeadRow *row = &track->head.items[i];
        if (fabs(row->trace_time - row->real_time) > CLOCKS_AGREE) {
            text_print(notes,
                       "%s:%u: trace_time parts from real_time here, as after a pause or a seek; "
                       "the track keeps real time, so its times are not those of the crowd\n",
                       path, row->line);
            break;
        }
    }
}

static bool choose_rate(HeadTrack *track, Error *error)
{
    ImportBuffer *import_buffer = track->import_buffer;
    const HeadRows *head = &track->head;
    track->fps = import_buffer->options.fps != 0 ? import_buffer->options.fps : usual_rate(head);
    import_buffer->options.fps = track->fps;
    const double seconds = head->count > 0 ? head->items[head->count - 1].real_time : 0;
    return seconds * track->fps < MAX_SOURCE_FRAMES ||
           FAIL(
               error, FAULT_DATA,
               "%s: %g s at %g frames a second are over the limit of %d frames; give a lower --fps",
               import_buffer->path, seconds, track->fps, MAX_SOURCE_FRAMES);
}

static bool read_head_log(ImportBuffer *import_buffer, RecordingText *file, Error *error)
{
    Table table;
    Pool pool = {0};
    HeadTrack track = {.import_buffer = import_buffer};
    import_buffer->is_resampled = true;
    const bool ok = import_buffer_parse_table(import_buffer, file->text.bytes, &table, error) &&
                    head_rows_read(&track.head, &table, &pool, error) &&
                    import_buffer_state_unit(import_buffer, UNIT_M, error) &&
                    choose_rate(&track, error) && resample(&track, error);
    if (ok) {
        give_channels(&track);
        add_notes(&track);
    }
    table_free(&table);
    pool_free(&pool);
    return ok;
}

const RecordingFormat HEAD_LOG_FORMAT = {
    .name = "head", .recognises = recognises, .read = read_head_log, .is_of_one_person = true};
