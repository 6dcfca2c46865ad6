#include "experiment/named_columns.h"

#include "base/hash.h"
#include "base/hash_table.h"
#include "engine/sim/measure_metrics.h"
#include "experiment/point.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const Experiment *experiment;
    const Scenario *donor;
    Settings fixed; // what is not swept
    LIST(MetricInfo) metrics;
    HashTable names, loaded; // hashes of the metrics' names, and of the points that gave them
    Pool *pool;
} ColumnSearch;

static const Axis *axis_named(const Experiment *experiment, const char *name)
{
    for (size_t i = 0; i < experiment->axes.count; i++) {
        if (strcmp(experiment->axes.items[i].name, name) == 0)
            return &experiment->axes.items[i];
    }
    return NULL;
}

static uint64_t hash_with(uint64_t hash, const char *words)
{
    return hash_add(hash, words, strlen(words) + 1) | 1;
}

// A point that cannot be loaded has only failed runs, which need no columns.
static bool add_point(ColumnSearch *search, uint64_t point)
{
    LoadedPoint loaded = {0};
    Error unread;
    const bool ok = point_load(&loaded, search->experiment, point, NULL,
                               (ScenarioSource){.threads = 1, .donor = search->donor}, &unread);
    for (const MetricInfo *own = loaded.scenario.named_metrics; ok && own->name != NULL; own++) {
        const size_t known = search->names.count;
        hash_table_add(&search->names, hash_with(HASH_START, own->name));
        if (search->names.count > known)
            LIST_PUSH(search->metrics, (MetricInfo){pool_copy(search->pool, own->name),
                                                    pool_copy(search->pool, own->label), own->unit,
                                                    own->description});
    }
    point_free(&loaded);
    return ok;
}

// Only the model, the edition and the family's file decide its names.
static void add_family(ColumnSearch *search, const MetricFamily *family)
{
    const Experiment *experiment = search->experiment;
    const Axis *const axes[] = {axis_named(experiment, family->input),
                                axis_named(experiment, "run.model"),
                                axis_named(experiment, "run.edition")};
    char *key = pool_copy(search->pool, family->input);
    const char *section = strsep(&key, ".");
    if (axes[0] == NULL && settings_find(&search->fixed, section, key) == NULL)
        return;
    uint64_t step = experiment->points;
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        step = axes[i] != NULL ? min_size(step, axes[i]->stride) : step;
    for (uint64_t point = 0; point < experiment->points; point += step) {
        uint64_t hash = hash_with(HASH_START, axes[0] != NULL ? family->input : "");
        for (size_t i = 0; i < COUNT_OF(axes); i++)
            hash = hash_with(hash, axes[i] != NULL ? axis_value(axes[i], point) : "");
        if (!hash_table_has(&search->loaded, hash) && add_point(search, point))
            hash_table_add(&search->loaded, hash);
    }
}

static void add_families(ColumnSearch *search, const MetricFamily *family)
{
    for (; family != NULL && family->input != NULL; family++)
        add_family(search, family);
}

const MetricInfo *named_columns(const Experiment *experiment, const Scenario *donor, Pool *pool)
{
    ColumnSearch search = {experiment, donor, .names = hash_table_create(HASH_KEYS_ONLY, pool),
                           .loaded = hash_table_create(HASH_KEYS_ONLY, pool), .pool = pool};
    Error unread;
    if (experiment->edition >= EDITION_0_3 &&
        settings_read_text(&search.fixed, EXPERIMENT_FILE, experiment->scenario, &unread)) {
        for (const Model *const *model = experiment->models.items; *model != NULL; model++)
            add_families(&search, (*model)->named_metrics);
        add_families(&search, MEASURE_FAMILIES);
    }
    settings_free(&search.fixed);
    LIST_PUSH(search.metrics, (MetricInfo){0});
    return pool_adopt(pool, search.metrics.items);
}

// As in a URL, so that no name holds a comma, a quote or the start of a comment.
const char *named_columns_encode(const MetricInfo *metrics, Pool *pool)
{
    Text value = {0};
    text_add(&value, "", 0);
    for (size_t i = 0; metrics[i].name != NULL; i++) {
        text_add(&value, ",", i > 0);
        for (const char *c = metrics[i].name; *c != '\0'; c++) {
            if (isalnum((unsigned char)*c) || *c == '_')
                text_add(&value, c, 1);
            else
                text_print(&value, "%%%02X", (unsigned char)*c);
        }
    }
    return pool_adopt(pool, value.bytes);
}

static const char *decoded_in_place(char *name)
{
    char *out = name;
    for (const char *c = name; *c != '\0'; c++) {
        *out++ = *c;
        if (*c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            out[-1] = (char)strtoul((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        }
    }
    *out = '\0';
    return name;
}

const char *const *named_columns_decode(const char *value, Pool *pool)
{
    Words names = {0};
    for (char *rest = pool_copy(pool, value); rest != NULL && *rest != '\0';)
        LIST_PUSH(names, decoded_in_place(strsep(&rest, ",")));
    LIST_PUSH(names, NULL);
    return pool_adopt(pool, (void *)names.items);
}
