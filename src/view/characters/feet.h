// Keeps a character's soles on the ground, and where they came down. A gait that was made for other
// feet, or for another speed or a straight path, would let them sink and slide.
#ifndef THRONG_VIEW_CHARACTERS_FEET_H
#define THRONG_VIEW_CHARACTERS_FEET_H

#include "view/characters/retarget.h"
#include "view/characters/skin.h"

enum { SOLE_POINTS = 4 };

// The vertices that touch the ground as a foot rolls from its heel to its toes.
typedef struct {
    Vec3 points[SOLE_POINTS]; // from the joint that moves each
    bool is_on_toe[SOLE_POINTS];
} Sole;

// Starts zeroed.
typedef struct {
    Vec2 last[SOLE_POINTS]; // where the gait had them, in the plan
    Vec2 offset;            // from there
    float swing;            // its speed over the body's, smoothed
} HeldFoot;

typedef struct {
    const RigPlacement *placement;
    float ground[SIDE_COUNT]; // under each foot, in the body frame
    Vec2 velocity;            // in the plan
    float walking;            // a share
    float elapsed;            // 0 after a jump in time
    bool is_continuous;
} FootContact;

Sole sole_of(const TexturedMesh *mesh, const SkinVertex *skin, const Rig *rig, Side side);

// Moves the pose's ankles. There is a sole and a foot for each side.
void feet_place(const Rig *rig, const Sole *soles, const FootContact *contact, HeldFoot *feet,
                RigPose *pose);

#endif
