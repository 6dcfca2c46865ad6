// For progress, estimates and the sharing of work: no result may depend on it.
#ifndef THRONG_BASE_CLOCK_H
#define THRONG_BASE_CLOCK_H

#include <time.h>

static inline double clock_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

#endif
