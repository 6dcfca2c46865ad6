// Tiny rigged glTF files, and measures of how characters move.
#ifndef THRONG_TESTS_SUPPORT_RIGS_H
#define THRONG_TESTS_SUPPORT_RIGS_H

#include "view/playback/playback.h"

typedef enum {
    NAMES_MIXAMO,
    NAMES_ROCKETBOX,
    NAMES_RIGIFY,
    NAMES_UNREAL,
    NAMES_LOOSE,
    NAMES_NONE
} RigNames;

typedef struct {
    RigNames names;
    float droop; // degrees of the arms below a T
    float turn;  // degrees about the vertical
    float unit;  // of the file in a metre; 0 for 1
} RigRecipe;

// NAME.gltf, NAME.bin and a green NAME.ppm: a body of 1.75 m with a cube at each joint. Its clip
// `stroll` walks, and `cheer` holds the left arm straight up. Its smile lifts the head's cube 0.1
// m.
void write_rig(const char *name, RigRecipe recipe);

// It must open.
void open_with_cast(Playback *playback, const char *trace, const char *cast, uint64_t seed);

// Of the person in a row of the replay's samples.
Vec3 rigged_joint(const Playback *playback, uint32_t row, RigJoint joint);

// Of the lowest vertex of each walker's feet, from frame to frame.
typedef struct {
    double slide;           // its travel over the body's
    double lowest, highest; // metres above the floor
} SoleMeasures;

SoleMeasures measure_soles(Playback *playback, double from, double to);

#endif
