// The channels that the engine adds to a model's: `heading`, `z`, `level` and
// `looks_at_visitor`.
#ifndef THRONG_ENGINE_SIM_ENGINE_CHANNELS_H
#define THRONG_ENGINE_SIM_ENGINE_CHANNELS_H

#include "engine/sim/visitor_state.h"

enum { MAX_ENGINE_CHANNELS = 4 };

bool scenario_has_heights(const Scenario *scenario);

// The height of the surface under an agent who is at this point of the plan.
float agent_height(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Point at);

// Likewise the level, in a building.
uint32_t agent_level(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Point at);

// Gives the heading, and then those of the others that the scenario has. Returns the count.
size_t engine_channels(const Scenario *scenario, Channel channels[MAX_ENGINE_CHANNELS], Pool *pool);

// The value of one of those now, as a frame would hold it.
double engine_channel_value(const Scenario *scenario, const Crowd *crowd,
                            const VisitorState *visitor, size_t channel, uint32_t agent);

#endif
