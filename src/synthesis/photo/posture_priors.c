#include "synthesis/photo/posture_priors.h"

#include "synthesis/photo/damped_fit.h"

static const double PELVIS_OVER_SUPPORT = 0.055; // of the stature
static const double STATURE_SPREAD = 0.09;       // m
static const double TALLEST_USUAL = 2, SHORTEST_USUAL = 0.85;

// Every figure here is assumed. A second line has pitch, roll, spin, bend and side bend; then the
// hip's flexion, spread and turn, the knee, and balance.
// clang-format off
const PosturePrior POSTURE_PRIORS[POSTURE_PRIOR_COUNT] = {
    [PRIOR_STANDING] = {POSTURE_STAND, {0}, "standing", 0, {0, 0.015},
        {0, 2}, {0, 2}, {0, 1}, {0, 5}, {0, 3},         {3, 11}, {1, 5}, {6, 14}, {6, 12}, 0.035},
    [PRIOR_ON_RIGHT_LEG] = {POSTURE_STAND, {true, false}, "standing", 7, {0, 0.015},
        {0, 2}, {0, 3}, {0, 1}, {0, 6}, {0, 5},         {3, 6}, {-3, 5}, {6, 14}, {6, 10}, 0.1},
    [PRIOR_ON_LEFT_LEG] = {POSTURE_STAND, {false, true}, "standing", 7, {0, 0.015},
        {0, 2}, {0, 3}, {0, 1}, {0, 6}, {0, 5},         {3, 6}, {-3, 5}, {6, 14}, {6, 10}, 0.1},
    [PRIOR_LEANING] = {POSTURE_LEAN, {0}, "leaning", 3, {0, 0.015},
        {-4, 8}, {0, 5}, {0, 1}, {4, 16}, {0, 5},       {3, 11}, {1, 5}, {6, 14}, {6, 12}, 0.17},
    [PRIOR_LEANING_BACK] = {POSTURE_LEAN, {0}, "leaning back", 1, {0, 0.015},
        {-9, 3}, {0, 2}, {0, 1}, {3, 6}, {0, 3},        {4, 11}, {1, 5}, {6, 14}, {6, 12}, 0.3},
    [PRIOR_ON_SEAT] = {POSTURE_SIT, {0}, "sitting on a seat", 0, {0.45, 0.06},
        {0, 2}, {0, 2}, {0, 1}, {0, 12}, {0, 4},        {85, 10}, {5, 10}, {0, 12}, {85, 20}, 0},
    [PRIOR_SITTING_ON_FLOOR] = {POSTURE_SIT, {0}, "sitting on the floor", 6, {0, 0.03},
        {0, 2}, {0, 2}, {0, 1}, {0, 16}, {0, 5},        {105, 18}, {15, 20}, {20, 30}, {60, 50}, 0},
    [PRIOR_ON_BED] = {POSTURE_LIE, {0}, "lying on a bed", 4, {0.5, 0.08},
        {-90, 3}, {0, 2}, {0, 45}, {3, 9}, {0, 5},      {6, 16}, {2, 6}, {6, 16}, {10, 22}, 0},
    [PRIOR_LYING_ON_FLOOR] = {POSTURE_LIE, {0}, "lying on the floor", 6, {0, 0.03},
        {-90, 3}, {0, 2}, {0, 45}, {3, 9}, {0, 5},      {6, 16}, {2, 6}, {6, 16}, {10, 22}, 0}};
// clang-format on

static void list_usual(const PosturePrior *prior, UsualValue usual[SHAPE_VALUE_COUNT])
{
    usual[SHAPE_HEADING] = (UsualValue){0, 1};
    usual[SHAPE_PITCH] = prior->pitch;
    usual[SHAPE_ROLL] = prior->roll;
    usual[SHAPE_SPIN] = prior->spin;
    usual[SHAPE_BEND] = prior->bend;
    usual[SHAPE_SIDE_BEND] = prior->side_bend;
    usual[SHAPE_TWIST] = (UsualValue){0, 8};
    usual[SHAPE_HEAD_TURN] = (UsualValue){0, 20};
    usual[SHAPE_HEAD_NOD] = (UsualValue){3, 14};
    for (size_t side = 0; side < 2; side++) {
        const bool is_raised = prior->is_raised[side];
        usual[SHAPE_HIP_FLEXION + side] = is_raised ? (UsualValue){40, 30} : prior->hip_flexion;
        usual[SHAPE_HIP_SPREAD + side] = is_raised ? (UsualValue){12, 22} : prior->hip_spread;
        usual[SHAPE_HIP_TURN + side] = is_raised ? (UsualValue){20, 30} : prior->hip_turn;
        usual[SHAPE_KNEE + side] = is_raised ? (UsualValue){75, 40} : prior->knee;
    }
    usual[SHAPE_SHOULDERS] = (UsualValue){0, 0.02};
    usual[SHAPE_HIPS] = (UsualValue){0, 0.018};
    usual[SHAPE_LEGS] = (UsualValue){0, 0.018};
    usual[SHAPE_NECK] = (UsualValue){0, 0.012};
    usual[SHAPE_STATURE] = (UsualValue){USUAL_STATURE, STATURE_SPREAD};
}

BodyShape posture_prior_shape(const PosturePrior *prior, double heading)
{
    UsualValue usual[SHAPE_VALUE_COUNT];
    list_usual(prior, usual);
    BodyShape shape = {0};
    for (size_t i = 0; i < SHAPE_VALUE_COUNT; i++)
        shape.values[i] = usual[i].mean;
    shape.values[SHAPE_HEADING] = heading;
    return shape;
}

static double sole_height(const BodyShape *shape, const BodyPoints *body)
{
    // A smooth minimum, since a fit stalls where the lower foot changes.
    const double left = body->points[KEYPOINT_LEFT_ANKLE].z;
    const double right = body->points[KEYPOINT_RIGHT_ANKLE].z;
    const double gap = sqrt((left - right) * (left - right) + 0.02 * 0.02) - 0.02;
    return (left + right - gap) / 2 - ANKLE_SHARE * shape->values[SHAPE_STATURE];
}

double posture_prior_support(const PosturePrior *prior, const BodyShape *shape,
                             const BodyPoints *body)
{
    return prior->balance > 0 ? sole_height(shape, body)
                              : body->pelvis.z - PELVIS_OVER_SUPPORT * shape->values[SHAPE_STATURE];
}

static double beyond(double value, double low, double high)
{
    return value < low ? value - low : greater(value - high, 0);
}

// Student's t: far out, the square grows only as a logarithm.
static double heavy_tailed(double deviations, double freedom)
{
    const double square = deviations * deviations;
    return square < 1e-6 ? deviations
                         : copysign(sqrt(freedom * portable_log(1 + square / freedom)), deviations);
}

// Children are common, and giants are not.
static double stature_residual(double stature)
{
    const double deviations = (stature - USUAL_STATURE) / STATURE_SPREAD;
    return deviations < 0 ? heavy_tailed(deviations, 4) : deviations;
}

size_t posture_prior_residuals(const PosturePrior *prior, const BodyShape *shape,
                               const BodyPoints *body, double floor_spread, double *residuals)
{
    const double *values = shape->values;
    UsualValue usual[SHAPE_VALUE_COUNT];
    list_usual(prior, usual);
    size_t count = 0;
    for (size_t i = SHAPE_HEADING + 1; i < SHAPE_STATURE; i++) {
        const double deviations = (values[i] - usual[i].mean) / usual[i].spread;
        // The angles of the whole body are what tells the postures apart, so they are held firmly.
        residuals[count++] =
            i <= SHAPE_ROLL || i >= SHAPE_ANGLE_COUNT || (i == SHAPE_SPIN && usual[i].spread < 10)
                ? deviations
                : softened_residual(deviations);
    }
    residuals[count++] = stature_residual(values[SHAPE_STATURE]);
    residuals[count++] = beyond(values[SHAPE_STATURE], SHORTEST_USUAL, TALLEST_USUAL) / 0.03;
    for (size_t side = 0; side < 2; side++) {
        residuals[count++] = softened_residual(beyond(values[SHAPE_KNEE + side], -5, 155) / 5);
        residuals[count++] = beyond(values[SHAPE_HIP_TURN + side], -50, 80) / 5;
    }
    residuals[count++] = beyond(values[SHAPE_HEAD_TURN], -85, 85) / 8;
    const double support = posture_prior_support(prior, shape, body) - prior->support.mean;
    // Someone on a stage or a stair must not be explained by another posture.
    residuals[count++] = heavy_tailed(support / (prior->support.spread + floor_spread), 5);
    if (prior->balance > 0) {
        const SpaceVector feet =
            space_midway(body->points[KEYPOINT_LEFT_ANKLE], body->points[KEYPOINT_RIGHT_ANKLE]);
        const SpaceVector upward = space_unit(space_minus(body->thorax, feet));
        residuals[count++] = upward.x / prior->balance;
        residuals[count++] = upward.y / prior->balance;
    } else if (prior->posture == POSTURE_SIT) {
        residuals[count++] = softened_residual(sole_height(shape, body) / (0.04 + floor_spread));
    }
    return count;
}

// The tilt that the whole body and the legs would allow, over what balance leaves of it.
static double narrowing(const PosturePrior *prior, UsualValue whole, double by_legs)
{
    const double allowed = prior->balance * 180 / M_PI;
    return sqrt(1 + (whole.spread * whole.spread + by_legs * by_legs) / (allowed * allowed));
}

double posture_prior_penalty(const PosturePrior *prior, double floor_spread)
{
    UsualValue usual[SHAPE_VALUE_COUNT];
    list_usual(prior, usual);
    double product = prior->support.spread + floor_spread;
    for (size_t i = 0; i < SHAPE_ANGLE_COUNT; i++)
        product *= usual[i].spread;
    // Balance, or a sitter's feet on the floor, narrows the angles further.
    if (prior->balance > 0)
        product /= narrowing(prior, prior->pitch, 0.45 * prior->hip_flexion.spread) *
                   narrowing(prior, prior->roll, 0.45 * prior->hip_spread.spread);
    else if (prior->posture == POSTURE_SIT)
        product /= 2;
    return prior->rarity + 2 * portable_log(product);
}
