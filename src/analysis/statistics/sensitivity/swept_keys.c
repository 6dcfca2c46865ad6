#include "analysis/statistics/sensitivity/swept_keys.h"

#include "analysis/statistics/column_labels.h"
#include "base/number.h"
#include "math/stats/main_effects.h"

#include <stdlib.h>

enum { LEAST_SCATTERED = 10, MOST_GROUPED_VALUES = 6 };

static double category_of(SweptKey *key, const char *value)
{
    value += key->axis->key->type == KEY_FILE ? strlen(INPUTS_FOLDER) : 0;
    size_t index = 0;
    while (index < key->categories.count && strcmp(key->categories.items[index], value) != 0)
        index++;
    // No analysis takes more, and the search would grow slow.
    if (index == key->categories.count && index <= MOST_FITTED_COLUMNS)
        LIST_PUSH(key->categories, value);
    return (double)index;
}

static double code_of(SweptKey *key, const char *value)
{
    double number = NAN;
    return axis_is_numeric(key->axis) && number_parse(value, &number) ? number
                                                                      : category_of(key, value);
}

static void cover(SweptKey *key, double value)
{
    key->low = fmin(key->low, value);
    key->high = fmax(key->high, value);
}

static InputColumn read_key(SweptKey *key, uint64_t points, Pool *pool)
{
    const Axis *axis = key->axis;
    const AxisDomain *domain = &axis->domain;
    for (uint32_t i = 0; domain->choices != NULL && i < domain->levels; i++)
        cover(key, code_of(key, domain->choices[i]));
    if (axis->places != NULL && domain->choices == NULL) {
        cover(key, domain->low);
        cover(key, domain->high);
    }
    double *codes = POOL_NEW(pool, double, axis->values.count);
    for (size_t i = 0; i < axis->values.count; i++) {
        codes[i] = code_of(key, axis->values.items[i]);
        cover(key, codes[i]);
    }
    pool_adopt(pool, (void *)key->categories.items);
    const double *sorted = pool_adopt(pool, sample_sorted((Sample){codes, axis->values.count}, 0));
    for (size_t i = 0; i < axis->values.count; i++)
        key->distinct += i == 0 || sorted[i] != sorted[i - 1];
    double *values = POOL_NEW(pool, double, points);
    for (uint64_t point = 0; point < points && axis->values.count > 0; point++)
        values[point] = codes[point / axis->stride % axis->values.count];
    return (InputColumn){values, !axis_is_numeric(axis), axis->places, domain->levels,
                         key->high - key->low};
}

SweptKeys swept_keys_of(const Experiment *experiment, Pool *pool)
{
    const size_t count = experiment->axes.count;
    SweptKeys keys = {POOL_NEW(pool, SweptKey, count), POOL_NEW(pool, InputColumn, count), 0};
    for (const Axis *axis = experiment->axes.items; axis < experiment->axes.items + count; axis++) {
        SweptKey *key = &keys.items[keys.count];
        *key = (SweptKey){axis, column_label(axis->name, pool), .low = INFINITY, .high = -INFINITY};
        keys.inputs[keys.count] = read_key(key, experiment->points, pool);
        if (key->low == key->high)
            continue;
        for (SweptKey *other = keys.items; other < key; other++) {
            if (strcmp(column_label(other->axis->name, pool), column_label(axis->name, pool)) ==
                0) {
                other->label = other->axis->name;
                key->label = axis->name;
            }
        }
        keys.count++;
    }
    return keys;
}

static bool moves_with(const double *a, const double *b, size_t points)
{
    RankCorrelation correlation;
    partial_rank_correlations(a, points, &(InputColumn){.values = b}, 1, &correlation);
    return fabs(correlation.r.value) > 0.99;
}

bool swept_keys_scatter(const Experiment *experiment, SweptKeys keys)
{
    for (size_t k = 0; k < keys.count; k++) {
        const SweptKey *key = &keys.items[k];
        const size_t rows = key->axis->values.count;
        if (!key->axis->is_designed || !axis_is_numeric(key->axis) || rows < LEAST_SCATTERED ||
            key->distinct <= MOST_GROUPED_VALUES || 2 * key->distinct <= rows)
            continue;
        // Keys that rise together are one series, such as a room and a crowd that grow.
        for (size_t other = 0; other < keys.count; other++) {
            if (other != k && keys.items[other].axis->is_designed &&
                !moves_with(keys.inputs[k].values, keys.inputs[other].values, experiment->points))
                return true;
        }
    }
    return false;
}
