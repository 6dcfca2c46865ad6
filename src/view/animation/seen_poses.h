// The poses that a placement's people were seen in, which its trace keeps as the input `joints`.
#ifndef THRONG_VIEW_ANIMATION_SEEN_POSES_H
#define THRONG_VIEW_ANIMATION_SEEN_POSES_H

#include "synthesis/placement/skeleton.h"
#include "view/frames/replay.h"

// `poses` gets one for each agent, or NULL for someone who was not seen. It is NULL itself if the
// trace has no such input.
MUST_USE bool seen_poses_read(const Replay *replay, const Skeleton ***poses, Pool *pool,
                              Error *error);

#endif
