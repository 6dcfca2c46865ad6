// The keys that a calibration may change, and their ranges.
#ifndef THRONG_EXPERIMENT_CALIBRATION_FITTED_KEYS_H
#define THRONG_EXPERIMENT_CALIBRATION_FITTED_KEYS_H

#include "base/config/key.h"

enum { MAX_FITTED_KEYS = 100 };

typedef struct {
    const char *name; // SECTION.KEY
    double low, high;
    bool is_whole;
    const Section *section;
    const Key *key;
} FittedKey;

typedef LIST(FittedKey) FittedKeys;

// Appends the keys of one --fit, "KEY=LOW:HIGH,...". The caller frees `keys->items`.
MUST_USE bool fitted_keys_parse(const char *list, FittedKeys *keys, Pool *pool, Error *error);

// A share is a place in the range, from 0 at its low end to 1 at its high end.
static inline double fitted_key_share(const FittedKey *key, double value)
{
    return (value - key->low) / (key->high - key->low);
}

// Within the range, and rounded to a whole number or to a decimal place that is at most a
// thousandth of the range.
double fitted_key_value(const FittedKey *key, double share);

// The value that lies `shift` of the range from `value`, as far as the range allows. A whole number
// moves by at least one.
double fitted_key_shifted(const FittedKey *key, double value, double shift);

#endif
