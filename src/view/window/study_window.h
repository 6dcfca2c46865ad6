// A study at a desk: the keys and the mouse stand in for the headset and its controllers.
#ifndef THRONG_VIEW_WINDOW_STUDY_WINDOW_H
#define THRONG_VIEW_WINDOW_STUDY_WINDOW_H

#include "view/render/request.h"
#include "view/study/procedure.h"

// Plays until the procedure is over or the window is closed, and neither is a failure.
MUST_USE bool study_in_window(Procedure *procedure, const ViewRequest *request, Error *error);

#endif
