// All that a calibration's journal depends on.
#ifndef THRONG_EXPERIMENT_CALIBRATION_INPUTS_H
#define THRONG_EXPERIMENT_CALIBRATION_INPUTS_H

#include "experiment/calibration/calibration.h"

// Adds a line "NAME: VALUE" for each. No line depends on where a file lies. Fails if a recording
// cannot be simulated at the start.
MUST_USE bool calibration_describe_inputs(const Calibration *calibration, Text *out, Error *error);

#endif
