// What people were doing in the old room: with whom, and facing what.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_H
#define THRONG_SYNTHESIS_PLACEMENT_ACTIVITY_H

#include "synthesis/placement/counterparts.h"
#include "synthesis/placement/problem.h"
#include "synthesis/placement/sight_line.h"

typedef enum {
    PAIR_FACING,  // face to face, alone or in a circle
    PAIR_ABREAST, // side by side
    PAIR_BEDSIDE  // the first faces the second, who lies
} PairKind;

// How two people stand to each other. A bearing is how far to the left the other one is.
typedef struct {
    double distance, bearings[2];
    double turn; // from the first one's heading to the second's
} PairLayout;

PairLayout pair_layout(Stance first, Stance second);

typedef struct {
    PairKind kind;
    uint32_t people[2];
    PairLayout layout;
} ActivityPair;

// One person's view of a piece.
typedef struct {
    const Furniture *piece;
    Point spot;               // where the line of sight met it
    double distance, bearing; // of its nearest point
    double weight;
    bool looks_over;    // low furniture may be between
    bool is_incidental; // far, or behind somebody: it steers a little, and is not counted
    Counterparts counterparts;
} Facing;

enum { MOST_FACINGS = 2 }; // the first piece ahead, and a screen beyond it

typedef struct {
    Facing facings[MOST_FACINGS];
    uint32_t facing_count;
    const ActivityPair **pairs;
    uint32_t pair_count;
    const Furniture *support; // that they sat or lay on; may be NULL
    bool has_like_support;    // the new room has one of its kind
    double lean_bearing;      // of what a leaner leant on
    bool was_well_seated;
    bool had_open_view; // nothing was right in front of them
} PersonActivity;

typedef struct {
    const Placement *placement;
    const PersonActivity *people;
    const ActivityPair *pairs;
    size_t pair_count;
    const double *head_ends; // by piece of the new room, in degrees; NAN where there is none
} PartyActivity;

// The placement must have been prepared, and must outlive the result.
PartyActivity activity_of(const Placement *placement, Pool *pool);

// Within `reach` of the point, the nearest piece that supports the posture; NULL if there is none.
const Furniture *nearest_support(const Room *room, Posture posture, Point at, double reach);

// Whether a wall or anything higher than a seat is right in front of someone.
bool has_open_view(const Room *room, Stance stance);

#endif
