#include "view/characters/stretch.h"

#include "view/animation/skeleton.h"
#include "view/characters/retarget.h"

static const Vec3 UP = {0, 0, 1};

// Scales by `length` along a direction at rest and by `thickness` across it, and then turns.
static Axes3 stretched(Rotation turn, Vec3 along, float length, float thickness)
{
    const Vec3 unit = vec3_unit_or(along, UP);
    const Vec3 extra = vec3_scale(rotation_turn(turn, unit), length - thickness);
    const Axes3 axes = rotation_axes(turn, thickness);
    return (Axes3){vec3_step(axes.x, extra, unit.x), vec3_step(axes.y, extra, unit.y),
                   .z = vec3_step(axes.z, extra, unit.z)};
}

static Axes3 pinned(Axes3 move, Vec3 rest, Vec3 at)
{
    move.origin = vec3_sub(at, axes_turn(&move, rest));
    return move;
}

static void stretch_trunk(const Rig *rig, const PersonFigure *figure, const RigPose *pose,
                          float thickness, Axes3 *skin)
{
    const Axes3 *bones = figure->bones;
    const Vec3 hips = bones[BONE_PELVIS].origin;
    const Vec3 shoulders = vec3_between(bones[BONE_ARM].origin, bones[BONE_ARM + 1].origin, 0.5F);
    const Vec3 at_rest = vec3_sub(vec3_between(rig->rest[RIG_ARM], rig->rest[RIG_ARM + 1], 0.5F),
                                  rig->rest[RIG_PELVIS]);
    const Rotation upright = rotation_between(at_rest, UP);
    const float length =
        vec3_length(vec3_sub(shoulders, hips)) / max_float(vec3_length(at_rest), 0.05F);
    static const RigJoint JOINTS[] = {RIG_PELVIS, RIG_SPINE, RIG_CHEST};
    for (size_t i = 0; i < COUNT_OF(JOINTS); i++) {
        const RigJoint joint = JOINTS[i];
        skin[joint] = pinned(
            stretched(rotation_after(pose->turns[joint], upright), at_rest, length, thickness),
            rig->rest[joint],
            joint == RIG_PELVIS ? hips : axes_place(&skin[RIG_PARENTS[joint]], rig->rest[joint]));
    }
}

// They are of the size that makes the character as tall as the figure.
static void fit_neck_and_head(const Rig *rig, const PersonFigure *figure, const RigPose *pose,
                              float scale, Axes3 *skin)
{
    const RigJoint first = rig->nodes[RIG_NECK] != ASSET_NONE ? RIG_NECK : RIG_HEAD;
    const Vec3 top = axes_place(&figure->bones[BONE_HEAD], (Vec3){0, 0, HEAD_LENGTH});
    const float room = vec3_length(vec3_sub(top, axes_place(&skin[RIG_CHEST], rig->rest[first])));
    const float size = clamp_float(room / max_float(BODY_HEIGHT - rig->rest[first].z, 0.05F),
                                   0.5F * scale, 1.1F * scale);
    for (RigJoint joint = RIG_NECK; joint <= RIG_HEAD; joint++) {
        const Axes3 *parent = &skin[RIG_PARENTS[joint]];
        skin[joint] = rig->nodes[joint] == ASSET_NONE
                          ? *parent
                          : pinned(rotation_axes(pose->turns[joint], size), rig->rest[joint],
                                   axes_place(parent, rig->rest[joint]));
    }
}

// A joint's child is the next pair.
static void stretch_bone(const Rig *rig, const RigPose *pose, RigJoint joint, Vec3 from, Vec3 to,
                         float thickness, Axes3 *skin)
{
    const Vec3 at_rest = vec3_sub(rig->rest[joint + 2], rig->rest[joint]);
    const float length = vec3_length(at_rest) > 0.01F
                             ? vec3_length(vec3_sub(to, from)) / vec3_length(at_rest)
                             : thickness;
    skin[joint] =
        pinned(stretched(pose->turns[joint], at_rest, length, thickness), rig->rest[joint], from);
}

void stretch_onto_figure(const Rig *rig, const PersonFigure *figure, float scale, float girth,
                         Axes3 *skin)
{
    const RigPlacement in_plan = {.heading = NO_ROTATION, .scale = 1};
    const float thickness = scale * girth;
    RigPose pose;
    retarget_trunk(rig, figure, &in_plan, &pose);
    retarget_limbs(rig, figure, &in_plan, &pose);
    stretch_trunk(rig, figure, &pose, thickness, skin);
    fit_neck_and_head(rig, figure, &pose, scale, skin);
    // The soles then meet the floor, however high the character's ankles are.
    const float foot_height = clamp_float(ANKLE_HEIGHT / max_float(rig->ankle, 0.01F), 0.6F, 1.4F);
    for (unsigned side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Axes3 *bones = figure->bones + side;
        const Vec3 elbow = bones[BONE_FOREARM].origin;
        const Vec3 wrist = axes_place(&bones[BONE_FOREARM], (Vec3){0, 0, -FOREARM_LENGTH});
        const Vec3 knee = bones[BONE_SHIN].origin;
        const Vec3 ankle = bones[BONE_FOOT].origin;
        stretch_bone(rig, &pose, RIG_ARM + side, bones[BONE_ARM].origin, elbow, thickness, skin);
        stretch_bone(rig, &pose, RIG_FOREARM + side, elbow, wrist, thickness, skin);
        stretch_bone(rig, &pose, RIG_THIGH + side, bones[BONE_THIGH].origin, knee, thickness, skin);
        stretch_bone(rig, &pose, RIG_SHIN + side, knee, ankle, thickness, skin);
        skin[RIG_SHOULDER + side] =
            pinned(skin[RIG_CHEST], rig->rest[RIG_ARM + side],
                   vec3_between(axes_place(&skin[RIG_CHEST], rig->rest[RIG_ARM + side]),
                                bones[BONE_ARM].origin, 0.5F));
        skin[RIG_HAND + side] = pinned(rotation_axes(pose.turns[RIG_HAND + side], scale),
                                       rig->rest[RIG_HAND + side], wrist);
        skin[RIG_FOOT + side] = skin[RIG_TOE + side] =
            pinned(stretched(pose.turns[RIG_FOOT + side], UP, scale * foot_height, scale),
                   rig->rest[RIG_FOOT + side], ankle);
    }
}
