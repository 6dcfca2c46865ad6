#include "models/registry.h"

#include "engine/sim/measure_metrics.h"

// Models that share a section stand together.
#define FOR_EACH_MODEL(MODEL)                                                                      \
    MODEL(PERSONALITY_MODEL)                                                                       \
    MODEL(BASIC_MODEL)                                                                             \
    MODEL(WALK_MODEL)                                                                              \
    MODEL(STREET_MODEL)                                                                            \
    MODEL(VILLAGE_MODEL)                                                                           \
    MODEL(AUDIENCE_MODEL)

#define DECLARE(model) extern const Model model;
FOR_EACH_MODEL(DECLARE)

#define ADDRESS(model) &(model),
const Model *const MODELS[] = {FOR_EACH_MODEL(ADDRESS) NULL};

const Model *model_named(const char *name)
{
    const Model *const *model = MODELS;
    while (*model != NULL && strcmp((*model)->name, name) != 0)
        model++;
    return *model;
}

static const MetricInfo *find_among(const MetricInfo *metrics, const char *name)
{
    while (metrics->name != NULL && strcmp(metrics->name, name) != 0)
        metrics++;
    return metrics->name != NULL ? metrics : NULL;
}

const MetricInfo *metric_named(const char *name)
{
    const MetricInfo *const shared[] = {SIZE_METRICS, MOTION_METRICS,    AREA_METRICS,
                                        LINE_METRICS, DIRECTION_METRICS, VISITOR_METRICS};
    const MetricInfo *found = NULL;
    for (size_t i = 0; found == NULL && i < COUNT_OF(shared); i++)
        found = find_among(shared[i], name);
    for (size_t i = 0; found == NULL && MODELS[i] != NULL; i++) {
        found = find_among(MODELS[i]->metrics, name);
        if (found == NULL && MODELS[i]->later_metrics != NULL)
            found = find_among(MODELS[i]->later_metrics, name);
    }
    return found;
}

// Of flow_NAME and flow_leftward_NAME, the longer is meant where both fit.
static const MetricInfo *find_generic(const MetricFamily *family, const char *name,
                                      const MetricInfo *best)
{
    for (; family != NULL && family->input != NULL; family++) {
        for (const MetricInfo *generic = family->metrics; generic->name != NULL; generic++) {
            if (metric_name_part(generic, name) != NULL &&
                (best == NULL || strlen(generic->name) > strlen(best->name)))
                best = generic;
        }
    }
    return best;
}

MetricInfo metric_described(const char *name, Pool *pool)
{
    if (metric_named(name) != NULL)
        return *metric_named(name);
    const MetricInfo *generic = find_generic(MEASURE_FAMILIES, name, NULL);
    for (size_t i = 0; MODELS[i] != NULL; i++)
        generic = find_generic(MODELS[i]->named_metrics, name, generic);
    return generic != NULL ? metric_for(generic, metric_name_part(generic, name), pool)
                           : (MetricInfo){0};
}
