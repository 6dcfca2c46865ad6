#include "analysis/statistics/pooling.h"

#include "analysis/statistics/analysis.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *first_value;
    uint32_t values;
    bool is_pooled; // it varies within a level
} PooledFactor;

static PooledFactor examine(TestedRows rows, size_t column, Pool *pool)
{
    const Labels labels = labels_read(rows.table, column, LABELS_OF_LEVELS, pool);
    PooledFactor factor = {.name = rows.table->columns[column].name};
    bool *is_seen = POOL_NEW(pool, bool, labels.count + 1);
    uint32_t first_in_level[MAX_FACTOR_LEVELS];
    memset(first_in_level, 0xff, sizeof first_in_level);
    for (size_t row = 0; row < table_rows(rows.table); row++) {
        const uint32_t level = rows.level_of_row != NULL ? rows.level_of_row[row] : 0;
        // A blank is one more value: the key's default.
        const uint32_t label = labels.of_row[row] != NO_LABEL ? labels.of_row[row] : labels.count;
        if (level == NO_LABEL)
            continue;
        if (factor.first_value == NULL && label < labels.count)
            factor.first_value = labels.names[label];
        if (first_in_level[level] == NO_LABEL)
            first_in_level[level] = label;
        factor.is_pooled |= label != first_in_level[level];
        factor.values += !is_seen[label];
        is_seen[label] = true;
    }
    return factor;
}

// Each is a list of names, or NULL.
typedef struct {
    const char *pooled, *confounded;
    const char *command; // that pools none
} Pooling;

static const char *list_with(const char *list, const char *item, Pool *pool)
{
    return list == NULL ? item : pool_print(pool, "%s, %s", list, item);
}

static Pooling find_pooling(TestedRows rows, const TableRequest *request, Pool *pool)
{
    Pooling pooling = {.command = request->command};
    if (!table_is_runs(rows.table))
        return pooling;
    bool may_split = request->split == NULL;
    for (size_t c = 0; c < rows.table->column_count; c++) {
        if (c == rows.by || c == rows.id || !is_swept_key(rows.table->columns[c].name))
            continue;
        const PooledFactor factor = examine(rows, c, pool);
        if (!factor.is_pooled) {
            if (factor.values > 1)
                pooling.confounded = list_with(pooling.confounded, factor.name, pool);
            continue;
        }
        pooling.pooled = list_with(
            pooling.pooled, pool_print(pool, "%s (%u values)", factor.name, factor.values), pool);
        const bool splits = may_split && factor.values <= MAX_PARTS;
        const char *operand =
            splits ? factor.name : pool_print(pool, "%s=%s", factor.name, factor.first_value);
        pooling.command = pool_print(pool, "%s %s %s", pooling.command,
                                     splits ? "--split" : "--where", shell_quoted(operand, pool));
        may_split &= !splits;
    }
    return pooling;
}

void pooling_caution(TestedRows rows, const TableRequest *request, Report *report)
{
    Pool pool = {0};
    const Pooling pooling = find_pooling(rows, request, &pool);
    if (pooling.pooled != NULL) {
        report_caution(report,
                       "These results pool the runs over what the sweep also varied: %s. That "
                       "variation counts as noise, which can hide a real effect.",
                       pooling.pooled);
        const char *advice = pool_print(&pool,
                                        "To test the factors together, run: statsreport factorial "
                                        "%s\nTo pool nothing, run: %s\n",
                                        shell_quoted(request->file, &pool), pooling.command);
        // LaTeX would set an option's two hyphens as a dash.
        if (report->format == FORMAT_LATEX)
            text_print(&report->notes, "%s", advice);
        else
            report_cautions(report, advice);
    }
    if (pooling.confounded != NULL)
        report_caution(report,
                       "The sweep changed %s together with %s, so their effects cannot be told "
                       "apart.",
                       pooling.confounded, rows.table->columns[rows.by].name);
    pool_free(&pool);
}

bool pooling_explain(TestedRows rows, const TableRequest *request, Error *error)
{
    Pool pool = {0};
    const Pooling pooling = find_pooling(rows, request, &pool);
    const bool pools = pooling.pooled != NULL;
    if (pools)
        error_append(error,
                     "; the sweep also varied %s, and statsreport factorial tests several factors "
                     "together. To pool nothing, run: %s",
                     pooling.pooled, pooling.command);
    pool_free(&pool);
    return pools;
}
