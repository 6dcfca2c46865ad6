#include "engine/sim/metric_info.h"

#include <math.h>
#include <stdio.h>

size_t metric_count(const MetricInfo *metrics)
{
    size_t count = 0;
    while (metrics[count].name != NULL)
        count++;
    return count;
}

void summary_add(Summary *summary, const MetricInfo *metrics, const double *values)
{
    for (size_t i = 0; metrics[i].name != NULL; i++) {
        // Processors differ in the sign that they give a NaN, and traces must not.
        Metric metric = {.value = isnan(values[i]) ? NAN : values[i]};
        snprintf(metric.name, sizeof metric.name, "%s", metrics[i].name);
        LIST_PUSH(summary->metrics, metric);
    }
}
