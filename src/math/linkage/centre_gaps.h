// Evidence that compact clusters are apart, from how far their centres are for their spread. It
// needs far fewer rows than a search for gaps, but cannot see a cluster that bends round another.
#ifndef THRONG_MATH_LINKAGE_CENTRE_GAPS_H
#define THRONG_MATH_LINKAGE_CENTRE_GAPS_H

#include "math/linkage/tree.h"

enum { SMALLEST_CLEAR_CLUSTER = 5 };

// For each column, the smallest step between two of its values, or 0 if it is constant.
double *column_steps(DataMatrix points, Pool *pool);

// For each cluster, the evidence that each of its rows gives, against the cluster that is least
// apart from it. The two halves of one cloud give none.
double *centre_gap_evidence(DataMatrix points, const double *steps, const Partition *partition,
                            Pool *pool);

// For qsort.
int order_reals(const void *left, const void *right);

#endif
