#include "synthesis/photo/body_model.h"

// Shares of the stature. These, and the face and feet below, are assumed.
static const double SHOULDERS_SHARE = 0.21;
static const double HIPS_SHARE = 0.11;
static const double NECK_SHARE = 0.07; // from between the shoulders to where the head turns
static const double HEAD_SHARE = 0.112;

static Point turn_of(BodyShape *shape, size_t angle)
{
    Point *turn = &shape->turns[angle];
    if (shape->turned_by[angle] != shape->values[angle] || (turn->x == 0 && turn->y == 0)) {
        shape->turned_by[angle] = shape->values[angle];
        *turn = direction_of(shape->values[angle]);
    }
    return *turn;
}

static Point signed_turn(Point turn, double sign)
{
    return (Point){turn.x, sign * turn.y};
}

static void set_leg(BodyShape *shape, SpaceAxes axes, size_t side, BodyPoints *body)
{
    const double stature = shape->values[SHAPE_STATURE];
    const double outward = side == 0 ? 1 : -1;
    const double bone = (LEG_BONE_SHARE + shape->values[SHAPE_LEGS] / 2) * stature;
    const SpaceVector hip = space_step(
        body->pelvis, axes.left, outward * (HIPS_SHARE + shape->values[SHAPE_HIPS]) / 2 * stature);
    space_turn(&axes.ahead, &axes.up, turn_of(shape, SHAPE_HIP_FLEXION + side));
    space_turn(&axes.left, &axes.up, signed_turn(turn_of(shape, SHAPE_HIP_SPREAD + side), outward));
    space_turn(&axes.ahead, &axes.left,
               signed_turn(turn_of(shape, SHAPE_HIP_TURN + side), outward));
    const SpaceVector knee = space_step(hip, axes.up, -bone);
    space_turn(&axes.up, &axes.ahead, turn_of(shape, SHAPE_KNEE + side));
    const SpaceVector ankle = space_step(knee, axes.up, -bone);
    body->points[keypoint_on(KEYPOINT_LEFT_HIP, side)] = hip;
    body->points[keypoint_on(KEYPOINT_LEFT_KNEE, side)] = knee;
    body->points[keypoint_on(KEYPOINT_LEFT_ANKLE, side)] = ankle;
    body->points[keypoint_on(KEYPOINT_LEFT_HEEL, side)] =
        space_offset(ankle, &axes, -0.02 * stature, 0, -0.025 * stature);
    body->points[keypoint_on(KEYPOINT_LEFT_TOE, side)] =
        space_offset(ankle, &axes, 0.085 * stature, 0, -0.033 * stature);
}

static void set_head(BodyShape *shape, BodyPoints *body)
{
    const double stature = shape->values[SHAPE_STATURE];
    SpaceAxes axes = body->chest;
    const SpaceVector pivot =
        space_step(body->thorax, axes.up, (NECK_SHARE + shape->values[SHAPE_NECK]) * stature);
    space_turn(&axes.ahead, &axes.left, turn_of(shape, SHAPE_HEAD_TURN));
    space_turn(&axes.up, &axes.ahead, turn_of(shape, SHAPE_HEAD_NOD));
    body->head_top = space_step(pivot, axes.up, HEAD_SHARE * stature);
    body->points[KEYPOINT_NOSE] = space_offset(pivot, &axes, 0.062 * stature, 0, 0.03 * stature);
    for (size_t side = 0; side < 2; side++) {
        const double outward = side == 0 ? stature : -stature;
        body->points[keypoint_on(KEYPOINT_LEFT_EYE, side)] =
            space_offset(pivot, &axes, 0.05 * stature, 0.019 * outward, 0.05 * stature);
        body->points[keypoint_on(KEYPOINT_LEFT_EAR, side)] =
            space_offset(pivot, &axes, 0, 0.044 * outward, 0.04 * stature);
    }
}

void body_model_points(BodyShape *shape, SpaceVector pelvis, BodyPoints *body)
{
    const double *values = shape->values;
    const double stature = values[SHAPE_STATURE];
    SpaceAxes axes = FLOOR_AXES;
    space_turn(&axes.ahead, &axes.left, turn_of(shape, SHAPE_HEADING));
    space_turn(&axes.up, &axes.ahead, turn_of(shape, SHAPE_PITCH));
    space_turn(&axes.left, &axes.up, turn_of(shape, SHAPE_ROLL));
    space_turn(&axes.ahead, &axes.left, turn_of(shape, SHAPE_SPIN));
    body->pelvis = pelvis;
    set_leg(shape, axes, 0, body);
    set_leg(shape, axes, 1, body);

    space_turn(&axes.up, &axes.ahead, turn_of(shape, SHAPE_BEND));
    space_turn(&axes.left, &axes.up, turn_of(shape, SHAPE_SIDE_BEND));
    space_turn(&axes.ahead, &axes.left, turn_of(shape, SHAPE_TWIST));
    body->chest = axes;
    body->thorax = space_step(pelvis, axes.up,
                              (TRUNK_SHARE - values[SHAPE_LEGS] - values[SHAPE_NECK]) * stature);
    set_head(shape, body);
    for (size_t side = 0; side < 2; side++) {
        const double outward = side == 0 ? stature : -stature;
        const SpaceVector shoulder = space_step(
            body->thorax, axes.left, (SHOULDERS_SHARE + values[SHAPE_SHOULDERS]) / 2 * outward);
        const SpaceVector elbow =
            space_offset(shoulder, &axes, 0, 0.015 * outward, -UPPER_ARM_SHARE * stature);
        body->points[keypoint_on(KEYPOINT_LEFT_SHOULDER, side)] = shoulder;
        body->points[keypoint_on(KEYPOINT_LEFT_ELBOW, side)] = elbow;
        body->points[keypoint_on(KEYPOINT_LEFT_WRIST, side)] =
            space_offset(elbow, &axes, 0.05 * stature, 0, -0.137 * stature);
    }
}
