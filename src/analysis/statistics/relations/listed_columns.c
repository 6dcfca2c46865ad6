#include "analysis/statistics/relations/listed_columns.h"

#include "analysis/statistics/column_labels.h"

bool listed_columns_find(const Table *table, Words lists, const char *option, Pool *pool,
                         bool *is_chosen, ListedColumns *columns, Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < lists.count; i++)
        words_split(lists.items[i], &names, pool);
    pool_adopt(pool, (void *)names.items);
    *columns = (ListedColumns){POOL_NEW(pool, size_t, names.count), names.count};
    for (size_t i = 0; i < names.count; i++) {
        if (!table_require(table, names.items[i], &columns->items[i], error))
            return false;
        if (is_chosen[columns->items[i]])
            return FAIL(error, FAULT_USAGE, "%s names '%.60s' twice", option, names.items[i]);
        is_chosen[columns->items[i]] = true;
    }
    return true;
}

const char *listed_column_label(const char *name, Report *report)
{
    return report->is_of_sweep ? column_label_with_unit(name, &report->pool) : name;
}
