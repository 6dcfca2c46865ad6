// Where the window and the files look from.
#ifndef THRONG_VIEW_RENDER_CAMERA_H
#define THRONG_VIEW_RENDER_CAMERA_H

#include "view/render/request.h"
#include "view/render/viewpoint.h"

// How follow and eye keep up with their subject.
typedef struct {
    double time;                 // when it last saw the subject; NAN until it first has
    Vec3 offset;                 // of the target from the subject's feet, smoothed
    float heading;               // the subject's, smoothed
    float climb;                 // degrees by which the ground rises ahead of it, smoothed
    float swerve;                // degrees round the subject, away from a wall behind it
    float room;                  // the share of the distance that walls leave
    float turn, pitch, distance; // as the user would have them
} FollowState;

typedef struct {
    CameraKind kind;
    uint32_t subject; // the agent, for follow and eye; else NO_AGENT
    Viewpoint viewpoint;
    FollowState pursuit;
    const CameraPath *path; // for CAMERA_PATH
} ViewCamera;

// Finds the agent that "ID", "visitor" or "observer" means.
MUST_USE bool camera_find_subject(const Playback *playback, const char *name, uint32_t *agent,
                                  Error *error);

// `aspect` is the picture's width over its height. Follow and eye show the whole plan until their
// subject comes, and stay where they are when it leaves.
ViewCamera camera_start(CameraKind kind, uint32_t subject, const Playback *playback, float aspect);

// The one that the request asks for. Notes a subject who is not there.
MUST_USE bool camera_create(ViewCamera *camera, const Playback *playback,
                            const ViewRequest *request, Error *error);

// Keeps up with its subject, if that is there.
void camera_update(ViewCamera *camera, const Playback *playback);

// Whether it looks from someone's eyes: the walker's, or its subject's.
bool camera_is_first_person(const ViewCamera *camera);

RenderFrame camera_render_frame(const ViewCamera *camera, const Playback *playback, float aspect);

#endif
