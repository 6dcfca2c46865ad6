#include "base/parallel.h"

#include "base/clock.h"
#include "base/maths.h"

#include <omp.h>
#include <stdatomic.h>

// Enough pieces to even out the threads' loads, and few enough that taking one costs nothing.
enum { PIECES_PER_THREAD = 16 };

// s. A thread that has a processor to itself starts far sooner.
static const double LATE = 1e-3;

// After a wait, passes run alone for a multiple of it. That doubles with each wait, and dies away
// over a few hundred passes without one.
static const double LONGEST_PAUSE = 64, PAUSE_DECAY = 0.99;

enum { MOST_SHARES = 64, CACHE_LINE = 64 };

// Consecutive pieces, which any thread may take in turn.
typedef struct {
    _Alignas(CACHE_LINE) atomic_uint next;
    uint32_t end;
} PieceShare;

// Each thread starts on a share of its own, and then helps with the others. Returns the seconds
// that went on waiting for the team to start and to end.
static double share_out(uint32_t count, uint32_t grain, uint32_t team, uint32_t share_count,
                        RangeJob *job, void *context)
{
    const uint32_t size = grain * max_u32(1, count / grain / (team * PIECES_PER_THREAD));
    const uint32_t pieces = (count + size - 1) / size;
    PieceShare shares[MOST_SHARES];
    for (uint32_t i = 0; i < share_count; i++) {
        atomic_init(&shares[i].next, pieces * i / share_count);
        shares[i].end = pieces * (i + 1) / share_count;
    }
    const double called = clock_seconds();
    double started = 0;
    double finished = 0;
#pragma omp parallel num_threads(team) reduction(max : started, finished)
    {
        const uint32_t worker = (uint32_t)omp_get_thread_num();
        started = clock_seconds();
        for (uint32_t i = 0; i < share_count; i++) {
            PieceShare *share = &shares[(worker + i) % share_count];
            for (uint32_t piece; share->next < share->end && (piece = share->next++) < share->end;)
                job(context, (Range){piece * size, min_u32(piece * size + size, count), worker});
        }
        finished = clock_seconds();
    }
    return started - called + (clock_seconds() - finished);
}

void parallel_for(uint32_t count, uint32_t grain, uint32_t threads, RangeJob *job, void *context)
{
    const uint32_t team = min_u32(threads, count / grain);
    if (team > 1)
        share_out(count, grain, team, 1, job, context);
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
    // With a share each, the threads find their data still in their own caches at the next pass.
    const double waited = share_out(count, grain, team, min_u32(team, MOST_SHARES), job, context);
    pause = waited > LATE ? fmin(2 * pause, LONGEST_PAUSE) : fmax(pause * PAUSE_DECAY, 1);
    if (waited > LATE)
        alone_until = clock_seconds() + fmin(waited * pause, 1); // s, in case we were suspended
}

uint32_t parallel_default_threads(void)
{
    return min_u32((uint32_t)omp_get_max_threads(), MAX_THREADS);
}
