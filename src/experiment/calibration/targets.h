// What a calibration aims at. Every result is scaled like a relative error, so that 0.05 means as
// much for one target as for another.
#ifndef THRONG_EXPERIMENT_CALIBRATION_TARGETS_H
#define THRONG_EXPERIMENT_CALIBRATION_TARGETS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

// Stands in for a result that is undefined: the error of a flow of zero.
#define UNDEFINED_RESULT 1.0

typedef struct {
    double low, high; // a result between these costs nothing
    double weight;
    double tolerance;  // a change smaller than this is no evidence about a key
    bool takes_worst;  // the highest of the seeds' results counts, and not their mean
    bool is_criterion; // or else a quantity of a recording
} FitTarget;

typedef struct {
    const FitTarget *items;
    size_t count;
} FitTargets;

// How far the result lies above or, if negative, below what is wanted.
static inline double target_miss(const FitTarget *target, double result)
{
    return result - fmax(target->low, fmin(result, target->high));
}

// The weighted sum of the squared misses. Beyond a miss of 0.25 it rises in a straight line, so
// that one jam does not outweigh all else. `slopes`, unless NULL, gets its derivative by each
// result.
double targets_cost(FitTargets targets, const double *results, double *slopes);

// The mean absolute error of the recordings' quantities.
double targets_mean_error(FitTargets targets, const double *results);

#endif
