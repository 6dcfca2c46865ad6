// A body's joints in the room, and what they run into.
#ifndef THRONG_SYNTHESIS_PLACEMENT_POSED_BODY_H
#define THRONG_SYNTHESIS_PLACEMENT_POSED_BODY_H

#include "synthesis/placement/final_pose.h"

typedef struct {
    Box box; // round the joints and their flesh
    Skeleton joints;
} PosedBody;

// With the joints of final_pose.
PosedBody posed_body_of(const Room *room, const Person *person, Stance stance,
                        const Furniture *surface);

typedef struct {
    uint32_t joints; // the paper's collision points: inside a piece, or outside the floor
    uint32_t limbs;  // that pass through or graze a piece or a wall
} BodyCollisions;

// A sitter's legs may be under a table.
BodyCollisions posed_body_collisions(const Room *room, Posture posture, const PosedBody *body);

bool posed_bodies_touch(const PosedBody *a, const PosedBody *b);

// Whether the upper body reaches something to lean on, wherever the feet are.
bool posed_body_leans(const Room *room, const PosedBody *body);

#endif
