// Whether the clusters of a cut are really apart, whatever their shapes.
//
// A row's margin is how much farther the nearest row of another cluster is than its nearest
// neighbour. Where a cut runs through one cloud, small margins are the commonest on at least one
// side. Where it follows a gap, they are rare on both. A cluster's evidence is the log likelihood
// ratio that its small margins are less than half as dense as some larger ones. Where the
// evidence of centre_gaps.h is clear, or greater, that counts instead.
#ifndef THRONG_MATH_LINKAGE_SEPARATION_H
#define THRONG_MATH_LINKAGE_SEPARATION_H

#include "math/linkage/tree.h"

// Uniform and Gaussian clouds seldom reach this, in any of the cuts of all the methods.
#define CLEAR_SEPARATION 8.0

typedef struct {
    double evidence; // the least among the largest clusters, two or more, that hold 95% of the rows
    uint32_t clear;  // how many clusters have clear evidence; the others are stray rows
} Separation;

// Fills one for each number of clusters from `fewest`, at least 2, to `most`, at most the rows.
// The distance need not be the one that built the tree.
void tree_separations(DataMatrix samples, Distance distance, const Tree *tree, uint32_t fewest,
                      uint32_t most, Separation *separations);

#endif
