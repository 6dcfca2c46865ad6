#include "io/recordings/import.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/number.h"
#include "io/recordings/format.h"
#include "io/recordings/overview.h"
#include "io/trace/reader.h"
#include "io/trace/writer.h"
#include "math/geometry/terrain_floor.h"

#include <inttypes.h>

static const double BOX_MARGIN = 1; // m, at least

// Without these, the channels z and level of a trace that is copied would refer to nothing.
static const char *const GROUND_INPUTS[] = {TERRAIN_INPUT, STEEP_GROUND_INPUT, "world.levels",
                                            "world.stairs"};

static bool make_box(Recording *recording, const Overview *overview, Pool *pool, const char **wkt,
                     Error *error)
{
    // Adding 0 turns -0 into 0.
    const Point low = {floor(overview->low.x - BOX_MARGIN), floor(overview->low.y - BOX_MARGIN)};
    const Point high = {ceil(overview->high.x + BOX_MARGIN) + 0.0,
                        ceil(overview->high.y + BOX_MARGIN) + 0.0};
    const double span = fmax(high.x - low.x, high.y - low.y);
    if (span > MAX_PLAN_METRES)
        return FAIL(error, FAULT_DATA,
                    "%s: the positions span %.0f m, over a plan's limit of %d m; check --unit, and "
                    "look for stray rows",
                    recording->path, span, MAX_PLAN_METRES);
    *wkt = pool_print(pool, "POLYGON ((%.0f %.0f, %.0f %.0f, %.0f %.0f, %.0f %.0f, %.0f %.0f))",
                      low.x, low.y, high.x, low.y, high.x, high.y, low.x, high.y, low.x, low.y);
    text_print(&recording->notes,
               "%s: there is no geometry, so the trace gets a box round the positions; --geometry "
               "gives the real one\n",
               recording->path);
    return true;
}

// No path, so that the trace is the same wherever it is made.
static const char *describe_origin(const Recording *recording, Pool *pool)
{
    return pool_print(pool, "file = %s\nformat = %s\nunit = %s\nfps = %s\n%s",
                      path_name(recording->path), recording->settled.format->name,
                      UNIT_NAMES[recording->settled.unit], number_exact(recording->fps).text,
                      recording->settled.up == UP_Y ? "up = y\n" : "");
}

static bool write_frames(Recording *recording, TraceWriter *writer, Progress progress,
                         uint64_t *hash, Error *error)
{
    for (uint64_t index = 0; index < recording->frame_count; index++) {
        Frame frame;
        const uint32_t *people = NULL;
        if (!recording_read_frame(recording, index, &frame, &people, error) ||
            !trace_add_frame(writer, &frame, error) ||
            !recording_progress(progress, (double)index / (double)recording->frame_count, error))
            return false;
        *hash = hash_add(*hash, &frame.number, sizeof frame.number);
        *hash = hash_add(*hash, frame.ids, frame.count * sizeof *frame.ids);
        *hash = hash_add(*hash, frame.x, frame.count * sizeof *frame.x);
        *hash = hash_add(*hash, frame.y, frame.count * sizeof *frame.y);
    }
    return true;
}

static bool write_trace(Recording *recording, const Overview *overview, const TraceHeader *header,
                        const char *path, Progress progress, Error *error)
{
    TraceWriter *writer = trace_begin(path, header, false, error);
    uint64_t hash = HASH_START;
    if (writer == NULL || !write_frames(recording, writer, progress, &hash, error)) {
        trace_abandon(writer);
        return false;
    }
    Metric metrics[] = {
        {"agents", recording->people},
        {"duration", (double)(recording->frame_count - 1) / recording->fps},
        {"median_speed", overview->median_speed},
        {"rows_outside", recording->wkt != NULL ? (double)overview->rows_outside : NAN}};
    Summary summary = {.status = "imported", .metrics = {metrics, .count = COUNT_OF(metrics)}};
    snprintf(summary.state_hash, sizeof summary.state_hash, "%016" PRIx64, hash);
    return trace_finish(writer, &summary, error);
}

bool import_source(Recording *recording, const char *path, Progress progress, Error *error)
{
    static const char *const NO_EVENTS[] = {"none", NULL}; // HDF5 has no empty enum
    Overview overview;
    if (!recording_check_output(recording, path, error) ||
        !recording_overview(recording, progress, &overview, error))
        return false;
    if (recording->channel_count > 0)
        text_print(
            &recording->notes,
            "%s: this is a trace already; its frames, channels and ground are copied, and nothing "
            "else\n",
            recording->path);
    recording_derive_channels(recording);
    Pool pool = {0};
    TraceInput inputs[1 + COUNT_OF(GROUND_INPUTS)] = {
        {"source", describe_origin(recording, &pool)}};
    size_t input_count = 1;
    for (size_t i = 0; recording->header != NULL && i < COUNT_OF(GROUND_INPUTS); i++) {
        const char *text = trace_input(recording->header, GROUND_INPUTS[i]);
        if (text != NULL)
            inputs[input_count++] = (TraceInput){GROUND_INPUTS[i], text};
    }
    TraceHeader header = {.model = IMPORT_MODEL,
                          .wkt = recording->wkt,
                          .fps = recording->fps,
                          .is_wide = !overview.fits_float32,
                          .channels = recording->channels,
                          .channel_count = recording->channel_count,
                          .event_kinds = NO_EVENTS,
                          .event_details = NO_EVENTS,
                          .agent_count = recording->people,
                          .ids = recording->ids,
                          .inputs = inputs,
                          .input_count = input_count};
    const bool ok =
        (header.wkt != NULL || make_box(recording, &overview, &pool, &header.wkt, error)) &&
        write_trace(recording, &overview, &header, path, progress, error);
    pool_free(&pool);
    return ok;
}
