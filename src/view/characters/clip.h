// A model's animation as a loop of poses for a rig, which may be another model's.
#ifndef THRONG_VIEW_CHARACTERS_CLIP_H
#define THRONG_VIEW_CHARACTERS_CLIP_H

#include "view/characters/rig.h"

typedef struct {
    const RigPose *poses; // at even times, and then the first again
    uint32_t count;
    float seconds;
    float stride; // metres that a walk covers in one loop; 0 for any other clip
    float reach;  // of the ankles, ahead of the hips or behind them
} RigClip;

// The clip stays on the spot, whether or not its root moves.
RigClip clip_retarget(const Asset *asset, const AssetClip *clip, const Rig *from, const Rig *to,
                      bool is_walk, Pool *pool);

// `phase` counts loops.
void clip_sample(const RigClip *clip, double phase, RigPose *pose);

#endif
