// What is to be kept of each person's place in the old room, and the room to keep it in.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PROBLEM_H
#define THRONG_SYNTHESIS_PLACEMENT_PROBLEM_H

#include "synthesis/placement/fit.h"
#include "synthesis/placement/people.h"

// The `model` of a trace that shows a placement.
#define PLACEMENT_MODEL "placement"

typedef enum {
    TERM_INTERACTION,   // equation 3
    TERM_DISTRIBUTION,  // 4
    TERM_ADMISSIBILITY, // 6
    TERM_SOCIAL,        // 7
    TERM_COUNT
} CostTerm;

typedef struct {
    double weights[TERM_COUNT];
    bool scales_by_area;    // distances to neighbours grow with the root of the floor's area
    double activity_weight; // only the method `activity` has this term
} PlacementObjective;

// The products of the nested weights in equations 1, 2 and 5, and our own for the activity.
#define PAPERS_OBJECTIVE ((PlacementObjective){{0.3, 0.2, 0.25, 0.25}, false, 0.5})

typedef struct {
    const Furniture *key;
    double distance;
    double bearing; // the heading less the key edge's direction, which folds to the paper's angle
    double density; // the mean distance to the nearest three; NAN for someone alone
    bool is_well_seated;
} PlaceFeatures;

typedef struct {
    PersonList person_list;
    Room from, to;
    PlacementObjective objective;
    // The rest is derived from those.
    const PlaceFeatures *features;
    double farthest; // d_max
    double diagonal; // l
    double density_scale;
} Placement;

// Extracts the features. Fails if someone is well outside the old room.
MUST_USE bool placement_prepare(Placement *placement, Pool *pool, Text *notes, Error *error);

// Relative to the old room's origin.
Stance placement_old_stance(const Placement *placement, uint32_t person);

#endif
