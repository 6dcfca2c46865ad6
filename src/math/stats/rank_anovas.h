// Rank tests of several samples, with the correction for ties, and p from chi-squared.
#ifndef THRONG_MATH_STATS_RANK_ANOVAS_H
#define THRONG_MATH_STATS_RANK_ANOVAS_H

#include "math/stats/sample.h"

typedef struct {
    double chi2, df, p;
    double effect; // epsilon squared, or for Friedman's test Kendall's W
} RankAnova;

// Empty groups are left out.
RankAnova kruskal_wallis(const Sample *groups, size_t count);

// Each condition has the same people in the same order.
RankAnova friedman(const Sample *conditions, size_t count);

#endif
