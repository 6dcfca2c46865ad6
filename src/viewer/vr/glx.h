// Hands the window's OpenGL context to OpenXR. Xlib's names stay in this one source file.
#ifndef THRONG_VIEWER_VR_GLX_H
#define THRONG_VIEWER_VR_GLX_H

#include "viewer/vr/runtime.h"

// On the current context.
MUST_USE bool glx_create_session(const Runtime *runtime, XrSession *session, Error *error);

#endif
