// Two-sided t tests, with 95% confidence intervals.
#ifndef THRONG_MATH_STATS_T_TESTS_H
#define THRONG_MATH_STATS_T_TESTS_H

#include "math/stats/sample.h"

typedef struct {
    double difference, sd, se; // `sd` is the one that d divides by
    double t, df, p, ci_low, ci_high, d;
    const char *why;
} TTest;

// Whether the mean of the differences is zero.
TTest t_test_paired(Sample differences);

TTest t_test_student(Moments x, Moments y);
TTest t_test_welch(Moments x, Moments y);

// From a difference, its standard error, and the SD for d.
TTest t_test_from(double difference, double se, double sd, double df);

// Two one-sided tests, that the difference is above -bound and that it is below +bound.
typedef struct {
    double t_lower, p_lower, t_upper, p_upper;
    double p;               // the larger
    double ci_low, ci_high; // 90%
} Equivalence;

Equivalence t_test_equivalence(TTest test, double bound);

#endif
