// Metrics whose names come from a scenario's inputs, such as the count of each exit. They stay out
// of the state hash and of edition 1.
#ifndef THRONG_ENGINE_SIM_NAMED_METRICS_H
#define THRONG_ENGINE_SIM_NAMED_METRICS_H

#include "engine/sim/metric_info.h"

typedef struct Scenario Scenario;
typedef struct Sim Sim;

// The metrics that each of some named things has. A list of them ends with a zeroed one.
typedef struct {
    const char *input; // the SECTION.KEY of the one file that decides the names
    // Each name ends with _NAME, and each label holds NAME, which stands for the thing's name.
    const MetricInfo *metrics;
    // Of the thing with this index, or NULL past the last.
    const char *(*name_at)(const Scenario *scenario, size_t index);
    // Fills one thing's value for each of `metrics`.
    void (*measure)(const Sim *sim, size_t index, double *values);
} MetricFamily;

// Fills `scenario->named_metrics`. Refuses a name that is too long, or that two metrics would
// share.
MUST_USE bool named_metrics_prepare(Scenario *scenario, Error *error);

void named_metrics_summarise(const Sim *sim, Summary *summary);

// The metric of the thing with this name.
MetricInfo metric_for(const MetricInfo *generic, const char *name, Pool *pool);

// What stands for NAME in the name of a metric; NULL if it is not of that form.
const char *metric_name_part(const MetricInfo *generic, const char *metric_name);

#endif
