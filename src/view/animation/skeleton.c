#include "view/animation/skeleton.h"

#include "view/animation/direction.h"

static const float CENTIMETRE = 0.01F;
static const float HIP_HEIGHT = THIGH_LENGTH + SHIN_LENGTH + ANKLE_HEIGHT - 0.004F;
static const float ABOVE_SEAT = 0.085F; // the hip joints, and the spine of someone lying
static const Vec3 SHOULDER = {0, SHOULDER_HALF_WIDTH,
                              SHOULDER_HEIGHT}; // these three are on the chest
static const Vec3 HAND_AT_EASE = {0.04F, 0.23F, -0.17F};
static const Vec3 NECK_JOINT = {0, 0, 0.455F};

static const float SEAT_FRONT = 0.25F; // m ahead of the sitter's place
static const float CALF = 0.09F;       // from the line of the shin, with room for clothes
static const float KNEE_DROP = 0.045F; // below the hips, at which the thigh rests on the seat
static const float STEEPEST_FOOT = 25; // degrees, of one that hangs

static Vec2 direction_of(float degrees)
{
    return degrees == 0 ? (Vec2){1, 0} : direction_at(radians_of(degrees));
}

// Turned to the left, then bent forward, then tilted to the left.
static Axes3 rotated(Vec3 origin, float turn, float bend, float tilt)
{
    const Vec2 t = direction_of(turn);
    const Vec2 b = direction_of(bend);
    const Vec2 s = direction_of(tilt);
    const Vec3 left = {-t.y, t.x, 0};
    const Vec3 up = {t.x * b.y, t.y * b.y, b.x};
    return (Axes3){{t.x * b.x, t.y * b.x, -b.y},
                   vec3_step(vec3_scale(left, s.x), up, -s.y),
                   vec3_step(vec3_scale(up, s.x), left, s.y),
                   origin};
}

static Axes3 bone_between(Vec3 from, Vec3 to, Vec3 left)
{
    const Vec3 z = vec3_unit_or(vec3_sub(from, to), (Vec3){0, 0, 1});
    return (Axes3){vec3_cross(left, z), left, z, from};
}

typedef struct {
    Vec3 root, goal;
    Vec3 pole; // where the middle joint points
    float upper, lower;
    float fronting; // 1 if that joint is on the limb's front, -1 if on its back
} Limb;

// Returns where the limb ends, which is short of a goal out of reach.
static Vec3 reach(Limb limb, Axes3 *upper, Axes3 *lower)
{
    const Vec3 offset = vec3_sub(limb.goal, limb.root);
    const Vec3 along = vec3_unit_or(offset, (Vec3){0, 0, -1});
    const float span = clamp_float(vec3_length(offset), 0.08F, limb.upper + limb.lower);
    const Vec3 outward =
        vec3_unit_or(vec3_step(limb.pole, along, -vec3_dot(limb.pole, along)), (Vec3){1, 0, 0});
    const float ahead = (span + (limb.upper * limb.upper - limb.lower * limb.lower) / span) / 2;
    const float aside = sqrtf(max_float(limb.upper * limb.upper - ahead * ahead, 0));
    const Vec3 middle = vec3_step(vec3_step(limb.root, along, ahead), outward, aside);
    const Vec3 end = vec3_step(limb.root, along, span);
    const Vec3 left = vec3_scale(vec3_cross(outward, along), limb.fronting);
    *upper = bone_between(limb.root, middle, left);
    *lower = bone_between(middle, end, left);
    return end;
}

static Vec3 pose_arm(const Joints *joints, Side side, Axes3 *bones)
{
    const float *limb = &joints->of[limb_joint(side, 0)];
    const float out = side == SIDE_LEFT ? 1 : -1;
    const float shrug = joints->of[JOINT_SHRUG] * CENTIMETRE;
    const float elbow = limb[LIMB_ELBOW_OUT];
    const Axes3 *chest = &bones[BONE_CHEST];
    const Vec3 hand = {HAND_AT_EASE.x + limb[LIMB_HAND_FORWARD] * CENTIMETRE,
                       (HAND_AT_EASE.y + limb[LIMB_HAND_OUT] * CENTIMETRE) * out,
                       HAND_AT_EASE.z + limb[LIMB_HAND_UP] * CENTIMETRE};
    // Downward too, which is where the elbow of a raised hand goes.
    const Vec3 pole = {-0.6F * (1 - elbow), (0.2F + elbow) * out, -0.8F + 0.5F * elbow};
    return reach((Limb){axes_place(chest, (Vec3){0, SHOULDER.y * out, SHOULDER.z + shrug}),
                        axes_place(chest, hand), axes_turn(chest, pole), ARM_LENGTH, FOREARM_LENGTH,
                        -1},
                 &bones[BONE_ARM + side], &bones[BONE_FOREARM + side]);
}

// `feet` is how far forward and up a seat puts them.
static void pose_leg(const Joints *joints, Side side, Vec3 feet, Axes3 *bones)
{
    const float *limb = &joints->of[limb_joint(side, 0)];
    const float out = side == SIDE_LEFT ? 1 : -1;
    const Vec3 hip = axes_place(&bones[BONE_PELVIS], (Vec3){0, HIP_HALF_WIDTH * out, 0});
    const Vec3 goal = {feet.x + limb[LIMB_FOOT_FORWARD] * CENTIMETRE,
                       (HIP_HALF_WIDTH + 0.01F + limb[LIMB_FOOT_OUT] * CENTIMETRE) * out,
                       ANKLE_HEIGHT + feet.z + limb[LIMB_FOOT_UP] * CENTIMETRE};
    const Vec3 pole = {1, 0.08F * out, joints->of[JOINT_SEATED]};
    const Vec3 ankle = reach((Limb){hip, goal, pole, THIGH_LENGTH, SHIN_LENGTH, 1},
                             &bones[BONE_THIGH + side], &bones[BONE_SHIN + side]);
    const float heel_up = min_float(portable_degrees(FOOT_LENGTH, feet.z), STEEPEST_FOOT);
    bones[BONE_FOOT + side] = rotated(ankle, 0, limb[LIMB_TOE_DOWN] + heel_up, 0);
}

// A person who lies down falls backward about the hips, so that the head points along the heading.
static Axes3 body_frame(const Joints *joints, BodyPlacement footing)
{
    const float lying = clamp_float(joints->of[JOINT_LYING], 0, 1);
    const float seated = clamp_float(joints->of[JOINT_SEATED], 0, 1);
    Axes3 frame = rotated(vec3_at(footing.at, footing.floor + footing.ground * (1 - seated)),
                          footing.heading + 180 * lying, -90 * lying, 0);
    frame.origin = vec3_step(frame.origin, frame.z, -lying * footing.scale * BODY_HEIGHT / 2);
    frame.origin.z += lying * footing.scale * (ABOVE_SEAT + 0.02F);
    frame.x = vec3_scale(frame.x, footing.scale);
    frame.y = vec3_scale(frame.y, footing.scale);
    frame.z = vec3_scale(frame.z, footing.scale);
    return frame;
}

static void widen(Axes3 *bone, float girth)
{
    bone->x = vec3_scale(bone->x, girth);
    bone->y = vec3_scale(bone->y, girth);
}

void skeleton_pose(const Joints *joints, BodyPlacement footing, PersonFigure *figure)
{
    const float *of = joints->of;
    const float seated = clamp_float(of[JOINT_SEATED], 0, 1);
    const float on_seat = footing.seat / footing.scale + ABOVE_SEAT;
    const float standing = HIP_HEIGHT - of[JOINT_CROUCH] * CENTIMETRE;
    // Short legs sit further forward, so that the knees clear the seat, and hang from there.
    const float perch = max_float(SEAT_FRONT / footing.scale + CALF - THIGH_LENGTH, 0);
    const float hang = max_float(on_seat - KNEE_DROP - SHIN_LENGTH - ANKLE_HEIGHT, 0);
    const Vec3 hips = {of[JOINT_HIPS_FORWARD] * CENTIMETRE + seated * perch, 0,
                       standing + (on_seat - standing) * seated};
    // The lower the seat, the farther out the feet.
    const float reach_out = perch + clamp_float(0.78F - 0.72F * on_seat, 0.41F, 0.7F);
    const Vec3 feet = {seated * reach_out, 0, seated * seated * seated * hang};
    const float at_hips = 0.5F;
    Axes3 bones[BONE_COUNT];
    bones[BONE_PELVIS] = rotated(hips, 0, of[JOINT_BEND] * at_hips, 0);
    bones[BONE_CHEST] = rotated(axes_place(&bones[BONE_PELVIS], (Vec3){0, 0, WAIST_HEIGHT}),
                                of[JOINT_TWIST], of[JOINT_BEND], of[JOINT_TILT]);
    const Axes3 head =
        rotated(NECK_JOINT, of[JOINT_HEAD_TURN], of[JOINT_HEAD_NOD], of[JOINT_HEAD_TILT]);
    bones[BONE_HEAD] = axes_nest(&bones[BONE_CHEST], &head);
    const Vec3 left_hand = pose_arm(joints, SIDE_LEFT, bones);
    const Vec3 right_hand = pose_arm(joints, SIDE_RIGHT, bones);
    const Vec3 across = vec3_cross(vec3_sub(right_hand, left_hand), (Vec3){0, 0, -1});
    bones[BONE_TOOL] = bone_between(left_hand, right_hand, vec3_unit_or(across, (Vec3){0, 1, 0}));
    pose_leg(joints, SIDE_LEFT, feet, bones);
    pose_leg(joints, SIDE_RIGHT, feet, bones);

    const Axes3 frame = body_frame(joints, footing);
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        if (bone != BONE_HEAD && bone != BONE_TOOL)
            widen(&bones[bone], footing.girth);
        figure->bones[bone] = axes_nest(&frame, &bones[bone]);
    }
    figure->floor = footing.floor;
    figure->slope = (Vec2){0, 0};
    figure->is_dyed = 0;
    figure->smile = clamp_float(of[JOINT_SMILE], -1, 1);
    figure->mouth = clamp_float(of[JOINT_MOUTH], 0, 1);
    figure->brow = clamp_float(of[JOINT_BROW], -1, 1);
}
