#include "analysis/statistics/column_labels.h"

#include "engine/sim/scenario.h"
#include "models/registry.h"

#include <string.h>

typedef struct {
    const char *words;
    const char *unit; // NULL for none
} ColumnLabel;

static ColumnLabel find_label(const char *name, Pool *pool)
{
    const MetricInfo metric = metric_described(name, pool);
    if (metric.name != NULL)
        return (ColumnLabel){metric.label, *metric.unit != '\0' ? metric.unit : NULL};
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    for (size_t s = 0; s < count; s++) {
        const size_t length = strlen(sections[s]->name);
        if (strncmp(name, sections[s]->name, length) != 0 || name[length] != '.')
            continue;
        for (size_t k = 0; k < sections[s]->key_count; k++) {
            const Key *key = &sections[s]->keys[k];
            if (strcmp(name + length + 1, key->name) == 0)
                return (ColumnLabel){key_label(key, pool), key->unit};
            const char *row = name + length + 1;
            if (key_row_column(key) != NULL && key_is_named(key, row))
                return (ColumnLabel){
                    pool_print(pool, "%s of %.*s", key->label, (int)(strrchr(row, '.') - row), row),
                    key->unit};
        }
    }
    return (ColumnLabel){name, NULL};
}

const char *column_label(const char *name, Pool *pool)
{
    return find_label(name, pool).words;
}

const char *column_label_with_unit(const char *name, Pool *pool)
{
    const ColumnLabel label = find_label(name, pool);
    return label.unit != NULL ? pool_print(pool, "%s (%s)", label.words, label.unit) : label.words;
}

const char *column_label_with_value(const char *name, const char *value, Pool *pool)
{
    const ColumnLabel label = find_label(name, pool);
    return pool_print(pool, "%s: %s%s%s", label.words, value, label.unit != NULL ? " " : "",
                      label.unit != NULL ? label.unit : "");
}

const char *column_label_with_name(const char *name, Pool *pool)
{
    const char *label = column_label(name, pool);
    return label != name ? pool_print(pool, "%s [%s]", label, name) : name;
}
