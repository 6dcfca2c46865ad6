// Where the window and the files look from.
#ifndef THRONG_VIEWER_CAMERA_H
#define THRONG_VIEWER_CAMERA_H

#include "viewer/renderer.h"
#include "viewer/request.h"

typedef struct {
    CameraKind kind;
    uint32_t subject; // the agent, for follow and eye
    Vec3 target;      // looked at; or for walk and eye, looked from
    float yaw, pitch; // of the line of sight: degrees from +x, and above the horizon
    float distance;   // from the target
} ViewCamera;

// Finds the agent that "ID" or "observer" means.
MUST_USE bool camera_find_subject(const Show *show, const char *name, uint32_t *agent,
                                  Error *error);

MUST_USE bool camera_create(ViewCamera *camera, const Show *show, const ViewRequest *request,
                            Error *error);

// Keeps up with its subject, if that is there.
void camera_update(ViewCamera *camera, const Show *show);

// `aspect` is the width over the height.
Eye camera_eye(const ViewCamera *camera, float aspect);
Take camera_take(const ViewCamera *camera, const Show *show, float aspect);

#endif
