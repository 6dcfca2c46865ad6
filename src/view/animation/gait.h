// Walking in any direction, with a planted foot that moves back exactly as fast as the body goes
// on.
#ifndef THRONG_VIEW_ANIMATION_GAIT_H
#define THRONG_VIEW_ANIMATION_GAIT_H

#include "base/vec2.h"
#include "io/poses/joints.h"

// Velocities are in the body's frame, forward and left, and scaled to a body of 1.75 m.

// Cycles of two steps a second.
float gait_cadence(Vec2 velocity);

// `phase` is in [0, 1), and 0 as the left heel strikes.
void gait_add(Joints *joints, Vec2 velocity, float phase);

#endif
