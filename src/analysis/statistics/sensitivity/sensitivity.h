// Which of a sweep's keys matter for each measure, by the method that suits its design.
#ifndef THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SENSITIVITY_H
#define THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SENSITIVITY_H

#include "analysis/statistics/sensitivity/sweep_results.h"
#include "analysis/statistics/sensitivity/swept_keys.h"
#include "math/stats/elementary_effects.h"
#include "math/stats/main_effects.h"
#include "math/stats/sobol_indices.h"

typedef enum {
    SENSITIVITY_GRID,        // fills in `main`
    SENSITIVITY_CORRELATION, // `main` and `correlation`
    SENSITIVITY_MORRIS,
    SENSITIVITY_SOBOL,
} SensitivityMethod;

typedef struct {
    size_t key;
    double weight; // that ranks it: a share, mu-star or the total index
    bool is_clear; // the effect stands out from chance
    MainEffect main;
    RankCorrelation correlation;
    MorrisEffect morris;
    SobolIndex sobol;
} KeySensitivity;

typedef struct {
    const char *name;
    const double *means;    // by point
    KeySensitivity *ranked; // one for each key, the weightiest first
    double seed_share;
    double explained; // the share that the keys explain one by one; not for Morris
    size_t used;      // points, or Sobol's samples
} MeasureSensitivity;

typedef struct {
    const Experiment *experiment;
    SensitivityMethod method;
    SweptKeys keys;
    LIST(MeasureSensitivity) measures;
    Pool pool;
} Sensitivity;

// Finds the keys and the method. It needs sensitivity_free.
Sensitivity sensitivity_start(const Experiment *experiment);

// Fails if the keys cannot be analysed.
MUST_USE bool sensitivity_check(const Sensitivity *sensitivity, Error *error);

// Adds the measures, and cautions about them.
void sensitivity_analyse(Sensitivity *sensitivity, const SweepResults *results, Progress progress,
                         Report *report);
void sensitivity_free(Sensitivity *sensitivity);

enum { MOST_KEY_QUANTITIES = 8 };

// What the method gives for a key, under the names of the CSV output. Returns their number.
size_t sensitivity_quantities(const Sensitivity *sensitivity, const KeySensitivity *result,
                              Quantity quantities[MOST_KEY_QUANTITIES]);

#endif
