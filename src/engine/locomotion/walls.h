// The constraints that walls put on a body. Both kernels use this code.
#ifndef THRONG_ENGINE_LOCOMOTION_WALLS_H
#define THRONG_ENGINE_LOCOMOTION_WALLS_H

#include "engine/locomotion/kernel.h"

// Starts `constraints` afresh with the planes of the `near` walls. They always allow some velocity.
void walls_constrain(const SolverInput *input, EdgeList near, Vec2 position,
                     Constraints *constraints);

// From the body's centre to the wall of one of those planes. A body that is wedged between walls
// is told its radius.
static inline float walls_distance(const SolverInput *input, HalfPlane plane)
{
    return input->radius - plane.offset / input->per_wall_horizon;
}

#endif
