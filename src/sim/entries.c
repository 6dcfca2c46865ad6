#include "sim/entries.h"

#include "base/order.h"

#include <stdlib.h>

static uint32_t due_tick(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

Entries entries_create(const People *people, double dt, float radius, Crowd *crowd, Pool *pool)
{
    if (people->start_time == NULL)
        return (Entries){0};
    // Measured crowds stand a little closer than two radii, and should enter as they did.
    const float too_near = max_float(2 * radius - OVERLAP_DEPTH, radius);
    Entries entries = {.tick = POOL_NEW(pool, uint32_t, people->count),
                       .queue = POOL_NEW(pool, uint64_t, people->count),
                       .admitted = POOL_NEW(pool, uint32_t, people->count),
                       .taken = occupancy_create(crowd->position, people->count, too_near, pool)};
    crowd->present_count = 0;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (!is_latecomer(people, agent)) {
            crowd->present[crowd->present_count++] = agent;
            continue;
        }
        const uint64_t due = (uint64_t)fmax(ceil(people->start_time[agent] / dt - 1e-6), 1);
        entries.queue[entries.end++] = due << 32 | agent;
        entries.tick[agent] = NOT_YET;
    }
    qsort(entries.queue, entries.end, sizeof *entries.queue, order_u64);
    return entries;
}

uint32_t entries_waiting(const Entries *entries, uint32_t tick)
{
    uint32_t end = entries->next;
    while (end < entries->end && due_tick(entries->queue[end]) <= tick)
        end++;
    return end - entries->next;
}

static void join_crowd(Entries *entries, Crowd *crowd)
{
    uint32_t *admitted = entries->admitted;
    qsort(admitted, entries->admitted_count, sizeof *admitted, order_u32);
    uint32_t old = crowd->present_count;
    crowd->present_count += entries->admitted_count;
    for (uint32_t fresh = entries->admitted_count; fresh > 0;) {
        const uint32_t place = old + fresh - 1;
        const bool takes_old = old > 0 && crowd->present[old - 1] > admitted[fresh - 1];
        crowd->present[place] = takes_old ? crowd->present[--old] : admitted[--fresh];
    }
}

// Returns the end of those who are due, with the admitted among them.
static uint32_t admit_due(Entries *entries, uint32_t tick, const Crowd *crowd)
{
    uint32_t end = entries->next;
    for (; end < entries->end && due_tick(entries->queue[end]) <= tick; end++) {
        const uint32_t agent = (uint32_t)entries->queue[end];
        if (occupancy_nearest(&entries->taken, crowd->position[agent]) != VACANT)
            continue;
        occupancy_add(&entries->taken, agent);
        entries->tick[agent] = tick;
        entries->admitted[entries->admitted_count++] = agent;
        const uint32_t delay = tick - due_tick(entries->queue[end]);
        entries->delayed += delay > 0;
        entries->longest_delay = max_u32(entries->longest_delay, delay);
    }
    return end;
}

void entries_admit(Entries *entries, uint32_t tick, Crowd *crowd)
{
    entries->admitted_count = 0;
    if (entries->next == entries->end || due_tick(entries->queue[entries->next]) > tick)
        return;
    for (uint32_t i = 0; i < crowd->present_count; i++)
        occupancy_add(&entries->taken, crowd->present[i]);
    const uint32_t end = admit_due(entries, tick, crowd);
    // Those who still wait close up toward the rest of the queue.
    uint32_t first = end;
    for (uint32_t i = end; i-- > entries->next;) {
        if (entries->tick[(uint32_t)entries->queue[i]] == NOT_YET)
            entries->queue[--first] = entries->queue[i];
    }
    entries->next = first;
    join_crowd(entries, crowd);
    occupancy_clear(&entries->taken, crowd->present, crowd->present_count);
}
