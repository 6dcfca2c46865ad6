// The pose that a person takes at one place: their own, with the limbs fitted to the furniture.
#ifndef THRONG_SYNTHESIS_PLACEMENT_FINAL_POSE_H
#define THRONG_SYNTHESIS_PLACEMENT_FINAL_POSE_H

#include "synthesis/placement/person.h"
#include "synthesis/placement/room.h"

// In the axes of body_pose.h and in whole centimetres, so that what is checked is what is written.
Skeleton final_pose(const Room *room, const Person *person, Stance stance,
                    const Furniture *surface);

// Where a joint of a pose is on the plan, for a body at `at` that faces `ahead`.
static inline Point joint_on_plan(const double joint[AXIS_COUNT], Point at, Point ahead)
{
    return point_step(point_step(at, ahead, joint[0]), point_left(ahead), joint[1]);
}

#endif
