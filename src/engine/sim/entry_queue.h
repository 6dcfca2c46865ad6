// Agents with a start time, who come onto the floor during the run.
#ifndef THRONG_ENGINE_SIM_ENTRY_QUEUE_H
#define THRONG_ENGINE_SIM_ENTRY_QUEUE_H

#include "engine/locomotion/motion.h"
#include "engine/sim/people.h"
#include "engine/sim/spatial_hash.h"

#define NOT_YET UINT32_MAX

// Moves a latecomer whose start is taken to a free one, and returns whether it did.
typedef struct {
    bool (*find)(void *context, uint32_t agent); // may be NULL
    void *context;
} OtherStart;

// Starts zeroed, which stands for a crowd that is all there from the start.
typedef struct {
    uint32_t *tick;  // by agent: when it entered, or NOT_YET
    uint64_t *queue; // each latecomer's due tick above its index, sorted
    uint32_t count, due,
        entered; // of the queue: all, those whose time has come, and those who are in
    // Of those who wait at one spot only the first can enter, so only they are looked at.
    uint32_t *follower; // by place in the queue: the next with the same start, or NOT_YET
    bool *is_behind;    // by place: someone before them with the same start has yet to enter
    uint32_t *fronts;   // the places of those who are due and not behind, in rising order
    uint32_t front_count;
    uint32_t *admitted; // at the latest tick, in rising order
    uint32_t admitted_count;
    uint32_t delayed, longest_delay; // of those who found their place taken; in ticks
    uint64_t waited_ticks;           // summed over all who have waited, or wait still
    float radius;                    // of a body, unless it has its own
    SpatialHash taken;
    OtherStart other_start;
} EntryQueue;

// Takes the latecomers off the floor.
EntryQueue entry_queue_create(const People *people, double dt, float radius, Crowd *crowd,
                              Pool *pool);

// Lets in those who are due, in order of start time and then of row, if their place is free.
void entry_queue_admit(EntryQueue *entry_queue, uint32_t tick, Crowd *crowd);

// Whether the agent has room at this point. Only while the queue is admitting people.
bool entry_queue_has_room(const EntryQueue *entry_queue, const Crowd *crowd, uint32_t agent,
                          Vec2 point);

// How many are due but find their place taken.
static inline uint32_t entry_queue_waiting(const EntryQueue *entry_queue)
{
    return entry_queue->due - entry_queue->entered;
}

// The agent at this place among those who wait.
uint32_t entry_queue_waiting_agent(const EntryQueue *entry_queue, uint32_t place);

static inline uint32_t entry_queue_tick(const EntryQueue *entry_queue, uint32_t agent)
{
    return entry_queue->tick != NULL ? entry_queue->tick[agent] : 0;
}

#endif
