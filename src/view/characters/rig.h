// The human skeleton that is found in a model, whatever its joints' names, its bearing and its
// unit. Its body frame has x forward, y to the left and z up, from the floor under the hips.
#ifndef THRONG_VIEW_CHARACTERS_RIG_H
#define THRONG_VIEW_CHARACTERS_RIG_H

#include "io/models/asset.h"
#include "io/poses/joints.h"
#include "view/characters/rotation.h"

// Parents come first. Any other node of a model moves with the nearest of these above it.
typedef enum {
    RIG_PELVIS,
    RIG_THIGH, // this and the other pairs are the left one, and the right one follows
    RIG_SHIN = RIG_THIGH + 2,
    RIG_FOOT = RIG_SHIN + 2,
    RIG_TOE = RIG_FOOT + 2,
    RIG_SPINE = RIG_TOE + 2, // the upper body starts here
    RIG_CHEST,
    RIG_NECK,
    RIG_HEAD,
    RIG_SHOULDER,
    RIG_ARM = RIG_SHOULDER + 2,
    RIG_FOREARM = RIG_ARM + 2,
    RIG_HAND = RIG_FOREARM + 2,
    RIG_JOINT_COUNT = RIG_HAND + 2
} RigJoint;

// The pelvis is its own.
extern const RigJoint RIG_PARENTS[RIG_JOINT_COUNT];

typedef struct {
    uint32_t nodes[RIG_JOINT_COUNT]; // ASSET_NONE for a joint that the model does without
    Axes3 to_body;                   // from the asset's world; it makes the model BODY_HEIGHT tall
    Vec3 rest[RIG_JOINT_COUNT];      // the pelvis is halfway between the hip joints
    Rotation hanging[RIG_JOINT_COUNT]; // from rest to standing with straight limbs that hang down
    float leg, ankle;                  // from the hip joint to the ankle, and that above the floor
} Rig;

// In the body frame.
typedef struct {
    Rotation turns[RIG_JOINT_COUNT]; // from rest
    Vec3 pelvis, ankles[SIDE_COUNT];
} RigPose;

// Fills `nodes` by the joints' names.
MUST_USE bool rig_find_joints(const Asset *asset, uint32_t *nodes, Error *error);

// The asset needs no mesh.
MUST_USE bool rig_create(Rig *rig, const Asset *asset, Error *error);

// The joint that a node moves with.
RigJoint rig_joint_of(const Rig *rig, const Asset *asset, uint32_t node);

// Moves `pose` toward `other`, by one share up to the hips and by another above them.
void rig_pose_mix(RigPose *pose, const RigPose *other, float lower, float upper);

// Bends the legs so that they end at the pose's ankles, and gives each joint's move from rest,
// for a body that is turned, scaled and then placed.
void rig_skin(const Rig *rig, RigPose *pose, Rotation heading, float scale, Vec3 place,
              Axes3 *skin);

#endif
