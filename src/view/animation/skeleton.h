// From joints to bones. Poses place the hands and feet, and the elbows and knees follow.
#ifndef THRONG_VIEW_ANIMATION_SKELETON_H
#define THRONG_VIEW_ANIMATION_SKELETON_H

#include "io/poses/joints.h"
#include "view/animation/person_figure.h"

// Of the body of BODY_HEIGHT, in metres.
#define SHOULDER_HALF_WIDTH 0.172F
#define SHOULDER_HEIGHT 0.365F // above the waist
#define HEAD_LENGTH 0.25F      // from its joint to its top
#define FOOT_LENGTH 0.17F

typedef struct {
    Vec2 at;
    float heading;      // degrees; for someone lying, toward the head
    float ground, seat; // the heights of what the person would stand or lie on, and sit on
    float scale, girth; // of the height, and of the width and depth beyond that
    float floor;        // the height from which `ground` and `seat` count
} BodyPlacement;

// Sets the figure's bones and face.
void skeleton_pose(const Joints *joints, BodyPlacement footing, PersonFigure *figure);

#endif
