// Tells the viewer which pose goes with each rule.
#ifndef THRONG_ENGINE_SIM_BEHAVIOUR_POSES_H
#define THRONG_ENGINE_SIM_BEHAVIOUR_POSES_H

#include "engine/sim/scenario.h"

// Adds the input `behaviour_poses`, if the rules add any action, and notes poses that are unknown.
// `base` is the pose that lies under them all, or NULL.
MUST_USE bool behaviour_poses_keep(Scenario *scenario, const char *base, Error *error);

#endif
