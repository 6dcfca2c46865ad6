// Nonlinear least squares by Levenberg and Marquardt's method, for up to a few hundred unknowns.
#ifndef THRONG_SYNTHESIS_PHOTO_DAMPED_FIT_H
#define THRONG_SYNTHESIS_PHOTO_DAMPED_FIT_H

#include "base/maths.h"

typedef struct {
    double *const *unknowns; // they lie in the context
    size_t unknown_count, most_residuals;
    // Writes the residuals, in standard deviations, and returns their number, which must not vary.
    size_t (*residuals)(void *context, double *residuals);
    void *context;
} DampedProblem;

typedef struct {
    double cost;            // the sum of the squared residuals
    double log_determinant; // of the cost's curvature, J'J
} DampedResult;

// Stops after so many steps, or once a step gains less than `tolerance`.
DampedResult damped_fit(const DampedProblem *problem, uint32_t most_steps, double tolerance);

// Beyond about two standard deviations its square grows only linearly, so an outlier pulls little.
static inline double softened_residual(double residual)
{
    return residual / sqrt(sqrt(1 + residual * residual / 4));
}

#endif
