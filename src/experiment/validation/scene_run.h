// One run of a scene, with the quantities that criteria may use beside a run's usual metrics.
#ifndef THRONG_EXPERIMENT_VALIDATION_SCENE_RUN_H
#define THRONG_EXPERIMENT_VALIDATION_SCENE_RUN_H

#include "engine/sim/sim.h"

// Adds to an empty summary. The caller frees `metrics.items`.
MUST_USE bool scene_run(const Scenario *scenario, uint64_t seed, Summary *summary, Error *error);

// Finds one of the quantities that scene_run gives for this scenario. The error suggests another.
MUST_USE bool scene_find_quantity(const Scenario *scenario, const char *name,
                                  const MetricInfo **info, Error *error);

#endif
