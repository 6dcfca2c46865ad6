// Analysis of variance with several factors, between and within people. Groups may differ in size.
// Sums of squares are of type III with sum contrasts, so every group has the same weight in a mean.
#ifndef THRONG_MATH_STATS_FACTORIAL_H
#define THRONG_MATH_STATS_FACTORIAL_H

#include "base/memory.h"
#include "math/stats/anova.h"
#include "math/stats/crossing.h"
#include "math/stats/normality.h"

#include <stdint.h>

// No group is empty, and there are more people than groups.
typedef struct {
    FactorCrossing crossing;
    size_t people;
    const uint32_t *group_of; // by person
    const double *values;     // by person and condition, less `origin`; none missing
    double origin;
} FactorialData;

typedef struct {
    FactorialData data;
    size_t groups, conditions;
    double df;         // people less groups
    double *sizes;     // by group
    double *means;     // by cell, less the origin
    double *residuals; // from those, by person and condition
    double rounding;   // a mean square up to this is only rounding
} FactorialFit;

FactorialFit factorial_fit(FactorialData data, Pool *pool);

typedef struct {
    double ss, ss_error, f, df1, df2, p, eta_p2, eta_g2;
    const char *why;
    // With a single contrast between conditions, or none, each epsilon is 1.
    double eps_gg, p_gg, eps_hf, p_hf;
    double mauchly_w, mauchly_p;
    const char *why_no_mauchly; // NULL also where sphericity must hold
} FactorialEffect;

// Fills an effect for each set of factors but the empty one.
void factorial_anova(const FactorialFit *fit, FactorialEffect effects[FACTOR_SETS]);

// For each cell of some factors between people: the variance of the unweighted mean of its groups,
// where that of one person is 1.
double *factorial_mean_variances(const FactorialFit *fit, FactorSet between, Pool *pool);

// Levene's test between the groups, on each person's mean.
Anova factorial_levene(const FactorialFit *fit);

// Shapiro-Wilk's test of the residuals. One person's are not independent, so each condition is
// tested alone. It gives the worst, with Bonferroni's correction for their number.
Shapiro factorial_shapiro(const FactorialFit *fit);

#endif
