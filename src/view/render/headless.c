#include "view/render/headless.h"

#include "base/standard_error.h"

#include <epoxy/egl.h>

enum { MOST_DEVICES = 16 };

static bool try_display(Headless *headless, EGLenum platform, void *device)
{
    static const EGLint WANTED[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    headless->display = display;
    if (eglBindAPI(EGL_OPENGL_API))
        headless->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WANTED);
    if (headless->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return true;
    headless_close(headless);
    return false;
}

static bool has_extension(const char *name)
{
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static bool try_all(Headless *headless, Error *error)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (has_extension("EGL_EXT_platform_device") &&
        !eglQueryDevicesEXT(MOST_DEVICES, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++) {
        if (try_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return (has_extension("EGL_MESA_platform_surfaceless") &&
            try_display(headless, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) ||
           FAIL(error, FAULT_UNAVAILABLE,
                "no EGL driver here offers OpenGL 3.3 without a display; Mesa's does (the packages "
                "libegl1, libegl-mesa0 and libgl1-mesa-dri)");
}

// Drivers complain on standard error of each card that they may not use, and of a home folder that
// takes no shader cache. Both are usual on a cluster, and harmless.
bool headless_open(Headless *headless, Error *error)
{
    *headless = (Headless){0};
    const int kept = standard_error_hide();
    const bool ok = try_all(headless, error);
    standard_error_restore(kept);
    return ok;
}

void headless_close(Headless *headless)
{
    if (headless->display != NULL) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(headless->display);
    }
    *headless = (Headless){0};
}
