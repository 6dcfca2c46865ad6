#include "experiment/calibration/fitted_keys.h"

#include "base/number.h"
#include "engine/sim/scenario.h"
#include "models/registry.h"

#include <stdlib.h>

static bool find_key(char *name, FittedKey *fitted, Pool *pool, Error *error)
{
    const char *section = text_trim_in_place(strsep(&name, "."));
    if (name == NULL)
        return FAIL(error, FAULT_USAGE, "name the key with its section, as in crowd.speed=1:1.8");
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    if (!sections_find(sections, count, section, text_trim_in_place(name), &fitted->section,
                       &fitted->key, error))
        return false;
    fitted->name = pool_print(pool, "%s.%s", fitted->section->name, fitted->key->name);
    fitted->is_whole = fitted->key->type == KEY_COUNT;
    if (fitted->key->type == KEY_SEED || strcmp(fitted->name, "run.edition") == 0)
        return FAIL(error, FAULT_DATA, "%s is a label and not an amount, so it cannot be fitted",
                    fitted->name);
    return fitted->key->type == KEY_REAL || fitted->is_whole ||
           FAIL(error, FAULT_DATA,
                "%s is not a number, so it cannot be fitted; give it a value with --set",
                fitted->name);
}

static bool parse_range(char *range, FittedKey *fitted, Pool *pool, Error *error)
{
    const char *low = text_trim_in_place(strsep(&range, ":"));
    const char *high = range != NULL ? text_trim_in_place(range) : "";
    if (!number_parse(low, &fitted->low) || !number_parse(high, &fitted->high))
        return FAIL(error, FAULT_USAGE,
                    "the range must be two numbers with a colon between, as in 1.2:1.6; commas "
                    "part one key from the next");
    if (fitted->low >= fitted->high)
        return FAIL(error, FAULT_USAGE,
                    "the low end must be below the high end; to fix a value, use --set");
    void *values = pool_adopt(pool, memory_new(1, fitted->section->size));
    return key_parse(fitted->key, low, values, error) &&
           key_parse(fitted->key, high, values, error);
}

static bool add_key(const char *item, FittedKeys *keys, Pool *pool, Error *error)
{
    char *range = pool_copy(pool, item);
    char *name = strsep(&range, "=");
    if (range == NULL)
        return FAIL(error, FAULT_USAGE,
                    "write SECTION.KEY=LOW:HIGH, as in crowd.speed=1.2:1.6, with decimal points");
    FittedKey fitted = {0};
    if (!find_key(name, &fitted, pool, error) || !parse_range(range, &fitted, pool, error))
        return false;
    for (size_t i = 0; i < keys->count; i++) {
        if (keys->items[i].key == fitted.key)
            return FAIL(error, FAULT_USAGE, "%s is given twice; keep one range", fitted.name);
    }
    if (keys->count == MAX_FITTED_KEYS)
        return FAIL(error, FAULT_USAGE, "at most %d keys can be fitted at once", MAX_FITTED_KEYS);
    LIST_PUSH(*keys, fitted);
    return true;
}

bool fitted_keys_parse(const char *list, FittedKeys *keys, Pool *pool, Error *error)
{
    Words items = {0};
    words_split(list, &items, pool);
    const size_t earlier = keys->count;
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++)
        ok = *items.items[i] == '\0' || add_key(items.items[i], keys, pool, error) ||
             FAIL_AT(error, "--fit '%.100s'", items.items[i]);
    free((void *)items.items);
    return ok && (keys->count > earlier ||
                  FAIL(error, FAULT_USAGE, "--fit is empty; write, say, crowd.speed=1.2:1.6"));
}

double fitted_key_value(const FittedKey *key, double share)
{
    const double width = key->high - key->low;
    double scale = 1;
    while (!key->is_whole && width * scale < 1000 && scale < 1e22) // beyond that it is inexact
        scale *= 10;
    if (share <= 0 || share >= 1)
        return share <= 0 ? key->low : key->high;
    const double rounded = round((key->low + share * width) * scale) / scale;
    return fmax(key->low, fmin(rounded, key->high)) + 0.0; // never a negative zero
}

double fitted_key_shifted(const FittedKey *key, double value, double shift)
{
    const double least = key->is_whole ? 1 / (key->high - key->low) : 0;
    return fitted_key_value(key, fitted_key_share(key, value) +
                                     copysign(fmax(fabs(shift), least), shift));
}
