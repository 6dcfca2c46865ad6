// Says which keys the data determine, by setting each key's effect on the results against the
// variation between seeds.
#ifndef THRONG_EXPERIMENT_CALIBRATION_IDENTIFIABILITY_H
#define THRONG_EXPERIMENT_CALIBRATION_IDENTIFIABILITY_H

#include "experiment/calibration/fitted_keys.h"
#include "experiment/calibration/targets.h"

// How far each key is moved from its fitted value, either way, as a share of its range.
#define PROBE_SHIFT 0.2

typedef enum {
    VERDICT_DETERMINED,
    VERDICT_NO_EFFECT,  // neither probe changes any result
    VERDICT_ONE_SIDED,  // only one of them does
    VERDICT_WEAK,       // the effect is lost in the noise
    VERDICT_TRADES_OFF, // other keys can undo the effect
    VERDICT_UNTESTED,   // neither probe could be simulated
} KeyVerdict;

extern const char *const KEY_VERDICT_NAMES[];

// The results with one key at one value, seed after seed. NULL if they could not be simulated.
typedef struct {
    double value;
    const double *results;
} KeyProbe;

typedef struct {
    FittedKeys keys;
    FitTargets targets;
    size_t seed_count;              // at least 2
    const double *values, *results; // at the fit
    const KeyProbe *probes;         // below and above, key after key
} ProbedFit;

enum { MOST_PARTNERS = 3 };

typedef struct {
    KeyVerdict verdict;
    bool is_flat_above; // for VERDICT_ONE_SIDED; or else it is flat below
    // The change of the key that moves the results by two standard deviations of a single run, when
    // the other keys do their best to hide it. NAN if that is more than the whole range.
    double uncertainty;
    size_t partners[MOST_PARTNERS]; // for VERDICT_TRADES_OFF: the keys that hide the most
    size_t partner_count;
} KeyFinding;

// Fills in a finding for each key.
void identify_keys(const ProbedFit *fit, KeyFinding *findings);

#endif
