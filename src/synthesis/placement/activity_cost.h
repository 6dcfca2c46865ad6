// How much of people's activity a place keeps. Whatever is lost costs a step, and the slopes on
// both sides of each step lead toward the old layout.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_COST_H
#define THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_COST_H

#include "synthesis/placement/activity.h"
#include "synthesis/placement/arrangement.h"

typedef struct {
    double cost;
    bool is_kept;
} PairScore;

PairScore pair_score(const Room *room, const ActivityPair *pair, Stance first, Stance second);

// The part of the paper's `social_distance` that is waived, since the two chose to be that close.
double pair_waived_crowding(const ActivityPair *pair, Point first, Point second);

typedef struct {
    double cost;
    bool is_kept;
    const Furniture *piece; // the counterpart that is faced, if any
    Point spot;             // where the line of sight meets it
} FacingScore;

// The facing must have a counterpart.
FacingScore facing_score(const Room *room, const Facing *facing, Stance stance);

typedef struct {
    double cost;
    const char *fault; // ends a sentence about the person; NULL if they use it as they should
} SupportScore;

// How someone sits on their seat, lies on their bed, or leans.
SupportScore support_score(const PartyActivity *activity, uint32_t person,
                           const PlacedPerson *posed);

// All that does not depend on other people.
double activity_cost_alone(const PartyActivity *activity, uint32_t person,
                           const PlacedPerson *posed);

#endif
