// A sweep's finished runs, as factors and responses.
#ifndef THRONG_ANALYSIS_FIGURES_SWEEP_RUNS_H
#define THRONG_ANALYSIS_FIGURES_SWEEP_RUNS_H

#include "experiment/journal.h"

typedef struct {
    const char *words;
    double number; // NAN unless the key is numeric
} FactorLevel;

// A swept key with two values or more.
typedef struct {
    const Axis *axis;
    const char *label; // with its unit
    bool is_numeric;
    FactorLevel *levels; // numbers in rising order, and words as the experiment has them
    uint32_t level_count;
    uint32_t *level_of_value;
} Factor;

// A metric that varies.
typedef struct {
    const char *name, *label;
    const double *values; // by row; NAN where undefined
} Response;

typedef struct {
    SweepFolder folder;
    LIST(uint64_t) runs; // by row
    LIST(Factor) factors;
    LIST(Response) responses;
    uint64_t counts[OUTCOME_COUNT];
    Pool pool;
} SweepRuns;

// Notes the runs and metrics that are left out. It needs sweep_runs_free even after a failure.
MUST_USE bool sweep_runs_read(SweepRuns *sweep, const char *path, Text *notes, Error *error);
void sweep_runs_free(SweepRuns *sweep);

// 0 for no factor.
static inline uint32_t factor_level(const Factor *factor, uint64_t point)
{
    if (factor == NULL)
        return 0;
    return factor->level_of_value[point / factor->axis->stride % factor->axis->values.count];
}

// Whether every level of one is run with every level of the other.
static inline bool factors_cross(const Factor *a, const Factor *b)
{
    return a != b && !(a->axis->is_designed && b->axis->is_designed);
}

#endif
