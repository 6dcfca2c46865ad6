// The user of the window as a live session's visitor, whose eyes are the walk camera.
#ifndef THRONG_VIEW_WINDOW_VISITING_H
#define THRONG_VIEW_WINDOW_VISITING_H

#include "view/window/window_state.h"

// Whether the user is the visitor, and is looking through its eyes now.
static inline bool visiting_is_on_foot(const WindowState *window_state)
{
    return window_state->camera.kind == CAMERA_WALK && playback_is_visited(window_state->playback);
}

// Puts the visitor at its start. The camera is its eyes, unless the request names another.
void visiting_begin(WindowState *window_state, const ViewRequest *request);

// Changes the camera. The walk camera, and the visitor's own eyes, lead back to where it stands.
void visiting_use_camera(WindowState *window_state, CameraKind kind, uint32_t subject);

// Walks and turns by the keys, and tells the session. Says whether a key is turning it.
bool visiting_move(WindowState *window_state, double seconds);

#endif
