// Estimated marginal means of a factorial design, and tests between them. They rest on the
// multivariate model, as in R's emmeans after afex: variances are pooled over the groups but not
// over the conditions, so nothing here assumes sphericity.
#ifndef THRONG_MATH_STATS_MARGINAL_MEANS_H
#define THRONG_MATH_STATS_MARGINAL_MEANS_H

#include "math/stats/factorial.h"

// The table of means for some factors, averaged over the others with equal weights.
typedef struct {
    const FactorialFit *fit;
    FactorSet set;
    size_t cells, conditions;
    double *means;          // by cell, less the origin
    double *mean_variances; // by cell of the factors between people
    double *residuals;      // by condition and person
    double *variances;      // of those, by condition
    double t_critical;
} MarginalMeans;

MarginalMeans marginal_means(const FactorialFit *fit, FactorSet set, Pool *pool);

typedef struct {
    double mean, se, ci_low, ci_high;
} MarginalMean;

MarginalMean marginal_mean(const MarginalMeans *table, size_t cell);

static inline size_t marginal_lines(const MarginalMeans *table, size_t factor)
{
    return table->cells / table->fit->data.crossing.levels[factor];
}

// For each line of the factor, a test for each pair of levels: first and second, first and third,
// and so on. They have no d.
TTest *marginal_pairs(const MarginalMeans *table, size_t factor, Pool *pool);

typedef struct {
    double f, df1, df2, p; // Wald's test, which is too liberal for three conditions or more
    double p_exact;        // Hotelling's test of the same; else equal to p
} SimpleEffect;

// For each line of the factor, whether its means differ.
SimpleEffect *marginal_simple_effects(const MarginalMeans *table, size_t factor, Pool *pool);

#endif
