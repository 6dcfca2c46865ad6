// Simulates an objective at several values of the keys, in parallel, unless the journal has the
// results already.
#ifndef THRONG_EXPERIMENT_CALIBRATION_EVALUATION_H
#define THRONG_EXPERIMENT_CALIBRATION_EVALUATION_H

#include "experiment/calibration/journal.h"
#include "experiment/calibration/objective.h"

// An objective with the seeds that all its evaluations share.
typedef struct {
    const char *name; // in the journal
    const FitObjective *objective;
    const Seeds *seeds;
} EvaluationSet;

typedef struct {
    const double *values; // by key; NULL leaves the settings as they are
    double *by_seed;      // the results of each seed in turn; NULL if it could not be simulated
    const char *fault;    // why not
} Evaluation;

typedef struct {
    CalibrationJournal journal;
    uint32_t threads;
    Progress progress;
    size_t planned, done; // parts of objectives, each with one seed; for the progress
} Evaluator;

static inline size_t evaluation_size(EvaluationSet set)
{
    return objective_parts(set.objective) * set.seeds->count;
}

// Settings that cannot be simulated are no failure. The pool owns the results.
MUST_USE bool evaluator_run(Evaluator *evaluator, EvaluationSet set, Evaluation *evaluations,
                            size_t count, Pool *pool, Error *error);

#endif
