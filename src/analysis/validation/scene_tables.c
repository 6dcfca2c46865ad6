// The table of checks.
#include "analysis/validation/sections.h"
#include "base/number.h"

OutputTable scenes_table(const SceneCheck *checks, size_t count)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("scene", "name", "point", "quantity", "combine",
                                                 "runs", "x", "mean", "lowest", "highest", "low",
                                                 "high", "result", "worst_run", "source");
    for (const SceneCheck *check = checks; check < checks + count; check++) {
        const Criterion *criterion = check->criterion;
        const char *const words[] = {criterion->scene, criterion->name, check->point,
                                     criterion->quantity.words,
                                     COMBINATION_NAMES[criterion->combination]};
        const double numbers[] = {
            (double)check->runs,   check->x,   check->spread.mean, check->spread.lowest,
            check->spread.highest, check->low, check->high};
        for (size_t i = 0; i < COUNT_OF(words); i++)
            output_table_add_words(&table, words[i]);
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            output_table_add_number(&table, numbers[i]);
        output_table_add_words(&table, CHECK_RESULT_NAMES[check->result]);
        output_table_add_words(&table, check->worst_run);
        output_table_add_words(&table, criterion->source);
    }
    return table;
}

static const char *brief(double value, Pool *pool)
{
    if (!isfinite(value))
        return "undefined";
    if (value == floor(value) || fabs(value) >= 100)
        return pool_print(pool, "%.0f", value);
    return pool_print(pool, fabs(value) >= 0.01 ? "%.2f" : "%.2g", value);
}

static const char *limits_in_words(const SceneCheck *check, Pool *pool)
{
    const bool is_given = check->criterion->curve.count == 0;
    const char *low =
        is_given ? pool_copy(pool, number_rounded(check->low).text) : brief(check->low, pool);
    const char *high =
        is_given ? pool_copy(pool, number_rounded(check->high).text) : brief(check->high, pool);
    const char *runs = check->criterion->combination == COMBINE_EVERY ? "all" : "mean";
    if (check->result == CHECK_NOT_JUDGED)
        return "";
    if (isnan(check->low))
        return "off the curve";
    if (isinf(check->low) || isinf(check->high))
        return pool_print(pool, "%s %s %s", runs, isinf(check->low) ? "≤" : "≥",
                          isinf(check->low) ? high : low);
    return pool_print(pool, "%s %s to %s", runs, low, high);
}

OutputTable scenes_table_shown(const SceneChecks *checks)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("check", "mean", "lowest", "highest", "limits", "result");
    Pool *pool = &table.pool;
    for (size_t i = 0; i < checks->checks.count; i++) {
        const SceneCheck *check = &checks->checks.items[i];
        output_table_add_words(&table, pool_print(pool, "%s: %s%s%s", check->criterion->scene,
                                                  check->criterion->name,
                                                  *check->point != '\0' ? ", " : "", check->point));
        output_table_add_figures(&table, brief(check->spread.mean, pool));
        output_table_add_figures(&table, brief(check->spread.lowest, pool));
        output_table_add_figures(&table, brief(check->spread.highest, pool));
        output_table_add_whole(&table, limits_in_words(check, pool));
        output_table_add_whole(
            &table, check->result == CHECK_MISSES ? "MISSES" : CHECK_RESULT_NAMES[check->result]);
    }
    return table;
}
