// The metrics of an experiment whose names come from its inputs.
#ifndef THRONG_EXPERIMENT_NAMED_COLUMNS_H
#define THRONG_EXPERIMENT_NAMED_COLUMNS_H

#include "experiment/experiment.h"

// Those of all its points, each once, in the order of their first use. It loads one point for each
// file that gives names, for which `donor` may lend its roadmap.
const MetricInfo *named_columns(const Experiment *experiment, const Scenario *donor, Pool *pool);

// Their names as one value of an INI file, and back. The list ends with NULL.
const char *named_columns_encode(const MetricInfo *metrics, Pool *pool);
const char *const *named_columns_decode(const char *value, Pool *pool);

#endif
