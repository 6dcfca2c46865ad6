// Designs that sample the swept keys in place of crossing them.
#ifndef THRONG_EXPERIMENT_SAMPLING_H
#define THRONG_EXPERIMENT_SAMPLING_H

#include "experiment/experiment.h"

// In the order of SweepDesign; ends with NULL.
extern const char *const SWEEP_DESIGN_NAMES[];

// Whether this key of [sweep] is one of those that sampling_read reads.
bool sampling_has_key(const char *key);

MUST_USE bool sampling_read(Sampling *sampling, const Settings *settings, Error *error);

// Gives each key that varies a value for every point. A Sobol sample is the points A, B, and then A
// with each key in turn from B. A Morris sample is a trajectory, whose steps change one key each.
MUST_USE bool sampling_draw_points(Experiment *experiment, const Settings *settings, Error *error);

// Adds the lines of [sweep] that sampling_read reads back. A crossing has none.
void sampling_print(const Sampling *sampling, Text *out);

#endif
