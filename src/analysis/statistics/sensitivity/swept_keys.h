// The keys that a sweep varies, as the inputs of its simulation.
#ifndef THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SWEPT_KEYS_H
#define THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SWEPT_KEYS_H

#include "experiment/experiment.h"
#include "math/stats/responses.h"

typedef struct {
    const Axis *axis;
    const char *label; // no other key's
    Words categories;  // none for a number
    double low, high;  // of its values, or of the range that they were drawn from
    size_t distinct;   // values
} SweptKey;

typedef struct {
    SweptKey *items;
    InputColumn *inputs; // in the same order
    size_t count;
} SweptKeys;

SweptKeys swept_keys_of(const Experiment *experiment, Pool *pool);

// Whether a table of points scatters them, as a Latin hypercube does, so that they cannot be
// grouped by the values of a key.
bool swept_keys_scatter(const Experiment *experiment, SweptKeys keys);

#endif
