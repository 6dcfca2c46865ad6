#include "view/frames/replay.h"

#include "base/order.h"
#include "math/geometry/shape.h"
#include "synthesis/placement/problem.h"
#include "view/frames/registry.h"

#include <stdlib.h>

// Beyond the last frame of the slowest import.
static const double LATEST_SECONDS = 1e14;

static HeldFrame held_create(const TraceHeader *header, Pool *pool)
{
    HeldFrame held = {.index = UINT64_MAX,
                      .agents = POOL_NEW(pool, uint32_t, header->agent_count),
                      .rows = POOL_NEW(pool, uint32_t, header->agent_count),
                      .at = POOL_NEW(pool, Vec2, header->agent_count)};
    for (size_t i = 0; i < header->channel_count; i++)
        held.channels[i] =
            pool_adopt(pool, memory_new(header->agent_count, channel_size(&header->channels[i])));
    return held;
}

static bool find_origin(Replay *replay, Error *error)
{
    Shape *shape = shape_parse(replay->path, replay->info.header.wkt, error);
    if (shape == NULL)
        return false;
    replay->origin = shape_origin(shape);
    shape_free(shape);
    return true;
}

bool replay_prepare(Replay *replay, Error *error)
{
    const char *path = replay->path;
    const FrameInfo *info = &replay->info;
    const TraceHeader *header = &info->header;
    if (info->frame_count == 0 || !(header->fps > 0))
        return FAIL(error, FAULT_DATA,
                    "%s: the trace holds no frames; run its scenario again with trace.fps above 0",
                    path);
    replay->time = replay->start = info->first_frame / header->fps;
    replay->end = (info->first_frame + (double)(info->frame_count - 1)) / header->fps;
    if (fmax(-replay->start, replay->end) > LATEST_SECONDS)
        return FAIL(error, FAULT_DATA,
                    "%s: the trace is damaged: at %g frames a second, its times pass %g s", path,
                    header->fps, LATEST_SECONDS);
    replay->is_looped =
        strcmp(header->model, PLACEMENT_MODEL) == 0 && replay->end - replay->start <= LOOP_SECONDS;
    if (replay->is_looped)
        replay->end = replay->start + LOOP_SECONDS;
    replay->heading = replay_channel(replay, "heading");
    if (replay->heading != NO_CHANNEL && header->channels[replay->heading].type != CHANNEL_REAL)
        replay->heading = NO_CHANNEL;
    const AgentColumn *is_visitor = trace_column(header, VISITOR_COLUMN);
    replay->visitor = NO_AGENT;
    for (uint32_t agent = 0; is_visitor != NULL && agent < header->agent_count; agent++)
        replay->visitor = agent_value(is_visitor, agent) == 1 ? agent : replay->visitor;
    replay->agent_samples = POOL_NEW(&replay->pool, AgentSample, header->agent_count);
    replay->earlier = held_create(header, &replay->pool);
    replay->later = held_create(header, &replay->pool);
    replay->by_id = POOL_NEW(&replay->pool, uint64_t, header->agent_count);
    for (uint32_t agent = 0; agent < header->agent_count; agent++)
        replay->by_id[agent] = (uint64_t)(uint32_t)header->ids[agent] << 32 | agent;
    qsort(replay->by_id, header->agent_count, sizeof *replay->by_id, order_u64);
    return find_origin(replay, error);
}

bool replay_open_with_progress(Replay *replay, const char *path, Progress progress, Error *error)
{
    *replay = (Replay){0};
    replay->path = pool_copy(&replay->pool, path);
    replay->source = frame_source_for(path);
    replay->source_state = pool_adopt(&replay->pool, memory_new(1, replay->source->size));
    return replay->source->open(replay->source_state, replay->path, progress, &replay->info,
                                error) &&
           replay_prepare(replay, error);
}

bool replay_open(Replay *replay, const char *path, Error *error)
{
    return replay_open_with_progress(replay, path, (Progress){0}, error);
}

void replay_close(Replay *replay)
{
    if (replay->source != NULL)
        replay->source->close(replay->source_state);
    pool_free(&replay->pool);
    *replay = (Replay){0};
}

uint32_t replay_agent(const Replay *replay, int64_t id)
{
    const TraceHeader *header = &replay->info.header;
    uint32_t low = 0;
    for (uint32_t high = header->agent_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (replay->by_id[middle] >> 32 < (uint32_t)id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == header->agent_count || header->ids[(uint32_t)replay->by_id[low]] != id)
        return NO_AGENT;
    return (uint32_t)replay->by_id[low];
}

static uint32_t row_in(const HeldFrame *held, uint32_t agent)
{
    const uint32_t row = held->rows[agent];
    return row < held->count && held->agents[row] == agent ? row : NO_AGENT;
}

// What is wrong with the next row of `held`, or NULL.
static const char *find_fault(const HeldFrame *held, uint32_t agent, Point at)
{
    if (agent == NO_AGENT)
        return "is not in /agents";
    if (!isfinite(at.x) || !isfinite(at.y))
        return "has no finite position";
    return row_in(held, agent) != NO_AGENT ? "is there twice" : NULL;
}

static bool load(Replay *replay, HeldFrame *held, uint64_t index, Error *error)
{
    if (held->index == index)
        return true;
    const TraceHeader *header = &replay->info.header;
    Frame frame;
    held->index = UINT64_MAX;
    held->count = 0;
    if (!replay->source->read(replay->source_state, index, &frame, error))
        return false;
    for (uint32_t row = 0; row < frame.count; row++) {
        const int32_t id = frame.ids[row];
        const uint32_t agent = header->ids[row] == id ? row : replay_agent(replay, id);
        const Point at = {frame.x[row], frame.y[row]};
        const char *fault = find_fault(held, agent, at);
        if (fault != NULL)
            return FAIL(error, FAULT_DATA, "%s: the trace is damaged: in frame %d, id %d %s",
                        replay->path, frame.number, id, fault);
        held->agents[row] = agent;
        held->rows[agent] = row;
        held->at[row] = point_to_local(at, replay->origin);
        held->count++;
    }
    for (size_t i = 0; i < header->channel_count && frame.count > 0; i++)
        memcpy(held->channels[i], frame.channels[i],
               frame.count * channel_size(&header->channels[i]));
    held->index = index;
    return true;
}

// From a row of the earlier frame to one of the later. A heading turns the short way round.
static float interpolate(const Replay *replay, size_t channel, uint32_t row, uint32_t next)
{
    const float *from = replay->earlier.channels[channel];
    const float *to = replay->later.channels[channel];
    float change = next != NO_AGENT ? to[next] - from[row] : 0;
    if (channel == replay->heading)
        change -= 360 * rintf(change / 360);
    return isfinite(change) ? from[row] + change * replay->share : from[row];
}

// One who is missing from the later frame stands still until then. One with no heading faces the
// way they move.
static AgentSample sight(const Replay *replay, uint32_t row)
{
    const HeldFrame *earlier = &replay->earlier;
    const HeldFrame *later = &replay->later;
    AgentSample agent_sample = {earlier->agents[row], earlier->at[row], .heading = 0};
    const uint32_t next = row_in(later, agent_sample.agent);
    if (next != NO_AGENT) {
        const Vec2 step = vec_sub(later->at[next], agent_sample.at);
        const double steps = (double)later->index - (double)earlier->index;
        agent_sample.at = vec_step(agent_sample.at, step, replay->share);
        agent_sample.velocity = vec_scale(step, (float)(replay->info.header.fps * steps));
    }
    agent_sample.heading =
        replay->heading != NO_CHANNEL ? interpolate(replay, replay->heading, row, next) : NAN;
    if (!isfinite(agent_sample.heading))
        agent_sample.heading = portable_degrees(agent_sample.velocity.x, agent_sample.velocity.y);
    return agent_sample;
}

bool replay_seek(Replay *replay, double time, Error *error)
{
    const TraceHeader *header = &replay->info.header;
    const uint64_t last = replay->info.frame_count - 1;
    if (replay->is_looped && time > replay->end)
        time = replay->start + fmod(time - replay->start, replay->end - replay->start);
    replay->time = fmin(fmax(time, replay->start), replay->end);
    replay->count = 0;
    const double frames = (replay->time - replay->start) * header->fps;
    const uint64_t index = min_size((uint64_t)(frames + 1e-6), last);
    // The last frame is paired with the one before, for its velocities.
    const uint64_t other = index < last ? index + 1 : index - (index > 0);
    if (replay->later.index == index || replay->earlier.index == other) {
        const HeldFrame kept = replay->earlier;
        replay->earlier = replay->later;
        replay->later = kept;
    }
    if (!load(replay, &replay->earlier, index, error) ||
        !load(replay, &replay->later, other, error))
        return false;
    replay->share = index < last ? (float)fmax(frames - (double)index, 0) : 0;
    for (; replay->count < replay->earlier.count; replay->count++)
        replay->agent_samples[replay->count] = sight(replay, replay->count);
    return true;
}

const AgentSample *replay_agent_sample(const Replay *replay, uint32_t agent)
{
    const uint32_t row = agent != NO_AGENT ? row_in(&replay->earlier, agent) : NO_AGENT;
    return row < replay->count ? &replay->agent_samples[row] : NULL;
}

size_t replay_channel(const Replay *replay, const char *name)
{
    const Channel *channel = trace_channel(&replay->info.header, name);
    return channel != NULL ? (size_t)(channel - replay->info.header.channels) : NO_CHANNEL;
}

double replay_value(const Replay *replay, const AgentSample *agent_sample, size_t channel)
{
    const uint32_t row = (uint32_t)(agent_sample - replay->agent_samples);
    if (replay->info.header.channels[channel].type != CHANNEL_REAL)
        return replay_recorded(replay, row, channel);
    return interpolate(replay, channel, row, row_in(&replay->later, agent_sample->agent));
}

const char *replay_unit(const Channel *channel)
{
    const char *unit = channel->unit;
    return unit != NULL && unit[0] != '\0' && strcmp(unit, "1") != 0 ? unit : NULL;
}
