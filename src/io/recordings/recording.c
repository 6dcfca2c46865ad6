#include "io/recordings/recording.h"

#include "base/input.h"
#include "io/recordings/format.h"
#include "io/recordings/loaded_rows.h"
#include "io/recordings/overview.h"
#include "io/recordings/resample.h"
#include "io/recordings/trace_stream.h"
#include "io/recordings/visitor_rows.h"
#include "math/geometry/shape.h"

#include <stdlib.h>

enum { MAX_GEOMETRY_MEBIBYTES = 64 };

typedef struct RecordingState {
    bool is_trace;
    TraceStream trace_stream;
    Trace original;
    LevelView view;
    LevelRows level_rows, crowd_rows;
    uint32_t visitor; // if it is omitted
    LoadedRows loaded;
    Overview overview; // of what is loaded
    Pool pool;
} RecordingState;

// Keeps it joined and in two dimensions, as PedPy needs it.
static bool take_geometry(Recording *recording, const char *name, const char *wkt, Error *error)
{
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    recording->wkt = shape_wkt(shape, &recording->state->pool);
    shape_free(shape);
    return true;
}

static bool read_geometry(Recording *recording, const char *path, Error *error)
{
    Text text;
    const bool ok =
        input_read_text(path, (size_t)MAX_GEOMETRY_MEBIBYTES * MEBIBYTE, &text, error) &&
        take_geometry(recording, path, text_string(&text), error);
    text_free(&text);
    return ok;
}

// The rows are of use without it, so a faulty one is only noted.
static void offer_geometry(Recording *recording, const char *wkt)
{
    Error fault;
    if (*wkt == '\0')
        return;
    if (recording->wkt != NULL)
        text_print(&recording->notes, "%s: --geometry replaces the file's own geometry\n",
                   recording->path);
    else if (!take_geometry(recording, "wkt_geometry", wkt, &fault))
        text_print(&recording->notes,
                   "%s: its geometry is left out, and --geometry gives one: %s\n", recording->path,
                   fault.message);
}

// Version 0.2.0 imported a thinned recording as it was. Its first frames are enough to tell.
static bool note_empty_frames(Recording *recording, Trace *trace, Error *error)
{
    enum { FRAMES_SEEN = 1000, LEAST_GAPS = 3 };
    int32_t last_id = NOBODY;
    bool was_empty = false;
    int gaps = 0;
    for (uint64_t index = 0; index < min_size(trace->frame_count, FRAMES_SEEN); index++) {
        Frame frame;
        if (!trace_read_frame(trace, index, &frame, error))
            return false;
        for (uint32_t row = 0; was_empty && row < frame.count; row++)
            gaps += frame.ids[row] == last_id;
        was_empty = frame.count == 0;
        last_id = was_empty ? last_id : frame.ids[frame.count - 1];
    }
    if (gaps >= LEAST_GAPS)
        text_print(
            &recording->notes,
            "warning: %s: its tracks skip frames in which nobody has a row, which lowers densities "
            "and "
            "loses crossings; import the original recording again, which now fills them in\n",
            recording->path);
    return true;
}

static void choose_visitor(Recording *recording, VisitorChoice choice)
{
    RecordingState *state = recording->state;
    if (!trace_find_visitor(recording->header, &state->visitor))
        return;
    recording->omits_visitor = choice == VISITOR_OMITTED;
    if (recording->omits_visitor)
        state->crowd_rows = level_rows_create(recording->header, &state->pool);
    if (choice != VISITOR_KEPT)
        text_print(&recording->notes, "%s: id %d is the visitor, %s\n", recording->path,
                   recording->ids[state->visitor],
                   recording->omits_visitor ? "who is left out; --visitor keep includes them"
                                            : "who is included; --visitor omit leaves them out");
}

static bool open_trace(Recording *recording, ImportBuffer *import_buffer, Error *error)
{
    RecordingState *state = recording->state;
    state->is_trace = true;
    Trace *trace = &state->trace_stream.trace;
    if (!trace_stream_open(&state->trace_stream, recording->path, &state->pool, error) ||
        !trace_check_events(trace, error) ||
        !import_buffer_state_fps(import_buffer, trace->header.fps, error) ||
        !import_buffer_state_unit(import_buffer, UNIT_M, error))
        return false;
    if (recording->wkt != NULL)
        offer_geometry(recording, trace->header.wkt);
    else
        recording->wkt = trace->header.wkt;
    recording->first_frame = trace->first_frame;
    recording->frame_count = trace->frame_count;
    recording->rows = trace->rows;
    recording->people = trace->header.agent_count;
    recording->ids = trace->header.ids;
    recording->channels = trace->header.channels;
    recording->channel_count = trace->header.channel_count;
    recording->trace = trace;
    recording->header = &trace->header;
    choose_visitor(recording, import_buffer->options.visitor);
    if (!trace_building(&trace->header, &state->pool, &recording->building, error))
        return FAIL_AT(error, "%s", recording->path);
    return strcmp(trace->header.model, IMPORT_MODEL) != 0 ||
           strcmp(trace->program_version, "0.2.0") != 0 ||
           note_empty_frames(recording, trace, error);
}

static bool take_rows(Recording *recording, ImportBuffer *import_buffer, Error *error)
{
    LoadedRows *loaded = &recording->state->loaded;
    if ((!import_buffer->is_resampled && !import_buffer_fill_thinned(import_buffer, error)) ||
        !loaded_arrange(loaded, import_buffer, &recording->state->pool, error))
        return false;
    offer_geometry(recording, text_string(&import_buffer->wkt));
    if (import_buffer->options.up == UP_Y)
        text_print(&recording->notes,
                   "%s: its z is taken as y, so give lines, areas and geometry in its x and z. "
                   "That is the view from above for Unity, and its mirror image for right-handed "
                   "axes such as OpenXR's\n",
                   recording->path);
    recording->first_frame = loaded->frames[0];
    recording->frame_count = (uint64_t)(loaded->frames[loaded->rows - 1] - loaded->frames[0]) + 1;
    recording->rows = loaded->rows;
    recording->people = loaded->people;
    recording->ids = loaded->person_ids;
    return true;
}

static bool open_original(Recording *recording, ImportBuffer *import_buffer, Error *error)
{
    Trace *original = &recording->state->original;
    if (!trace_open(original, import_buffer->options.original, error))
        return false;
    recording->original = import_buffer->original = &original->header;
    if (recording->wkt == NULL)
        recording->wkt = original->header.wkt;
    return true;
}

bool recording_open(Recording *recording, const char *path, RecordingOptions options,
                    Progress progress, Error *error)
{
    RecordingState *state = NEW(RecordingState, 1);
    *recording = (Recording){.path = pool_copy(&state->pool, path), .state = state};
    ImportBuffer import_buffer = {recording->path, options, .notes = &recording->notes,
                                  .progress = progress, .pool = &state->pool};
    const bool ok =
        (options.geometry == NULL || read_geometry(recording, options.geometry, error)) &&
        (options.original == NULL || open_original(recording, &import_buffer, error)) &&
        recording_read(&import_buffer, error) &&
        (import_buffer.is_trace ? open_trace(recording, &import_buffer, error)
                                : take_rows(recording, &import_buffer, error));
    text_free(&import_buffer.wkt);
    free(import_buffer.rows.items);
    recording->settled = import_buffer.options;
    recording->fps = import_buffer.options.fps;
    if (!ok || state->is_trace)
        return ok;
    if (!overview_take(&state->overview, recording, progress, error))
        return false;
    overview_warn(&state->overview, recording);
    return true;
}

void recording_close(Recording *recording)
{
    if (recording->state != NULL) {
        trace_close(&recording->state->trace_stream.trace);
        trace_close(&recording->state->original);
        pool_free(&recording->state->pool);
    }
    free(recording->state);
    text_free(&recording->notes);
    *recording = (Recording){0};
}

bool recording_read_frame(Recording *recording, uint64_t index, Frame *frame,
                          const uint32_t **people, Error *error)
{
    RecordingState *state = recording->state;
    if (state->is_trace) {
        *people = state->trace_stream.people;
        if (!trace_stream_read_frame(&state->trace_stream, index, frame, error))
            return false;
        if (recording->view != NULL) {
            *frame = level_view_frame(recording->view, frame, *people, &state->level_rows);
            *people = state->level_rows.people;
        }
        if (recording->omits_visitor)
            frame_leave_out(recording->header, state->visitor, &state->crowd_rows, frame, people);
        return true;
    }
    *frame =
        loaded_frame(&state->loaded, (int32_t)(recording->first_frame + (int64_t)index), people);
    return true;
}

bool recording_choose_level(Recording *recording, const char *name, Error *error)
{
    RecordingState *state = recording->state;
    if (recording->building.level_count == 0)
        return FAIL(error, FAULT_USAGE,
                    "%s: --level is for the trace of a building, and this has no levels",
                    recording->path);
    if (!level_view_find(recording->header, &recording->building, name, &state->view, error))
        return FAIL_AT(error, "%s", recording->path);
    recording->view = &state->view;
    state->level_rows = level_rows_create(recording->header, &state->pool);
    if (recording->settled.geometry == NULL)
        recording->wkt = level_view_wkt(recording->view, FLOOR_OF_PEOPLE, &state->pool, error);
    return recording->wkt != NULL || FAIL_AT(error, "%s", recording->path);
}

bool recording_overview(Recording *recording, Progress progress, Overview *overview, Error *error)
{
    *overview = recording->state->overview;
    if (!recording->state->is_trace)
        return true;
    if (!overview_take(overview, recording, progress, error))
        return false;
    overview_warn(overview, recording);
    return true;
}

void recording_derive_channels(Recording *recording)
{
    RecordingState *state = recording->state;
    if (state->is_trace)
        return;
    loaded_derive_channels(&state->loaded, recording->fps, &state->pool);
    recording->channels = DERIVED_CHANNELS;
    recording->channel_count = DERIVED_CHANNEL_COUNT - (state->loaded.z != NULL ? 0 : 1);
    if (state->loaded.given.count > 0) {
        recording->channels = state->loaded.given.channels;
        recording->channel_count = state->loaded.given.count;
    }
}

bool recording_check_output(const Recording *recording, const char *output, Error *error)
{
    const char *geometry = recording->settled.geometry;
    const char *original = recording->settled.original;
    return !(path_same_file(output, recording->path) ||
             (original != NULL && path_same_file(output, original)) ||
             (geometry != NULL && path_same_file(output, geometry))) ||
           FAIL(error, FAULT_USAGE,
                "%s is an input and will not be overwritten; name another output", output);
}
