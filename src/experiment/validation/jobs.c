#include "experiment/validation/jobs.h"

#include "base/parallel.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    size_t count;
    ValidationJob *job;
    void *context;
    Progress progress;
    atomic_size_t next, done;
    atomic_bool should_stop;
    size_t first_failed;
    Error *error;
} JobQueue;

// Jobs are taken in order, so every job before a failed one is tried too.
static void work(void *context, Range range)
{
    JobQueue *queue = context;
    for (size_t index = 0; !queue->should_stop && (index = queue->next++) < queue->count;) {
        Error error;
        bool ok = queue->job(queue->context, index, &error);
        const double share = (double)++queue->done / (double)queue->count;
        if (ok && range.worker == 0 && !progress_report(queue->progress, share))
            ok = FAIL(&error, FAULT_INCOMPLETE, "interrupted; nothing was written");
        if (ok)
            continue;
        queue->should_stop = true;
#pragma omp critical(validation_jobs)
        if (index < queue->first_failed) {
            queue->first_failed = index;
            *queue->error = error;
        }
    }
}

bool jobs_run(size_t count, ValidationJob *job, void *context, const ValidationRequest *request,
              Error *error)
{
    JobQueue queue = {count,         job, context, request->progress, .first_failed = SIZE_MAX,
                      .error = error};
    parallel_for(request->threads, 1, request->threads, work, &queue);
    return !queue.should_stop;
}

RunSpread spread_of(const double *values, size_t count)
{
    RunSpread spread = {0, INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return (RunSpread){NAN, NAN, NAN};
        spread.mean += values[i];
        spread.lowest = fmin(spread.lowest, values[i]);
        spread.highest = fmax(spread.highest, values[i]);
    }
    // Rounding must not take the mean of equal values past a limit that they lie on.
    spread.mean = fmax(spread.lowest, fmin(spread.mean / (double)count, spread.highest));
    return spread;
}
