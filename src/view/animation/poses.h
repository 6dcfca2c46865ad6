// Poses as data: configs/viewer/poses.csv, which is built in, and any table of the user's on top.
#ifndef THRONG_VIEW_ANIMATION_POSES_H
#define THRONG_VIEW_ANIMATION_POSES_H

#include "base/text.h"
#include "view/animation/joints.h"
#include "view/animation/person_figure.h"

enum { MAX_POSE_KEYS = 12, MAX_POSES = 1000 };

// One joint's loop: values at even times, joined by a smooth curve.
typedef struct {
    Joint joint;
    uint32_t count;
    float keys[MAX_POSE_KEYS], mean;
} JointTrack;

// It plays while a trace's channel has a value. With a real channel it plays in proportion.
typedef struct {
    const char *name;            // as the table has it: CHANNEL=VALUE, or an action
    const char *channel, *value; // the same, apart
    float seconds;               // of a loop
    FigurePart holds;
    const JointTrack *tracks;
    size_t track_count;
    bool is_lent; // a behaviour of another name plays it
} Pose;

typedef struct {
    LIST(Pose) poses;
    size_t built_in; // how many; the poses that the user adds follow them
    Pool pool;
} PoseLibrary;

// The poses of `path`, if that is not NULL, replace or add to the built-in ones. It needs
// poses_free even after a failure.
MUST_USE bool poses_load(PoseLibrary *library, const char *path, Text *notes, Error *error);
// The same with a scenario's table, `stored`, between the two. It may be NULL.
MUST_USE bool poses_load_over(PoseLibrary *library, const char *stored, const char *path,
                              Text *notes, Error *error);
void poses_free(PoseLibrary *library);

// NULL if there is none.
const Pose *poses_find(const PoseLibrary *library, const char *channel, const char *value);

// Adds `weight` of the pose at a time, with its movements made `size` times as large.
void pose_add(const Pose *pose, double seconds, float weight, float size, Joints *joints);

#endif
