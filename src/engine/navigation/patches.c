#include "engine/navigation/patches.h"

#include "base/order.h"
#include "base/radix_sort.h"

#include <stdlib.h>

enum { PATCH_NODES = 32, MOST_FOR_QSORT = 256 };

typedef LIST(NodePatch) Patches;

// Halves the nodes from `begin` to `end` across their longer side until they are few. A key holds a
// node in its low half.
static void divide(const Roadmap *map, uint64_t *keys, uint32_t begin, uint32_t end,
                   Patches *patches)
{
    Vec2 low = map->nodes[(uint32_t)keys[begin]].at;
    Vec2 high = low;
    for (uint32_t i = begin; i < end; i++) {
        low = vec_min(low, map->nodes[(uint32_t)keys[i]].at);
        high = vec_max(high, map->nodes[(uint32_t)keys[i]].at);
    }
    NodePatch patch = {vec_mix(low, high, 0.5F), vec_distance(low, high) / 2 + map->slack, begin,
                       end, NO_PATCH};
    if (end - begin <= PATCH_NODES) {
        LIST_PUSH(*patches, patch);
        return;
    }
    const bool is_wide = high.x - low.x > high.y - low.y;
    for (uint32_t i = begin; i < end; i++) {
        const Vec2 offset = vec_sub(map->nodes[(uint32_t)keys[i]].at, low);
        // Floats that are not negative sort as their bits do.
        keys[i] =
            (uint64_t)float_bits(fabsf(is_wide ? offset.x : offset.y)) << 32 | (uint32_t)keys[i];
    }
    if (end - begin > MOST_FOR_QSORT)
        radix_sort(keys + begin, end - begin, 0);
    else
        qsort(keys + begin, end - begin, sizeof *keys, order_u64);
    const uint32_t middle = begin + (end - begin) / 2;
    divide(map, keys, begin, middle, patches);
    patch.first_half = (uint32_t)patches->count - 1;
    divide(map, keys, middle, end, patches);
    LIST_PUSH(*patches, patch);
}

void patches_build(Roadmap *map, Pool *pool)
{
    if (map->node_count == 0)
        return;
    uint64_t *keys = NEW(uint64_t, map->node_count);
    for (uint32_t i = 0; i < map->node_count; i++)
        keys[i] = i;
    Patches patches = {0};
    divide(map, keys, 0, map->node_count, &patches);
    map->patches = pool_adopt(pool, patches.items);
    map->patch_count = (uint32_t)patches.count;
    map->by_patch = POOL_NEW(pool, uint32_t, map->node_count);
    for (uint32_t i = 0; i < map->node_count; i++)
        map->by_patch[i] = (uint32_t)keys[i];
    free(keys);
}
