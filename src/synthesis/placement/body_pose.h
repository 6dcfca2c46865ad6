// A person's joints in their own axes, so that the pose goes wherever the person is put. x is along
// the heading, y to the left and z up. The origin is under the person's position, on the floor,
// seat or bed that bears them.
#ifndef THRONG_SYNTHESIS_PLACEMENT_BODY_POSE_H
#define THRONG_SYNTHESIS_PLACEMENT_BODY_POSE_H

#include "base/text.h"
#include "synthesis/placement/person.h"

// For someone who was not seen, from their posture and size. A sitter's feet reach 0.45 m down.
Skeleton body_pose_usual(const Person *person);

// From joints in the room's axes, of a person whose stance, posture and size have been described.
// The joints that are missing are taken from the usual pose.
Skeleton body_pose_from_room(const Skeleton *in_room, const Person *person);

// The height that the lengths of the bones give.
double body_pose_height(const Skeleton *pose);

// Whether the pose could be of that posture. Standing and leaning are not told apart.
bool body_pose_suits(const Skeleton *pose, Posture posture);

// The cell of the column `pose` has x, y and z of each joint, in whole centimetres.
void body_pose_print(const Skeleton *pose, Text *cell);
MUST_USE bool body_pose_parse(const char *cell, Skeleton *pose, Error *error);

#endif
