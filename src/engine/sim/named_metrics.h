// Metrics whose names come from a scenario's inputs, such as the count of each exit. They stay out
// of the state hash and of edition 1.
#ifndef THRONG_ENGINE_SIM_NAMED_METRICS_H
#define THRONG_ENGINE_SIM_NAMED_METRICS_H

#include "engine/sim/sim.h"

// Fills `scenario->named_metrics`. Refuses a name that is too long, or that two metrics would
// share.
MUST_USE bool named_metrics_prepare(Scenario *scenario, Error *error);

void named_metrics_summarise(const Sim *sim, Summary *summary);

#endif
