#include "engine/sim/metric_info.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

#define PLACEHOLDER "NAME"

static int prefix_length(const MetricInfo *generic)
{
    return (int)(strlen(generic->name) - strlen(PLACEHOLDER));
}

MetricInfo metric_for(const MetricInfo *generic, const char *name, Pool *pool)
{
    const char *gap = strstr(generic->label, PLACEHOLDER);
    return (MetricInfo){pool_print(pool, "%.*s%s", prefix_length(generic), generic->name, name),
                        pool_print(pool, "%.*s%s%s", (int)(gap - generic->label), generic->label,
                                   name, gap + strlen(PLACEHOLDER)),
                        generic->unit, generic->description};
}

const char *metric_name_part(const MetricInfo *generic, const char *metric_name)
{
    const size_t length = (size_t)prefix_length(generic);
    return strncmp(generic->name, metric_name, length) == 0 && metric_name[length] != '\0'
               ? metric_name + length
               : NULL;
}
