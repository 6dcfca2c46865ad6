// The built-in figure's posture, on a rig.
#ifndef THRONG_VIEW_CHARACTERS_RETARGET_H
#define THRONG_VIEW_CHARACTERS_RETARGET_H

#include "view/animation/person_figure.h"
#include "view/characters/rig.h"

// Where a body frame is in the plan.
typedef struct {
    Vec3 place;
    Rotation heading;
    float scale;
    float seated, lying; // shares
} RigPlacement;

// Sets the pelvis, the spine and the head.
void retarget_trunk(const Rig *rig, const PersonFigure *figure, const RigPlacement *placement,
                    RigPose *pose);

// After the trunk. The ankles go where the figure's are, so that the steps keep their length.
void retarget_limbs(const Rig *rig, const PersonFigure *figure, const RigPlacement *placement,
                    RigPose *pose);

// Standing straight, with the arms hanging.
void retarget_at_ease(const Rig *rig, RigPose *pose);

#endif
