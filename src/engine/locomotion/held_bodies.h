// Bodies that stand fast. A style takes them for people who stand and may be jostled, so its result
// is corrected afterwards, in the same way for every style and kernel.
#ifndef THRONG_ENGINE_LOCOMOTION_HELD_BODIES_H
#define THRONG_ENGINE_LOCOMOTION_HELD_BODIES_H

#include "engine/locomotion/kernel.h"

static inline float radius_in_slot(const SolverInput *input, const Crowd *crowd, uint32_t slot)
{
    return crowd->radius != NULL ? (float)crowd->radius[input->strips.agent[slot]] : input->radius;
}

// Stops the held among these slots, and keeps the others from walking into any who are held.
void held_bodies_correct(const SolverInput *input, const Crowd *crowd, float largest_radius,
                         Range slots);

#endif
