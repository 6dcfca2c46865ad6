// One-way analysis of variance between groups. Empty groups are left out.
#ifndef THRONG_MATH_STATS_ANOVA_H
#define THRONG_MATH_STATS_ANOVA_H

#include "math/stats/t_tests.h"

typedef struct {
    double ss_between, ss_within, df1, df2, f, p, eta2;
    const char *why;
} Anova;

Anova anova_between(const Moments *groups, size_t count);

// Welch's test, which does not assume equal variances. It gives only F, its df and p.
Anova anova_welch(const Moments *groups, size_t count);

// Compares two of the groups, with the error pooled over all.
TTest anova_contrast(Anova anova, Moments a, Moments b);

// Levene's test on distances from the medians (Brown and Forsythe).
Anova levene_on_medians(const Sample *groups, size_t count);

#endif
