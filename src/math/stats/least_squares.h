// Linear regression with an intercept, by a QR decomposition of the centred predictors.
#ifndef THRONG_MATH_STATS_LEAST_SQUARES_H
#define THRONG_MATH_STATS_LEAST_SQUARES_H

#include "base/memory.h"
#include "math/stats/t_tests.h"

#include <stdbool.h>

#define NO_PREDICTOR SIZE_MAX

typedef struct {
    TTest test;       // the estimate is its `difference`
    double beta, vif; // standardised, and the variance inflation factor
} Coefficient;

typedef struct {
    // The first predictor that is constant or follows from earlier ones, or NO_PREDICTOR. If there
    // is one, `explains` marks those, by predictor, and nothing else is filled in.
    size_t collinear;
    bool *explains;
    TTest intercept;
    Coefficient *slopes;
    double r2, r2_adjusted, f, df1, df2, p;
    double residual_sd;            // 0 for a fit that is perfect but for rounding
    double *residuals, *leverages; // by row
} Regression;

// Each predictor has as many values as `y`, and there are more of those than predictors.
Regression least_squares_fit(const double *const *predictors, size_t count, Sample y, Pool *pool);

// How far the estimates move when the row is left out.
double cooks_distance(const Regression *fit, size_t row);

typedef struct {
    double chi2, df, p;
} BreuschPagan;

// Whether the residuals' variance depends on the predictors, in Koenker's studentised form.
BreuschPagan breusch_pagan(const Regression *fit, const double *const *predictors, size_t count,
                           size_t rows);

#endif
