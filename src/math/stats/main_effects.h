// What each input does to a response when the others are allowed for, at any set of points.
#ifndef THRONG_MATH_STATS_MAIN_EFFECTS_H
#define THRONG_MATH_STATS_MAIN_EFFECTS_H

#include "math/stats/responses.h"

enum { MOST_FITTED_COLUMNS = 500 }; // a category takes one, and a number up to eight

// An input that the others determine has none of these.
typedef struct {
    double share;       // of the response's variance
    double squares, df; // that it adds to the fit
    double p;           // against what no input explains alone
} MainEffect;

// Each function leaves out the points where `y` is NAN, and fills a result for each input.

// Fits a curve or a set of means for each input, and returns the share of the variance that they
// explain together. Unless the points are a full grid, shares are adjusted for chance.
double main_effects(const double *y, size_t points, const InputColumn *inputs, size_t count,
                    bool is_grid, MainEffect *effects);

typedef struct {
    IndexEstimate r; // undefined for three or more categories
    double p;
} RankCorrelation;

void partial_rank_correlations(const double *y, size_t points, const InputColumn *inputs,
                               size_t count, RankCorrelation *correlations);

#endif
