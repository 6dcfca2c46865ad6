#include "analysis/linkage_study/columns.h"

#include "analysis/statistics/column_kinds.h"
#include "base/maths.h"

#include <string.h>

enum { MOST_NAMED = 12 };

static bool find_named(const Table *table, const Words *lists, const char *option,
                       ColumnChoice *named, Pool *pool, Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < lists->count; i++)
        words_split(lists->items[i], &names, pool);
    pool_adopt(pool, (void *)names.items);
    named->columns = POOL_NEW(pool, size_t, names.count + table->column_count);
    for (named->count = 0; named->count < names.count; named->count++) {
        size_t *column = &named->columns[named->count];
        if (!table_require(table, names.items[named->count], column, error))
            return false;
        for (const size_t *earlier = named->columns; earlier < column; earlier++) {
            if (*earlier == *column)
                return FAIL(error, FAULT_USAGE, "%s names '%.60s' twice", option,
                            names.items[named->count]);
        }
    }
    return true;
}

// Lists the columns that are clustered, or else those that are left out, with the reason.
static const char *list_columns(const Table *table, const ColumnKind *kinds, bool are_clustered,
                                Pool *pool)
{
    static const char *const REASONS[] = {[KIND_NUMBERS] = "",
                                          [KIND_WORDS] = " (text)",
                                          [KIND_EMPTY] = " (empty)",
                                          [KIND_ID] = " (an id)",
                                          [KIND_BOOKKEEPING] = " (bookkeeping)"};
    Text list = {0};
    size_t count = 0;
    for (size_t c = 0; c < table->column_count; c++) {
        if (kinds[c] != KIND_SKIPPED && (kinds[c] == KIND_NUMBERS) == are_clustered &&
            count++ < MOST_NAMED)
            text_print(&list, "%s'%.*s'%s", count > 1 ? ", " : "",
                       (int)min_size(strcspn(table->columns[c].name, "\n"), 40),
                       table->columns[c].name, REASONS[kinds[c]]);
    }
    if (count > MOST_NAMED)
        text_print(&list, " and %zu more", count - MOST_NAMED);
    return count > 0 ? pool_adopt(pool, list.bytes) : "none";
}

bool columns_choose(const Table *table, const TableRequest *request, const char *truth,
                    ColumnChoice *choice, Pool *pool, Report *report, Error *error)
{
    ColumnChoice skipped;
    if (!find_named(table, &request->columns, "--columns", choice, pool, error) ||
        !find_named(table, &request->skipped, "--skip", &skipped, pool, error))
        return false;
    choice->truth = NO_COLUMN;
    if (truth != NULL && !table_require(table, truth, &choice->truth, error))
        return false;
    const bool are_named = choice->count > 0;
    ColumnKind *kinds = column_kinds(table, pool);
    for (uint32_t i = 0; i < choice->count; i++)
        kinds[choice->columns[i]] = KIND_NUMBERS;
    if (truth != NULL)
        kinds[choice->truth] = KIND_SKIPPED;
    choice->id = column_naming_rows(table, kinds, pool);
    for (size_t i = 0; i < request->where.count && !are_named; i++) {
        char *condition = pool_copy(pool, request->where.items[i]);
        size_t column = NO_COLUMN;
        if (table_find(table, strsep(&condition, "="), &column, error) && column != NO_COLUMN)
            kinds[column] = KIND_SKIPPED;
    }
    for (uint32_t i = 0; i < skipped.count; i++)
        kinds[skipped.columns[i]] = KIND_SKIPPED;
    const size_t candidates = are_named ? choice->count : table->column_count;
    choice->count = 0;
    for (size_t i = 0; i < candidates; i++) {
        const size_t column = are_named ? choice->columns[i] : i;
        if (kinds[column] == KIND_NUMBERS)
            choice->columns[choice->count++] = column;
    }
    if (choice->count == 0)
        return FAIL(
            error, FAULT_DATA,
            "%s: no column of numbers is left to cluster; name some with --columns. Left out: %s",
            table->name, list_columns(table, kinds, false, pool));
    if (!are_named)
        report_caution(report, "%s: clustering %s. Left out: %s. Choose otherwise with --columns.",
                       table->name, list_columns(table, kinds, true, pool),
                       list_columns(table, kinds, false, pool));
    return true;
}
