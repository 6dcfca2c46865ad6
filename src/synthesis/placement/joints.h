// A skeleton of 16 joints, and the person that it shows.
#ifndef THRONG_SYNTHESIS_PLACEMENT_JOINTS_H
#define THRONG_SYNTHESIS_PLACEMENT_JOINTS_H

#include "synthesis/placement/person.h"

typedef struct {
    bool is_known, is_number;
    bool is_stand_in; // a foot for an ankle, say: it counts only where the joint itself is missing
    uint32_t index;   // a Joint, or the number as it is written
} JointLabel;

// Takes "left_knee", "LKnee", "knee.L", "j5" or "5". It looks at letters and digits only.
JointLabel joint_label(const char *name);

// Fills the person's stance, posture and size. A stated posture, if not NULL, is taken as it is.
MUST_USE bool skeleton_describe(const Skeleton *skeleton, const Posture *stated, Person *person,
                                Error *error);

#endif
