// What the user asks of the viewer.
#ifndef THRONG_VIEW_RENDER_REQUEST_H
#define THRONG_VIEW_RENDER_REQUEST_H

#include "base/progress.h"
#include "view/playback/camera_path.h"
#include "view/playback/playback.h"

typedef enum {
    CAMERA_ORBIT,
    CAMERA_TOP,
    CAMERA_WALK,
    CAMERA_FOLLOW,
    CAMERA_EYE,
    CAMERA_AT,
    CAMERA_PATH,
    CAMERA_SPEAKER
} CameraKind;

// In the order of CameraKind.
#define CAMERA_NAMES                                                                               \
    {                                                                                              \
        "orbit", "top", "walk", "follow", "eye", "at", "path", "speaker", NULL                     \
    }

typedef void LastAct(void *context);

typedef struct {
    PlaybackSetup playback;
    bool has_camera; // else the mode chooses
    CameraKind camera;
    const char *subject;   // of follow and eye: an id, or "observer"
    CameraPlace place;     // of at
    const char *path_file; // of path
    CameraPath path;       // once that is read
    int32_t width, height;
    uint64_t frames; // to leave after; 0 for no limit
    bool is_vr;
    bool has_tutor_panel; // in VR, in a live session
    bool is_silent;
    const char *sounds;                                // a table of the user's sounds, or NULL
    const char *png, *video, *gltf, *sheet, *head_log; // each a path, or NULL
    Progress progress;                                 // says when to stop, too
    void (*note)(const char *lines);                   // tells the user something while it runs
    // From its first call on, a second signal ends the program wherever it is. Another thread then
    // does the last `act` given, if that is not NULL.
    void (*before_forced_end)(LastAct *act, void *context);
} ViewRequest;

// Each is one of the viewer's modes, on an open playback.
MUST_USE bool view_to_png(Playback *playback, const ViewRequest *request, Error *error);
MUST_USE bool view_to_video(Playback *playback, const ViewRequest *request, Error *error);
MUST_USE bool view_in_window(Playback *playback, const ViewRequest *request, Error *error);

// Draws every pose, with its name, into `request->sheet`.
MUST_USE bool view_pose_sheet(const PoseLibrary *library, const ViewRequest *request, Error *error);

#endif
