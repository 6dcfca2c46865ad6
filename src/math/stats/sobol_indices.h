// Sobol's indices of the mean over seeds: each input's share of its variance.
#ifndef THRONG_MATH_STATS_SOBOL_INDICES_H
#define THRONG_MATH_STATS_SOBOL_INDICES_H

#include "math/stats/responses.h"

typedef struct {
    IndexEstimate first; // the input alone
    IndexEstimate total; // with all its interactions
} SobolIndex;

typedef struct {
    size_t samples;     // that were whole enough to use
    bool removes_noise; // which takes two seeds
} SobolBasis;

// Each sample of scrambled_sobol has the points A, B, and then A with each input in turn from B.
// Fills an index for each input; they are undefined if the mean has no variance.
SobolBasis sobol_indices(Responses responses, const InputColumn *inputs, size_t count,
                         SobolIndex *indices);

#endif
