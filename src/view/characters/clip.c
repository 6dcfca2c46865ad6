#include "view/characters/clip.h"

#include <stdlib.h>

enum { POSES_A_SECOND = 30, MOST_POSES = 3600 };

static const float SHORTEST_STRIDE = 0.2F; // m
static const float FARTHEST = 1000;        // m
static const float PLANTED = 0.05F;        // m above an ankle's lowest

// The keys on either side of a time, and the share of the way between them.
static float keys_around(AssetCurve curve, float seconds, const float **before, const float **after)
{
    uint32_t low = 0;
    uint32_t high = curve.count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(curve.keys[middle].seconds <= seconds ? &low : &high) = middle;
    }
    *before = curve.keys[low].value;
    *after = curve.keys[high].value;
    const float gap = curve.keys[high].seconds - curve.keys[low].seconds;
    return gap > 0 ? clamp_float((seconds - curve.keys[low].seconds) / gap, 0, 1) : 0;
}

static Vec3 vector_at(AssetCurve curve, float seconds, Vec3 otherwise)
{
    if (curve.count == 0)
        return otherwise;
    const float *a = NULL;
    const float *b = NULL;
    const float share = keys_around(curve, seconds, &a, &b);
    return vec3_between((Vec3){a[0], a[1], a[2]}, (Vec3){b[0], b[1], b[2]}, share);
}

static Axes3 track_at(const AssetTrack *track, const Axes3 *rest, float seconds)
{
    Rotation rotation = rotation_of(rest);
    if (track->rotation.count > 0) {
        const float *a = NULL;
        const float *b = NULL;
        const float share = keys_around(track->rotation, seconds, &a, &b);
        rotation = rotation_mix((Rotation){a[0], a[1], a[2], a[3]},
                                (Rotation){b[0], b[1], b[2], b[3]}, share);
    }
    const Vec3 scale =
        vector_at(track->scale, seconds,
                  (Vec3){vec3_length(rest->x), vec3_length(rest->y), vec3_length(rest->z)});
    const Axes3 axes = rotation_axes(rotation, 1);
    return (Axes3){vec3_scale(axes.x, scale.x), vec3_scale(axes.y, scale.y),
                   vec3_scale(axes.z, scale.z),
                   vector_at(track->translation, seconds, rest->origin)};
}

// Every node, in the body frame.
static void place_nodes(const Asset *asset, const AssetClip *clip, const Rig *rig, float seconds,
                        Axes3 *nodes)
{
    for (uint32_t i = 0; i < asset->node_count; i++)
        nodes[i] = asset->nodes[i].local;
    for (const AssetTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        nodes[track->node] = track_at(track, &asset->nodes[track->node].local, seconds);
    for (uint32_t i = 0; i < asset->node_count; i++)
        nodes[i] = axes_nest(i == 0 ? &rig->to_body : &nodes[asset->nodes[i].parent], &nodes[i]);
}

// Legs of any length take steps in proportion, and stand on the same floor.
static Vec3 rescaled(Vec3 point, const Rig *from, const Rig *to)
{
    if (!(vec3_length(point) < FARTHEST)) // only in a damaged file
        return (Vec3){0, 0, 0};
    point.z -= from->ankle;
    return vec3_step((Vec3){0, 0, to->ankle}, point, to->leg / from->leg);
}

static RigPose pose_of(const Asset *asset, const Axes3 *nodes, const Rig *from, const Rig *to)
{
    RigPose pose;
    Rotation turns[RIG_JOINT_COUNT]; // from hanging
    for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++) {
        const uint32_t node = from->nodes[joint];
        if (node == ASSET_NONE) {
            turns[joint] = joint == RIG_PELVIS ? NO_ROTATION : turns[RIG_PARENTS[joint]];
        } else {
            const Axes3 rest = axes_nest(&from->to_body, &asset->nodes[node].world);
            const Rotation hanging = rotation_after(from->hanging[joint], rotation_of(&rest));
            turns[joint] = rotation_after(rotation_of(&nodes[node]), rotation_inverse(hanging));
        }
        pose.turns[joint] = rotation_after(turns[joint], to->hanging[joint]);
    }
    pose.pelvis = rescaled(vec3_between(nodes[from->nodes[RIG_THIGH]].origin,
                                        nodes[from->nodes[RIG_THIGH + 1]].origin, 0.5F),
                           from, to);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose.ankles[side] = rescaled(nodes[from->nodes[RIG_FOOT + side]].origin, from, to);
    return pose;
}

static void shift(RigPose *pose, Vec3 offset)
{
    pose->pelvis = vec3_add(pose->pelvis, offset);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose->ankles[side] = vec3_add(pose->ankles[side], offset);
}

// Puts a walk's hips over the origin and its feet on the floor. Returns how far a foot that is on
// the floor would travel backward in a whole loop.
static float ground_walk(RigPose *poses, uint32_t count, const Rig *rig)
{
    Vec3 mean = {0, 0, 0};
    float lowest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        mean = vec3_step(mean, poses[i].pelvis, 1 / (float)count);
        lowest = min_float(lowest, min_float(poses[i].ankles[0].z, poses[i].ankles[1].z));
    }
    for (uint32_t i = 0; i < count; i++)
        shift(&poses[i], (Vec3){-mean.x, -mean.y, rig->ankle - lowest});
    float travel = 0;
    float steps = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const Side side = poses[i].ankles[0].z < poses[i].ankles[1].z ? SIDE_LEFT : SIDE_RIGHT;
        const float back = poses[i].ankles[side].x - poses[i + 1].ankles[side].x;
        if (back > 0 && poses[i].ankles[side].z < rig->ankle + PLANTED) {
            travel += back;
            steps++;
        }
    }
    const float stride = steps > 0 ? travel / steps * (float)count : 0;
    return stride >= SHORTEST_STRIDE ? stride : 0;
}

// A rotation has two quaternions. With the nearer one in each pose, sampling needs no test.
static void close_loop(RigPose *poses, uint32_t count)
{
    poses[count] = poses[0];
    for (uint32_t i = 1; i <= count; i++) {
        for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++)
            poses[i].turns[joint] =
                rotation_mix(poses[i - 1].turns[joint], poses[i].turns[joint], 1);
    }
}

RigClip clip_retarget(const Asset *asset, const AssetClip *clip, const Rig *from, const Rig *to,
                      bool is_walk, Pool *pool)
{
    const float seconds = max_float(clip->seconds, 1.0F / POSES_A_SECOND);
    const uint32_t count = (uint32_t)clamp_float(roundf(seconds * POSES_A_SECOND), 1, MOST_POSES);
    RigPose *poses = POOL_NEW(pool, RigPose, count + 1);
    Axes3 *nodes = NEW(Axes3, asset->node_count);
    for (uint32_t i = 0; i <= count; i++) {
        place_nodes(asset, clip, from, seconds * (float)i / (float)count, nodes);
        poses[i] = pose_of(asset, nodes, from, to);
    }
    free(nodes);
    const Vec3 drift = vec3_sub(poses[count].pelvis, poses[0].pelvis);
    for (uint32_t i = 0; i < count; i++)
        shift(&poses[i], vec3_scale((Vec3){drift.x, drift.y, 0}, -(float)i / (float)count));
    RigClip made = {poses, count, seconds, is_walk ? ground_walk(poses, count, to) : 0, 0};
    for (uint32_t i = 0; i < count; i++)
        made.reach = max_float(made.reach, max_float(fabsf(poses[i].ankles[SIDE_LEFT].x),
                                                     fabsf(poses[i].ankles[SIDE_RIGHT].x)));
    close_loop(poses, count);
    return made;
}

// Neighbouring poses are so alike that the rotations between them keep their length.
void clip_sample(const RigClip *clip, double phase, RigPose *restrict pose)
{
    const double place = (phase - floor(phase)) * clip->count;
    const RigPose *before = &clip->poses[(uint32_t)place % clip->count];
    const RigPose *after = before + 1;
    const float share = (float)(place - floor(place));
    for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++) {
        const Rotation a = before->turns[joint];
        const Rotation b = after->turns[joint];
        pose->turns[joint] = (Rotation){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y),
                                        a.z + share * (b.z - a.z), a.w + share * (b.w - a.w)};
    }
    pose->pelvis = vec3_between(before->pelvis, after->pelvis, share);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose->ankles[side] = vec3_between(before->ankles[side], after->ankles[side], share);
}
