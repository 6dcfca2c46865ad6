// Moves the agents at the velocities that the solver chose.
#ifndef THRONG_ENGINE_LOCOMOTION_ADVANCE_H
#define THRONG_ENGINE_LOCOMOTION_ADVANCE_H

#include "engine/locomotion/kernel.h"

// For a part of `crowd->present`. It keeps each outcome's `reach_sq` by agent, and returns how many
// began the step overlapping another.
uint32_t advance_agents(const SolverInput *input, const Crowd *crowd, float *reach_sq,
                        Range present);

#endif
