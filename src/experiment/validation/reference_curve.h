// A band of acceptable values that depends on another quantity, as speed does on density.
#ifndef THRONG_EXPERIMENT_VALIDATION_REFERENCE_CURVE_H
#define THRONG_EXPERIMENT_VALIDATION_REFERENCE_CURVE_H

#include "base/text.h"

typedef struct {
    double x, low, middle, high; // the middle is only drawn, and may be NAN
} ReferencePoint;

typedef struct {
    const ReferencePoint *points; // by rising x
    size_t count;
} ReferenceCurve;

// The columns are x, low, high and perhaps middle. A table of three or four columns may have other
// names, in the order x, low, middle, high, and a row of units under them.
MUST_USE bool reference_curve_read(ReferenceCurve *curve, const char *path, Pool *pool,
                                   Error *error);

// Along straight lines between the points. All NAN beyond the curve's ends.
ReferencePoint reference_curve_at(const ReferenceCurve *curve, double x);

#endif
