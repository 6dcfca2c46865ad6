// A body with human proportions, whose angles and sizes give the places of its keypoints.
#ifndef THRONG_SYNTHESIS_PHOTO_BODY_MODEL_H
#define THRONG_SYNTHESIS_PHOTO_BODY_MODEL_H

#include "synthesis/photo/keypoints.h"
#include "synthesis/photo/space_vector.h"

// Shares of the stature, after Drillis and Contini (1966).
#define ANKLE_SHARE 0.04
#define LEG_BONE_SHARE 0.245
#define TRUNK_SHARE 0.288
#define UPPER_ARM_SHARE 0.175
#define FOREARM_SHARE 0.146

// Angles are in degrees, and are 0 for someone who stands straight.
typedef enum {
    SHAPE_HEADING,
    SHAPE_PITCH, // of the whole body, forward
    SHAPE_ROLL,
    SHAPE_SPIN, // about the body's length, which matters for someone lying
    SHAPE_BEND, // of the trunk, forward
    SHAPE_SIDE_BEND,
    SHAPE_TWIST,
    SHAPE_HEAD_TURN,
    SHAPE_HEAD_NOD,
    SHAPE_HIP_FLEXION, // each of these four is the left leg's, and the next is the right's
    SHAPE_HIP_SPREAD = SHAPE_HIP_FLEXION + 2,
    SHAPE_HIP_TURN = SHAPE_HIP_SPREAD + 2,
    SHAPE_KNEE = SHAPE_HIP_TURN + 2,
    SHAPE_ANGLE_COUNT = SHAPE_KNEE + 2,
    SHAPE_SHOULDERS = SHAPE_ANGLE_COUNT, // these four add to the usual shares of the stature
    SHAPE_HIPS,
    SHAPE_LEGS,
    SHAPE_NECK,
    SHAPE_STATURE, // metres
    SHAPE_VALUE_COUNT
} ShapeValue;

// Starts zeroed.
typedef struct {
    double values[SHAPE_VALUE_COUNT];
    // A fit changes one angle at a time, so the cosines and sines of the last ones are kept.
    double turned_by[SHAPE_ANGLE_COUNT];
    Point turns[SHAPE_ANGLE_COUNT];
} BodyShape;

typedef struct {
    SpaceVector points[KEYPOINT_COUNT]; // the arms hang down
    SpaceVector pelvis, thorax, head_top;
    SpaceAxes chest;
} BodyPoints;

void body_model_points(BodyShape *shape, SpaceVector pelvis, BodyPoints *body);

// The keypoint of a left part for side 0, and of the right one for side 1.
static inline size_t keypoint_on(KeypointName left, size_t side)
{
    return (size_t)left + side;
}

#endif
