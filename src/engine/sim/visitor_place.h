// Between a visitor's pose on the plan and its position in the simulation.
#ifndef THRONG_ENGINE_SIM_VISITOR_PLACE_H
#define THRONG_ENGINE_SIM_VISITOR_PLACE_H

#include "engine/sim/scenario.h"

// In a building, it is on the level or flight there whose height is nearest to the pose's floor.
Vec2 visitor_position(const World *world, VisitorPose pose);
VisitorPose visitor_pose_at(const World *world, Vec2 position, Vec2 facing);

// On any level, if the pose has no floor.
bool visitor_is_on_floor(const World *world, VisitorPose pose);

// A place with room round it near the middle of the plan, facing the longest free way.
void visitor_find_open_floor(const World *world, double floor, Vec2 *position, Vec2 *facing);

#endif
