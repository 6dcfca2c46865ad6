// Leads one participant through a protocol, a frame at a time. No OpenXR and no graphics, so the
// headset, the window and a rehearsal all play the same procedure.
#ifndef THRONG_VIEW_STUDY_PROCEDURE_H
#define THRONG_VIEW_STUDY_PROCEDURE_H

#include "experiment/study/protocol.h"
#include "view/visit/head_log.h"
#include "view/visit/prompts.h"

typedef struct Procedure Procedure;

// What to draw after a step. It lasts until the next.
typedef struct {
    // NULL while there is no scene. The panel and the hands are then drawn in the dark room.
    const Visit *visit;
    // Changes whenever the scene does. The scene before stays valid until the next step.
    uint32_t scene_number;
    uint32_t trial; // the latest whose instructions were shown, or 0 for the practice
    Prompts prompts;
    bool allows_walking; // in a window, by its keys; in a headset nothing can prevent it
    const char *told;    // lines for the experimenter, or ""
    bool is_over;
    bool awaits_signal; // BUTTON_PAUSE ends the scene
    double progress;    // through the participant's trials, from 0 to 1
} ProcedureView;

// Is told of each session before it is shown, and of NULL before that session is closed.
typedef void SessionWatcher(void *context, LiveSession *session, const char *title);

typedef struct {
    const Protocol *protocol; // must outlast the procedure
    const char *participant, *folder;
    bool is_rehearsal;       // the data is synthetic, and a step waits for whatever it needs
    PlaybackSetup playback;  // for the poses, characters, scene and colour
    Progress progress;       // of the checks
    SessionWatcher *watcher; // or NULL
    void *watcher_context;
} ProcedureSetup;

// Finds every fault of the protocol and the folder, and goes to the participant's first unfinished
// trial. If there is none, the view `is_over` at once. NULL on failure.
MUST_USE Procedure *procedure_open(const ProcedureSetup *setup, Text *notes, Error *error);

// Keeps what the participant has done, and frees the procedure. It fails with FAULT_INCOMPLETE if
// trials are left.
MUST_USE bool procedure_close(Procedure *procedure, Text *notes, Error *error);

// `seconds` have passed since the last step. It never waits for a scene to load, or for the disk.
MUST_USE bool procedure_step(Procedure *procedure, const Tracking *tracking, FrameTime moment,
                             double seconds, Error *error);

const ProcedureView *procedure_view(const Procedure *procedure);

// Keeps all that the participant has done so far, before the program is ended by force. Any thread
// may call it; no step may follow.
void procedure_save(Procedure *procedure);

#endif
