// The viewer's modes for a headset.
#ifndef THRONG_VIEW_VR_VR_H
#define THRONG_VIEW_VR_VR_H

#include "view/render/request.h"
#include "view/study/procedure.h"

// Plays until the user, the runtime, `request->frames` or the end of a live session ends it. Once
// a frame has been played, the head log is kept even after a failure.
MUST_USE bool view_in_vr(Playback *playback, const ViewRequest *request, Error *error);

// The same for a study, which need not be over when this returns.
MUST_USE bool study_in_vr(Procedure *procedure, const ViewRequest *request, Error *error);

#endif
