#include "analysis/optimiser_runs/place_trace.h"

#include "base/hash.h"
#include "base/number.h"
#include "io/trace/view_hints.h"
#include "io/trace/writer.h"
#include "synthesis/placement/arrangement.h"
#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/final_pose.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const Channel CHANNELS[] = {
    {"heading", "degrees",
     "the way the agent faces, anticlockwise from +x; if lying, towards the head", CHANNEL_REAL,
     NULL},
    {"action", "", "the posture", CHANNEL_NAMED, POSTURE_NAMES},
    {"z", "m", "the height of the surface under the agent", CHANNEL_REAL, NULL},
};

static const double WIDE_FROM = 8192; // where float32 would lose a millimetre
enum { FPS = 10 };

// A trace's ids are distinct whole numbers, so any others give way to the people's order.
static const int32_t *number_people(const PersonList *party, Pool *pool, Text *notes)
{
    int32_t *ids = POOL_NEW(pool, int32_t, party->count);
    bool are_numbers = true;
    for (uint32_t i = 0; are_numbers && i < party->count; i++) {
        uint64_t number = 0;
        are_numbers = number_parse_unsigned(party->items[i].id, &number) && number <= INT32_MAX;
        ids[i] = are_numbers ? (int32_t)number : 0;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            are_numbers &= ids[earlier] != ids[i];
    }
    if (are_numbers)
        return ids;
    for (uint32_t i = 0; i < party->count; i++)
        ids[i] = (int32_t)i + 1;
    text_print(notes, "%s: the trace numbers these people from 1, in their order\n", party->name);
    return ids;
}

static Frame frame_of(const Arrangement *placed, const int32_t *ids, Pool *pool)
{
    const Placement *placement = placed->placement;
    const uint32_t count = placement->person_list.count;
    double *x = POOL_NEW(pool, double, count);
    double *y = POOL_NEW(pool, double, count);
    float *headings = POOL_NEW(pool, float, count);
    uint8_t *actions = POOL_NEW(pool, uint8_t, count);
    float *z = POOL_NEW(pool, float, count);
    for (uint32_t i = 0; i < count; i++) {
        const Stance stance = placed->stances[i];
        x[i] = placement->to.origin.x + stance.at.x;
        y[i] = placement->to.origin.y + stance.at.y;
        headings[i] = (float)(stance.heading > 180 ? stance.heading - 360 : stance.heading);
        actions[i] = (uint8_t)placement->person_list.items[i].posture;
        z[i] = (float)placed->poses[i].fit.surface->height;
    }
    return (Frame){.count = count, .ids = ids, .x = x, .y = y, .channels = {headings, actions, z}};
}

// NULL if nobody has a row.
static const char *list_joints(const PlaceTrace *trace, const int32_t *ids, Pool *pool)
{
    const Arrangement *placed = trace->trial->solution;
    const Placement *placement = placed->placement;
    Text table = {0};
    for (uint32_t i = 0; i < placement->person_list.count; i++) {
        const Person *person = &placement->person_list.items[i];
        if (!trace->poses_everyone && person->pose == NULL)
            continue;
        const Skeleton pose =
            final_pose(&placement->to, person, placed->stances[i], placed->poses[i].fit.surface);
        text_print(&table, "%s%" PRId32 ",", table.length == 0 ? "id,pose\n" : "", ids[i]);
        body_pose_print(&pose, &table);
        text_print(&table, "\n");
    }
    return table.length > 0 ? pool_adopt(pool, table.bytes) : NULL;
}

static Summary summary_of(const PlaceTrace *trace, const Frame *frame)
{
    Summary summary = {.status = "placed"};
    uint64_t hash = hash_add(HASH_START, frame->x, frame->count * sizeof *frame->x);
    hash = hash_add(hash, frame->y, frame->count * sizeof *frame->y);
    hash = hash_add(hash, frame->channels[0], frame->count * sizeof(float));
    snprintf(summary.state_hash, sizeof summary.state_hash, "%016" PRIx64, hash);
    LIST_PUSH(summary.metrics, (Metric){"agents", frame->count});
    for (size_t i = 0; trace->quantities[i] != NULL; i++) {
        Metric metric = {.value = trace->trial->values[i]};
        snprintf(metric.name, sizeof metric.name, "%s", trace->quantities[i]);
        LIST_PUSH(summary.metrics, metric);
    }
    return summary;
}

static bool write_frames(const PlaceTrace *trace, const TraceHeader *header, Frame frame,
                         const char *path, Error *error)
{
    TraceWriter *writer = trace_begin(path, header, false, error);
    bool ok = writer != NULL;
    for (; ok && frame.number <= FPS; frame.number++)
        ok = trace_add_frame(writer, &frame, error);
    if (!ok) {
        trace_abandon(writer);
        return false;
    }
    const Summary summary = summary_of(trace, &frame);
    ok = trace_finish(writer, &summary, error);
    free(summary.metrics.items);
    return ok;
}

bool place_write_trace(const PlaceTrace *trace, const char *path, Text *notes, Error *error)
{
    static const char *const NO_EVENTS[] = {"none", NULL}; // HDF5 has no empty enum
    const Arrangement *placed = trace->trial->solution;
    const PersonList *party = &placed->placement->person_list;
    Pool pool = {0};
    const Frame frame = frame_of(placed, number_people(party, &pool, notes), &pool);
    double *heights = POOL_NEW(&pool, double, party->count);
    double *widths = POOL_NEW(&pool, double, party->count);
    bool is_wide = false;
    for (uint32_t i = 0; i < party->count; i++) {
        heights[i] = party->items[i].height;
        widths[i] = party->items[i].width;
        is_wide |= greater(fabs(frame.x[i]), fabs(frame.y[i])) >= WIDE_FROM;
    }
    const AgentColumn columns[] = {{"height", heights, 1}, {"width", widths, 1}};
    TraceInput *inputs = POOL_NEW(&pool, TraceInput, trace->input_count + 2);
    memcpy(inputs, trace->inputs, trace->input_count * sizeof *inputs);
    inputs[trace->input_count] =
        view_hints_input(&(ViewHints){.surroundings = SURROUNDINGS_ROOM}, &pool);
    const char *joints = list_joints(trace, frame.ids, &pool);
    inputs[trace->input_count + 1] = (TraceInput){"joints", joints};
    const TraceHeader header = {.model = PLACEMENT_MODEL,
                                .wkt = placed->placement->to.floor_wkt,
                                .seed = trace->trial->seed,
                                .fps = FPS,
                                .is_wide = is_wide,
                                .channels = CHANNELS,
                                .channel_count = COUNT_OF(CHANNELS),
                                .event_kinds = NO_EVENTS,
                                .event_details = NO_EVENTS,
                                .agent_count = party->count,
                                .ids = frame.ids,
                                .columns = columns,
                                .column_count = COUNT_OF(columns),
                                .inputs = inputs,
                                .input_count = trace->input_count + (joints != NULL ? 2 : 1)};
    const bool ok = write_frames(trace, &header, frame, path, error);
    pool_free(&pool);
    return ok;
}
