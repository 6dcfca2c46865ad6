// The ground changes the speed that a model wants, whatever the model and the style of motion.
#ifndef THRONG_ENGINE_SIM_GROUND_SPEED_H
#define THRONG_ENGINE_SIM_GROUND_SPEED_H

#include "base/parallel.h"
#include "engine/locomotion/crowd.h"
#include "engine/navigation/slope.h"

// Scales the preferred velocities of this part of `crowd->present`. The ground may be NULL.
void ground_speed_apply(const SlopedGround *ground, const Crowd *crowd, Range range);

#endif
