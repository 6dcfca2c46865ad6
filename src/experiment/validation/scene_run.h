// One run of a scene, with the quantities that criteria may use beside a run's usual metrics.
#ifndef THRONG_EXPERIMENT_VALIDATION_SCENE_RUN_H
#define THRONG_EXPERIMENT_VALIDATION_SCENE_RUN_H

#include "engine/sim/sim.h"

// Adds to an empty summary. The caller frees `metrics.items`.
MUST_USE bool scene_run(const Scenario *scenario, uint64_t seed, Summary *summary, Error *error);

// A metric of a run, or the ratio of two.
typedef struct {
    const char *metric, *divisor; // the second may be NULL
    const char *label, *unit;
} SceneQuantity;

// `words` is a name, in any letter case, or two with a slash between them. `named` has the metrics
// whose names come from the experiment's inputs.
MUST_USE bool scene_find_quantity(const Scenario *scenario, const MetricInfo *named,
                                  const char *words, Pool *pool, SceneQuantity *quantity,
                                  Error *error);

// NAN if the run lacks a metric, or the divisor is 0.
double scene_quantity_value(const SceneQuantity *quantity, const Summary *summary);

#endif
