// Ranks from 1, with tied values sharing the mean of theirs.
#ifndef THRONG_MATH_STATS_MIDRANKS_H
#define THRONG_MATH_STATS_MIDRANKS_H

#include "math/stats/sample.h"

// Fills a rank for each value. Returns the sum of t^3 - t over the runs of t equal values.
double midranks(Sample sample, double *ranks);

#endif
