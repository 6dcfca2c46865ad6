// The OpenXR runtime and its headset, which can be found before there is a display.
#ifndef THRONG_VIEW_VR_RUNTIME_H
#define THRONG_VIEW_VR_RUNTIME_H

#include "base/error.h"
#include "view/visit/tracking.h"

#include <openxr/openxr.h>

// The extensions that add a kind of controller. Each is enabled where the runtime offers it.
typedef enum {
    EXTENSION_NONE,
    EXTENSION_HP,
    EXTENSION_ODYSSEY,
    EXTENSION_FOCUS_3,
    EXTENSION_COUNT
} ControllerExtension;

typedef struct {
    XrInstance instance;
    XrSystemId system;
    bool has[EXTENSION_COUNT]; // true for EXTENSION_NONE
    XrViewConfigurationView eyes[SIDE_COUNT];
    char name[XR_MAX_RUNTIME_NAME_SIZE], headset[XR_MAX_SYSTEM_NAME_SIZE];
} Runtime;

// It needs runtime_close even after a failure.
MUST_USE bool runtime_open(Runtime *runtime, Error *error);
void runtime_close(Runtime *runtime);

// Whether an OpenXR call succeeded. `task` ends the sentence "it failed to ...".
MUST_USE bool runtime_did(XrResult result, const char *task, Error *error);

// From OpenXR's axes (right, up, back) to the room's. `lift` is the origin's height over the floor.
Axes3 runtime_axes(XrPosef pose, float lift);

#endif
