#include "synthesis/placement/final_pose.h"

#include "synthesis/placement/body_pose.h"

static const double ANKLE_OVER_FLOOR = 0.04; // of a person's height

// In metres, and all ours.
static const double RESTING = 0.03;    // from a surface to a joint that rests on it
static const double LOW_SEAT = 0.12;   // up to this, the feet stay on the seat, as on a blanket
static const double FEET_AHEAD = 0.45; // where the ground under a sitter's feet is looked for
static const double CLOSE_ENOUGH = 0.02;
static const double MOST_HAND_LIFT = 0.3;

typedef struct {
    const Room *room;
    const Furniture *surface;
    Point at, ahead;
} PoseSite;

typedef struct {
    Point way; // on the plan, from the parent joint
    double length;
} BoneShape;

static BoneShape bone_shape(const double *parent, const double *joint)
{
    const Point offset = {joint[0] - parent[0], joint[1] - parent[1]};
    const double across = sqrt(point_dot(offset, offset));
    const double rise = joint[2] - parent[2];
    return (BoneShape){across > 0.03 ? (Point){offset.x / across, offset.y / across}
                                     : (Point){1, 0},
                       sqrt(across * across + rise * rise)};
}

// Swings the bone up or down, to end as near to the height `z` as it can reach.
static void swing(const double *parent, double *joint, BoneShape bone, double z)
{
    const double rise = greater(-bone.length, lesser(z - parent[2], bone.length));
    const double across = sqrt(greater(bone.length * bone.length - rise * rise, 0));
    joint[0] = parent[0] + bone.way.x * across;
    joint[1] = parent[1] + bone.way.y * across;
    joint[2] = parent[2] + rise;
}

static bool is_in_seat(const PoseSite *site, const double *joint)
{
    return joint[2] < 0 && footprint_contains(&site->surface->footprint,
                                              joint_on_plan(joint, site->at, site->ahead));
}

// The thigh takes half of the rise and the shin the rest. Feet that cannot reach the ground hang.
static void fit_leg(const PoseSite *site, const double *hip, double *knee, double *ankle,
                    double rise)
{
    const BoneShape thigh = bone_shape(hip, knee);
    BoneShape shin = bone_shape(knee, ankle);
    const double ankle_z = ankle[2] + rise;
    if (fabs(rise) > CLOSE_ENOUGH || knee[2] < RESTING) {
        const double wanted = lesser(knee[2] + rise / 2, ankle_z + shin.length);
        swing(hip, knee, thigh,
              greater(lesser(wanted, hip[2] + 0.7 * thigh.length),
                      greater(hip[2] - RESTING, RESTING)));
        swing(knee, ankle, shin, ankle_z);
    }
    // A foot that was tucked under a chair cannot be under a sofa.
    if (shin.way.x < 0 && is_in_seat(site, ankle)) {
        shin.way = thigh.way;
        swing(knee, ankle, shin, ankle_z);
    }
}

static double drop_to_ground(const PoseSite *site)
{
    const Furniture *ahead = room_top(site->room, point_step(site->at, site->ahead, FEET_AHEAD));
    const Furniture *ground = room_floor(site->room);
    if (ahead != NULL && ahead->supports[POSTURE_STAND] && ahead->height < site->surface->height)
        ground = ahead;
    const double drop = site->surface->height - ground->height;
    return drop > LOW_SEAT ? drop : 0;
}

static void fit_legs(const PoseSite *site, double height, Skeleton *pose)
{
    // Both rise alike, so that crossed legs stay crossed.
    const double rise = ANKLE_OVER_FLOOR * height - drop_to_ground(site) -
                        lesser(pose->at[LEFT_ANKLE][2], pose->at[RIGHT_ANKLE][2]);
    fit_leg(site, pose->at[LEFT_HIP], pose->at[LEFT_KNEE], pose->at[LEFT_ANKLE], rise);
    fit_leg(site, pose->at[RIGHT_HIP], pose->at[RIGHT_KNEE], pose->at[RIGHT_ANKLE], rise);
}

// A hand that would be just inside a table or a seat rests on it.
static void rest_hand(const PoseSite *site, const double *elbow, double *wrist)
{
    const Furniture *under = room_top(site->room, joint_on_plan(wrist, site->at, site->ahead));
    const double top = under != NULL ? under->height - site->surface->height : -INFINITY;
    if (wrist[2] < top && wrist[2] > top - MOST_HAND_LIFT)
        swing(elbow, wrist, bone_shape(elbow, wrist), top + RESTING);
}

Skeleton final_pose(const Room *room, const Person *person, Stance stance, const Furniture *surface)
{
    Skeleton pose = person->pose != NULL ? *person->pose : body_pose_usual(person);
    if (person->posture == POSTURE_SIT) {
        const PoseSite site = {room, surface, stance.at, direction_of(stance.heading)};
        fit_legs(&site, person->height, &pose);
        rest_hand(&site, pose.at[LEFT_ELBOW], pose.at[LEFT_WRIST]);
        rest_hand(&site, pose.at[RIGHT_ELBOW], pose.at[RIGHT_WRIST]);
    }
    for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        double *at = pose.at[joint];
        if (person->posture != POSTURE_SIT)
            at[2] = greater(at[2], 0.01);
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            at[axis] = floor(100 * at[axis] + 0.5) / 100;
    }
    return pose;
}
