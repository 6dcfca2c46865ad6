// What a sensitivity analysis found, in sentences.
#ifndef THRONG_ANALYSIS_STATISTICS_SENSITIVITY_FINDINGS_H
#define THRONG_ANALYSIS_STATISTICS_SENSITIVITY_FINDINGS_H

#include "analysis/statistics/sensitivity/sensitivity.h"

// "a Latin hypercube of 70 points, with 3 seeds"
const char *findings_design(const Sensitivity *sensitivity, Pool *pool);

// The keys that lead for the most measures.
const char *findings_overall(const Sensitivity *sensitivity, Pool *pool);

const char *findings_of_measure(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                                Pool *pool);

// The weightiest key whose effect is clear, or NULL.
const KeySensitivity *findings_leader(const Sensitivity *sensitivity,
                                      const MeasureSensitivity *measure);

#endif
