// Agents with a start time, who come onto the floor during the run.
#ifndef THRONG_SIM_ENTRIES_H
#define THRONG_SIM_ENTRIES_H

#include "motion/motion.h"
#include "sim/occupancy.h"
#include "sim/people.h"

#define NOT_YET UINT32_MAX

// Starts zeroed, which stands for a crowd that is all there from the start.
typedef struct {
    uint32_t *tick;  // by agent: when it entered, or NOT_YET
    uint64_t *queue; // each latecomer's due tick above its index, sorted
    uint32_t next, end;
    uint32_t *admitted; // at the latest tick, in rising order
    uint32_t admitted_count;
    uint32_t delayed, longest_delay; // of those who found their place taken; in ticks
    Occupancy taken;
} Entries;

// Takes the latecomers off the floor.
Entries entries_create(const People *people, double dt, float radius, Crowd *crowd, Pool *pool);

// Lets in those who are due, in order of start time and then of row, if their place is free.
void entries_admit(Entries *entries, uint32_t tick, Crowd *crowd);

// How many are due but find their place taken. They stand in the queue from `next` on.
uint32_t entries_waiting(const Entries *entries, uint32_t tick);

static inline uint32_t entries_tick(const Entries *entries, uint32_t agent)
{
    return entries->tick != NULL ? entries->tick[agent] : 0;
}

#endif
