// Independent simulations, spread over threads.
#ifndef THRONG_EXPERIMENT_VALIDATION_JOBS_H
#define THRONG_EXPERIMENT_VALIDATION_JOBS_H

#include "base/config/seeds.h"
#include "base/progress.h"

enum { MAX_VALIDATION_RUNS = 1000000 };

typedef struct {
    const char *const *settings; // SECTION.KEY=VALUE; they apply after all others
    size_t setting_count;
    const Seeds *seeds; // NULL for each scene's own, and for seeds 1 to 10 with recordings
    uint32_t threads;   // at least 1; the results do not depend on it
    Progress progress;
} ValidationRequest;

typedef bool ValidationJob(void *context, size_t index, Error *error);

// Stops soon after a job fails, and gives the error of the first that did.
MUST_USE bool jobs_run(size_t count, ValidationJob *job, void *context,
                       const ValidationRequest *request, Error *error);

// A quantity over several runs. All three are NAN if any run's value is.
typedef struct {
    double mean, lowest, highest;
} RunSpread;

// Of at least one value.
RunSpread spread_of(const double *values, size_t count);

#endif
