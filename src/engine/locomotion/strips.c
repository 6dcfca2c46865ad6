#include "engine/locomotion/strips.h"

#include "base/order.h"
#include "base/parallel.h"
#include "engine/locomotion/crowd.h"

#include <stdlib.h>

// At one person a square metre, eight in a row then cover 2 m by 4 m.
static const float STRIP_HEIGHT = 2.0F;
static const float COLUMN_WIDTH = 0.25F;

enum { POINTS_AT_ONCE = 256 };

// With several threads, each sorts one band, which is a run of bays. Each looks through all the
// keys for its own, so many bands would gain nothing.
enum { MOST_BANDS = 16, LEAST_BAND = 2048, SAMPLED_KEYS = 256 };

typedef struct {
    uint32_t bay, column;
} StripKey;

// What is to be sorted, and where each entry's slot goes.
typedef struct {
    const StripKey *keys;
    const uint32_t *agents;
    uint32_t *slots;
} StripEntries;

typedef struct {
    uint32_t first_bay, end_bay;
    SlotRange slots;
    uint32_t *column_first;
} StripBand;

typedef struct StripScratch {
    uint32_t threads;
    SearchBox *bounds; // by thread
    StripKey *keys;
    uint32_t *by_column;
    StripBand bands[MOST_BANDS];
    // The entries band after band, and their places in the list. NULL with one thread.
    StripKey *band_keys;
    uint32_t *band_agents, *band_slots, *band_places;
} StripScratch;

typedef struct {
    const Strips *strips;
    const Vec2 *positions;
    const uint32_t *agents;
    uint32_t count, band_count;
} StripSorting;

static uint32_t most_divisions(uint32_t agents)
{
    return 2 * agents + 16;
}

static uint32_t count_bands(uint32_t agents, uint32_t threads)
{
    return max_u32(min_u32(min_u32(threads, MOST_BANDS), agents / LEAST_BAND), 1);
}

Strips strips_create(uint32_t agents, uint32_t threads, Pool *pool)
{
    const uint32_t bands = count_bands(agents, threads);
    StripScratch *scratch = POOL_NEW(pool, StripScratch, 1);
    *scratch = (StripScratch){.threads = threads,
                              .bounds = POOL_NEW(pool, SearchBox, bands),
                              .keys = POOL_NEW(pool, StripKey, agents),
                              .by_column = POOL_NEW(pool, uint32_t, agents)};
    for (uint32_t band = 0; band < bands; band++)
        scratch->bands[band].column_first = POOL_NEW(pool, uint32_t, most_divisions(agents));
    if (bands > 1) {
        scratch->band_keys = POOL_NEW(pool, StripKey, agents);
        scratch->band_agents = POOL_NEW(pool, uint32_t, agents);
        scratch->band_slots = POOL_NEW(pool, uint32_t, agents);
        scratch->band_places = POOL_NEW(pool, uint32_t, agents);
    }
    return (Strips){.first = POOL_NEW(pool, uint32_t, most_divisions(agents) + 1),
                    .agent = POOL_NEW(pool, uint32_t, agents),
                    .column = POOL_NEW(pool, uint32_t, agents + SLOT_PADDING),
                    .slot = POOL_NEW(pool, uint32_t, agents),
                    .scratch = scratch};
}

// The positions of part of the list in a row, so that the compiler can use vector instructions.
static inline const Vec2 *points_in_a_row(const StripSorting *sorting, uint32_t first,
                                          uint32_t count, Vec2 *copies)
{
    const uint32_t *agents = sorting->agents + first;
    const Vec2 *positions = sorting->positions;
    if (agents_are_consecutive(agents, count))
        return positions + agents[0];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(&copies[i], &positions[agents[i]], sizeof(Vec2));
    return copies;
}

static inline SearchBox box_joined(SearchBox a, SearchBox b)
{
    return (SearchBox){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

WIDEST_VECTORS static void find_bounds(void *context, Range range)
{
    const StripSorting *sorting = context;
    SearchBox *bounds = &sorting->strips->scratch->bounds[range.worker];
    float low_x = bounds->low.x;
    float low_y = bounds->low.y;
    float high_x = bounds->high.x;
    float high_y = bounds->high.y;
    for (uint32_t first = range.begin; first < range.end; first += POINTS_AT_ONCE) {
        const uint32_t count = min_u32(range.end - first, POINTS_AT_ONCE);
        Vec2 copies[POINTS_AT_ONCE];
        const Vec2 *points = points_in_a_row(sorting, first, count, copies);
#pragma omp simd reduction(min : low_x, low_y) reduction(max : high_x, high_y)
        for (size_t i = 0; i < count; i++) {
            low_x = min_float(points[i].x, low_x);
            low_y = min_float(points[i].y, low_y);
            high_x = max_float(points[i].x, high_x);
            high_y = max_float(points[i].y, high_y);
        }
    }
    *bounds = (SearchBox){{low_x, low_y}, {high_x, high_y}};
}

static uint32_t divide(float span, float usual_size, uint32_t most, float *per_metre)
{
    *per_metre = 1 / max_float(usual_size, span / (float)most);
    return min_u32((uint32_t)(span * *per_metre) + 1, most);
}

static void lay_out(Strips *strips, StripSorting *sorting)
{
    SearchBox *bounds = strips->scratch->bounds;
    const Vec2 any = sorting->positions[sorting->agents[0]];
    SearchBox all = {any, any};
    for (uint32_t worker = 0; worker < sorting->band_count; worker++)
        bounds[worker] = all;
    parallel_pass(sorting->count, POINTS_AT_ONCE, sorting->band_count, find_bounds, sorting);
    for (uint32_t worker = 0; worker < sorting->band_count; worker++)
        all = box_joined(all, bounds[worker]);
    const uint32_t most = most_divisions(sorting->count);
    strips->low = all.low;
    strips->strips = divide(all.high.y - all.low.y, STRIP_HEIGHT, most, &strips->strips_per_metre);
    strips->columns =
        divide(all.high.x - all.low.x, COLUMN_WIDTH, most, &strips->columns_per_metre);
    for (strips->bay_shift = 2;; strips->bay_shift++) {
        strips->bays = ((strips->columns - 1) >> strips->bay_shift) + 1;
        if ((uint64_t)strips->bays * strips->strips <= most / 2 || strips->bays == 1)
            return;
    }
}

WIDEST_VECTORS static void find_keys(void *context, Range range)
{
    const StripSorting *sorting = context;
    const Strips s = *sorting->strips;
    for (uint32_t first = range.begin; first < range.end; first += POINTS_AT_ONCE) {
        const uint32_t count = min_u32(range.end - first, POINTS_AT_ONCE);
        Vec2 copies[POINTS_AT_ONCE];
        const Vec2 *points = points_in_a_row(sorting, first, count, copies);
        StripKey *keys = s.scratch->keys + first;
        for (size_t i = 0; i < count; i++) {
            const uint32_t strip = strips_row(&s, points[i].y);
            const uint32_t along =
                cell_along(points[i].x - s.low.x, s.columns_per_metre, s.columns);
            const uint32_t column = strip % 2 == 0 ? along : s.columns - 1 - along;
            keys[i] = (StripKey){strip * s.bays + (column >> s.bay_shift), column};
        }
    }
}

static inline void accumulate(uint32_t *counts, uint32_t size, uint32_t total)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++)
        counts[i] = total += counts[i];
}

// Two stable counting sorts, by column and then by bay. Each runs backwards from the ends of its
// buckets, which leaves the buckets' starts behind.
static void sort_entries(const Strips *strips, StripBand band, StripEntries entries)
{
    const Strips s = *strips;
    const uint32_t count = band.slots.end - band.slots.begin;
    uint32_t *by_column = s.scratch->by_column + band.slots.begin;
    memset(s.first + band.first_bay, 0, (band.end_bay - band.first_bay) * sizeof *s.first);
    memset(band.column_first, 0, s.columns * sizeof *band.column_first);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const StripKey key = entries.keys[i];
        s.first[key.bay]++;
        band.column_first[key.column]++;
    }
    accumulate(s.first + band.first_bay, band.end_bay - band.first_bay, band.slots.begin);
    accumulate(band.column_first, s.columns, 0);
#pragma GCC unroll 4
    for (uint32_t i = count; i-- > 0;)
        by_column[--band.column_first[entries.keys[i].column]] = i;
#pragma GCC unroll 4
    for (size_t k = count; k-- > 0;)
        s.agent[--s.first[entries.keys[by_column[k]].bay]] = by_column[k];
#pragma GCC unroll 4
    for (size_t slot = band.slots.begin; slot < band.slots.end; slot++) {
        const uint32_t i = s.agent[slot];
        s.agent[slot] = entries.agents[i];
        s.column[slot] = entries.keys[i].column;
        entries.slots[i] = (uint32_t)slot;
    }
}

// Bands of about equal crowds.
static void choose_bands(const StripSorting *sorting)
{
    StripScratch *scratch = sorting->strips->scratch;
    uint32_t bays[SAMPLED_KEYS];
    for (size_t i = 0; i < SAMPLED_KEYS; i++)
        bays[i] = scratch->keys[i * sorting->count / SAMPLED_KEYS].bay;
    qsort(bays, SAMPLED_KEYS, sizeof *bays, order_u32);
    for (uint32_t band = 1; band < sorting->band_count; band++)
        scratch->bands[band - 1].end_bay = scratch->bands[band].first_bay =
            bays[band * SAMPLED_KEYS / sorting->band_count];
}

WIDEST_VECTORS static SlotRange slots_of_band(const StripKey *keys, uint32_t count, StripBand band)
{
    SlotRange slots = {0, 0};
    for (size_t i = 0; i < count; i++) {
        slots.begin += keys[i].bay < band.first_bay;
        slots.end += keys[i].bay < band.end_bay;
    }
    return slots;
}

static void sort_bands(void *context, Range bands)
{
    const StripSorting *sorting = context;
    StripScratch *scratch = sorting->strips->scratch;
    const StripKey *keys = scratch->keys;
    uint32_t *places = scratch->band_places;
    const uint32_t *agents = sorting->agents;
    for (uint32_t b = bands.begin; b < bands.end; b++) {
        scratch->bands[b].slots = slots_of_band(keys, sorting->count, scratch->bands[b]);
        const StripBand band = scratch->bands[b];
        for (uint32_t i = 0, at = band.slots.begin; at < band.slots.end; i++) {
            places[at] = i;
            at += keys[i].bay - band.first_bay < band.end_bay - band.first_bay;
        }
        const uint32_t first = band.slots.begin;
        StripKey *own_keys = scratch->band_keys + first;
        uint32_t *own_agents = scratch->band_agents + first;
        for (size_t i = 0; i < band.slots.end - first; i++) {
            own_keys[i] = keys[places[first + i]];
            own_agents[i] = agents[places[first + i]];
        }
        sort_entries(sorting->strips, band,
                     (StripEntries){own_keys, own_agents, scratch->band_slots + first});
    }
}

static uint32_t first_at_or_after(const uint32_t *places, SlotRange slots, uint32_t place)
{
    while (slots.begin < slots.end) {
        const uint32_t middle = slots.begin + (slots.end - slots.begin) / 2;
        if (places[middle] < place)
            slots.begin = middle + 1;
        else
            slots.end = middle;
    }
    return slots.begin;
}

// A pass of its own, since the bands' threads would otherwise all write to the same cache lines.
static void list_slots(void *context, Range range)
{
    const StripSorting *sorting = context;
    const StripScratch *scratch = sorting->strips->scratch;
    const uint32_t *places = scratch->band_places;
    const uint32_t *band_slots = scratch->band_slots;
    uint32_t *slots = sorting->strips->slot;
    for (uint32_t band = 0; band < sorting->band_count; band++) {
        const uint32_t end = first_at_or_after(places, scratch->bands[band].slots, range.end);
        for (size_t at = first_at_or_after(places, scratch->bands[band].slots, range.begin);
             at < end; at++)
            slots[places[at]] = band_slots[at];
    }
}

void strips_sort(Strips *strips, const Vec2 *positions, const uint32_t *agents, uint32_t count)
{
    StripScratch *scratch = strips->scratch;
    const uint32_t bands = count_bands(count, scratch->threads);
    StripSorting sorting = {strips, positions, agents, count, bands};
    lay_out(strips, &sorting);
    parallel_pass(count, POINTS_AT_ONCE, bands, find_keys, &sorting);
    const uint32_t bays = scratch->bands[bands - 1].end_bay = strips->strips * strips->bays;
    strips->first[bays] = count;
    if (bands == 1) {
        scratch->bands[0].slots = (SlotRange){0, count};
        sort_entries(strips, scratch->bands[0],
                     (StripEntries){scratch->keys, agents, strips->slot});
        return;
    }
    choose_bands(&sorting);
    parallel_pass(bands, 1, bands, sort_bands, &sorting);
    parallel_pass(count, POINTS_AT_ONCE, bands, list_slots, &sorting);
}
