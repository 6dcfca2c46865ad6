// The distances from each agent to the nearest other, however far, once a step is solved.
#ifndef THRONG_ENGINE_LOCOMOTION_NEAREST_H
#define THRONG_ENGINE_LOCOMOTION_NEAREST_H

#include "engine/locomotion/kernel.h"
#include "engine/navigation/sheets.h"

typedef struct {
    double metres;
    uint32_t alone; // people who add nothing, since nobody else is in their sheet
} NearestSum;

// The departing count for nothing. It changes the outcomes' `nearest_sq`.
NearestSum nearest_sum(const SolverInput *input, const Sheets *sheets);

#endif
