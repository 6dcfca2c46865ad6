// The cameras that stand where the user says: at a place, on a path, or at an audience's speaker.
#ifndef THRONG_VIEW_RENDER_PLACED_CAMERA_H
#define THRONG_VIEW_RENDER_PLACED_CAMERA_H

#include "view/render/camera.h"

Viewpoint placed_viewpoint(const SceneMesh *scene, CameraPlace place);

// Notes a place from which nothing can be seen.
MUST_USE bool placed_camera_create(ViewCamera *camera, const Playback *playback,
                                   const ViewRequest *request, Error *error);

#endif
