// What a participant is shown beside the scene, as plain data. A study's procedure fills it in each
// frame, and the headset and the window draw it. Zeroed, it shows nothing.
#ifndef THRONG_VIEW_VISIT_PROMPTS_H
#define THRONG_VIEW_VISIT_PROMPTS_H

#include "view/visit/panel.h"

typedef struct {
    float darkness;         // of the scene, from 0 to 1; a panel and the hands stay in view
    const RoomPanel *panel; // or NULL; the right hand points at it, and its trigger presses
    // A floating arrow before the participant, and a mark on the ground. In the scene's
    // coordinates.
    bool has_goal;
    Vec3 goal;
    Vec2 way; // of length 1: the direction in which the walk there starts
    // Goes up by one for each chime, which sounds from `chime_at`, in the scene's coordinates.
    uint32_t chimes;
    Vec3 chime_at;
    bool has_countdown; // on the wrist, in place of the clock
    double seconds_left;
    const char *wrist_line; // under it, or NULL
    bool is_carried;        // the participant is moved along, so the edge of the view is dimmed
} Prompts;

#endif
