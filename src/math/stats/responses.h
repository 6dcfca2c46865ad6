// A simulation's results over a design of points, each run with the same seeds.
#ifndef THRONG_MATH_STATS_RESPONSES_H
#define THRONG_MATH_STATS_RESPONSES_H

#include "math/stats/sample.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const double *values; // point by point, and within a point seed by seed; NAN where missing
    size_t points, seeds;
} Responses;

// One input of the simulation, at each point.
typedef struct {
    const double *values; // a number, or the index of a category
    bool is_categorical;
    // Where the points were sampled: each value's place in the input's domain, from 0 to 1, and
    // the number of equally likely levels there, or 0 for a continuous range.
    const double *places;
    uint32_t levels;
    double width; // from the least number of the domain to the greatest
} InputColumn;

// With its 95% interval.
typedef struct {
    double value, low, high;
} IndexEstimate;

// Each point's mean over the seeds that have a value, or NAN. The caller frees them.
double *responses_means(Responses responses);

typedef struct {
    double share; // the variance between the seeds of a point, over that of all single runs
    // The variance that the seeds leave in the differences between the points' means.
    double noise, noise_df;
} SeedVariance;

// Undefined unless some point has two values.
SeedVariance responses_seed_variance(Responses responses, const double *means);

// The SD of a statistic over bootstrap samples of `count` independent units, widened to undo the
// bootstrap's bias in small samples. The statistic is the sum of the units' `above` over the sum of
// their `below`.
double bootstrap_ratio_error(const double *above, const double *below, size_t count);

// The least number of values with this mean and SD at which the mean's 95% t interval reaches no
// further than `precision` times the mean to each side. NAN if the mean is 0 and the SD is not.
double replications_needed(double mean, double sd, double precision);

#endif
