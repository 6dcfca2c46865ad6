// The small movements of someone who stays in one pose. They repeat after LOOP_SECONDS.
#ifndef THRONG_VIEW_ANIMATION_IDLE_MOTION_H
#define THRONG_VIEW_ANIMATION_IDLE_MOTION_H

#include "io/poses/joints.h"
#include "view/animation/appearance.h"

typedef struct {
    float breath;     // from 0, breathed out, to 1
    float bend, tilt; // of the trunk, in degrees forward and to the left
    float turn, nod;  // of the head, in degrees to the left and down
} IdleMotion;

#define BREATH_RISE 0.006F // m, of the shoulders

// `seconds` are on the person's own clock.
IdleMotion idle_motion_at(const Appearance *look, double seconds, bool is_lying);

// For someone in one of our own poses.
void idle_motion_add(IdleMotion motion, Joints *joints);

#endif
