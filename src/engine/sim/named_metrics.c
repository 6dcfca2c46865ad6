#include "engine/sim/named_metrics.h"

#include "base/hash_table.h"
#include "engine/sim/measure_metrics.h"

#include <stdlib.h>

// With the rest of a sweep's columns, they must fit the readers of tables.
enum { MAX_NAMED_METRICS = 15000 };

// The model's come first. NULL past the last.
static const MetricFamily *family_at(const Scenario *scenario, size_t index)
{
    const MetricFamily *own = scenario->model->named_metrics;
    size_t count = 0;
    while (own != NULL && own[count].input != NULL)
        count++;
    const MetricFamily *family = index < count ? &own[index] : &MEASURE_FAMILIES[index - count];
    return family->input != NULL ? family : NULL;
}

typedef struct {
    LIST(MetricInfo) metrics;
    HashTable taken; // the hashes of their names
    Pool pool;
} MetricNaming;

static bool is_taken(MetricNaming *naming, const char *name)
{
    const uint64_t key = slice_name_hash((Slice){name, strlen(name)}) | 1;
    const bool may_be_taken = hash_table_has(&naming->taken, key);
    hash_table_add(&naming->taken, key);
    for (size_t i = 0; may_be_taken && i < naming->metrics.count; i++) {
        if (text_same_name(naming->metrics.items[i].name, name))
            return true;
    }
    return false;
}

static bool add_metric(MetricNaming *naming, const MetricInfo *generic, const char *name,
                       Pool *pool, Error *error)
{
    const MetricInfo metric = metric_for(generic, name, pool);
    if (strlen(metric.name) >= METRIC_NAME_SIZE)
        return FAIL(error, FAULT_DATA,
                    "the name '%.60s...' takes %zu bytes, and %s has room for %zu; shorten it",
                    name, strlen(name), generic->name,
                    METRIC_NAME_SIZE - 1 - (strlen(metric.name) - strlen(name)));
    if (strpbrk(name, "\n\r") != NULL)
        return FAIL(error, FAULT_DATA, "the name '%.*s...' has a line break; take it out",
                    (int)strcspn(name, "\n\r"), name);
    if (is_taken(naming, metric.name))
        return FAIL(error, FAULT_DATA, "'%s' would make a second metric called %s; rename it", name,
                    metric.name);
    if (naming->metrics.count == MAX_NAMED_METRICS)
        return FAIL(error, FAULT_DATA, "its names make over %d metrics, which is the limit",
                    MAX_NAMED_METRICS);
    LIST_PUSH(naming->metrics, metric);
    return true;
}

static bool add_family(MetricNaming *naming, Scenario *scenario, const MetricFamily *family,
                       Error *error)
{
    const char *name = NULL;
    for (size_t i = 0; (name = family->name_at(scenario, i)) != NULL; i++) {
        for (const MetricInfo *generic = family->metrics; generic->name != NULL; generic++) {
            if (!add_metric(naming, generic, name, &scenario->pool, error)) {
                char *key = pool_copy(&naming->pool, family->input);
                const char *section = strsep(&key, ".");
                return scenario_fail_at(scenario, section, key, error);
            }
        }
    }
    return true;
}

bool named_metrics_prepare(Scenario *scenario, Error *error)
{
    MetricNaming naming = {0};
    naming.taken = hash_table_create(HASH_KEYS_ONLY, &naming.pool);
    bool ok = true;
    for (size_t i = 0; ok && scenario->run.edition >= EDITION_0_3 && family_at(scenario, i) != NULL;
         i++)
        ok = add_family(&naming, scenario, family_at(scenario, i), error);
    LIST_PUSH(naming.metrics, (MetricInfo){0});
    scenario->named_metrics = pool_adopt(&scenario->pool, naming.metrics.items);
    pool_free(&naming.pool);
    return ok;
}

void named_metrics_summarise(const Sim *sim, Summary *summary)
{
    const Scenario *scenario = sim->scenario;
    const size_t count = metric_count(scenario->named_metrics);
    double *values = NEW(double, count);
    for (size_t i = 0, filled = 0; filled < count; i++) {
        const MetricFamily *family = family_at(scenario, i);
        for (size_t k = 0; family->name_at(scenario, k) != NULL; k++) {
            family->measure(sim, k, values + filled);
            filled += metric_count(family->metrics);
        }
    }
    summary_add(summary, scenario->named_metrics, values);
    free(values);
}
