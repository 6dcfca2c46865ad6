// What the models whose crowds roam among waypoints share. Their map starts with its Waypoints.
#ifndef THRONG_MODELS_ROAMING_H
#define THRONG_MODELS_ROAMING_H

#include "nav/waypoints.h"
#include "sim/sim.h"

// Reads world.waypoints, or makes them from the floor, and keeps the graph among the inputs.
MUST_USE bool roaming_prepare(Scenario *scenario, Waypoints *waypoints, Error *error);
void roaming_release(Scenario *scenario);

// Starts everyone where the waypoints can be reached.
MUST_USE bool roaming_spawn(Sim *sim, Error *error);

#endif
