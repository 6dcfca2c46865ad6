#include "view/characters/retarget.h"

#include <string.h>

static const float OUR_LEG = THIGH_LENGTH + SHIN_LENGTH;

static Vec3 in_body(const RigPlacement *placement, Vec3 point)
{
    return vec3_scale(
        rotation_turn(rotation_inverse(placement->heading), vec3_sub(point, placement->place)),
        1 / placement->scale);
}

static Rotation turn_of(const PersonFigure *figure, const RigPlacement *placement, Bone bone)
{
    return rotation_after(rotation_inverse(placement->heading), rotation_of(&figure->bones[bone]));
}

void retarget_trunk(const Rig *rig, const PersonFigure *figure, const RigPlacement *placement,
                    RigPose *pose)
{
    Rotation *turns = pose->turns;
    turns[RIG_PELVIS] = turn_of(figure, placement, BONE_PELVIS);
    turns[RIG_CHEST] = turn_of(figure, placement, BONE_CHEST);
    turns[RIG_HEAD] = turn_of(figure, placement, BONE_HEAD);
    turns[RIG_SPINE] = rotation_mix(turns[RIG_PELVIS], turns[RIG_CHEST], 0.6F);
    turns[RIG_NECK] = rotation_mix(turns[RIG_CHEST], turns[RIG_HEAD], 0.4F);
    const float standing = max_float(1 - placement->seated - placement->lying, 0);
    pose->pelvis = in_body(placement, figure->bones[BONE_PELVIS].origin);
    pose->pelvis.z += standing * (rig->leg + rig->ankle - OUR_LEG - ANKLE_HEIGHT);
}

void retarget_limbs(const Rig *rig, const PersonFigure *figure, const RigPlacement *placement,
                    RigPose *pose)
{
    static const struct {
        RigJoint joint;
        Bone bone;
    } LIMBS[] = {{RIG_THIGH, BONE_THIGH},
                 {RIG_SHIN, BONE_SHIN},
                 {RIG_ARM, BONE_ARM},
                 {RIG_FOREARM, BONE_FOREARM}};
    Rotation *turns = pose->turns;
    for (unsigned side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
            turns[LIMBS[i].joint + side] =
                rotation_after(turn_of(figure, placement, LIMBS[i].bone + side),
                               rig->hanging[LIMBS[i].joint + side]);
        turns[RIG_SHOULDER + side] = turns[RIG_CHEST];
        turns[RIG_HAND + side] = turns[RIG_FOREARM + side];
        turns[RIG_FOOT + side] = turn_of(figure, placement, BONE_FOOT + side);
        turns[RIG_TOE + side] = turns[RIG_FOOT + side];
        const Vec3 ankle = in_body(placement, figure->bones[BONE_FOOT + side].origin);
        pose->ankles[side] =
            vec3_between((Vec3){ankle.x, ankle.y, ankle.z + rig->ankle - ANKLE_HEIGHT},
                         vec3_between(pose->pelvis, ankle, rig->leg / OUR_LEG), placement->lying);
    }
}

void retarget_at_ease(const Rig *rig, RigPose *pose)
{
    memcpy(pose->turns, rig->hanging, sizeof pose->turns);
    pose->pelvis = (Vec3){0, 0, rig->ankle + rig->leg};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose->ankles[side] = (Vec3){0, rig->rest[RIG_THIGH + side].y, rig->ankle};
}
