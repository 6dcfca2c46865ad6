// The power of a two-sided t test, both tails counted, or of an analysis of variance.
#ifndef THRONG_MATH_STATS_POWER_H
#define THRONG_MATH_STATS_POWER_H

#define MAX_POWER_SIZE 1e7

typedef enum {
    POWER_PAIRED,
    POWER_INDEPENDENT,
    POWER_ANOVA,
    POWER_REPEATED,
    POWER_MIXED // the interaction of groups and conditions
} PowerDesign;

typedef struct {
    PowerDesign design;
    double effect; // Cohen's d, or for an analysis of variance his f
    double alpha;
    // The rest are for an analysis of variance, and assume sphericity.
    double groups, conditions; // 1 if the design has none
    double df;                 // of the effect
    double correlation;        // between one person's conditions
} PowerStudy;

// `n` is the pairs, or the size of each group.
double power_of(PowerStudy study, double n);

// The least n, from 2, with at least that power; NAN if it is over MAX_POWER_SIZE.
double power_sample_size(PowerStudy study, double power);

#endif
