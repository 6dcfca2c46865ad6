// What a finished calibration tells its user.
#ifndef THRONG_EXPERIMENT_CALIBRATION_RESULTS_H
#define THRONG_EXPERIMENT_CALIBRATION_RESULTS_H

#include "experiment/calibration/calibration.h"
#include "io/table/output_table.h"

// Adds notes on the keys that the data cannot determine, and on anything else that may mislead.
void calibration_explain(Calibration *calibration);

// Writes fitted.ini, errors.csv, keys.csv, summary.csv and evaluations.csv.
MUST_USE bool calibration_write(Calibration *calibration, Progress progress, Error *error);

// Every figure as `quantity,value`.
OutputTable calibration_summary(const Calibration *calibration);

// The same as two tables for a reader.
OutputTable calibration_score_table(const Calibration *calibration);
OutputTable calibration_key_table(const Calibration *calibration);

// "low" or "high" if the key ended within a hundredth of its range from that end; or else "".
const char *calibration_bound(const Calibration *calibration, size_t key);

// The keys that one trades off against, with `gap` between.
const char *calibration_partners(const Calibration *calibration, size_t key, const char *gap,
                                 Pool *pool);

#endif
