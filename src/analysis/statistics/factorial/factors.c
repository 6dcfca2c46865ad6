#include "analysis/statistics/factorial/factors.h"

#include "analysis/statistics/factorial/levels.h"
#include "base/hash_table.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(CrossedFactor) FactorList;

static CrossedFactor read_factor(const Table *table, size_t column, const TableRequest *request,
                                 Pool *pool)
{
    CrossedFactor factor = {table->columns[column].name, column,
                            factor_levels_read(table, column, request, pool)};
    if (!table_is_runs(table) || !is_swept_key(factor.name))
        return factor;
    // A blank in a table of points leaves the key as it was.
    const uint32_t blank = factor.levels.count;
    const char **names = POOL_NEW(pool, const char *, blank + 1);
    for (uint32_t level = 0; level <= blank; level++)
        names[level] = level < blank ? factor.levels.names[level] : "default";
    factor.levels.names = names;
    for (size_t row = 0; row < table_rows(table); row++) {
        if (factor.levels.of_row[row] == NO_LABEL) {
            factor.levels.of_row[row] = blank;
            factor.levels.count = blank + 1;
        }
    }
    return factor;
}

static bool add_named(FactorList *list, const Table *table, const Words *lists,
                      const TableRequest *request, Pool *pool, Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < lists->count; i++)
        words_split(lists->items[i], &names, pool);
    pool_adopt(pool, (void *)names.items);
    if (list->count + names.count > MAX_FACTORS)
        return FAIL(error, FAULT_USAGE,
                    "a design can have at most %d factors; hold the others fixed with --where or "
                    "--split",
                    MAX_FACTORS);
    for (size_t i = 0; i < names.count; i++) {
        size_t column = 0;
        if (!table_require(table, names.items[i], &column, error))
            return false;
        for (size_t k = 0; k < list->count; k++) {
            if (list->items[k].column == column)
                return FAIL(error, FAULT_USAGE,
                            "the factor '%.60s' is named twice; each is either between or within "
                            "people",
                            list->items[k].name);
        }
        LIST_PUSH(*list, read_factor(table, column, request, pool));
    }
    return true;
}

// Numbers each row's combination of levels, leaving out the factor `without`. It gives no names.
static Labels combinations(const FactorList *list, size_t without, size_t rows, Pool *pool)
{
    Labels combined = {POOL_NEW(pool, uint32_t, rows), .count = 1};
    for (size_t f = 0; f < list->count; f++) {
        if (f == without)
            continue;
        Pool scratch = {0};
        HashTable known = hash_table_create(HASH_WITH_VALUES, &scratch);
        const Labels *levels = &list->items[f].levels;
        combined.count = 0;
        for (size_t row = 0; row < rows; row++) {
            const size_t slot = hash_table_add(
                &known, (uint64_t)combined.of_row[row] * levels->count + levels->of_row[row] + 1);
            if (known.values[slot] == 0)
                known.values[slot] = ++combined.count;
            combined.of_row[row] = known.values[slot] - 1;
        }
        pool_free(&scratch);
    }
    return combined;
}

static CrossedFactor tie_together(const FactorList *tied, size_t rows, Pool *pool)
{
    CrossedFactor factor = {tied->items[0].name, NO_COLUMN,
                            combinations(tied, SIZE_MAX, rows, pool)};
    for (size_t f = 1; f < tied->count; f++)
        factor.name = pool_print(pool, "%s+%s", factor.name, tied->items[f].name);
    factor.levels.names = POOL_NEW(pool, const char *, factor.levels.count);
    for (size_t row = 0; row < rows; row++) {
        const char **name = &factor.levels.names[factor.levels.of_row[row]];
        for (size_t f = *name == NULL ? 0 : tied->count; f < tied->count; f++) {
            const Labels *levels = &tied->items[f].levels;
            const char *level = levels->names[levels->of_row[row]];
            *name = f == 0 ? level : pool_print(pool, "%s / %s", *name, level);
        }
    }
    return factor;
}

// A key is a factor of its own if each of its values was run with every combination of the others.
static void cross_keys(FactorList *list, const FactorList *keys, size_t rows, Pool *pool,
                       Report *report)
{
    Pool scratch = {0};
    FactorList tied = {0};
    size_t first_tied = 0; // its place in the list, which they all then share
    const uint64_t points = combinations(keys, SIZE_MAX, rows, &scratch).count;
    for (size_t k = 0; k < keys->count; k++) {
        const uint64_t others = combinations(keys, k, rows, &scratch).count;
        const bool is_crossed = others * keys->items[k].levels.count == points;
        if (tied.count == 0)
            first_tied = list->count;
        if (is_crossed || tied.count == 0)
            LIST_PUSH(*list, keys->items[k]);
        if (!is_crossed)
            LIST_PUSH(tied, keys->items[k]);
        pool_free(&scratch);
    }
    if (tied.count > 0) {
        const CrossedFactor factor = tie_together(&tied, rows, pool);
        list->items[first_tied] = factor;
        report_caution(report,
                       "The sweep did not cross the keys of %s, so their effects cannot be told "
                       "apart. They count as one factor, with %u levels.",
                       factor.name, factor.levels.count);
    }
    pool_free(&scratch);
    free(tied.items);
}

// Those that vary, and are not in the list.
static FactorList other_keys(const FactorList *list, const Table *table,
                             const TableRequest *request, Pool *pool)
{
    FactorList keys = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        bool is_other = is_swept_key(table->columns[column].name);
        for (size_t f = 0; f < list->count; f++)
            is_other &= list->items[f].column != column;
        const CrossedFactor key =
            is_other ? read_factor(table, column, request, pool) : (CrossedFactor){0};
        if (key.levels.count > 1)
            LIST_PUSH(keys, key);
    }
    pool_adopt(pool, keys.items);
    return keys;
}

static const char *names_of(const FactorList *list, Pool *pool)
{
    Text names = {0};
    for (size_t f = 0; f < list->count; f++)
        text_print(&names, "%s%s", f > 0 ? ", " : "", list->items[f].name);
    return pool_adopt(pool, names.bytes);
}

static bool add_swept(FactorList *list, const Table *table, const TableRequest *request, Pool *pool,
                      Report *report, Error *error)
{
    const FactorList keys = other_keys(list, table, request, pool);
    if (list->count > 0) {
        if (keys.count > 0)
            report_caution(report,
                           "These results pool the runs over what the sweep also varied: %s.",
                           names_of(&keys, pool));
        return true;
    }
    if (keys.count == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: no key has more than one value in these runs, so there is no factor to "
                    "test; statsreport describe sums them up",
                    table->name);
    cross_keys(list, &keys, table_rows(table), pool, report);
    return list->count <= MAX_FACTORS ||
           FAIL(error, FAULT_DATA,
                "%s: the sweep has %zu factors (%s), and the limit is %d; hold some fixed with "
                "--where KEY=VALUE or --split KEY, or name those to test with --within",
                table->name, list->count, names_of(list, pool), MAX_FACTORS);
}

static bool check_factor(const CrossedFactor *factor, const Table *table, size_t id, Error *error)
{
    if (id != NO_COLUMN && factor->column == id)
        return FAIL(error, FAULT_USAGE, "'%.60s' names the people, so it cannot also be a factor",
                    factor->name);
    if (factor->levels.count >= 2)
        return true;
    error_set(error, FAULT_DATA, "%s: the factor '%.60s' has %s", table->name, factor->name,
              factor->levels.count == 1 ? "only one level, " : "");
    labels_append(&factor->levels, error);
    error_append(error, ", and a factor needs at least two levels; leave it out of the design");
    return false;
}

bool factors_choose(CrossedFactors *factors, const Table *table, const TableRequest *request,
                    Pool *pool, Report *report, Error *error)
{
    *factors = (CrossedFactors){.id = NO_COLUMN};
    FactorList list = {0};
    const bool is_sweep = table_is_runs(table);
    bool ok = add_named(&list, table, &request->between, request, pool, error);
    factors->crossing.between = list.count;
    ok = ok && add_named(&list, table, &request->within, request, pool, error) &&
         (!is_sweep || add_swept(&list, table, request, pool, report, error)) &&
         (list.count > 0 ||
          FAIL(error, FAULT_USAGE,
               "name the factors' columns: --between for those on which people differ, and "
               "--within with --id for those whose every level each person had"));
    const bool has_within = list.count > factors->crossing.between;
    const char *id = request->id == NULL && is_sweep && has_within ? "seed" : request->id;
    if (ok && id != NULL)
        ok = table_require(table, id, &factors->id, error);
    else if (ok && has_within)
        ok = FAIL(error, FAULT_USAGE,
                  "--within needs --id, the column that names each row's person; rows are never "
                  "paired by their order");
    for (size_t f = 0; ok && f < list.count; f++) {
        ok = check_factor(&list.items[f], table, factors->id, error);
        factors->items[f] = list.items[f];
        factors->crossing.levels[factors->crossing.count++] = list.items[f].levels.count;
    }
    free(list.items);
    return ok;
}

CrossedFactors factors_shortened(const CrossedFactors *factors)
{
    enum { LONGEST = 30 };
    CrossedFactors shortened = *factors;
    size_t length = 0;
    bool is_ambiguous = false;
    for (size_t f = 0; f < factors->crossing.count; f++) {
        const CrossedFactor *factor = &factors->items[f];
        const char *dot = strchr(factor->name, '.');
        length += strlen(factor->name);
        if (dot != NULL && factor->column != NO_COLUMN)
            shortened.items[f].name = dot + 1;
        for (size_t k = 0; k < f; k++)
            is_ambiguous |= strcmp(shortened.items[k].name, shortened.items[f].name) == 0;
    }
    return length > LONGEST && !is_ambiguous ? shortened : *factors;
}

const char *factors_effect_name(const CrossedFactors *factors, FactorSet set, const char *joint,
                                Pool *pool)
{
    Text name = {0};
    for (size_t f = 0; f < factors->crossing.count; f++) {
        if (factor_is_in(f, set))
            text_print(&name, "%s%s", name.length > 0 ? joint : "", factors->items[f].name);
    }
    return name.bytes != NULL ? pool_adopt(pool, name.bytes) : "";
}

const char *factors_cell_name(const CrossedFactors *factors, FactorSet set, size_t cell, Pool *pool)
{
    Text name = {0};
    for (size_t f = 0; f < factors->crossing.count; f++) {
        if (!factor_is_in(f, set))
            continue;
        const size_t level = crossing_project(&factors->crossing, set, cell, factor_alone(f));
        text_print(&name, "%s%s=%s", name.length > 0 ? ", " : "", factors->items[f].name,
                   factors->items[f].levels.names[level]);
    }
    return name.bytes != NULL ? pool_adopt(pool, name.bytes) : "";
}
