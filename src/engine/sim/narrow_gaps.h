// Paths and walls go by crowd.radius, so a larger body could slip through a gap that is too narrow
// for it. This ends the run instead, and says where.
#ifndef THRONG_ENGINE_SIM_NARROW_GAPS_H
#define THRONG_ENGINE_SIM_NARROW_GAPS_H

#include "engine/sim/sim.h"

// Sets `sim->narrow_gaps` if there is a larger body, and refuses a start in such a gap.
MUST_USE bool narrow_gaps_start(Sim *sim, Error *error);

void narrow_gaps_check(Sim *sim);

#endif
