// People in the new room, with a cost that each move brings up to date.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ARRANGEMENT_H
#define THRONG_SYNTHESIS_PLACEMENT_ARRANGEMENT_H

#include "synthesis/placement/nearest.h"
#include "synthesis/placement/problem.h"

// All about a person's place that nobody else affects.
typedef struct {
    Stance stance;
    BodyFootprint body;
    BodyFit fit;
    double interaction;
} PlacedPerson;

// Leaves `interaction` for arrangement_move, since most poses are rejected before it matters.
PlacedPerson posed_at(const Placement *placement, uint32_t person, Stance stance);

// What two people at this distance add to equation 7.
double social_crowding(double distance);

// One person's new pose, or those of two who exchange positions.
typedef struct {
    uint32_t count;
    uint32_t people[2];
    PlacedPerson poses[2];
} PlacementMove;

// Over all people, before the division by their number.
typedef struct {
    double interaction, distribution, social;
    uint32_t unsupported, obstructed;
} CostSums;

typedef struct {
    const Placement *placement;
    PlacedPerson *poses;
    Stance *stances; // those of `poses`, side by side
    NearestDistances *nearest;
    CostSums sums;
    // To take the last move back.
    PlacementMove undoing;
    NearestDistances *earlier_nearest;
    CostSums earlier_sums;
} Arrangement;

// Works everything out afresh.
Arrangement arrangement_of(const Placement *placement, const Stance *stances, Pool *pool);

// The same, for poses whose fit is known.
Arrangement arrangement_of_poses(const Placement *placement, const PlacedPerson *poses, Pool *pool);

// Takes time in proportion to the people; a turn takes none for them.
void arrangement_move(Arrangement *arrangement, const PlacementMove *move);
void arrangement_undo(Arrangement *arrangement);

// Whether the move would leave one of its people overlapping anyone.
bool arrangement_would_collide(const Arrangement *arrangement, const PlacementMove *move);

typedef struct {
    double total, terms[TERM_COUNT];
} PlacementCost;

PlacementCost arrangement_cost(const Arrangement *arrangement);

// People who are unsupported or obstructed.
uint32_t arrangement_inadmissible(const Arrangement *arrangement);

// Obstructed people, and pairs who overlap.
uint32_t arrangement_collisions(const Arrangement *arrangement);

#endif
