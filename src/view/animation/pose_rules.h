// Which poses the values of a trace's channels call for.
#ifndef THRONG_VIEW_ANIMATION_POSE_RULES_H
#define THRONG_VIEW_ANIMATION_POSE_RULES_H

#include "view/animation/crowd_animator.h"

typedef struct {
    Joints joints;
    FigurePart holds;
    uint64_t rules; // a hash of those that hold
} BlendedPose;

void blended_pose_add(BlendedPose *posture, const Pose *pose, double seconds, float weight);

// Fills the animator's `rules`, and notes actions without a pose and poses that never play.
void pose_rules_gather(CrowdAnimator *animator, const TraceHeader *header,
                       const PoseLibrary *library, Text *notes);

// Adds the pose of each rule that holds for the agent.
void pose_rules_follow(const CrowdAnimator *animator, const Replay *replay,
                       const AgentSample *agent_sample, double seconds, BlendedPose *posture);

#endif
