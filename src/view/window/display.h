// A desktop window with a context of OpenGL 3.3 or later.
#ifndef THRONG_VIEW_WINDOW_DISPLAY_H
#define THRONG_VIEW_WINDOW_DISPLAY_H

#include "view/render/gl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// What a headset's runtime asks of the window.
typedef struct {
    int gl_version; // 43 for 4.3
} HeadsetNeeds;

// Makes the context current. NULL on failure; it needs display_close either way.
// `headset` is NULL for a window that stands alone.
MUST_USE GLFWwindow *display_open(const char *title, int32_t width, int32_t height,
                                  const HeadsetNeeds *headset, Error *error);
void display_close(void);

// Takes the events. Where the screen does not pace the frames, as for a hidden window, it first
// waits out the shortest frame since `began`, so that a session neither spins nor floods its log.
void display_end_frame(double began);

// Makes the target anew if the window has another size, and gives the height of letters on it.
MUST_USE bool display_fit(GLFWwindow *window, RenderTarget *target, float *letters, Error *error);

// Where on the target a place of the pointer is. A dense screen may count it in larger units.
Vec2 display_pixel(GLFWwindow *window, const RenderTarget *target, double x, double y);

// GLFW names keys by their places on a US keyboard. That suits W, A, S and D, but the other letters
// are chosen for what they stand for.
int display_key_as_labelled(int key, int scancode);

#endif
