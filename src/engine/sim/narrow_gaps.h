// Paths and walls go by crowd.radius, so a larger body could slip through a gap that is too narrow
// for it. This finds out when one does.
#ifndef THRONG_ENGINE_SIM_NARROW_GAPS_H
#define THRONG_ENGINE_SIM_NARROW_GAPS_H

#include "engine/sim/scenario.h"

// The walls that narrow_gaps_check needs; NULL if no body is larger.
const EdgeGrid *narrow_gaps_prepare(const Scenario *scenario, const Crowd *crowd, Pool *pool);

// Fails if the last step took anyone present into such a gap.
MUST_USE bool narrow_gaps_check(const EdgeGrid *walls, const Scenario *scenario, const Crowd *crowd,
                                Error *error);

#endif
