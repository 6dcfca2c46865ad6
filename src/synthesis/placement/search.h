// The two methods that minimise the paper's cost alone, and the schedules of all three.
#ifndef THRONG_SYNTHESIS_PLACEMENT_SEARCH_H
#define THRONG_SYNTHESIS_PLACEMENT_SEARCH_H

#include "math/anneal/anneal.h"
#include "synthesis/placement/packing.h"

typedef enum { PLACE_ANNEAL, PLACE_PAPER, PLACE_ACTIVITY } PlaceMethod;

typedef struct {
    const Placement *placement;
    const PackedPeople *packing;
    PlaceMethod method;
    uint64_t seed;
    uint32_t iterations; // not for PLACE_PAPER; 0 for a number that suits the people
} PlaceRun;

CoolingSchedule place_schedule(const PlaceRun *run);

// The best arrangement that the run met, worked out afresh. `curve` may be NULL.
Arrangement place_people(const PlaceRun *run, uint32_t *iterations, ConvergenceCurve *curve,
                         Pool *pool);

#endif
