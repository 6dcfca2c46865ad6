#include "experiment/validation/point_choice.h"

#include "base/input.h"
#include "base/number.h"

#include <fnmatch.h>
#include <stdlib.h>

bool points_find_axis(const Experiment *experiment, const char *name, const Axis **axis,
                      Error *error)
{
    for (size_t i = 0; i < experiment->axes.count; i++) {
        *axis = &experiment->axes.items[i];
        if (text_same_name((*axis)->name, name))
            return true;
    }
    error_set(error, FAULT_DATA, "the experiment does not sweep '%.60s'", name);
    for (size_t i = 0; i < experiment->axes.count; i++)
        error_append(error, "%s %s", i == 0 ? "; it sweeps" : ",", experiment->axes.items[i].name);
    return false;
}

static bool matches(const Axis *axis, const char *value, const char *pattern)
{
    double number = 0;
    double wanted = 0;
    if (axis->key->type == KEY_FILE)
        return fnmatch(path_name(pattern), path_name(value), 0) == 0;
    if (number_parse(value, &number) && number_parse(pattern, &wanted))
        return number == wanted;
    return fnmatch(pattern, value, FNM_CASEFOLD) == 0;
}

static bool narrow(const Experiment *experiment, const char *condition, bool *is_chosen, Pool *pool,
                   Error *error)
{
    char *list = pool_copy(pool, condition);
    const Axis *axis = NULL;
    if (!points_find_axis(experiment, strsep(&list, "="), &axis, error))
        return false;
    Words patterns = {0};
    words_split(list, &patterns, pool);
    bool has_any = false;
    for (uint64_t point = 0; point < experiment->points; point++) {
        bool is_match = false;
        for (size_t i = 0; i < patterns.count; i++)
            is_match |= matches(axis, axis_value(axis, point), patterns.items[i]);
        is_chosen[point] &= is_match;
        has_any |= is_chosen[point];
    }
    free((void *)patterns.items);
    return has_any || FAIL(error, FAULT_DATA,
                           "no point of the sweep is left after '%.100s'; its first has %s=%s",
                           condition, axis->name, path_name(axis_value(axis, 0)));
}

bool points_choose(const Experiment *experiment, Assignments conditions, bool *is_chosen,
                   Error *error)
{
    for (uint64_t point = 0; point < experiment->points; point++)
        is_chosen[point] = true;
    Pool pool = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < conditions.count; i++)
        ok = narrow(experiment, conditions.items[i], is_chosen, &pool, error);
    pool_free(&pool);
    return ok;
}

const char *points_label(const Axis *axis, uint64_t point, Pool *pool)
{
    const char *value = axis_value(axis, point);
    if (axis->key->type == KEY_WORD || axis->key->type == KEY_CHOICE)
        return value;
    if (axis->key->type != KEY_FILE)
        return pool_print(pool, "%s = %s", axis->key->name, value);
    const char *name = value + strlen(INPUTS_FOLDER);
    const char *dot = strrchr(name, '.');
    return dot != NULL ? pool_print(pool, "%.*s", (int)(dot - name), name) : name;
}
