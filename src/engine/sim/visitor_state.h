// A visitor in a run: its body, which is moved from outside, and who looks at it.
#ifndef THRONG_ENGINE_SIM_VISITOR_STATE_H
#define THRONG_ENGINE_SIM_VISITOR_STATE_H

#include "engine/locomotion/visitor_clearance.h"
#include "engine/sim/scenario.h"

typedef struct {
    VisitorPose pose;
    double last_floor;     // the latest that was known, which keeps a path on its level
    int32_t *is_looking;   // by agent, with the visitor's spare row; NULL if nobody glances
    uint32_t *glance_from; // likewise: the tick after that at which the latest glance began, or 0
    double nearest, nearest_sum; // m
    uint32_t nearest_count;      // of the steps at which anyone was there
} VisitorState;

extern const MetricInfo VISITOR_METRICS[];

// Whether the trace has the channel `looks_at_visitor`. Other models direct the gaze themselves.
bool scenario_has_glances(const Scenario *scenario);

// Puts the visitor at its start, and moves aside the walkers who would begin too near it.
VisitorState *visitor_state_create(const Scenario *scenario, Crowd *crowd, Pool *pool);

void visitor_state_move(VisitorState *visitor, const Scenario *scenario, Crowd *crowd,
                        VisitorPose pose);

// After each move: who looks at the visitor, and how near people are.
void visitor_state_observe(VisitorState *visitor, const Scenario *scenario, const Crowd *crowd,
                           uint32_t tick);

void visitor_state_summarise(const VisitorState *visitor, const Crowd *crowd, Summary *summary);

#endif
