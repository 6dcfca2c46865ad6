// A seated audience whose gaze, head and face run on timers (AtmosMaker, after Chollet and
// Scherer).
#ifndef THRONG_MODELS_AUDIENCE_AUDIENCE_H
#define THRONG_MODELS_AUDIENCE_AUDIENCE_H

#include "sim/model.h"

extern const Model AUDIENCE_MODEL;

#endif
