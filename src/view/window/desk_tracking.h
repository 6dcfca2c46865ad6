// Makes a headset's Tracking out of a window's keys and mouse.
#ifndef THRONG_VIEW_WINDOW_DESK_TRACKING_H
#define THRONG_VIEW_WINDOW_DESK_TRACKING_H

#include "view/render/camera.h"
#include "view/study/procedure.h"
#include "view/window/display.h"

enum { MOST_WAITING_CLICKS = 16 };

// Places are in the picture's pixels, from its top left.
typedef struct {
    GLFWwindow *window;
    const RenderTarget *target;
    ViewCamera head; // in the room
    Vec2 pointer, pressed_at;
    bool is_held, is_turning; // a press becomes a turn once the pointer has moved
    bool has_panel;           // a press then counts at once, and a drag moves a slider
    bool is_held_on_panel;
    Vec2 clicks[MOST_WAITING_CLICKS];
    uint32_t click_count;
    bool is_clicking;   // the first of them was reported as a press, and is to be let go
    bool has_signalled; // by Space, since the last frame
} DeskTracking;

// From here on the window's events change it, so it must not move in memory.
void desk_tracking_attach(DeskTracking *desk, GLFWwindow *window, const RenderTarget *target);

// `shown` is what the participant has been looking at for `seconds`.
Tracking desk_tracking_read(DeskTracking *desk, const ProcedureView *shown, double seconds);

#endif
