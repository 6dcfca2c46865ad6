#include "view/animation/figure_placing.h"

#include "view/animation/seen_figure.h"

static const float SEATED_EYES = 0.77F; // m above the seat, on a body of BODY_HEIGHT
static const float STANDING_EYES = 1.63F;
static const float STEEPEST_GAZE = 50; // degrees

void animator_make_figure(Joints joints, FigurePart holds, const Appearance *look,
                          BodyPlacement footing, PersonFigure *figure)
{
    joints.of[JOINT_HEAD_TURN] += look->side * joints.of[JOINT_HEAD_ASIDE];
    // Hands hang clear of wide hips and of a skirt.
    const float clearance = 22 * (look->girth - 1) + (look->parts >> PART_SKIRT & 1 ? 3.0F : 0);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        float *limb = &joints.of[limb_joint(side, 0)];
        limb[LIMB_HAND_OUT] += clearance * clamp_float(1 - limb[LIMB_HAND_UP] / 15, 0, 1);
    }
    footing.scale = look->scale;
    footing.girth = look->girth;
    skeleton_pose(&joints, footing, figure);
    const FigurePart hand = holds >= PART_FIST && holds <= PART_HAMMER ? PART_FIST : PART_OPEN_HAND;
    figure->parts = (float)(look->parts | 1U << hand | 1U << holds);
    figure->top = look->top;
    figure->bottom = look->bottom;
    figure->skin = look->skin;
    figure->hair = look->hair;
}

Vec3 eyes_at_rest(BodyPlacement footing, float scale, float seated)
{
    const float standing = footing.ground + scale * STANDING_EYES;
    const float sitting = footing.seat + scale * SEATED_EYES;
    return vec3_at(footing.at, footing.floor + standing + (sitting - standing) * seated);
}

static void look_to_speaker(Vec3 speaker, BodyPlacement footing, float scale, Joints *joints)
{
    const float eyes = footing.floor + footing.seat + scale * SEATED_EYES;
    const float distance = vec_distance(footing.at, (Vec2){speaker.x, speaker.y});
    joints->of[JOINT_HEAD_NOD] +=
        clamp_float(portable_degrees(distance, eyes - speaker.z), -STEEPEST_GAZE, STEEPEST_GAZE);
}

// Each foot goes onto the ground under it, and the hips come down far enough for the lower one.
// Returns the slope between the feet.
static Vec2 plant_feet(const UnevenGround *uneven, BodyPlacement footing, float scale,
                       Joints *joints)
{
    const float metres = scale / 100; // in a centimetre of a joint
    const Vec2 forward = vec_at_degrees(footing.heading);
    float lowest = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        float *limb = &joints->of[limb_joint(side, 0)];
        const float out =
            (side == SIDE_LEFT ? 1.0F : -1.0F) * (100 * HIP_HALF_WIDTH + limb[LIMB_FOOT_OUT]);
        const Vec2 foot = vec_step(vec_step(footing.at, forward, metres * limb[LIMB_FOOT_FORWARD]),
                                   vec_left(forward), metres * out);
        const float rise =
            uneven->heights_at(uneven->context, foot, footing.floor).tread - footing.floor;
        limb[LIMB_FOOT_UP] += rise / metres;
        lowest = min_float(lowest, rise);
    }
    joints->of[JOINT_CROUCH] -= lowest / metres;
    const float step = 0.1F;
    const float east =
        uneven->heights_at(uneven->context, vec_add(footing.at, (Vec2){step, 0}), footing.floor)
            .slope;
    const float north =
        uneven->heights_at(uneven->context, vec_add(footing.at, (Vec2){0, step}), footing.floor)
            .slope;
    return (Vec2){(east - footing.floor) / step, (north - footing.floor) / step};
}

// Rows of people who sat exactly alike would look cloned. Feet only go forward, away from the seat.
static void add_sitting_habits(const Appearance *look, Joints *joints)
{
    const struct {
        Joint joint;
        float middle, range;
    } habits[HABIT_COUNT] = {{JOINT_TILT, 0, 4},
                             {JOINT_HEAD_TILT, 0, 7},
                             {limb_joint(SIDE_LEFT, LIMB_FOOT_FORWARD), 5, 5},
                             {limb_joint(SIDE_RIGHT, LIMB_FOOT_FORWARD), 5, 5},
                             {limb_joint(SIDE_LEFT, LIMB_FOOT_OUT), 2, 4},
                             {limb_joint(SIDE_RIGHT, LIMB_FOOT_OUT), 2, 4},
                             {limb_joint(SIDE_LEFT, LIMB_HAND_FORWARD), 1, 4},
                             {limb_joint(SIDE_RIGHT, LIMB_HAND_FORWARD), 1, 4}};
    const float seated = clamp_float(joints->of[JOINT_SEATED], 0, 1);
    for (size_t i = 0; seated > 0 && i < HABIT_COUNT; i++)
        joints->of[habits[i].joint] +=
            seated * (habits[i].middle + habits[i].range * look->habits[i]);
}

void place_figure(const CrowdAnimator *animator, BlendedPose *posture, const Appearance *look,
                  BodyPlacement footing, bool is_visitor, PersonFigure *figure)
{
    const UnevenGround *uneven = &animator->uneven;
    Vec2 slope = {0, 0};
    add_sitting_habits(look, &posture->joints);
    if (uneven->has_speaker && animator->gazes == NULL)
        look_to_speaker(uneven->speaker, footing, look->scale, &posture->joints);
    else if (uneven->heights_at != NULL && (is_visitor || !uneven->has_speaker))
        slope = plant_feet(uneven, footing, look->scale, &posture->joints);
    animator_make_figure(posture->joints, posture->holds, look, footing, figure);
    figure->slope = slope;
    figure->is_dyed = is_visitor;
}

void place_idle_figure(const CrowdAnimator *animator, uint32_t agent, double seconds,
                       BlendedPose *posture, BodyPlacement footing, PersonFigure *figure)
{
    const Appearance *look = &animator->people[agent].look;
    const Skeleton *seen = animator_seen_pose(animator, agent);
    const IdleMotion motion = idle_motion_at(look, seconds, posture->joints.of[JOINT_LYING] > 0.5F);
    idle_motion_add(motion, &posture->joints);
    place_figure(animator, posture, look, footing, false, figure);
    footing.scale = look->scale;
    footing.girth = look->girth;
    if (seen != NULL)
        seen_figure_pose(seen, footing, posture->joints.of[JOINT_SEATED] > 0.5F, motion, figure);
}
