#include "view/characters/rig.h"

#include "view/animation/person_figure.h"

#define PAIR(joint, parent) [joint] = (parent), [(joint) + 1] = (parent)
#define CHAIN(joint, parent) [joint] = (parent), [(joint) + 1] = (parent) + 1
const RigJoint RIG_PARENTS[RIG_JOINT_COUNT] = {
    PAIR(RIG_THIGH, RIG_PELVIS),  CHAIN(RIG_SHIN, RIG_THIGH),  CHAIN(RIG_FOOT, RIG_SHIN),
    CHAIN(RIG_TOE, RIG_FOOT),     [RIG_SPINE] = RIG_PELVIS,    [RIG_CHEST] = RIG_SPINE,
    [RIG_NECK] = RIG_CHEST,       [RIG_HEAD] = RIG_NECK,       PAIR(RIG_SHOULDER, RIG_CHEST),
    CHAIN(RIG_ARM, RIG_SHOULDER), CHAIN(RIG_FOREARM, RIG_ARM), CHAIN(RIG_HAND, RIG_FOREARM)};

static const Vec3 DOWN = {0, 0, -1};

static Vec3 joint_at(const Rig *rig, const Asset *asset, RigJoint joint)
{
    return asset->nodes[rig->nodes[joint]].world.origin;
}

static Vec3 middle_of(const Rig *rig, const Asset *asset, RigJoint pair)
{
    return vec3_between(joint_at(rig, asset, pair), joint_at(rig, asset, pair + 1), 0.5F);
}

// A body at rest leans a little, but the file's axes say what its author meant.
static Vec3 snapped(Vec3 direction, float least)
{
    const Vec3 a = vec3_unit_or(direction, (Vec3){0, 0, 1});
    if (fabsf(a.x) > least)
        return (Vec3){copysignf(1, a.x), 0, 0};
    if (fabsf(a.y) > least)
        return (Vec3){0, copysignf(1, a.y), 0};
    return fabsf(a.z) > least ? (Vec3){0, 0, copysignf(1, a.z)} : a;
}

// Along `up`. A skeleton with no mesh gets the proportions of the built-in body.
static void find_extent(const Rig *rig, const Asset *asset, Vec3 up, float *low, float *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (const AssetPart *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        const AssetMesh *mesh = &asset->meshes[part->mesh];
        for (uint32_t i = 0; i < mesh->vertex_count && mesh->joint_count > 0; i++) {
            const Axes3 frame = asset_vertex_frame(asset, *part, &mesh->vertices[i]);
            const float height = vec3_dot(up, axes_place(&frame, mesh->vertices[i].position));
            *low = min_float(*low, height);
            *high = max_float(*high, height);
        }
    }
    const float ankles = vec3_dot(up, middle_of(rig, asset, RIG_FOOT));
    const float leg = vec3_dot(up, middle_of(rig, asset, RIG_THIGH)) - ankles;
    if (!(*high - *low > leg)) {
        *low = ankles - leg * ANKLE_HEIGHT / (THIGH_LENGTH + SHIN_LENGTH);
        *high = *low + leg * BODY_HEIGHT / (THIGH_LENGTH + SHIN_LENGTH);
    }
}

static Axes3 body_frame_of(const Rig *rig, const Asset *asset)
{
    const Vec3 hips = middle_of(rig, asset, RIG_THIGH);
    const Vec3 up =
        snapped(vec3_sub(middle_of(rig, asset, RIG_ARM), middle_of(rig, asset, RIG_FOOT)), 0.9F);
    const Vec3 across = vec3_sub(joint_at(rig, asset, RIG_ARM), joint_at(rig, asset, RIG_ARM + 1));
    const Vec3 forward = snapped(vec3_cross(across, up), 0.98F);
    const Vec3 left = vec3_cross(up, forward);
    float low = 0;
    float high = 0;
    find_extent(rig, asset, up, &low, &high);
    const float scale = BODY_HEIGHT / (high - low);
    Axes3 frame = {vec3_scale((Vec3){forward.x, left.x, up.x}, scale),
                   vec3_scale((Vec3){forward.y, left.y, up.y}, scale),
                   vec3_scale((Vec3){forward.z, left.z, up.z}, scale),
                   {0, 0, 0}};
    const Vec3 moved = axes_turn(&frame, hips);
    frame.origin = (Vec3){-moved.x, -moved.y, -low * scale};
    return frame;
}

// The least turn takes an arm from a T or an A to the side with its palm inward.
static void hang_limb(Rig *rig, RigJoint upper, RigJoint lower, RigJoint end)
{
    const Rotation first = rotation_between(vec3_sub(rig->rest[lower], rig->rest[upper]), DOWN);
    const Vec3 rest = rotation_turn(first, vec3_sub(rig->rest[end], rig->rest[lower]));
    rig->hanging[upper] = first;
    rig->hanging[lower] = rotation_after(rotation_between(rest, DOWN), first);
}

static float bone_length(const Rig *rig, RigJoint end)
{
    return vec3_length(vec3_sub(rig->rest[end], rig->rest[RIG_PARENTS[end]]));
}

bool rig_create(Rig *rig, const Asset *asset, Error *error)
{
    if (!rig_find_joints(asset, rig->nodes, error))
        return false;
    rig->to_body = body_frame_of(rig, asset);
    rig->rest[RIG_PELVIS] = axes_place(&rig->to_body, middle_of(rig, asset, RIG_THIGH));
    rig->hanging[RIG_PELVIS] = NO_ROTATION;
    for (RigJoint joint = RIG_PELVIS + 1; joint < RIG_JOINT_COUNT; joint++) {
        rig->rest[joint] = rig->nodes[joint] != ASSET_NONE
                               ? axes_place(&rig->to_body, joint_at(rig, asset, joint))
                               : rig->rest[RIG_PARENTS[joint]];
        rig->hanging[joint] = NO_ROTATION;
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        hang_limb(rig, RIG_THIGH + side, RIG_SHIN + side, RIG_FOOT + side);
        hang_limb(rig, RIG_ARM + side, RIG_FOREARM + side, RIG_HAND + side);
        rig->hanging[RIG_HAND + side] = rig->hanging[RIG_FOREARM + side];
        if (!(bone_length(rig, RIG_SHIN + side) > 0.02F &&
              bone_length(rig, RIG_FOOT + side) > 0.02F))
            return FAIL(error, FAULT_DATA,
                        "its hip, knee and ankle are not apart as a leg's are; export it standing "
                        "in a T or an A pose");
    }
    rig->leg = bone_length(rig, RIG_SHIN) + bone_length(rig, RIG_FOOT);
    rig->ankle = min_float(rig->rest[RIG_FOOT].z, rig->rest[RIG_FOOT + 1].z);
    return true;
}

RigJoint rig_joint_of(const Rig *rig, const Asset *asset, uint32_t node)
{
    for (; node != ASSET_NONE; node = asset->nodes[node].parent) {
        for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++) {
            if (rig->nodes[joint] == node)
                return joint;
        }
    }
    return RIG_PELVIS;
}

static void mix_turns(Rotation *turns, const Rotation *others, size_t count, float share)
{
    for (size_t i = 0; i < count && share > 0; i++)
        turns[i] = share < 1 ? rotation_mix(turns[i], others[i], share) : others[i];
}

void rig_pose_mix(RigPose *pose, const RigPose *other, float lower, float upper)
{
    mix_turns(pose->turns, other->turns, RIG_SPINE, lower);
    mix_turns(pose->turns + RIG_SPINE, other->turns + RIG_SPINE, RIG_JOINT_COUNT - RIG_SPINE,
              upper);
    pose->pelvis = vec3_between(pose->pelvis, other->pelvis, lower);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose->ankles[side] = vec3_between(pose->ankles[side], other->ankles[side], lower);
}

static Vec3 bone_in(const Rig *rig, const RigPose *pose, RigJoint end)
{
    const RigJoint start = RIG_PARENTS[end];
    return rotation_turn(pose->turns[start], vec3_sub(rig->rest[end], rig->rest[start]));
}

// So that both feet are within reach.
static void lower_pelvis(const Rig *rig, RigPose *pose)
{
    const float most = 0.15F * rig->leg;
    float drop = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 leg = vec3_sub(vec3_add(pose->pelvis, bone_in(rig, pose, RIG_THIGH + side)),
                                  pose->ankles[side]);
        const float room = rig->leg * rig->leg - leg.x * leg.x - leg.y * leg.y;
        drop = max_float(drop, leg.z - sqrtf(max_float(room, 0)));
    }
    pose->pelvis.z -= min_float(drop, most);
}

// The knee bends about the thigh's own axis, which is known even for a straight leg.
static void reach_ankle(const Rig *rig, RigPose *pose, Side side)
{
    const Vec3 thigh = bone_in(rig, pose, RIG_SHIN + side);
    const Vec3 shin = bone_in(rig, pose, RIG_FOOT + side);
    const Vec3 goal =
        vec3_sub(pose->ankles[side], vec3_add(pose->pelvis, bone_in(rig, pose, RIG_THIGH + side)));
    const float upper = vec3_length(thigh);
    const float lower = vec3_length(shin);
    const float span = clamp_float(vec3_length(goal), 0.05F, upper + lower);
    const Vec3 along = vec3_unit_or(goal, DOWN);
    const Vec3 hinge = rotation_turn(
        pose->turns[RIG_THIGH + side],
        rotation_turn(rotation_inverse(rig->hanging[RIG_THIGH + side]), (Vec3){0, 1, 0}));
    const Vec3 outward = vec3_unit_or(vec3_cross(along, hinge), (Vec3){1, 0, 0});
    const float ahead = (span + (upper * upper - lower * lower) / span) / 2;
    const Vec3 knee = vec3_step(vec3_scale(along, ahead), outward,
                                sqrtf(max_float(upper * upper - ahead * ahead, 0)));
    Rotation *turns = pose->turns + side;
    turns[RIG_THIGH] = rotation_after(rotation_between(thigh, knee), turns[RIG_THIGH]);
    turns[RIG_SHIN] = rotation_after(
        rotation_between(shin, vec3_sub(vec3_scale(along, span), knee)), turns[RIG_SHIN]);
}

void rig_skin(const Rig *rig, RigPose *pose, Rotation heading, float scale, Vec3 place, Axes3 *skin)
{
    lower_pelvis(rig, pose);
    reach_ankle(rig, pose, SIDE_LEFT);
    reach_ankle(rig, pose, SIDE_RIGHT);
    for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++) {
        const Axes3 *parent = &skin[RIG_PARENTS[joint]];
        if (joint != RIG_PELVIS && rig->nodes[joint] == ASSET_NONE) {
            skin[joint] = *parent;
            continue;
        }
        const Vec3 at = joint == RIG_PELVIS
                            ? vec3_step(place, rotation_turn(heading, pose->pelvis), scale)
                            : axes_place(parent, rig->rest[joint]);
        Axes3 move = rotation_axes(rotation_after(heading, pose->turns[joint]), scale);
        move.origin = vec3_sub(at, axes_turn(&move, rig->rest[joint]));
        skin[joint] = move;
    }
}
