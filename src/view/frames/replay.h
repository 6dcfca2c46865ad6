// A run at any time. It holds two frames, so its memory does not follow the run's length.
#ifndef THRONG_VIEW_FRAMES_REPLAY_H
#define THRONG_VIEW_FRAMES_REPLAY_H

#include "io/trace/reader.h"
#include "math/geometry/outline.h"
#include "view/frames/frame_source.h"

#define NO_AGENT UINT32_MAX
#define NO_CHANNEL SIZE_MAX

#define LOOP_SECONDS 12.0

// Someone who is there at the current time.
typedef struct {
    uint32_t agent; // the row of /agents
    Vec2 at, velocity;
    float heading; // degrees
} AgentSample;

typedef struct {
    uint64_t index; // UINT64_MAX while it holds nothing
    uint32_t count;
    uint32_t *agents; // by row
    uint32_t *rows;   // by agent; stale unless `agents` agrees
    Vec2 *at;
    void *channels[MAX_CHANNELS];
} HeldFrame;

typedef struct {
    const char *path;
    const FrameSource *source;
    void *source_state;
    FrameInfo info;
    Point origin;      // of the local coordinates
    double start, end; // the times of the first and last frame, in seconds
    double time;
    bool is_looped;   // a placement: its last frame holds until `end`, and then it starts again
    size_t heading;   // the real channel of that name, or NO_CHANNEL
    uint32_t visitor; // an agent, or NO_AGENT
    AgentSample *agent_samples; // in the order of the earlier frame's rows
    uint32_t count;
    HeldFrame earlier, later;
    float share;     // of the way between them
    uint64_t *by_id; // each id above its agent, sorted
    Pool pool;
} Replay;

// Nobody is there until the first seek. It needs replay_close even after a failure.
MUST_USE bool replay_open(Replay *replay, const char *path, Error *error);
MUST_USE bool replay_open_with_progress(Replay *replay, const char *path, Progress progress,
                                        Error *error);
void replay_close(Replay *replay);

// The second half of opening, for a source that has set `path`, `source`, its state and `info`.
MUST_USE bool replay_prepare(Replay *replay, Error *error);

// A time outside the trace counts as its nearer end, but one past a loop goes round. Positions and
// headings are interpolated.
MUST_USE bool replay_seek(Replay *replay, double time, Error *error);

// In a loop, the clock of a movement of that period runs a little fast or slow, so that it repeats
// a whole number of times.
static inline double loop_fitted_time(double seconds, double period)
{
    return seconds * period * fmax(round(LOOP_SECONDS / period), 1) / LOOP_SECONDS;
}

// NO_AGENT if the trace has no such id.
uint32_t replay_agent(const Replay *replay, int64_t id);

// NULL if the agent is not there now.
const AgentSample *replay_agent_sample(const Replay *replay, uint32_t agent);

// How many are there now, apart from a visitor.
static inline uint32_t replay_crowd_count(const Replay *replay)
{
    return replay->count - (replay_agent_sample(replay, replay->visitor) != NULL);
}

// Takes the exact name, and gives NO_CHANNEL if there is none.
size_t replay_channel(const Replay *replay, const char *name);

// A real channel is interpolated, unless either frame has no value. The others keep the earlier
// frame's.
double replay_value(const Replay *replay, const AgentSample *agent_sample, size_t channel);

// The earlier frame's own value, for the sample in that row.
static inline double replay_recorded(const Replay *replay, uint32_t row, size_t channel)
{
    const ChannelType type = replay->info.header.channels[channel].type;
    const void *values = replay->earlier.channels[channel];
    if (type == CHANNEL_REAL)
        return ((const float *)values)[row];
    return type == CHANNEL_WHOLE ? ((const int32_t *)values)[row] : ((const uint8_t *)values)[row];
}

// NULL for a pure number.
const char *replay_unit(const Channel *channel);

#endif
