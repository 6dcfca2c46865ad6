// What calibration needs of NLopt: the least value of a function within a box.
#ifndef THRONG_EXPERIMENT_CALIBRATION_OPTIMISER_H
#define THRONG_EXPERIMENT_CALIBRATION_OPTIMISER_H

#include "base/error.h"

#include <stddef.h>

// Each is deterministic.
typedef enum {
    OPTIMISER_GLOBAL,   // DIRECT-L, which divides the whole box and ignores the start
    OPTIMISER_LOCAL,    // BOBYQA, which fits quadratics to the values that it has seen
    OPTIMISER_GRADIENT, // SLSQP, for functions that are cheap and smooth
} OptimiserMethod;

// `gradient` is NULL unless it is wanted. A value of NAN stops the optimiser.
typedef double OptimiserFunction(void *context, const double *point, double *gradient);

typedef struct {
    OptimiserMethod method;
    OptimiserFunction *function;
    void *context;
    size_t dimensions;
    const double *low, *high;
    const double *first_steps; // for OPTIMISER_LOCAL
    double tolerance;          // it ends when its steps are shorter
    int most_calls;
} OptimiserProblem;

// Fails in a build without NLopt, in which optimiser_minimise does nothing.
MUST_USE bool optimiser_check(Error *error);

// Moves `point` from the start to the best that was found.
void optimiser_minimise(const OptimiserProblem *problem, double *point);

#endif
