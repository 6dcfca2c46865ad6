// What the headset shows, a frame at a time: a replay, a live session or a study. No OpenXR.
#ifndef THRONG_VIEW_VR_SHOWING_H
#define THRONG_VIEW_VR_SHOWING_H

#include "base/log_file.h"
#include "view/render/request.h"
#include "view/sound/sound.h"
#include "view/study/procedure.h"
#include "view/visit/tutor_panel.h"

// Must not move in memory once opened.
typedef struct {
    const ViewRequest *request;
    Procedure *procedure; // of a study, which then does without the next four
    Visit own_visit;
    LiveSession *live; // or NULL
    TutorPanel tutor;  // of a live session; else it stays closed
    LogFile *log;      // or NULL
    Sound *sound;
    bool has_stepped;
    // What to draw, as of the last step.
    const Visit *visit; // NULL while there is no scene
    uint32_t scene_number;
    Prompts prompts;
} Showing;

// Each needs showing_free even after a failure.
MUST_USE bool showing_open(Showing *showing, Playback *playback, const ViewRequest *request,
                           Error *error);
MUST_USE bool showing_open_study(Showing *showing, Procedure *procedure, const ViewRequest *request,
                                 Error *error);
void showing_free(Showing *showing);

MUST_USE bool showing_step(Showing *showing, const Tracking *tracking, FrameTime moment,
                           double seconds, Text *notes, Error *error);

// Whether it has come to its end, or can no longer keep its log.
bool showing_is_over(const Showing *showing);

// Completes the log and a live session's trace. Returns false unless it `has_played` too.
MUST_USE bool showing_finish(Showing *showing, bool has_played, Text *notes, Error *error);

// A LastAct, whose context is the Showing.
void showing_save(void *context);

#endif
