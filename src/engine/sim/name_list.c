#include "engine/sim/name_list.h"

#include "base/hash_table.h"

#include <string.h>

NameList name_list_gather(const char *const *cells, uint32_t rows, Pool *pool)
{
    if (cells == NULL)
        return (NameList){0};
    Pool scratch = {0};
    Words names = {0};
    LIST(uint32_t) first_rows = {0};
    HashTable known = hash_table_create(HASH_WITH_VALUES, &scratch);
    uint32_t *of_row = POOL_NEW(pool, uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++) {
        of_row[row] = NO_NAME;
        if (table_is_missing(cells[row]))
            continue;
        // Two names with one hash take the next keys.
        uint64_t key = slice_name_hash(text_trimmed(cells[row], strlen(cells[row]))) | 1;
        for (; of_row[row] == NO_NAME; key += 2) {
            const size_t slot = hash_table_add(&known, key);
            if (known.values[slot] == 0) {
                LIST_PUSH(names, pool_copy(pool, cells[row]));
                LIST_PUSH(first_rows, row);
                known.values[slot] = (uint32_t)names.count;
            }
            const uint32_t index = known.values[slot] - 1;
            if (index < names.count && text_same_name(names.items[index], cells[row]))
                of_row[row] = index;
        }
    }
    pool_free(&scratch);
    return (NameList){(uint32_t)names.count, pool_adopt(pool, (void *)names.items),
                      pool_adopt(pool, first_rows.items), names.count > 0 ? of_row : NULL};
}
