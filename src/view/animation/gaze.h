// Turns a person's head, and a little of the trunk, to a visitor's eyes. The angles are assumed.
#ifndef THRONG_VIEW_ANIMATION_GAZE_H
#define THRONG_VIEW_ANIMATION_GAZE_H

#include "io/poses/joints.h"
#include "view/animation/person_figure.h"

#define GAZE_LAG 0.18F // s by which a head trails what it follows

// Where someone is looking. Zeroed, they look straight ahead.
typedef struct {
    float share;     // of their attention that the visitor has
    float turn, nod; // degrees from the body's heading: to the left, and down
    float heading;   // the body's, when it last looked
    float twist;     // the part of the turn that the trunk makes
    // 1 to look away to the left and -1 to the right: as it is wanted, and as it is on the way.
    float wanted_side, side;
} Gaze;

// `offset` leads from the person's eyes to the visitor's, or is NULL if they are not to look.
// `elapsed` is INFINITY after a jump in time.
void gaze_follow(Gaze *gaze, const Vec3 *offset, float heading, float elapsed);

// For a passer-by, whose glance takes the place of most of what the pose does with the head.
void gaze_add_glance(const Gaze *gaze, Joints *joints);

// For a listener, who nods, shakes and looks away from wherever the visitor is.
void gaze_add_attention(Gaze *gaze, float favoured_side, float elapsed, Joints *joints);

#endif
