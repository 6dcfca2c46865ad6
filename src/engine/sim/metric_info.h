// What a metric means. Labels on axes and docs/metrics.md are made from these.
#ifndef THRONG_ENGINE_SIM_METRIC_INFO_H
#define THRONG_ENGINE_SIM_METRIC_INFO_H

#include "base/error.h"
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

#endif
