#include "base/parallel.h"

#include "base/clock.h"
#include "base/maths.h"

#include <omp.h>

// Enough pieces to even out the threads' loads, and few enough that taking one costs nothing.
enum { PIECES_PER_THREAD = 16 };

// s. A thread that has a processor to itself starts far sooner.
static const double LATE = 1e-3;

// After a wait, passes run alone for a multiple of it. That doubles with each wait, and dies away
// over a few hundred passes without one.
static const double LONGEST_PAUSE = 64, PAUSE_DECAY = 0.99;

// Returns the seconds that went on waiting for the team to start and to end.
static double share_out(uint32_t count, uint32_t grain, uint32_t team, RangeJob *job, void *context)
{
    const uint32_t size = grain * max_u32(1, count / grain / (team * PIECES_PER_THREAD));
    const uint32_t pieces = (count + size - 1) / size;
    const double called = clock_seconds();
    double started = 0;
    double finished = 0;
#pragma omp parallel num_threads(team) reduction(max : started, finished)
    {
        started = clock_seconds();
#pragma omp for schedule(dynamic) nowait
        for (uint32_t piece = 0; piece < pieces; piece++) {
            const uint32_t begin = piece * size;
            job(context,
                (Range){begin, min_u32(begin + size, count), (uint32_t)omp_get_thread_num()});
        }
        finished = clock_seconds();
    }
    return started - called + (clock_seconds() - finished);
}

void parallel_for(uint32_t count, uint32_t grain, uint32_t threads, RangeJob *job, void *context)
{
    const uint32_t team = min_u32(threads, count / grain);
    if (team > 1)
        share_out(count, grain, team, job, context);
    else
        job(context, (Range){0, count, 0});
}

void parallel_pass(uint32_t count, uint32_t grain, uint32_t threads, RangeJob *job, void *context)
{
    static _Thread_local double alone_until;
    static _Thread_local double pause = 1;
    const uint32_t team = min_u32(threads, count / grain);
    if (team <= 1 || clock_seconds() < alone_until) {
        job(context, (Range){0, count, 0});
        return;
    }
    const double waited = share_out(count, grain, team, job, context);
    pause = waited > LATE ? fmin(2 * pause, LONGEST_PAUSE) : fmax(pause * PAUSE_DECAY, 1);
    if (waited > LATE)
        alone_until = clock_seconds() + fmin(waited * pause, 1); // s, in case we were suspended
}

uint32_t parallel_default_threads(void)
{
    return min_u32((uint32_t)omp_get_max_threads(), MAX_THREADS);
}
