// How high agents stand, for the channels `z` and `level`.
#ifndef THRONG_ENGINE_SIM_HEIGHTS_H
#define THRONG_ENGINE_SIM_HEIGHTS_H

#include "engine/sim/sim.h"

bool scenario_has_heights(const Scenario *scenario);

// The height of the surface under an agent who is at this point of the plan.
float sim_height(const Sim *sim, uint32_t agent, Point at);

// Likewise the level, in a building.
uint32_t sim_level(const Sim *sim, uint32_t agent, Point at);

#endif
