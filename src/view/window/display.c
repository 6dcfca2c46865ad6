#include "view/window/display.h"

#include "base/clock.h"

// GLFW 3.4 can take the place of the 3.3 that the program was built with.
#ifndef GLFW_PLATFORM
#define GLFW_PLATFORM 0x00050003
#define GLFW_PLATFORM_X11 0x00060004
#endif

enum { OWN_GL_VERSION = 33 };

static const double SHORTEST_FRAME = 0.004; // s
static const float LETTERS = 17;            // pixels, on a screen of the usual density

static const char *complaint(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description != NULL ? description : "no reason is given";
}

// From 3.4 on GLFW prefers Wayland, where there is no GLX context to hand to the runtime.
static void ask_for_x11(void)
{
    int major = 0;
    int minor = 0;
    glfwGetVersion(&major, &minor, NULL);
    if (major > 3 || minor >= 4)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
}

GLFWwindow *display_open(const char *title, int32_t width, int32_t height,
                         const HeadsetNeeds *headset, Error *error)
{
    if (headset != NULL)
        ask_for_x11();
    if (!glfwInit()) {
        error_set(error, FAULT_UNAVAILABLE, "there is no display to open a window on (%s); %s",
                  complaint(),
                  headset != NULL ? "--vr needs X11 or XWayland, so check DISPLAY"
                                  : "--png and --video need none");
        return NULL;
    }
    // Mesa gives the latest version that it has, but NVIDIA's driver just the one asked for.
    const bool is_raised = headset != NULL && headset->gl_version > OWN_GL_VERSION;
    const int version = is_raised ? headset->gl_version : OWN_GL_VERSION;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(width, height, title, NULL, NULL);
    if (window == NULL)
        error_set(error, FAULT_UNAVAILABLE,
                  "the display offers no window with OpenGL %d.%d (%s); %s", version / 10,
                  version % 10, complaint(),
                  is_raised ? "the OpenXR runtime needs that version, so update the graphics driver"
                            : "--png and --video need none");
    else
        glfwMakeContextCurrent(window);
    return window;
}

void display_close(void)
{
    glfwTerminate();
}

void display_end_frame(double began)
{
    const double spare = began + SHORTEST_FRAME - clock_seconds();
    if (spare > 0)
        glfwWaitEventsTimeout(spare);
    else
        glfwPollEvents();
}

bool display_fit(GLFWwindow *window, RenderTarget *target, float *letters, Error *error)
{
    int width = 0;
    int height = 0;
    float density = 1;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowContentScale(window, NULL, &density);
    *letters = LETTERS * clamp_float(density, 1, 4);
    if (width < 1 || height < 1 || (width == target->width && height == target->height))
        return true;
    target_free(target);
    return target_create(target, width, height, error);
}

Vec2 display_pixel(GLFWwindow *window, const RenderTarget *target, double x, double y)
{
    int height = 0;
    glfwGetWindowSize(window, NULL, &height);
    return vec_scale((Vec2){(float)x, (float)y},
                     (float)target->height / max_float((float)height, 1));
}

int display_key_as_labelled(int key, int scancode)
{
    const char *name = glfwGetKeyName(key, scancode);
    if (name != NULL && name[0] >= 'a' && name[0] <= 'z')
        return GLFW_KEY_A + name[0] - 'a';
    return key;
}
