#include "analysis/statistics/factorial/levels.h"

#include <string.h>

static bool parse_choice(const Table *table, const char *choice, size_t *column, Words *names,
                         Pool *pool, Error *error)
{
    char *list = pool_copy(pool, choice);
    const char *factor = strsep(&list, "=");
    if (list == NULL)
        return FAIL(error, FAULT_USAGE, "--levels '%.60s': write FACTOR=X,Y,...", choice);
    words_split(list, names, pool);
    pool_adopt(pool, (void *)names->items);
    return table_require(table, factor, column, error);
}

static bool keep_named(Table *table, const char *choice, Pool *pool, Error *error)
{
    size_t column = 0;
    Words names = {0};
    if (!parse_choice(table, choice, &column, &names, pool, error))
        return false;
    if (names.count < 2)
        return FAIL(error, FAULT_USAGE,
                    "--levels '%.60s': name at least two levels, or hold the factor fixed with "
                    "--where",
                    choice);
    const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, pool);
    bool *is_named = POOL_NEW(pool, bool, labels.count);
    for (size_t i = 0; i < names.count; i++) {
        uint32_t label = 0;
        if (!labels_find(&labels, table, column, names.items[i], &label, error))
            return false;
        if (is_named[label])
            return FAIL(error, FAULT_USAGE, "--levels names '%.60s' twice", labels.names[label]);
        is_named[label] = true;
    }
    // A row with no level stays, to be named when it is dropped.
    for (size_t row = 0; row < table_rows(table); row++)
        labels.of_row[row] = labels.of_row[row] == NO_LABEL || is_named[labels.of_row[row]];
    table_keep(table, &labels, true);
    return true;
}

bool levels_keep(Table *table, const TableRequest *request, Error *error)
{
    Pool pool = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < request->factor_levels.count; i++)
        ok = keep_named(table, request->factor_levels.items[i], &pool, error);
    pool_free(&pool);
    return ok;
}

// A part of --split may lack some of the names.
static Labels in_order(const Table *table, size_t column, Labels labels, const Words *names,
                       Pool *pool)
{
    Labels ordered = {labels.of_row, POOL_NEW(pool, const char *, names->count), 0, NULL};
    uint32_t *place = POOL_NEW(pool, uint32_t, labels.count);
    for (size_t i = 0; i < names->count; i++) {
        uint32_t label = 0;
        Error is_absent;
        if (labels_find(&labels, table, column, names->items[i], &label, &is_absent)) {
            place[label] = ordered.count;
            ordered.names[ordered.count++] = labels.names[label];
        }
    }
    for (size_t row = 0; row < table_rows(table); row++)
        ordered.of_row[row] = labels.of_row[row] != NO_LABEL ? place[labels.of_row[row]] : NO_LABEL;
    return ordered;
}

Labels factor_levels_read(const Table *table, size_t column, const TableRequest *request,
                          Pool *pool)
{
    const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, pool);
    for (size_t i = 0; i < request->factor_levels.count; i++) {
        size_t named = 0;
        Words names = {0};
        Error checked_before;
        if (parse_choice(table, request->factor_levels.items[i], &named, &names, pool,
                         &checked_before) &&
            named == column)
            return in_order(table, column, labels, &names, pool);
    }
    return labels;
}
