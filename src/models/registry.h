// Every behaviour model. Adding one takes a folder here and a line in registry.c.
#ifndef THRONG_MODELS_REGISTRY_H
#define THRONG_MODELS_REGISTRY_H

#include "engine/sim/model.h"

// Ends with NULL.
extern const Model *const MODELS[];

// The model that a trace names; NULL for an import, a placement or a model that this build lacks.
const Model *model_named(const char *name);

// A metric of any model, or one that every run has; NULL for any other name.
const MetricInfo *metric_named(const char *name);

// The same, or one whose name comes from an input, such as exit_north; zeroed for any other name.
MetricInfo metric_described(const char *name, Pool *pool);

#endif
