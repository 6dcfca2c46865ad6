#include "viewer/display.h"

static const char *complaint(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description != NULL ? description : "no reason is given";
}

GLFWwindow *display_open(const char *title, int32_t width, int32_t height, Error *error)
{
    if (!glfwInit()) {
        error_set(error, FAULT_UNAVAILABLE,
                  "there is no display to open a window on (%s); --png and --video need none",
                  complaint());
        return NULL;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(width, height, title, NULL, NULL);
    if (window == NULL)
        error_set(error, FAULT_UNAVAILABLE,
                  "the display offers no window with OpenGL 3.3 (%s); --png and --video need none",
                  complaint());
    else
        glfwMakeContextCurrent(window);
    return window;
}

void display_close(void)
{
    glfwTerminate();
}
