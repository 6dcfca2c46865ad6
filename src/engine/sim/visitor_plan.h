// Prepares a scenario's visitor: where it starts, its path, and the cues of a live session.
#ifndef THRONG_ENGINE_SIM_VISITOR_PLAN_H
#define THRONG_ENGINE_SIM_VISITOR_PLAN_H

#include "engine/sim/scenario.h"

// The inputs in which the trace of a live session keeps what came from outside.
#define LIVE_PATH_INPUT "live.path"
#define LIVE_CUES_INPUT "live.cues"

// Their numbers have points, whatever run.decimal_mark says of the user's tables.
#define LIVE_TABLE_OPTIONS ((TableOptions){.decimal = DECIMAL_POINT})

// Comes after the rules are linked. `stored` is the trace of a live session to repeat, or NULL.
MUST_USE bool visitor_plan_prepare(Scenario *scenario, const TraceHeader *stored, Error *error);

#endif
