// Gives every agent a start: its own from the people file, or else a random free spot in its
// population's spawn area or in the model's.
#ifndef THRONG_ENGINE_SIM_SPAWN_H
#define THRONG_ENGINE_SIM_SPAWN_H

#include "engine/sim/sim.h"

typedef struct {
    const Outline *outline;                // within the floor
    const char *name;                      // for the message when the crowd does not fit
    bool (*accepts)(Sim *sim, Vec2 point); // a further condition, or NULL
} SpawnArea;

MUST_USE bool spawn_crowd(Sim *sim, SpawnArea area, Error *error);

#endif
