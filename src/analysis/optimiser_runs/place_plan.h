// The plans of both rooms with their people.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_PLAN_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_PLAN_H

#include "io/plot/figure.h"
#include "synthesis/placement/activity.h"

// Adds two panels, before and after, and their legend. `stances` are those in the new room.
void place_draw_plans(const PartyActivity *activity, const Stance *stances, Figure *figure);

#endif
