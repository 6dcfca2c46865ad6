// Reads a table of poses, for the viewer to play and for a scenario to be checked before it runs.
#ifndef THRONG_IO_POSES_POSE_TABLE_H
#define THRONG_IO_POSES_POSE_TABLE_H

#include "base/text.h"
#include "io/poses/joints.h"

enum { MAX_POSE_KEYS = 12, MAX_POSES = 1000, HELD_COUNT = 10 };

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
    uint32_t holds;              // below HELD_COUNT, and 0 for nothing
    const JointTrack *tracks;
    size_t track_count;
    bool is_lent; // a behaviour of another name plays it
} Pose;

typedef struct {
    LIST(Pose) poses;
    size_t built_in; // how many; the poses that the user adds follow them
    Pool pool;
} PoseLibrary;

// The poses of the table `text` replace or add to the library's. Messages call the table `name`.
MUST_USE bool poses_read(PoseLibrary *library, const char *name, const char *text, Text *notes,
                         Error *error);
void poses_free(PoseLibrary *library);

// NULL if there is none.
const Pose *poses_find(const PoseLibrary *library, const char *channel, const char *value);

#endif
