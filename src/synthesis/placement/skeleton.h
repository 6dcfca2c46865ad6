// The 16 joints of a body.
#ifndef THRONG_SYNTHESIS_PLACEMENT_SKELETON_H
#define THRONG_SYNTHESIS_PLACEMENT_SKELETON_H

#include <math.h>
#include <stdbool.h>

// The order of the MPII Human Pose data set.
typedef enum {
    RIGHT_ANKLE,
    RIGHT_KNEE,
    RIGHT_HIP,
    LEFT_HIP,
    LEFT_KNEE,
    LEFT_ANKLE,
    PELVIS,
    THORAX,
    NECK,
    HEAD_TOP,
    RIGHT_WRIST,
    RIGHT_ELBOW,
    RIGHT_SHOULDER,
    LEFT_SHOULDER,
    LEFT_ELBOW,
    LEFT_WRIST,
    SKELETON_JOINT_COUNT
} SkeletonJoint;

enum { AXIS_COUNT = 3 };

typedef struct {
    double at[SKELETON_JOINT_COUNT][AXIS_COUNT]; // metres, with z up; NAN where missing
} Skeleton;

static inline bool skeleton_has_joint(const Skeleton *skeleton, SkeletonJoint joint)
{
    return !isnan(skeleton->at[joint][0] + skeleton->at[joint][1] + skeleton->at[joint][2]);
}

#endif
