// Keeps walkers clear of a visitor. A style takes the visitor for someone who shares the work of
// avoiding, so its result is corrected afterwards, in the same way for every style and kernel.
#ifndef THRONG_ENGINE_LOCOMOTION_VISITOR_CLEARANCE_H
#define THRONG_ENGINE_LOCOMOTION_VISITOR_CLEARANCE_H

#include "engine/locomotion/kernel.h"

// The least distance between the centres of a visitor and of a body of this radius. A face that
// comes much nearer to a headset is unpleasant.
static inline float visitor_clearance(float radius)
{
    return max_float(radius, 0.2F) + 0.25F;
}

// Whether it has moved in the last step by more than a head sways.
static inline bool visitor_is_walking(const Crowd *crowd)
{
    const float sway = 0.3F; // m/s
    return vec_length(crowd->velocity[crowd->visitor]) > sway;
}

void visitor_clearance_correct(const SolverInput *input, const Crowd *crowd, Range slots);

#endif
