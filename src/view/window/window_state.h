// The state of the desktop window, which its controls change and its display shows.
#ifndef THRONG_VIEW_WINDOW_WINDOW_STATE_H
#define THRONG_VIEW_WINDOW_WINDOW_STATE_H

#include "view/render/view_renderer.h"
#include "view/sound/sound.h"
#include "view/window/display.h"

typedef enum { DRAG_NONE, DRAG_CLICK, DRAG_TURN, DRAG_PAN, DRAG_TIME } Drag;

// Places and sizes are in the target's pixels, from its top left.
typedef struct {
    Playback *playback;
    GLFWwindow *window;
    ViewRenderer view_renderer;
    Sound *sound;
    ViewCamera camera;
    Viewpoint own_eyes; // of a live session's visitor, while another camera is in use
    uint32_t picked;    // an agent, or NO_AGENT
    float letters;      // their height
    Vec2 pointer, pressed_at;
    Drag drag;          // a click becomes a turn once the pointer has moved
    Rectangle card;     // where the picked person's was last drawn
    double wanted_time; // to seek to; NAN for none
    bool shows_help, wants_picture;
    bool is_stale;      // something has changed since the last frame
    char message[256];  // shown for a while
    double message_end; // on the monotonic clock
} WindowState;

#endif
