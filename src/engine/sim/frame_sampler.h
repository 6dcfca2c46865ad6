// Turns the state of a run into a trace's header and frames, without touching that state.
#ifndef THRONG_ENGINE_SIM_FRAME_SAMPLER_H
#define THRONG_ENGINE_SIM_FRAME_SAMPLER_H

#include "engine/sim/sim.h"

typedef struct {
    const Sim *sim;
    TraceHeader header;
    Channel channels[MAX_CHANNELS];
    int32_t next_frame;
    uint32_t *shown; // the agents of a frame, when they are not the crowd's
    int32_t *ids;
    double *x, *y;
    void *values[MAX_CHANNELS];
    uint8_t visitor_actions[2]; // standing and walking, for a visitor that the model does not know
    Vec2 *vectors;              // scratch
    Pool pool;
} FrameSampler;

// The sampler must not be moved in memory afterwards.
void sampler_start(FrameSampler *sampler, const Sim *sim);
void sampler_free(FrameSampler *sampler);

// Whether the time of `next_frame` has come at this tick.
bool sampler_is_due(const FrameSampler *sampler, uint32_t tick);

// Gives the next frame if its time has come. One that falls between steps lies on the last step's
// line. Its arrays last until the next call or step.
bool sampler_next_frame(FrameSampler *sampler, Frame *frame);

#endif
