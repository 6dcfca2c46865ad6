// The numbers that make a posture. All are 0 for someone standing at ease, and postures add up.
#ifndef THRONG_IO_POSES_JOINTS_H
#define THRONG_IO_POSES_JOINTS_H

// Centimetres from the place at ease, on a body of 1.75 m; `out` is away from the midline.
typedef enum {
    LIMB_HAND_FORWARD,
    LIMB_HAND_OUT,
    LIMB_HAND_UP,
    LIMB_ELBOW_OUT, // from 0, pointing back, to 1, pointing sideways
    LIMB_FOOT_FORWARD,
    LIMB_FOOT_OUT,
    LIMB_FOOT_UP,
    LIMB_TOE_DOWN, // degrees
    LIMB_JOINT_COUNT
} LimbJoint;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } Side;

typedef enum {
    JOINT_BEND, // this and the next six are degrees: forward or down, or to the left
    JOINT_TILT,
    JOINT_TWIST,
    JOINT_HEAD_NOD,
    JOINT_HEAD_TILT,
    JOINT_HEAD_TURN,
    JOINT_HEAD_ASIDE, // a turn to whichever side this person favours
    JOINT_CROUCH,     // this and the next two are centimetres
    JOINT_HIPS_FORWARD,
    JOINT_SHRUG,
    JOINT_SEATED, // the rest are shares
    JOINT_LYING,
    JOINT_SMILE,
    JOINT_MOUTH,
    JOINT_BROW,   // the inner ends, raised
    JOINT_SWING,  // added to the arms' swing in walking
    JOINT_VIGOUR, // added to the size of the action's movements
    JOINT_FIRST_LIMB,
    JOINT_COUNT = JOINT_FIRST_LIMB + SIDE_COUNT * LIMB_JOINT_COUNT
} Joint;

typedef struct {
    float of[JOINT_COUNT];
} Joints;

static inline Joint limb_joint(Side side, LimbJoint joint)
{
    return JOINT_FIRST_LIMB + side * LIMB_JOINT_COUNT + joint;
}

#endif
