// Sets a scenario's floor on the ground of world.terrain.
#ifndef THRONG_ENGINE_SIM_WORLD_TERRAIN_H
#define THRONG_ENGINE_SIM_WORLD_TERRAIN_H

#include "engine/sim/scenario.h"

// Does nothing without that key. The world must have its shape and floor, and nothing more yet.
MUST_USE bool world_load_terrain(Scenario *scenario, Error *error);

#endif
