// Runs a calibration: the search, and then the evaluations that judge its result.
#ifndef THRONG_EXPERIMENT_CALIBRATION_FIT_H
#define THRONG_EXPERIMENT_CALIBRATION_FIT_H

#include "experiment/calibration/calibration.h"

// Makes the folder, or goes on from what it holds.
MUST_USE bool calibration_run(Calibration *calibration, Progress progress, Error *error);

#endif
