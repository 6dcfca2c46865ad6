// The time that a participant spent in each of Hall's zones, by the street's definition of them.
#ifndef THRONG_EXPERIMENT_STUDY_TRIAL_ZONES_H
#define THRONG_EXPERIMENT_STUDY_TRIAL_ZONES_H

#include "engine/sim/scenario.h"
#include "io/recordings/head_rows.h"
#include "io/trace/reader.h"
#include "models/street/keys.h"

// Adds to `seconds`, in which ZONE_NONE is the public zone. `scenario` is the trace's.
MUST_USE bool trial_zone_times(const HeadRows *rows, const Scenario *scenario, Trace *trace,
                               double seconds[ZONE_COUNT], Error *error);

#endif
