// What the models whose crowds roam among waypoints share. Their map starts with its Waypoints.
#ifndef THRONG_MODELS_ROAMING_H
#define THRONG_MODELS_ROAMING_H

#include "engine/behaviours/hooks.h"
#include "engine/navigation/waypoints.h"
#include "engine/sim/sim.h"

// Reads world.waypoints, or makes them from the floor, and keeps the graph among the inputs.
MUST_USE bool roaming_prepare(Scenario *scenario, Waypoints *waypoints, Error *error);
void roaming_release(Scenario *scenario);

bool roaming_can_reach(Sim *sim, Vec2 point);

// Starts everyone where the waypoints can be reached. `accepts` judges the starts that are drawn,
// and is at least as strict as roaming_can_reach.
MUST_USE bool roaming_spawn(Sim *sim, bool (*accepts)(Sim *sim, Vec2 point), Error *error);

// Lets rules name the waypoints.
void roaming_add_areas(const Scenario *scenario, OfferedAreas *areas);

#endif
