// A trend through scattered points: local linear regression with a Gaussian kernel.
#ifndef THRONG_MATH_STATS_SMOOTHING_H
#define THRONG_MATH_STATS_SMOOTHING_H

#include "math/stats/sample.h"

enum { TREND_STEPS = 40 };

// At even steps from the least x to the greatest.
typedef struct {
    double x[TREND_STEPS + 1], y[TREND_STEPS + 1];
} SmoothTrend;

// The kernel's width is chosen by the Bayesian information criterion, so that the trend bends only
// where the points demand it. There is at least one point.
SmoothTrend smooth_trend(Sample x, Sample y);

#endif
