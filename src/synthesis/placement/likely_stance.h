// Random stances at which a person stands a good chance of keeping their activity.
#ifndef THRONG_SYNTHESIS_PLACEMENT_LIKELY_STANCE_H
#define THRONG_SYNTHESIS_PLACEMENT_LIKELY_STANCE_H

#include "base/random.h"
#include "synthesis/placement/gathering.h"

// With a partner who is present, before something that they faced, or anywhere on a support. It may
// well not be admissible.
Stance likely_stance(const Gathering *gathering, uint32_t person, Random *random);

// Moved or turned, by anything from a few millimetres to half a metre.
Stance nudged_stance(const Placement *placement, uint32_t person, Stance stance, Random *random);

#endif
