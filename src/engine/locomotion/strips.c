#include "engine/locomotion/strips.h"

// At one person a square metre, eight in a row then cover 2 m by 4 m.
static const float STRIP_HEIGHT = 2.0F;
static const float COLUMN_WIDTH = 0.25F;

static uint32_t most_divisions(uint32_t agents)
{
    return 2 * agents + 16;
}

Strips strips_create(uint32_t agents, Pool *pool)
{
    return (Strips){.first = POOL_NEW(pool, uint32_t, most_divisions(agents) + 2),
                    .agent = POOL_NEW(pool, uint32_t, agents),
                    .column = POOL_NEW(pool, uint32_t, agents + SLOT_PADDING),
                    .slot = POOL_NEW(pool, uint32_t, agents),
                    .column_first = POOL_NEW(pool, uint32_t, most_divisions(agents) + 2),
                    .by_column = POOL_NEW(pool, uint32_t, agents),
                    .keys = POOL_NEW(pool, struct StripKey, agents)};
}

static uint32_t divide(float span, float usual_size, uint32_t most, float *per_metre)
{
    *per_metre = 1 / max_float(usual_size, span / (float)most);
    return min_u32((uint32_t)(span * *per_metre) + 1, most);
}

static void lay_out(Strips *strips, const Vec2 *positions, const uint32_t *agents, uint32_t count)
{
    Vec2 low = positions[agents[0]];
    Vec2 high = low;
#pragma GCC unroll 4
    for (size_t i = 1; i < count; i++) {
        low = vec_min(low, positions[agents[i]]);
        high = vec_max(high, positions[agents[i]]);
    }
    const uint32_t most = most_divisions(count);
    strips->low = low;
    strips->strips = divide(high.y - low.y, STRIP_HEIGHT, most, &strips->strips_per_metre);
    strips->columns = divide(high.x - low.x, COLUMN_WIDTH, most, &strips->columns_per_metre);
    for (strips->bay_shift = 2;; strips->bay_shift++) {
        strips->bays = ((strips->columns - 1) >> strips->bay_shift) + 1;
        if ((uint64_t)strips->bays * strips->strips <= most)
            return;
    }
}

static void accumulate(uint32_t *counts, uint32_t size)
{
    uint32_t total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++)
        counts[i] = total += counts[i];
}

enum { KEYS_AT_ONCE = 256 };

// The points are gathered first, so that the compiler turns the second loop into vector
// instructions.
WIDEST_VECTORS static void find_keys(const Strips *strips, const Vec2 *positions,
                                     const uint32_t *agents, size_t count, struct StripKey *keys)
{
    const Strips s = *strips;
    Vec2 points[KEYS_AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(&points[i], &positions[agents[i]], sizeof(Vec2));
    for (size_t i = 0; i < count; i++) {
        const uint32_t strip = strips_row(&s, points[i].y);
        const uint32_t along = cell_along(points[i].x - s.low.x, s.columns_per_metre, s.columns);
        const uint32_t column = strip % 2 == 0 ? along : s.columns - 1 - along;
        keys[i] = (struct StripKey){strip * s.bays + (column >> s.bay_shift), column};
    }
}

// Two stable counting sorts, by column and then by bay. Each runs backwards from the ends of its
// buckets, which leaves the buckets' starts behind.
WIDEST_VECTORS void strips_sort(Strips *strips, const Vec2 *positions, const uint32_t *agents,
                                uint32_t count)
{
    lay_out(strips, positions, agents, count);
    const Strips s = *strips;
    memset(s.first, 0, (s.strips * s.bays + 1) * sizeof *s.first);
    memset(s.column_first, 0, s.columns * sizeof *s.column_first);
    for (uint32_t first = 0; first < count; first += KEYS_AT_ONCE)
        find_keys(&s, positions, agents + first, min_u32(count - first, KEYS_AT_ONCE),
                  s.keys + first);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const struct StripKey key = s.keys[i];
        s.first[key.bay]++;
        s.column_first[key.column]++;
    }
    accumulate(s.first, s.strips * s.bays + 1);
    accumulate(s.column_first, s.columns);
#pragma GCC unroll 4
    for (uint32_t i = count; i-- > 0;)
        s.by_column[--s.column_first[s.keys[i].column]] = i;
#pragma GCC unroll 4
    for (size_t k = count; k-- > 0;) {
        const uint32_t i = s.by_column[k];
        const struct StripKey key = s.keys[i];
        const uint32_t slot = --s.first[key.bay];
        s.agent[slot] = agents[i];
        s.column[slot] = key.column;
        s.slot[i] = slot;
    }
}
