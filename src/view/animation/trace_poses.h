// The poses for one trace, whose scenario may bring its own, and whose behaviours name theirs.
#ifndef THRONG_VIEW_ANIMATION_TRACE_POSES_H
#define THRONG_VIEW_ANIMATION_TRACE_POSES_H

#include "io/trace/trace.h"
#include "view/animation/poses.h"

// As poses_load. Each behaviour's action then has the pose that its rule names.
MUST_USE bool trace_poses_load(PoseLibrary *library, const TraceHeader *header, const char *path,
                               Text *notes, Error *error);

#endif
