// Sets a scenario's floor on the ground of world.terrain. Without that key, these do nothing.
#ifndef THRONG_ENGINE_SIM_WORLD_TERRAIN_H
#define THRONG_ENGINE_SIM_WORLD_TERRAIN_H

#include "engine/sim/scenario.h"

// Takes the ground that is too steep out of the floor. The world must have its shape and floor, and
// nothing more yet.
MUST_USE bool world_load_terrain(Scenario *scenario, Error *error);

// Adds the slopes to a new roadmap.
void world_map_terrain(Scenario *scenario, uint32_t threads);

// Whether both are flat, or have the same terrain and the same limit to the slope.
bool world_has_same_terrain(const Scenario *scenario, const Scenario *other);

// Adds to the message of something that is off the floor or out of reach that the steep ground may
// be the cause. Returns false.
bool world_blame_steep_ground(const Scenario *scenario, Error *error);

#endif
