// Morris's screening. An elementary effect is the change that one step of an input makes in the
// mean over seeds, scaled up to the input's whole range.
#ifndef THRONG_MATH_STATS_ELEMENTARY_EFFECTS_H
#define THRONG_MATH_STATS_ELEMENTARY_EFFECTS_H

#include "math/stats/responses.h"

typedef struct {
    IndexEstimate mu_star; // the mean size of the effects
    double mu, sigma;      // their mean and SD; undefined for three or more categories
    double noise;          // the mu_star that the seeds alone would give; undefined for one seed
    size_t count;          // of the effects that have values at both ends
} MorrisEffect;

// The points are trajectories of `steps` + 1 points, in each of which the input changes once.
MorrisEffect elementary_effects(Responses responses, const InputColumn *input, size_t steps);

#endif
