#include "base/hash_table.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256 };

HashTable hash_table_create(HashTableKind kind, Pool *pool)
{
    HashTable table = {.capacity = FIRST_CAPACITY, .pool = pool, .pool_index = pool->count};
    table.keys = POOL_NEW(pool, uint64_t, FIRST_CAPACITY);
    if (kind == HASH_WITH_VALUES)
        table.values = POOL_NEW(pool, uint32_t, FIRST_CAPACITY);
    return table;
}

// The slot that holds the key, or the free one where it belongs.
static size_t slot_of(const HashTable *table, uint64_t key)
{
    size_t slot = (key * 0x9e3779b97f4a7c15U >> 32) & (table->capacity - 1);
    while (table->keys[slot] != 0 && table->keys[slot] != key)
        slot = (slot + 1) & (table->capacity - 1);
    return slot;
}

bool hash_table_has(const HashTable *table, uint64_t key)
{
    return table->keys[slot_of(table, key)] != 0;
}

static void grow(HashTable *table)
{
    const HashTable old = *table;
    void **owned = &table->pool->items[table->pool_index];
    table->capacity *= 2;
    owned[0] = table->keys = NEW(uint64_t, table->capacity);
    if (old.values != NULL)
        owned[1] = table->values = NEW(uint32_t, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.keys[i] == 0)
            continue;
        const size_t slot = slot_of(table, old.keys[i]);
        table->keys[slot] = old.keys[i];
        if (old.values != NULL)
            table->values[slot] = old.values[i];
    }
    free(old.keys);
    free(old.values);
}

size_t hash_table_add(HashTable *table, uint64_t key)
{
    if (4 * table->count >= 3 * table->capacity)
        grow(table);
    const size_t slot = slot_of(table, key);
    table->count += table->keys[slot] == 0;
    table->keys[slot] = key;
    return slot;
}

void hash_table_transfer(HashTable *table, StateStream *stream)
{
    const size_t capacity = state_count(stream, table->capacity, sizeof *table->keys);
    while (table->capacity < capacity)
        grow(table);
    STATE_VALUE(stream, table->count);
    STATE_ARRAY(stream, table->keys, table->capacity);
    STATE_ARRAY(stream, table->values, table->capacity);
}
