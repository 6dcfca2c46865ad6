// The ground changes the speed that a model wants, whatever the model and the style of motion.
#ifndef THRONG_ENGINE_SIM_GROUND_SPEED_H
#define THRONG_ENGINE_SIM_GROUND_SPEED_H

#include "engine/navigation/slope_graph.h"
#include "engine/sim/sim.h"

// The share of its free speed that someone makes who walks from a point in a direction.
static inline float sim_slope_factor(const Sim *sim, Vec2 at, Vec2 direction)
{
    const SlopeGraph *slopes = sim->scenario->world.roadmap.slopes;
    return slopes != NULL ? ground_speed_factor(&slopes->ground, at, direction) : 1;
}

// Scales the preferred velocities of this part of `crowd.present`.
void ground_speed_apply(const Sim *sim, Range range);

#endif
