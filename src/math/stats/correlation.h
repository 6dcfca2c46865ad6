// Correlations of paired values, with two-sided p from t.
#ifndef THRONG_MATH_STATS_CORRELATION_H
#define THRONG_MATH_STATS_CORRELATION_H

#include "math/stats/sample.h"

typedef struct {
    double r, t, df, p;
    double ci_low, ci_high; // 95%, by Fisher's z; only for Pearson's
    const char *why;
} Correlation;

Correlation correlation_pearson(Sample x, Sample y);
Correlation correlation_spearman(Sample x, Sample y);

#endif
