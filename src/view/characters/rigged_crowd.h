// Everyone in a replay as a rigged character: clips where there are any, and otherwise the built-in
// figures' postures. No graphics.
#ifndef THRONG_VIEW_CHARACTERS_RIGGED_CROWD_H
#define THRONG_VIEW_CHARACTERS_RIGGED_CROWD_H

#include "view/animation/crowd_animator.h"
#include "view/characters/cast.h"

// Whole groups of four floats, since a shader reads it as it is.
typedef struct {
    Axes3 joints[RIG_JOINT_COUNT]; // from the character's mesh to the plan's local coordinates
} RiggedFigure;

typedef struct {
    uint64_t seen;       // the last update that it was there for
    const RigClip *clip; // of what it does apart from walking; NULL for our pose
    RigPose last, carry; // that pose then, and the gap to it from the one before
    float carried;       // from 1 down to 0
    float free_arms;     // how far they swing with the walk
    double phase;        // of the walk
    HeldFoot feet[SIDE_COUNT];
} RiggedPerson;

// Starts zeroed, which is a crowd with no cast.
typedef struct {
    CharacterCast cast;
    uint32_t *chosen;      // by agent, a place in the cast
    RiggedPerson *people;  // by agent
    RiggedFigure *figures; // in the order of the replay's samples
    uint32_t *characters;  // likewise, each a place in the cast
    size_t action;         // the channel, or NO_CHANNEL
    size_t action_count;
    bool *is_plain; // for each action, whether it is just walking or standing
    bool is_dyed;   // in the colours of the built-in figures' clothes
    uint64_t updates;
    double time;
    Pool pool;
} RiggedCrowd;

// It needs rigged_crowd_free even after a failure.
MUST_USE bool rigged_crowd_create(RiggedCrowd *crowd, const char *cast, uint64_t seed,
                                  CrowdAnimator *animator, const Replay *replay, Text *notes,
                                  Error *error);
void rigged_crowd_free(RiggedCrowd *crowd);

// After each animator_update.
void rigged_crowd_update(RiggedCrowd *crowd, const CrowdAnimator *animator, const Replay *replay);

#endif
