#include "io/recordings/import.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/number.h"
#include "base/radix_sort.h"
#include "io/recordings/format.h"
#include "io/recordings/overview.h"
#include "io/recordings/visitor_rows.h"
#include "io/trace/expand.h"
#include "io/trace/reader.h"
#include "io/trace/writer.h"
#include "math/geometry/terrain_floor.h"

#include <inttypes.h>

enum { INDEX_BITS = 32 };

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
        {"agents", header->agent_count},
        {"duration", (double)(recording->frame_count - 1) / recording->fps},
        {"median_speed", overview->median_speed},
        {"rows_outside", recording->wkt != NULL ? (double)overview->rows_outside : NAN}};
    Summary summary = {.status = "imported", .metrics = {metrics, .count = COUNT_OF(metrics)}};
    snprintf(summary.state_hash, sizeof summary.state_hash, "%016" PRIx64, hash);
    return trace_finish(writer, &summary, error);
}

// The rest of what the viewer draws, such as a building, seats or stalls, is in these inputs.
static void take_inputs(const Recording *recording, TraceHeader *header, Pool *pool)
{
    const TraceHeader *original = recording->original;
    const size_t most = 1 + (original != NULL ? original->input_count : COUNT_OF(GROUND_INPUTS));
    TraceInput *inputs = POOL_NEW(pool, TraceInput, most);
    size_t count = 0;
    inputs[count++] = (TraceInput){"source", describe_origin(recording, pool)};
    for (size_t i = 0; original != NULL && i < original->input_count; i++) {
        if (strcmp(original->inputs[i].name, inputs[0].name) != 0)
            inputs[count++] = original->inputs[i];
    }
    for (size_t i = 0; original == NULL && recording->header != NULL && i < most - 1; i++) {
        const char *text = trace_input(recording->header, GROUND_INPUTS[i]);
        if (text != NULL)
            inputs[count++] = (TraceInput){GROUND_INPUTS[i], text};
    }
    header->inputs = inputs;
    header->input_count = count;
}

// People keep their traits and looks by id. Someone who was added has none.
static void take_columns(const TraceHeader *original, TraceHeader *header, Pool *pool)
{
    const size_t count = header->agent_count;
    uint64_t *by_id = POOL_NEW(pool, uint64_t, count + original->agent_count);
    for (size_t i = 0; i < count + original->agent_count; i++) {
        const int64_t id = i < count ? header->ids[i] : original->ids[i - count];
        by_id[i] = (uint64_t)(id - INT32_MIN) << INDEX_BITS | i;
    }
    radix_sort(by_id, count + original->agent_count, INDEX_BITS);
    AgentColumn *columns = POOL_NEW(pool, AgentColumn, original->column_count);
    for (size_t c = 0; c < original->column_count; c++) {
        double *values = POOL_NEW(pool, double, count);
        for (size_t person = 0; person < count; person++)
            values[person] = NAN;
        // The sort is stable, so a person comes right before the original of the same id.
        for (size_t i = 1; i < count + original->agent_count; i++) {
            const uint32_t person = (uint32_t)by_id[i - 1];
            const uint32_t other = (uint32_t)by_id[i];
            if (by_id[i - 1] >> INDEX_BITS == by_id[i] >> INDEX_BITS && person < count &&
                other >= count)
                values[person] = agent_value(&original->columns[c], (uint32_t)(other - count));
        }
        columns[c] = (AgentColumn){original->columns[c].name, values, 1};
    }
    header->columns = columns;
    header->column_count = original->column_count;
}

// A copy of a trace still says who its visitor is, or else has no row of /agents for it.
static void take_visitor(const Recording *recording, TraceHeader *header, Pool *pool)
{
    uint32_t visitor = 0;
    if (recording->header == NULL || !trace_find_visitor(recording->header, &visitor))
        return;
    if (!recording->omits_visitor) {
        header->columns = trace_column(recording->header, VISITOR_COLUMN);
        header->column_count = 1;
        return;
    }
    int32_t *ids = POOL_NEW(pool, int32_t, --header->agent_count);
    for (uint32_t person = 0; person < header->agent_count; person++)
        ids[person] = recording->ids[person + (person >= visitor)];
    header->ids = ids;
}

// With an option that changes what it holds, it would no longer be the record of its run.
static bool is_expanded_whole(const Recording *recording)
{
    return recording->header != NULL && recording->header->precision > 0 &&
           recording->settled.geometry == NULL && recording->original == NULL &&
           recording->view == NULL && !recording->omits_visitor;
}

bool import_source(Recording *recording, const char *path, Progress progress, Error *error)
{
    static const char *const NO_EVENTS[] = {"none", NULL}; // HDF5 has no empty enum
    Overview overview;
    if (!recording_check_output(recording, path, error))
        return false;
    if (is_expanded_whole(recording))
        return trace_expand(recording->trace, path, progress, error);
    if (!recording_overview(recording, progress, &overview, error))
        return false;
    if (recording->header != NULL)
        text_print(
            &recording->notes,
            "%s: this is a trace already; its frames, channels and ground are copied, and nothing "
            "else\n",
            recording->path);
    recording_derive_channels(recording);
    Pool pool = {0};
    TraceHeader header = {.model = IMPORT_MODEL,
                          .wkt = recording->wkt,
                          .fps = recording->fps,
                          .is_wide = !overview.fits_float32,
                          .channels = recording->channels,
                          .channel_count = recording->channel_count,
                          .event_kinds = NO_EVENTS,
                          .event_details = NO_EVENTS,
                          .agent_count = recording->people,
                          .ids = recording->ids};
    take_inputs(recording, &header, &pool);
    take_visitor(recording, &header, &pool);
    if (recording->original != NULL)
        take_columns(recording->original, &header, &pool);
    const bool ok =
        (header.wkt != NULL || make_box(recording, &overview, &pool, &header.wkt, error)) &&
        write_trace(recording, &overview, &header, path, progress, error);
    pool_free(&pool);
    return ok;
}
