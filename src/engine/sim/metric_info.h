// What a metric means. Labels on axes and docs/metrics.md are made from these.
#ifndef THRONG_ENGINE_SIM_METRIC_INFO_H
#define THRONG_ENGINE_SIM_METRIC_INFO_H

#include "base/text.h"
#include "io/trace/trace.h"

// A list of them ends with one whose name is NULL.
typedef struct {
    const char *name;        // of its column
    const char *label;       // as on an axis, without the unit
    const char *unit;        // empty for a pure number
    const char *description; // whole sentences
} MetricInfo;

size_t metric_count(const MetricInfo *metrics);

// Adds a value for each of `metrics`.
void summary_add(Summary *summary, const MetricInfo *metrics, const double *values);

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

// The metric of the thing with this name.
MetricInfo metric_for(const MetricInfo *generic, const char *name, Pool *pool);

// What stands for NAME in the name of a metric; NULL if it is not of that form.
const char *metric_name_part(const MetricInfo *generic, const char *metric_name);

#endif
