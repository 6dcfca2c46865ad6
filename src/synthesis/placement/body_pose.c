#include "synthesis/placement/body_pose.h"

#include "base/number.h"
#include "synthesis/placement/plane.h"

#include <stdlib.h>
#include <string.h>

enum { COORDINATE_COUNT = SKELETON_JOINT_COUNT * AXIS_COUNT, FARTHEST_CENTIMETRES = 300 };

// Shares of a person's height.
static const double ANKLE_OVER_FLOOR = 0.04;
static const double PELVIS_OVER_SUPPORT = 0.055;

static const double USUAL_SEAT = 0.45;       // m
static const double BEYOND_SHOULDERS = 0.08; // m of flesh, on both sides together

// The left side and the midline, in shares of the height, except that a shoulder's y is a share of
// the width. The bones' lengths are Drillis and Contini's (1966); the poses are assumed.
typedef struct {
    double ankle[3], knee[3], hip[3], wrist[3], elbow[3], shoulder[3], head[3];
} HalfPose;

static const HalfPose USUAL[POSTURE_COUNT] = {[POSTURE_STAND] = {{0, 0.055, 0.04},
                                                                 {0.01, 0.052, 0.285},
                                                                 {0, 0.05, 0.53},
                                                                 {0.03, 0.125, 0.49},
                                                                 {-0.01, 0.125, 0.632},
                                                                 {0, 0, 0.818},
                                                                 {0, 0, 1}},
                                              [POSTURE_SIT] = {{0.245, 0.06, -0.19},
                                                               {0.245, 0.06, 0.055},
                                                               {0, 0.05, 0.055},
                                                               {0.16, 0.07, 0.12},
                                                               {0.03, 0.12, 0.16},
                                                               {0, 0, 0.343},
                                                               {0, 0, 0.525}},
                                              [POSTURE_LIE] = {{-0.49, 0.055, 0.04},
                                                               {-0.245, 0.052, 0.05},
                                                               {0, 0.05, 0.055},
                                                               {-0.04, 0.125, 0.04},
                                                               {0.105, 0.125, 0.035},
                                                               {0.288, 0, 0.055},
                                                               {0.47, 0, 0.07}},
                                              [POSTURE_LEAN] = {{0.07, 0.055, 0.04},
                                                                {0.04, 0.052, 0.283},
                                                                {0, 0.05, 0.525},
                                                                {0.07, 0.06, 0.54},
                                                                {-0.02, 0.125, 0.625},
                                                                {-0.04, 0, 0.81},
                                                                {-0.04, 0, 0.992}}};

static void set_pair(Skeleton *pose, SkeletonJoint left, SkeletonJoint right, const double share[3],
                     const Person *person)
{
    // Someone on their back with the head along +x has their left toward -y.
    const double leftward = person->posture == POSTURE_LIE ? -1 : 1;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        pose->at[left][axis] = pose->at[right][axis] = share[axis] * person->height;
    pose->at[left][1] *= leftward;
    pose->at[right][1] *= -leftward;
}

static void set_between(Skeleton *pose, SkeletonJoint joint, SkeletonJoint from, SkeletonJoint to,
                        double share)
{
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        pose->at[joint][axis] =
            pose->at[from][axis] + (pose->at[to][axis] - pose->at[from][axis]) * share;
}

static void fill_midline(Skeleton *pose, bool keeps_given)
{
    if (!keeps_given || !skeleton_has_joint(pose, PELVIS))
        set_between(pose, PELVIS, LEFT_HIP, RIGHT_HIP, 0.5);
    if (!keeps_given || !skeleton_has_joint(pose, THORAX))
        set_between(pose, THORAX, LEFT_SHOULDER, RIGHT_SHOULDER, 0.5);
    if (!keeps_given || !skeleton_has_joint(pose, NECK))
        set_between(pose, NECK, THORAX, HEAD_TOP, 0.3);
}

Skeleton body_pose_usual(const Person *person)
{
    const HalfPose *half = &USUAL[person->posture];
    const double half_width =
        greater(person->width - BEYOND_SHOULDERS, person->width / 2) / 2 / person->height;
    Skeleton pose;
    set_pair(&pose, LEFT_ANKLE, RIGHT_ANKLE, half->ankle, person);
    set_pair(&pose, LEFT_KNEE, RIGHT_KNEE, half->knee, person);
    set_pair(&pose, LEFT_HIP, RIGHT_HIP, half->hip, person);
    set_pair(&pose, LEFT_WRIST, RIGHT_WRIST, half->wrist, person);
    set_pair(&pose, LEFT_ELBOW, RIGHT_ELBOW, half->elbow, person);
    set_pair(&pose, LEFT_SHOULDER, RIGHT_SHOULDER,
             (const double[]){half->shoulder[0], half_width, half->shoulder[2]}, person);
    set_pair(&pose, HEAD_TOP, HEAD_TOP, half->head, person);
    fill_midline(&pose, false);
    for (size_t i = 0; person->posture == POSTURE_SIT && i < 2; i++) {
        double *ankle = pose.at[i == 0 ? LEFT_ANKLE : RIGHT_ANKLE];
        const double shin = (half->knee[2] - half->ankle[2]) * person->height;
        const double lift = greater(ANKLE_OVER_FLOOR * person->height - USUAL_SEAT - ankle[2], 0);
        // A shin that is too long for the seat slants forward.
        ankle[0] += sqrt(lift * (2 * shin - lift));
        ankle[2] += lift;
    }
    return pose;
}

Skeleton body_pose_from_room(const Skeleton *in_room, const Person *person)
{
    static const SkeletonJoint ARMS[][2] = {{LEFT_ELBOW, LEFT_SHOULDER},
                                            {RIGHT_ELBOW, RIGHT_SHOULDER},
                                            {LEFT_WRIST, LEFT_ELBOW},
                                            {RIGHT_WRIST, RIGHT_ELBOW}};
    const bool is_on_foot = person->posture == POSTURE_STAND || person->posture == POSTURE_LEAN;
    const double support = is_on_foot
                               ? lesser(in_room->at[LEFT_ANKLE][2], in_room->at[RIGHT_ANKLE][2]) -
                                     ANKLE_OVER_FLOOR * person->height
                               : (in_room->at[LEFT_HIP][2] + in_room->at[RIGHT_HIP][2]) / 2 -
                                     PELVIS_OVER_SUPPORT * person->height;
    const Point ahead = direction_of(person->stance.heading);
    Skeleton pose;
    for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        const double *at = in_room->at[joint];
        const Point offset = point_minus((Point){at[0], at[1]}, person->stance.at);
        pose.at[joint][0] = point_dot(offset, ahead);
        pose.at[joint][1] = point_dot(offset, point_left(ahead));
        pose.at[joint][2] = at[2] - support;
    }
    const Skeleton usual = body_pose_usual(person);
    for (size_t i = 0; i < COUNT_OF(ARMS); i++) {
        const SkeletonJoint joint = ARMS[i][0];
        const SkeletonJoint parent = ARMS[i][1];
        const bool is_taken = !skeleton_has_joint(&pose, joint);
        for (size_t axis = 0; is_taken && axis < AXIS_COUNT; axis++)
            pose.at[joint][axis] =
                pose.at[parent][axis] + usual.at[joint][axis] - usual.at[parent][axis];
    }
    fill_midline(&pose, true);
    return pose;
}

static double span_of(const Skeleton *pose, SkeletonJoint from, SkeletonJoint to)
{
    double sum = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        sum += (pose->at[to][axis] - pose->at[from][axis]) *
               (pose->at[to][axis] - pose->at[from][axis]);
    return sqrt(sum);
}

// The cosine of the angle from the vertical.
static double uprightness(const Skeleton *pose, SkeletonJoint lower, SkeletonJoint upper)
{
    return (pose->at[upper][2] - pose->at[lower][2]) / greater(span_of(pose, lower, upper), 1e-9);
}

double body_pose_height(const Skeleton *pose)
{
    Skeleton even = *pose;
    fill_midline(&even, false);
    const double legs = span_of(pose, LEFT_ANKLE, LEFT_KNEE) + span_of(pose, LEFT_KNEE, LEFT_HIP) +
                        span_of(pose, RIGHT_ANKLE, RIGHT_KNEE) +
                        span_of(pose, RIGHT_KNEE, RIGHT_HIP);
    return (legs / 2 + span_of(&even, PELVIS, THORAX) + span_of(&even, THORAX, HEAD_TOP)) /
           (1 - ANKLE_OVER_FLOOR);
}

// The limits are 15 to 20 degrees wider than those by which joints.c names a posture.
bool body_pose_suits(const Skeleton *pose, Posture posture)
{
    Skeleton even = *pose;
    fill_midline(&even, false);
    const bool is_on_foot = even.at[PELVIS][2] > 0.25 * body_pose_height(pose);
    const double trunk = uprightness(&even, PELVIS, THORAX);
    const double thigh =
        lesser(uprightness(pose, LEFT_KNEE, LEFT_HIP), uprightness(pose, RIGHT_KNEE, RIGHT_HIP));
    if (posture == POSTURE_SIT)
        return !is_on_foot && trunk > 0.26 && thigh < 0.87;
    if (posture == POSTURE_LIE)
        return !is_on_foot && trunk < 0.71;
    return is_on_foot && greater(uprightness(pose, LEFT_KNEE, LEFT_HIP),
                                 uprightness(pose, RIGHT_KNEE, RIGHT_HIP)) > 0.34;
}

void body_pose_print(const Skeleton *pose, Text *cell)
{
    // The word keeps a spreadsheet from taking a first minus sign for a formula.
    text_print(cell, "cm");
    for (size_t i = 0; i < COORDINATE_COUNT; i++)
        text_print(cell, " %ld", lround(100 * pose->at[i / AXIS_COUNT][i % AXIS_COUNT]));
}

bool body_pose_parse(const char *cell, Skeleton *pose, Error *error)
{
    Pool pool = {0};
    char *rest = NULL;
    const char *word = strtok_r(pool_copy(&pool, cell), " ", &rest);
    bool ok = word != NULL && text_same_name(word, "cm");
    size_t count = 0;
    for (; ok && (word = strtok_r(NULL, " ", &rest)) != NULL; count++) {
        double value = 0;
        ok = count < COORDINATE_COUNT && number_parse(word, &value) &&
             fabs(value) <= FARTHEST_CENTIMETRES;
        if (ok)
            pose->at[count / AXIS_COUNT][count % AXIS_COUNT] = value / 100;
    }
    pool_free(&pool);
    return (ok && count == COORDINATE_COUNT) || FAIL(error, FAULT_DATA,
                                                     "a pose is 'cm' and then %d numbers of up to "
                                                     "%d, with spaces between; empty the cell "
                                                     "to give this person the usual pose",
                                                     COORDINATE_COUNT, FARTHEST_CENTIMETRES);
}
