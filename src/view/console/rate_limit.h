// Lets a burst of events through, and then only so many a second.
#ifndef THRONG_VIEW_CONSOLE_RATE_LIMIT_H
#define THRONG_VIEW_CONSOLE_RATE_LIMIT_H

#include <math.h>
#include <stdbool.h>

// Starts zeroed.
typedef struct {
    double owed; // the events that the time has not yet made up for
    double time; // s
} RateLimit;

// One that is refused does not count. Threads may bring their times slightly out of order.
static inline bool rate_limit_admit(RateLimit *limit, double time, double burst, double per_second)
{
    limit->owed = fmax(limit->owed - fmax(time - limit->time, 0) * per_second, 0);
    limit->time = fmax(limit->time, time);
    if (limit->owed + 1 > burst)
        return false;
    limit->owed++;
    return true;
}

#endif
