// Some recordings, and perhaps the checks of a table of criteria, as targets that can be simulated.
#ifndef THRONG_EXPERIMENT_CALIBRATION_OBJECTIVE_H
#define THRONG_EXPERIMENT_CALIBRATION_OBJECTIVE_H

#include "experiment/calibration/fitted_keys.h"
#include "experiment/calibration/targets.h"
#include "experiment/validation/checks.h"
#include "experiment/validation/recording_table.h"

// Start with the first two fields, and the rest zeroed. Once it is complete, threads can share it.
typedef struct {
    FittedKeys keys;
    Words settings; // of --set
    LIST(const RecordedRun *) recordings;
    const Criteria *criteria; // or NULL
    size_t first_check;       // the index of its first target
    LIST(FitTarget) targets;
    uint64_t criteria_hash; // of all that its checks depend on
} FitObjective;

void objective_add_recording(FitObjective *objective, const RecordedRun *run);

// Comes after the recordings. The scenes are checked with the keys at `values`.
MUST_USE bool objective_add_criteria(FitObjective *objective, const Criteria *criteria,
                                     double weight, const double *values, Error *error);
void objective_free(FitObjective *objective);

static inline FitTargets objective_targets(const FitObjective *objective)
{
    return (FitTargets){objective->targets.items, objective->targets.count};
}

// Those of --set, and then the keys at `values`, unless that is NULL. The pool owns the items.
Words objective_settings(const FitObjective *objective, const double *values, Pool *pool);

// Parts can be simulated independently. The criteria are one, and come first as the slowest.
size_t objective_parts(const FitObjective *objective);

// Fills in that part's share of `results`, which has a place for each target.
MUST_USE bool objective_simulate(const FitObjective *objective, const double *values, size_t part,
                                 uint64_t seed, Progress progress, double *results, Error *error);

// From the results of each seed in turn to one for each target.
void objective_combine(const FitObjective *objective, const double *by_seed, size_t seed_count,
                       double *results);

// How many checks lie outside their limits.
size_t objective_missed_checks(const FitObjective *objective, const double *results);

#endif
