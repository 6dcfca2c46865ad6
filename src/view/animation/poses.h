// Poses as data: configs/viewer/poses.csv, which is built in, and any table of the user's on top.
#ifndef THRONG_VIEW_ANIMATION_POSES_H
#define THRONG_VIEW_ANIMATION_POSES_H

#include "io/poses/pose_table.h"
#include "view/animation/person_figure.h"

// The poses of `path`, if that is not NULL, replace or add to the built-in ones. It needs
// poses_free even after a failure.
MUST_USE bool poses_load(PoseLibrary *library, const char *path, Text *notes, Error *error);
// The same with a scenario's table, `stored`, between the two. It may be NULL.
MUST_USE bool poses_load_over(PoseLibrary *library, const char *stored, const char *path,
                              Text *notes, Error *error);

// Adds `weight` of the pose at a time, with its movements made `size` times as large.
void pose_add(const Pose *pose, double seconds, float weight, float size, Joints *joints);

#endif
