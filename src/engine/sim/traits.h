// The Big Five, and the scale on which a table scores them.
#ifndef THRONG_ENGINE_SIM_TRAITS_H
#define THRONG_ENGINE_SIM_TRAITS_H

#include "base/error.h"
#include "base/random.h"

enum { TRAIT_O, TRAIT_C, TRAIT_E, TRAIT_A, TRAIT_N, TRAIT_COUNT };

extern const char *const TRAIT_NAMES[TRAIT_COUNT];

// Starts zeroed, which stands for the models' own scale of 0 to 1.
typedef struct {
    double low, high;
    bool is_stated;
} TraitScale;

// `text` is the value of crowd.trait_scale, or NULL.
MUST_USE bool trait_scale_parse(const char *text, TraitScale *scale, Error *error);

// Brings a score to the range of 0 to 1, or refuses one that is off the scale. NAN stays.
MUST_USE bool trait_rescale(TraitScale scale, double *score, Error *error);

static inline double trait_scale_width(TraitScale scale)
{
    return scale.is_stated ? scale.high - scale.low : 1;
}

// The largest SD that trait_draw takes with this mean.
double trait_largest_sd(double mean);

// From the beta distribution with this mean and SD. A normal distribution that was cut off at 0 and
// 1 would have neither.
double trait_draw(Random *random, double mean, double sd);

#endif
