#include "engine/sim/entry_queue.h"

#include "base/order.h"
#include "base/ticks.h"
#include "engine/locomotion/visitor_clearance.h"

#include <stdlib.h>

static uint32_t due_tick(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

typedef struct {
    Vec2 start;
    uint32_t place;
} QueuedStart;

static int order_by_start(const void *left, const void *right)
{
    const QueuedStart *a = left;
    const QueuedStart *b = right;
    if (a->start.x != b->start.x)
        return a->start.x < b->start.x ? -1 : 1;
    if (a->start.y != b->start.y)
        return a->start.y < b->start.y ? -1 : 1;
    return order_u32(&a->place, &b->place);
}

static void link_same_starts(EntryQueue *entry_queue, const Vec2 *position)
{
    QueuedStart *starts = NEW(QueuedStart, entry_queue->count);
    for (uint32_t place = 0; place < entry_queue->count; place++) {
        starts[place] = (QueuedStart){position[(uint32_t)entry_queue->queue[place]], place};
        entry_queue->follower[place] = NOT_YET;
    }
    qsort(starts, entry_queue->count, sizeof *starts, order_by_start);
    for (uint32_t i = 1; i < entry_queue->count; i++) {
        if (starts[i].start.x == starts[i - 1].start.x &&
            starts[i].start.y == starts[i - 1].start.y) {
            entry_queue->follower[starts[i - 1].place] = starts[i].place;
            entry_queue->is_behind[starts[i].place] = true;
        }
    }
    free(starts);
}

EntryQueue entry_queue_create(const People *people, double dt, float radius, Crowd *crowd,
                              Pool *pool)
{
    if (people->start_time == NULL)
        return (EntryQueue){0};
    // Measured crowds stand a little closer than two radii, and should enter as they did.
    const float too_near = crowd->radius != NULL ? 2 * people_largest_radius(people, radius)
                                                 : max_float(2 * radius - OVERLAP_DEPTH, radius);
    EntryQueue entry_queue = {
        .radius = radius,
        .tick = POOL_NEW(pool, uint32_t, people->count),
        .queue = POOL_NEW(pool, uint64_t, people->count),
        .follower = POOL_NEW(pool, uint32_t, people->count),
        .is_behind = POOL_NEW(pool, bool, people->count),
        .fronts = POOL_NEW(pool, uint32_t, people->count),
        .admitted = POOL_NEW(pool, uint32_t, people->count),
        .taken = spatial_hash_create(crowd->position, people->count, too_near, pool)};
    crowd->present_count = 0;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (!is_latecomer(people, agent)) {
            crowd->present[crowd->present_count++] = agent;
            continue;
        }
        const uint64_t due =
            (uint64_t)fmax(seconds_to_ticks(people->start_time[agent], dt, TICK_AT_OR_AFTER), 1);
        entry_queue.queue[entry_queue.count++] = due << 32 | agent;
        entry_queue.tick[agent] = NOT_YET;
    }
    qsort(entry_queue.queue, entry_queue.count, sizeof *entry_queue.queue, order_u64);
    link_same_starts(&entry_queue, crowd->position);
    return entry_queue;
}

uint32_t entry_queue_waiting_agent(const EntryQueue *entry_queue, uint32_t place)
{
    const uint64_t *key = entry_queue->queue;
    while (entry_queue->tick[(uint32_t)*key] != NOT_YET || place-- > 0)
        key++;
    return (uint32_t)*key;
}

static void join_crowd(EntryQueue *entry_queue, Crowd *crowd)
{
    uint32_t *admitted = entry_queue->admitted;
    qsort(admitted, entry_queue->admitted_count, sizeof *admitted, order_u32);
    uint32_t old = crowd->present_count;
    crowd->present_count += entry_queue->admitted_count;
    for (uint32_t fresh = entry_queue->admitted_count; fresh > 0;) {
        const uint32_t place = old + fresh - 1;
        const bool takes_old = old > 0 && crowd->present[old - 1] > admitted[fresh - 1];
        crowd->present[place] = takes_old ? crowd->present[--old] : admitted[--fresh];
    }
}

// Returns the place of whoever is then first at that start and due, or NOT_YET.
static uint32_t admit(EntryQueue *entry_queue, uint32_t place, uint32_t tick)
{
    const uint32_t agent = (uint32_t)entry_queue->queue[place];
    spatial_hash_add(&entry_queue->taken, agent);
    entry_queue->tick[agent] = tick;
    entry_queue->admitted[entry_queue->admitted_count++] = agent;
    entry_queue->entered++;
    const uint32_t delay = tick - due_tick(entry_queue->queue[place]);
    entry_queue->delayed += delay > 0;
    entry_queue->longest_delay = max_u32(entry_queue->longest_delay, delay);
    const uint32_t follower = entry_queue->follower[place];
    if (follower != NOT_YET)
        entry_queue->is_behind[follower] = false;
    return follower < entry_queue->due ? follower : NOT_YET;
}

bool entry_queue_has_room(const EntryQueue *entry_queue, const Crowd *crowd, uint32_t agent,
                          Vec2 point)
{
    const float radius = crowd->radius != NULL ? (float)crowd->radius[agent] : entry_queue->radius;
    if (crowd->visitor != NO_VISITOR &&
        vec_distance(point, crowd->position[crowd->visitor]) < visitor_clearance(radius))
        return false;
    if (crowd->radius == NULL)
        return spatial_hash_nearest(&entry_queue->taken, point) == VACANT;
    return !spatial_hash_overlaps(&entry_queue->taken, point,
                                  (float)crowd->radius[agent] - OVERLAP_DEPTH, crowd->radius);
}

void entry_queue_admit(EntryQueue *entry_queue, uint32_t tick, Crowd *crowd)
{
    entry_queue->admitted_count = 0;
    entry_queue->waited_ticks += entry_queue_waiting(entry_queue);
    for (; entry_queue->due < entry_queue->count &&
           due_tick(entry_queue->queue[entry_queue->due]) <= tick;
         entry_queue->due++) {
        if (!entry_queue->is_behind[entry_queue->due])
            entry_queue->fronts[entry_queue->front_count++] = entry_queue->due;
    }
    if (entry_queue->front_count == 0)
        return;
    for (uint32_t i = 0; i < crowd->present_count; i++)
        spatial_hash_add(&entry_queue->taken, crowd->present[i]);
    uint32_t kept = 0;
    bool is_sorted = true;
    for (uint32_t i = 0; i < entry_queue->front_count; i++) {
        uint32_t place = entry_queue->fronts[i];
        const uint32_t agent = (uint32_t)entry_queue->queue[place];
        const OtherStart other = entry_queue->other_start;
        if (entry_queue_has_room(entry_queue, crowd, agent, crowd->position[agent]) ||
            (other.find != NULL && other.find(other.context, agent)))
            place = admit(entry_queue, place, tick);
        if (place == NOT_YET)
            continue;
        is_sorted &= kept == 0 || entry_queue->fronts[kept - 1] < place;
        entry_queue->fronts[kept++] = place;
    }
    entry_queue->front_count = kept;
    if (!is_sorted)
        qsort(entry_queue->fronts, kept, sizeof *entry_queue->fronts, order_u32);
    join_crowd(entry_queue, crowd);
    spatial_hash_clear(&entry_queue->taken, crowd->present, crowd->present_count);
}
