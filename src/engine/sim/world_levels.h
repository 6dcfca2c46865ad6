// Makes a scenario's floor from world.levels and world.stairs.
#ifndef THRONG_ENGINE_SIM_WORLD_LEVELS_H
#define THRONG_ENGINE_SIM_WORLD_LEVELS_H

#include "engine/sim/scenario.h"

// Checks those keys against the others, and notes any that can have no effect.
MUST_USE bool world_check_levels(Scenario *scenario, Error *error);

// Gives the world its sheets, shape, plan and origin.
MUST_USE bool world_load_levels(Scenario *scenario, Error *error);

// Reads a key's file in the form that traces and sweeps keep, which refers to no other file.
MUST_USE bool scenario_file_read(const Key *key, const char *path, Text *text, Error *error);

#endif
