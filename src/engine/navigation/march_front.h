// The front of a fast march: the ways that have a time but are not yet settled, quickest first.
#ifndef THRONG_ENGINE_NAVIGATION_MARCH_FRONT_H
#define THRONG_ENGINE_NAVIGATION_MARCH_FRONT_H

#include "base/maths.h"
#include "base/memory.h"

#include <stdbool.h>

// A heap with four children to an item, in which a way stands once and moves up as it improves.
typedef struct {
    // A time's bits above the index of its way, so that one comparison orders them. The three
    // places past the last hold UINT64_MAX, so that children can always be read four at a time.
    LIST(uint64_t) keys;
    uint32_t *places; // by way: where it is among the keys, while it is in the front
} MarchFront;

static inline uint32_t march_front_way(const MarchFront *front, size_t place)
{
    return (uint32_t)(front->keys.items[place] & UINT32_MAX);
}

static inline void march_front_lift(MarchFront *front, size_t place, uint64_t key)
{
    uint64_t *keys = front->keys.items;
    for (; place > 0 && key < keys[(place - 1) / 4]; place = (place - 1) / 4) {
        keys[place] = keys[(place - 1) / 4];
        front->places[march_front_way(front, place)] = (uint32_t)place;
    }
    keys[place] = key;
    front->places[key & UINT32_MAX] = (uint32_t)place;
}

// A way that is not new must be given an earlier time than it had.
static inline void march_front_put(MarchFront *front, uint32_t way, float time, bool is_new)
{
    if (front->keys.count + 4 > front->keys.capacity)
        LIST_RESERVE(front->keys, front->keys.count + 4);
    const size_t end = front->keys.count;
    for (size_t i = 0; i < 4; i++)
        front->keys.items[end + i] = UINT64_MAX;
    front->keys.count += is_new;
    march_front_lift(front, is_new ? end : front->places[way],
                     (uint64_t)float_bits(time) << 32 | way);
}

// The gap sinks to the bottom, and the last key rises from there, which is seldom far.
static inline void march_front_remove_first(MarchFront *front)
{
    uint64_t *keys = front->keys.items;
    const size_t count = --front->keys.count;
    const uint64_t last = keys[count];
    keys[count] = UINT64_MAX;
    size_t gap = 0;
    for (size_t child = 1; child < count; child = 4 * gap + 1) {
        const uint64_t *four = keys + child;
        const uint64_t left = four[1] < four[0] ? four[1] : four[0];
        const uint64_t right = four[3] < four[2] ? four[3] : four[2];
        const uint64_t least = right < left ? right : left;
        uint32_t *place = &front->places[least & UINT32_MAX];
        const size_t next = *place;
        keys[gap] = least;
        *place = (uint32_t)gap;
        gap = next;
    }
    if (count > 0)
        march_front_lift(front, gap, last);
}

#endif
