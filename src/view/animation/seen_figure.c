#include "view/animation/seen_figure.h"

#include "view/animation/direction.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 LEFTWARD = {0, 1, 0};
static const Vec3 UP = {0, 0, 1};

// Metres on the body of BODY_HEIGHT.
static const float TRUNK_LENGTH = WAIST_HEIGHT + SHOULDER_HEIGHT;
static const float SHORTEST_NECK = 0.04F; // from the shoulders to the head's joint

static const float POINTED_FOOT = 25; // degrees, of one that hangs or lies

typedef struct {
    SkeletonJoint root, middle, end;
} LimbJoints;

static const LimbJoints ARMS[SIDE_COUNT] = {{LEFT_SHOULDER, LEFT_ELBOW, LEFT_WRIST},
                                            {RIGHT_SHOULDER, RIGHT_ELBOW, RIGHT_WRIST}};
static const LimbJoints LEGS[SIDE_COUNT] = {{LEFT_HIP, LEFT_KNEE, LEFT_ANKLE},
                                            {RIGHT_HIP, RIGHT_KNEE, RIGHT_ANKLE}};

// In the person's own axes.
typedef struct {
    Vec3 still[SKELETON_JOINT_COUNT], moved[SKELETON_JOINT_COUNT];
    float scale, thickness; // of the bones that keep their length, and across a bone
    float floor;            // under the feet
    Axes3 pelvis, chest;    // of length 1, and still
    Axes3 *bones;
} SeenBody;

static Vec3 midpoint(const Vec3 *joints, SkeletonJoint a, SkeletonJoint b)
{
    return vec3_scale(vec3_add(joints[a], joints[b]), 0.5F);
}

static Vec3 square_to(Vec3 a, Vec3 axis)
{
    return vec3_step(a, axis, -vec3_dot(a, axis));
}

// Of length 1, with y as near to `left` as it can be.
static Axes3 axes_along(Vec3 origin, Vec3 up, Vec3 left)
{
    const Vec3 z = vec3_unit_or(up, UP);
    const Vec3 y = vec3_unit_or(square_to(left, z), vec3_unit_or(vec3_cross(z, FORWARD), LEFTWARD));
    return (Axes3){vec3_cross(y, z), y, z, origin};
}

static Axes3 sized(Axes3 axes, float depth, float width, float length)
{
    return (Axes3){vec3_scale(axes.x, depth), vec3_scale(axes.y, width), vec3_scale(axes.z, length),
                   axes.origin};
}

// About the frame's own z, and then its y.
static Axes3 turned(const Axes3 *axes, float left, float down)
{
    const Vec2 t = direction_at(radians_of(left));
    const Vec2 d = direction_at(radians_of(down));
    const Axes3 turn = {
        {t.x * d.x, t.y * d.x, -d.y}, {-t.y, t.x, 0}, .z = {t.x * d.y, t.y * d.y, d.x}};
    return axes_nest(axes, &turn);
}

// On a seat that is lower than the one that they were seen on, the foot and the knee rise.
// The bones keep their lengths.
static void lift_foot(SeenBody *body, LimbJoints leg)
{
    Vec3 *at = body->still;
    const float rise = body->floor + ANKLE_HEIGHT * body->scale - at[leg.end].z;
    if (rise <= 0)
        return;
    const float upper = vec3_length(vec3_sub(at[leg.middle], at[leg.root]));
    const float lower = vec3_length(vec3_sub(at[leg.end], at[leg.middle]));
    const Vec3 offset = vec3_sub(vec3_step(at[leg.end], UP, rise), at[leg.root]);
    const Vec3 along = vec3_unit_or(offset, FORWARD);
    const float span = clamp_float(vec3_length(offset), 0.01F, max_float(upper + lower, 0.01F));
    const float ahead = (span + (upper * upper - lower * lower) / span) / 2;
    const Vec3 pole = vec3_step(vec3_sub(at[leg.middle], at[leg.root]), UP, rise);
    at[leg.middle] =
        vec3_step(vec3_step(at[leg.root], along, ahead), vec3_unit_or(square_to(pole, along), UP),
                  sqrtf(max_float(upper * upper - ahead * ahead, 0)));
    at[leg.end] = vec3_step(at[leg.root], along, span);
}

// The hips, the legs and the hands stay where they are, since they may rest on something.
static void sway(SeenBody *body, IdleMotion motion)
{
    static const SkeletonJoint UPPER[] = {THORAX, NECK, HEAD_TOP, LEFT_SHOULDER, RIGHT_SHOULDER};
    const Axes3 *chest = &body->chest;
    const Vec3 spin = vec3_step(vec3_scale(chest->y, radians_of(motion.bend)), chest->x,
                                -radians_of(motion.tilt));
    memcpy(body->moved, body->still, sizeof body->moved);
    for (size_t i = 0; i < COUNT_OF(UPPER); i++) {
        const Vec3 at = body->still[UPPER[i]];
        body->moved[UPPER[i]] =
            vec3_step(vec3_add(at, vec3_cross(spin, vec3_sub(at, body->pelvis.origin))), chest->z,
                      BREATH_RISE * body->scale * (motion.breath - 0.5F));
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LimbJoints arm = ARMS[side];
        body->moved[arm.middle] = vec3_step(
            body->still[arm.middle], vec3_sub(body->moved[arm.root], body->still[arm.root]), 0.3F);
    }
}

// Halfway between the person's build and what the joints say, so that the limbs stay attached.
static float width_between(const SeenBody *body, SkeletonJoint left, SkeletonJoint right,
                           float usual_half)
{
    const float seen =
        vec3_length(vec3_sub(body->still[left], body->still[right])) / 2 / usual_half;
    return body->thickness * clamp_float((1 + seen / body->thickness) / 2, 0.85F, 1.15F);
}

static void pose_trunk(SeenBody *body, IdleMotion motion)
{
    const Vec3 *at = body->moved;
    const Vec3 shoulders = midpoint(at, LEFT_SHOULDER, RIGHT_SHOULDER);
    const Vec3 trunk =
        vec3_sub(midpoint(body->still, LEFT_SHOULDER, RIGHT_SHOULDER), body->pelvis.origin);
    const float stretch = max_float(vec3_length(trunk) / TRUNK_LENGTH, 0.1F * body->scale);
    const Vec3 waist = vec3_step(body->pelvis.origin, body->pelvis.z, WAIST_HEIGHT * stretch);
    Axes3 chest = axes_along(waist, vec3_sub(shoulders, waist),
                             vec3_sub(at[LEFT_SHOULDER], at[RIGHT_SHOULDER]));
    chest.origin = vec3_step(shoulders, chest.z, -SHOULDER_HEIGHT * stretch);
    body->bones[BONE_PELVIS] =
        sized(body->pelvis, body->thickness,
              width_between(body, LEFT_HIP, RIGHT_HIP, HIP_HALF_WIDTH), stretch);
    body->bones[BONE_CHEST] =
        sized(chest, body->thickness,
              width_between(body, LEFT_SHOULDER, RIGHT_SHOULDER, SHOULDER_HALF_WIDTH), stretch);

    // The joints do not say which way the face is turned, so it goes with the shoulders.
    Axes3 head = axes_along(at[HEAD_TOP], vec3_sub(at[HEAD_TOP], at[NECK]), chest.y);
    head.origin = vec3_step(head.origin, head.z, -HEAD_LENGTH * body->scale);
    const float neck = vec3_dot(vec3_sub(head.origin, shoulders), head.z);
    head.origin = vec3_step(head.origin, head.z, max_float(SHORTEST_NECK * body->scale - neck, 0));
    body->bones[BONE_HEAD] =
        sized(turned(&head, motion.turn, motion.nod), body->scale, body->scale, body->scale);
}

// The axis about which a knee or an elbow bends. A straight limb takes it from the trunk.
static Vec3 hinge_of(const SeenBody *body, LimbJoints limb, const Axes3 *trunk, bool is_leg)
{
    const Vec3 *at = body->still;
    const Vec3 upper = vec3_unit_or(vec3_sub(at[limb.root], at[limb.middle]), UP);
    const Vec3 lower = vec3_unit_or(vec3_sub(at[limb.middle], at[limb.end]), UP);
    const Vec3 usual = vec3_step(square_to(trunk->y, upper), vec3_cross(upper, trunk->x),
                                 fabsf(vec3_dot(trunk->y, upper)));
    const Vec3 bent = is_leg ? vec3_cross(upper, lower) : vec3_cross(lower, upper);
    const float sine = vec3_length(bent);
    // A knee that seems to bend backward is an error of measurement, and no half turn of the leg.
    const float sense = is_leg && vec3_dot(bent, usual) < -0.3F * sine ? -1 : 1;
    const float share = clamp_float((sine - 0.2F) / 0.4F, 0, 1);
    return vec3_step(vec3_scale(vec3_unit_or(usual, trunk->y), 1 - share),
                     vec3_unit_or(bent, trunk->y), sense * share);
}

static Axes3 limb_bone(const SeenBody *body, SkeletonJoint from, SkeletonJoint to, Vec3 hinge,
                       float usual_length)
{
    const Vec3 up = vec3_sub(body->moved[from], body->moved[to]);
    return sized(axes_along(body->moved[from], up, hinge), body->thickness, body->thickness,
                 max_float(vec3_length(up) / usual_length, 0.01F));
}

// Under an upright shin it is flat on the ground, or reaches for it. Otherwise it follows the shin.
static Axes3 foot_bone(const SeenBody *body, LimbJoints leg, Vec3 hinge)
{
    const Vec3 ankle = body->still[leg.end];
    const Vec3 shin = vec3_unit_or(vec3_sub(body->still[leg.middle], ankle), UP);
    const float upright = clamp_float((shin.z - 0.3F) / 0.3F, 0, 1);
    const float gap = ankle.z - ANKLE_HEIGHT * body->scale - (ankle.z > 0 ? 0 : body->floor);
    const float reaching =
        clamp_float(portable_degrees(FOOT_LENGTH * body->scale, gap), 0, POINTED_FOOT);
    const Axes3 foot = axes_along(ankle, vec3_step(shin, vec3_sub(UP, shin), upright), hinge);
    return sized(turned(&foot, 0, POINTED_FOOT + (reaching - POINTED_FOOT) * upright),
                 body->thickness, body->thickness, body->scale);
}

static void pose_limbs(SeenBody *body, Side side)
{
    const LimbJoints arm = ARMS[side];
    const LimbJoints leg = LEGS[side];
    const Vec3 elbow = hinge_of(body, arm, &body->chest, false);
    const Vec3 knee = hinge_of(body, leg, &body->pelvis, true);
    Axes3 *bones = body->bones + side;
    bones[BONE_ARM] = limb_bone(body, arm.root, arm.middle, elbow, ARM_LENGTH);
    bones[BONE_FOREARM] = limb_bone(body, arm.middle, arm.end, elbow, FOREARM_LENGTH);
    bones[BONE_THIGH] = limb_bone(body, leg.root, leg.middle, knee, THIGH_LENGTH);
    bones[BONE_SHIN] = limb_bone(body, leg.middle, leg.end, knee, SHIN_LENGTH);
    bones[BONE_FOOT] = foot_bone(body, leg, knee);
}

void seen_figure_pose(const Skeleton *pose, BodyPlacement footing, bool is_seated,
                      IdleMotion motion, PersonFigure *figure)
{
    SeenBody body = {.scale = footing.scale,
                     .thickness = footing.scale * footing.girth,
                     .floor = is_seated ? -footing.seat : 0,
                     .bones = figure->bones};
    const Vec3 *at = body.still;
    for (size_t i = 0; i < SKELETON_JOINT_COUNT; i++)
        body.still[i] = (Vec3){(float)pose->at[i][0], (float)pose->at[i][1], (float)pose->at[i][2]};
    for (Side side = SIDE_LEFT; is_seated && side < SIDE_COUNT; side++)
        lift_foot(&body, LEGS[side]);
    const Vec3 hips = midpoint(at, LEFT_HIP, RIGHT_HIP);
    const Vec3 trunk = vec3_sub(midpoint(at, LEFT_SHOULDER, RIGHT_SHOULDER), hips);
    body.pelvis = axes_along(hips, trunk, vec3_sub(at[LEFT_HIP], at[RIGHT_HIP]));
    body.chest = axes_along(hips, trunk, vec3_sub(at[LEFT_SHOULDER], at[RIGHT_SHOULDER]));
    sway(&body, motion);
    pose_trunk(&body, motion);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose_limbs(&body, side);
    figure->bones[BONE_TOOL] = figure->bones[BONE_CHEST];

    const Vec2 ahead = vec_at_degrees(footing.heading);
    const Axes3 frame = {vec3_at(ahead, 0), vec3_at(vec_left(ahead), 0), UP,
                         vec3_at(footing.at, footing.floor + footing.seat)};
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        figure->bones[bone] = axes_nest(&frame, &figure->bones[bone]);
}
