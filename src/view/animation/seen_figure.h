// A figure whose bones run between the 16 joints of a person who was seen.
#ifndef THRONG_VIEW_ANIMATION_SEEN_FIGURE_H
#define THRONG_VIEW_ANIMATION_SEEN_FIGURE_H

#include "synthesis/placement/skeleton.h"
#include "view/animation/idle_motion.h"
#include "view/animation/skeleton.h"

// Sets the figure's bones, each as long as the joints make it. The pose's origin is at the height
// of `footing.seat`. A sitter's feet that would be under the floor are put on it.
void seen_figure_pose(const Skeleton *pose, BodyPlacement footing, bool is_seated,
                      IdleMotion motion, PersonFigure *figure);

#endif
