// A desktop window with an OpenGL 3.3 context.
#ifndef THRONG_VIEWER_DISPLAY_H
#define THRONG_VIEWER_DISPLAY_H

#include "viewer/gl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// Makes the context current. NULL on failure; it needs display_close either way.
MUST_USE GLFWwindow *display_open(const char *title, int32_t width, int32_t height, Error *error);
void display_close(void);

#endif
