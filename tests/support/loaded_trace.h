// A whole trace in memory, for tests to measure.
#ifndef THRONG_TESTS_SUPPORT_LOADED_TRACE_H
#define THRONG_TESTS_SUPPORT_LOADED_TRACE_H

#include "io/trace/reader.h"
#include "math/geometry/outline.h"
#include "support/testing.h"

typedef struct {
    Point at; // NAN when the agent is absent
    float heading;
    int action, group;
} AgentPose;

typedef struct {
    Trace trace;
    uint32_t agents;
    size_t frames;
    AgentPose *poses;
    Event *events;
} LoadedTrace;

LoadedTrace loaded_trace_read(const char *path);
void loaded_trace_free(LoadedTrace *recording);

// Agents count by row, whatever their ids.
static inline const AgentPose *pose_at(const LoadedTrace *recording, size_t frame, uint32_t agent)
{
    return &recording->poses[frame * recording->agents + agent];
}

// The number of frames if the agent never enters.
static inline size_t first_frame_of(const LoadedTrace *recording, uint32_t agent)
{
    size_t frame = 0;
    while (frame < recording->frames && isnan(pose_at(recording, frame, agent)->at.x))
        frame++;
    return frame;
}

static inline double distance_between(Point a, Point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

float channel_at(const TraceHeader *header, const Frame *frame, const char *name, uint32_t row);
double constant_of(const LoadedTrace *recording, const char *column, uint32_t agent);
bool event_is(const LoadedTrace *recording, const Event *event, const char *kind);

// Of the traits O, C, E, A and N.
double similarity_of(const LoadedTrace *recording, uint32_t a, uint32_t b);

// Checks with GEOS that everyone starts on the floor. Gives the least distance of any step from a
// wall.
double least_wall_distance(const LoadedTrace *recording);

// The longest time, in seconds, that anyone spends walking without getting a metre away.
double longest_stuck(const LoadedTrace *recording);

#endif
