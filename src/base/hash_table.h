// A set of 64-bit keys other than 0, which may keep a number with each. It grows as keys are added.
#ifndef THRONG_BASE_HASH_TABLE_H
#define THRONG_BASE_HASH_TABLE_H

#include "base/memory.h"
#include "base/state_stream.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { HASH_KEYS_ONLY, HASH_WITH_VALUES } HashTableKind;

typedef struct {
    uint64_t *keys;   // by slot; 0 where the slot is free
    uint32_t *values; // by slot, and 0 until set; NULL with HASH_KEYS_ONLY
    size_t count, capacity;
    Pool *pool; // owns both arrays, as its items `pool_index` and the next
    size_t pool_index;
} HashTable;

// The pool must stay where it is while the table is in use.
HashTable hash_table_create(HashTableKind kind, Pool *pool);

bool hash_table_has(const HashTable *table, uint64_t key);

// Adds the key if it is new. Returns its slot, which holds until the next call.
size_t hash_table_add(HashTable *table, uint64_t key);

void hash_table_transfer(HashTable *table, StateStream *stream);

#endif
