// For threads that work beside one that draws frames.
#ifndef THRONG_BASE_BACKGROUND_H
#define THRONG_BASE_BACKGROUND_H

#include <sched.h>

// Keeps the calling thread, when it wakes, from taking the processor in the middle of a frame.
static inline void background_give_way(void)
{
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

#endif
