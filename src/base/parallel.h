// The one place where work is spread over threads.
#ifndef THRONG_BASE_PARALLEL_H
#define THRONG_BASE_PARALLEL_H

#include <stdint.h>

enum { MAX_THREADS = 1024 };

typedef struct {
    uint32_t begin, end;
    uint32_t worker; // below the thread count: selects scratch memory, and must not affect results
} Range;

typedef void RangeJob(void *context, Range range);

// Calls `job` on consecutive pieces of [0, count), each a multiple of `grain` items but the last.
// A job must give the same result however the range is cut.
void parallel_for(uint32_t count, uint32_t grain, uint32_t threads, RangeJob *job, void *context);

// The same for a short pass that comes round at every step. While other programs keep the threads
// waiting for a processor, it runs on the caller's alone, which is then many times as fast.
void parallel_pass(uint32_t count, uint32_t grain, uint32_t threads, RangeJob *job, void *context);

// The CPUs that this process may use.
uint32_t parallel_default_threads(void);

#endif
