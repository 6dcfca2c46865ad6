// The method `activity`: annealing whose moves include taking a group out and putting it back,
// since no move of one person can carry a pair to another table.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_SEARCH_H
#define THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_SEARCH_H

#include "synthesis/placement/gathering.h"
#include "synthesis/placement/search.h"

// As place_people, for PLACE_ACTIVITY.
Arrangement place_keeping_activity(const PlaceRun *run, const PartyActivity *activity,
                                   uint32_t *iterations, ConvergenceCurve *curve, Pool *pool);

#endif
