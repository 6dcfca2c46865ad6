// Turns a person's pose into a figure that stands on its ground or sits on its seat.
#ifndef THRONG_VIEW_ANIMATION_FIGURE_PLACING_H
#define THRONG_VIEW_ANIMATION_FIGURE_PLACING_H

#include "view/animation/pose_rules.h"

// `seated` is from 0 to 1.
Vec3 eyes_at_rest(BodyPlacement footing, float scale, float seated);

void place_figure(const CrowdAnimator *animator, BlendedPose *posture, const Appearance *look,
                  BodyPlacement footing, bool is_visitor, PersonFigure *figure);

// One of a placement's people.
void place_idle_figure(const CrowdAnimator *animator, uint32_t agent, double seconds,
                       BlendedPose *posture, BodyPlacement footing, PersonFigure *figure);

#endif
