#include "synthesis/placement/joints.h"

#include "base/number.h"
#include "synthesis/placement/plane.h"

#include <ctype.h>

static const char *const JOINT_NAMES[] = {
    "right_ankle",    "right_knee",    "right_hip",  "left_hip",  "left_knee",   "left_ankle",
    "pelvis",         "thorax",        "neck",       "head",      "right_wrist", "right_elbow",
    "right_shoulder", "left_shoulder", "left_elbow", "left_wrist"};

static const struct {
    const char *name;
    SkeletonJoint right, left; // equal on the body's middle line
    bool is_stand_in;
} PARTS[] = {
    {"ankle", RIGHT_ANKLE, LEFT_ANKLE, false},
    {"foot", RIGHT_ANKLE, LEFT_ANKLE, true},
    {"knee", RIGHT_KNEE, LEFT_KNEE, false},
    {"hip", RIGHT_HIP, LEFT_HIP, false},
    {"wrist", RIGHT_WRIST, LEFT_WRIST, false},
    {"hand", RIGHT_WRIST, LEFT_WRIST, true},
    {"elbow", RIGHT_ELBOW, LEFT_ELBOW, false},
    {"shoulder", RIGHT_SHOULDER, LEFT_SHOULDER, false},
    {"pelvis", PELVIS, PELVIS, false},
    {"hips", PELVIS, PELVIS, true},
    {"hip", PELVIS, PELVIS, true},
    {"midhip", PELVIS, PELVIS, true},
    {"root", PELVIS, PELVIS, true},
    {"spinebase", PELVIS, PELVIS, true},
    {"thorax", THORAX, THORAX, false},
    {"chest", THORAX, THORAX, true},
    {"torso", THORAX, THORAX, true},
    {"spine", THORAX, THORAX, true},
    {"neck", NECK, NECK, false},
    {"upperneck", NECK, NECK, true},
    {"headtop", HEAD_TOP, HEAD_TOP, false},
    {"head", HEAD_TOP, HEAD_TOP, true},
};

// Degrees from the vertical.
static const double LYING_TRUNK = 60;
static const double SITTING_THIGH = 50;
static const double LEANING_TRUNK = 20;
static const double LEANING_BODY = 8;

static const double SHARE_ABOVE_ANKLES = 0.96; // of a person's height
static const double BEYOND_SHOULDERS = 0.08;   // m of flesh, on both sides together

static bool is_on_side(const char *word, const char *part, const char *side)
{
    const size_t length = strlen(part);
    const char initial[] = {side[0], '\0'};
    const char *const marks[] = {side, initial};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const size_t mark = strlen(marks[i]);
        if ((strncmp(word, marks[i], mark) == 0 && strcmp(word + mark, part) == 0) ||
            (strncmp(word, part, length) == 0 && strcmp(word + length, marks[i]) == 0))
            return true;
    }
    return false;
}

JointLabel joint_label(const char *name)
{
    static const char *const NUMBER_PREFIXES[] = {"", "j", "joint", "p", "kp", "keypoint"};
    char word[32] = "";
    for (size_t length = 0; *name != '\0' && length + 1 < sizeof word; name++) {
        if (isalnum((unsigned char)*name))
            word[length++] = (char)tolower((unsigned char)*name);
    }
    for (size_t i = 0; i < COUNT_OF(NUMBER_PREFIXES); i++) {
        const size_t length = strlen(NUMBER_PREFIXES[i]);
        uint64_t number;
        if (strncmp(word, NUMBER_PREFIXES[i], length) == 0 &&
            number_parse_unsigned(word + length, &number) && number <= UINT32_MAX)
            return (JointLabel){.is_known = true, .is_number = true, .index = (uint32_t)number};
    }
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const bool is_left = is_on_side(word, PARTS[i].name, "left");
        if (PARTS[i].left == PARTS[i].right ? strcmp(word, PARTS[i].name) == 0
                                            : is_left || is_on_side(word, PARTS[i].name, "right"))
            return (JointLabel){.is_known = true,
                                .is_stand_in = PARTS[i].is_stand_in,
                                .index = is_left ? PARTS[i].left : PARTS[i].right};
    }
    return (JointLabel){0};
}

typedef struct {
    Point plan;
    double z;
} JointPosition;

static JointPosition midway(const Skeleton *skeleton, SkeletonJoint a, SkeletonJoint b)
{
    const double *one = skeleton->at[a];
    const double *other = skeleton->at[b];
    return (JointPosition){{(one[0] + other[0]) / 2, (one[1] + other[1]) / 2},
                           (one[2] + other[2]) / 2};
}

static JointPosition place_of(const Skeleton *skeleton, SkeletonJoint joint)
{
    return midway(skeleton, joint, joint);
}

static double length_between(JointPosition a, JointPosition b)
{
    const Point offset = point_minus(a.plan, b.plan);
    return sqrt(point_dot(offset, offset) + (a.z - b.z) * (a.z - b.z));
}

static double bone(const Skeleton *skeleton, SkeletonJoint a, SkeletonJoint b)
{
    return length_between(place_of(skeleton, a), place_of(skeleton, b));
}

static double tilt(JointPosition lower, JointPosition upper)
{
    return degrees_of((Point){upper.z - lower.z, point_distance(lower.plan, upper.plan)});
}

static Posture posture_of(const Skeleton *skeleton)
{
    const JointPosition shoulders = midway(skeleton, LEFT_SHOULDER, RIGHT_SHOULDER);
    const JointPosition hips = midway(skeleton, LEFT_HIP, RIGHT_HIP);
    const double trunk = tilt(hips, shoulders);
    // The more upright thigh, since one raised knee does not make a sitter.
    const double thigh =
        lesser(tilt(place_of(skeleton, LEFT_KNEE), place_of(skeleton, LEFT_HIP)),
               tilt(place_of(skeleton, RIGHT_KNEE), place_of(skeleton, RIGHT_HIP)));
    if (thigh > SITTING_THIGH)
        return trunk > LYING_TRUNK ? POSTURE_LIE : POSTURE_SIT;
    const double body = tilt(midway(skeleton, LEFT_ANKLE, RIGHT_ANKLE), shoulders);
    return trunk > LEANING_TRUNK || body > LEANING_BODY ? POSTURE_LEAN : POSTURE_STAND;
}

static bool check_joints(const Skeleton *skeleton, Error *error)
{
    static const SkeletonJoint NEEDED[] = {RIGHT_ANKLE, RIGHT_KNEE,     RIGHT_HIP,
                                           LEFT_HIP,    LEFT_KNEE,      LEFT_ANKLE,
                                           HEAD_TOP,    RIGHT_SHOULDER, LEFT_SHOULDER};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!skeleton_has_joint(skeleton, NEEDED[i]))
            return FAIL(error, FAULT_DATA, "the joint %s needs x, y and z", JOINT_NAMES[NEEDED[i]]);
    }
    // Joints that are numbered in another order seldom give four bones of about one length.
    const double bones[] = {
        bone(skeleton, LEFT_HIP, LEFT_KNEE), bone(skeleton, RIGHT_HIP, RIGHT_KNEE),
        bone(skeleton, LEFT_KNEE, LEFT_ANKLE), bone(skeleton, RIGHT_KNEE, RIGHT_ANKLE)};
    const double shortest = lesser(lesser(bones[0], bones[1]), lesser(bones[2], bones[3]));
    const double longest = greater(greater(bones[0], bones[1]), greater(bones[2], bones[3]));
    return (longest < 1.6 * shortest && bone(skeleton, LEFT_HIP, RIGHT_HIP) < 1.2 * longest) ||
           FAIL(error, FAULT_DATA,
                "the hips, knees and ankles do not make a pair of legs; name "
                "the joints, or number them in the order that affectopt(1) gives");
}

static Stance stance_of(const Skeleton *skeleton, Posture posture)
{
    const Point pelvis = skeleton_has_joint(skeleton, PELVIS)
                             ? place_of(skeleton, PELVIS).plan
                             : midway(skeleton, LEFT_HIP, RIGHT_HIP).plan;
    if (posture == POSTURE_LIE)
        return (Stance){pelvis, degrees_of(point_minus(place_of(skeleton, HEAD_TOP).plan, pelvis))};
    const Point rightward = point_minus(midway(skeleton, RIGHT_SHOULDER, RIGHT_HIP).plan,
                                        midway(skeleton, LEFT_SHOULDER, LEFT_HIP).plan);
    return (Stance){posture == POSTURE_SIT ? pelvis
                                           : midway(skeleton, LEFT_ANKLE, RIGHT_ANKLE).plan,
                    degrees_of(point_left(rightward))};
}

bool skeleton_describe(const Skeleton *skeleton, const Posture *stated, Person *person,
                       Error *error)
{
    if (!check_joints(skeleton, error))
        return false;
    const JointPosition shoulders = midway(skeleton, LEFT_SHOULDER, RIGHT_SHOULDER);
    const double legs =
        bone(skeleton, LEFT_ANKLE, LEFT_KNEE) + bone(skeleton, LEFT_KNEE, LEFT_HIP) +
        bone(skeleton, RIGHT_ANKLE, RIGHT_KNEE) + bone(skeleton, RIGHT_KNEE, RIGHT_HIP);
    const double upper = length_between(midway(skeleton, LEFT_HIP, RIGHT_HIP), shoulders) +
                         length_between(shoulders, place_of(skeleton, HEAD_TOP));
    person->height = (legs / 2 + upper) / SHARE_ABOVE_ANKLES;
    person->width = bone(skeleton, LEFT_SHOULDER, RIGHT_SHOULDER) + BEYOND_SHOULDERS;
    person->posture = stated != NULL ? *stated : posture_of(skeleton);
    person->stance = stance_of(skeleton, person->posture);
    return (person->height >= LEAST_HEIGHT && person->height <= MOST_HEIGHT &&
            person->width >= LEAST_WIDTH && person->width <= MOST_WIDTH) ||
           FAIL(error, FAULT_DATA,
                "the joints give a height of %.3g m and a width of %.3g m, and "
                "the limits are %g to %g and %g to %g; are they in metres?",
                person->height, person->width, LEAST_HEIGHT, MOST_HEIGHT, LEAST_WIDTH, MOST_WIDTH);
}
