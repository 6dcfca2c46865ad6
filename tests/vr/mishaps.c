// Preloaded before the OpenXR loader, this acts out what Monado cannot be made to do. It aborts if
// crowdview breaks the rules on the way. $ENDING says how the session ends, and $MISHAPS lists any
// of:
//   no-stage         there is no STAGE space
//   no-room-setup    there is one, but nothing can be located in it
//   interruptions    lost focus, unwanted frames, lost poses and a stop, each for a frame or two
//   untracked        a frame with an inferred position, and then one with an inferred pose
//   recentring       one that the runtime describes, one that it does not, and one of another space
//   needs-gl-4.3     as SteamVR does, on a driver that gives just what is asked, as NVIDIA's does
//   needs-gl-9.0     which no driver has
//   no-extensions    none is offered for controllers
//   stuck-frame      xrWaitFrame never returns
//   stuck-later      the same, once a live session's time has surely moved
//   stuck-closing    xrDestroyInstance never returns
//   aimed            the right controller points at the place in the file `aim`, which is metres
//                    ahead, left and up. Monado's own keys turn it too coarsely for a test
// It also reports each controller that is bound, and each sync to the disk.
#include <dlfcn.h>
#include <epoxy/gl.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

// Frames since Monado gave focus.
enum { UNFOCUSED = 3, REFOCUSED = 5, UNWANTED, HEAD_LOST, EYES_LOST, STOPPED, ENDED = 12 };
enum { POSITION_INFERRED = 2, POSE_INFERRED, LOCAL_MOVED, RECENTRED, WARNED = 7, RECENTRED_AGAIN };
enum { STUCK = 3, STUCK_LATER = 8 };

// A quarter turn to the left. In the same frame the head goes 0.25 m ahead, along -z.
static const XrPosef NEW_ORIGIN = {{0, 0.70710678F, 0, 0.70710678F}, {1, 0, 2}};
static const XrPosef NEW_ORIGIN_AND_STEP = {{0, 0.70710678F, 0, 0.70710678F}, {1, 0, 2.25F}};
static const XrPosef LAST_ORIGIN = {{0, 1, 0, 0}, {-3, 0, 1}};

static const struct {
    int frame;
    XrSessionState state;
} SCRIPT[] = {{UNFOCUSED, XR_SESSION_STATE_VISIBLE}, {REFOCUSED, XR_SESSION_STATE_FOCUSED},
              {STOPPED, XR_SESSION_STATE_STOPPING},  {STOPPED, XR_SESSION_STATE_IDLE},
              {STOPPED, XR_SESSION_STATE_READY},     {STOPPED, XR_SESSION_STATE_FOCUSED}};

static int frame;
static size_t line;
static bool has_had_focus, is_stopped, has_ended;
static XrSession the_session;
static XrSpace scene, recentred_stage, last_stage;
static XrAction aim_action;
static XrSpace right_aim;
static XrTime frame_time;
static int gl_major, gl_minor;

static bool acts(const char *mishap)
{
    const char *mishaps = getenv("MISHAPS");
    return mishaps != NULL && strstr(mishaps, mishap) != NULL;
}

static bool acts_at(const char *mishap, int when)
{
    return frame == when && acts(mishap);
}

static void hang_if(bool is_stuck)
{
    if (!is_stuck)
        return;
    fputs("mishaps: stuck\n", stderr);
    for (;;)
        pause();
}

static bool ends_with(const char *name)
{
    const char *ending = getenv("ENDING");
    return ending != NULL && strcmp(ending, name) == 0;
}

void glfwWindowHint(int hint, int value)
{
    gl_major = hint == GLFW_CONTEXT_VERSION_MAJOR ? value : gl_major;
    gl_minor = hint == GLFW_CONTEXT_VERSION_MINOR ? value : gl_minor;
    REAL(glfwWindowHint)(hint, value);
}

int epoxy_gl_version(void)
{
    return acts("needs-gl") ? 10 * gl_major + gl_minor : REAL(epoxy_gl_version)();
}

static PFN_xrVoidFunction real_requirements;

static XrResult raise_requirements(XrInstance instance, XrSystemId system,
                                   XrGraphicsRequirementsOpenGLKHR *needs)
{
    const XrResult result =
        ((PFN_xrGetOpenGLGraphicsRequirementsKHR)real_requirements)(instance, system, needs);
    needs->minApiVersionSupported =
        acts("needs-gl-4.3") ? XR_MAKE_VERSION(4, 3, 0) : XR_MAKE_VERSION(9, 0, 0);
    return result;
}

XrResult xrGetInstanceProcAddr(XrInstance instance, const char *name, PFN_xrVoidFunction *function)
{
    const XrResult result = REAL(xrGetInstanceProcAddr)(instance, name, function);
    if (acts("needs-gl") && strcmp(name, "xrGetOpenGLGraphicsRequirementsKHR") == 0) {
        real_requirements = *function;
        *function = (PFN_xrVoidFunction)raise_requirements;
    }
    return result;
}

XrResult xrCreateSession(XrInstance instance, const XrSessionCreateInfo *createInfo,
                         XrSession *session)
{
    return acts("needs-gl") && epoxy_gl_version() < 43
               ? XR_ERROR_GRAPHICS_DEVICE_INVALID
               : REAL(xrCreateSession)(instance, createInfo, session);
}

XrResult xrEnumerateInstanceExtensionProperties(const char *layerName,
                                                uint32_t propertyCapacityInput,
                                                uint32_t *propertyCountOutput,
                                                XrExtensionProperties *properties)
{
    if (!acts("no-extensions"))
        return REAL(xrEnumerateInstanceExtensionProperties)(layerName, propertyCapacityInput,
                                                            propertyCountOutput, properties);
    *propertyCountOutput = 1;
    if (propertyCapacityInput > 0)
        snprintf(properties->extensionName, sizeof properties->extensionName,
                 "XR_KHR_opengl_enable");
    return XR_SUCCESS;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo *createInfo, XrInstance *instance)
{
    return acts("no-extensions") && createInfo->enabledExtensionCount > 1
               ? XR_ERROR_EXTENSION_NOT_PRESENT
               : REAL(xrCreateInstance)(createInfo, instance);
}

XrResult xrDestroyInstance(XrInstance instance)
{
    hang_if(acts("stuck-closing"));
    return REAL(xrDestroyInstance)(instance);
}

XrResult
xrSuggestInteractionProfileBindings(XrInstance instance,
                                    const XrInteractionProfileSuggestedBinding *suggestedBindings)
{
    char name[XR_MAX_PATH_LENGTH];
    uint32_t length = 0;
    const XrResult result = REAL(xrSuggestInteractionProfileBindings)(instance, suggestedBindings);
    if (result == XR_SUCCESS &&
        REAL(xrPathToString)(instance, suggestedBindings->interactionProfile, sizeof name, &length,
                             name) == XR_SUCCESS)
        fprintf(stderr, "mishaps: bound %s\n", name);
    return result;
}

int fsync(int fd)
{
    struct stat status;
    fprintf(stderr, "mishaps: the %s thread syncs a %s %s the log has its name\n",
            syscall(SYS_gettid) == getpid() ? "drawing" : "other",
            fstat(fd, &status) == 0 && S_ISDIR(status.st_mode) ? "folder" : "file",
            access("head.csv", F_OK) == 0 ? "after" : "before");
    return REAL(fsync)(fd);
}

XrResult xrGetSystem(XrInstance instance, const XrSystemGetInfo *getInfo, XrSystemId *systemId)
{
    return ends_with("no-headset") ? XR_ERROR_FORM_FACTOR_UNAVAILABLE
                                   : REAL(xrGetSystem)(instance, getInfo, systemId);
}

XrResult xrCreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *createInfo,
                                XrSpace *space)
{
    the_session = session;
    if (createInfo->referenceSpaceType != XR_REFERENCE_SPACE_TYPE_STAGE)
        return REAL(xrCreateReferenceSpace)(session, createInfo, space);
    if (acts("no-stage"))
        return XR_ERROR_REFERENCE_SPACE_UNSUPPORTED;
    XrReferenceSpaceCreateInfo moved = *createInfo;
    moved.poseInReferenceSpace = NEW_ORIGIN_AND_STEP;
    REAL(xrCreateReferenceSpace)(session, &moved, &recentred_stage);
    moved.poseInReferenceSpace = LAST_ORIGIN;
    REAL(xrCreateReferenceSpace)(session, &moved, &last_stage);
    const XrResult result = REAL(xrCreateReferenceSpace)(session, createInfo, space);
    scene = *space;
    return result;
}

// So that it is Monado that works out the poses after a recentring.
static XrSpace as_it_is_now(XrSpace space)
{
    if (space != scene || !acts("recentring") || frame < RECENTRED)
        return space;
    return frame < RECENTRED_AGAIN ? recentred_stage : last_stage;
}

// The first comes during the wait for the frame that it holds in, and the second a frame ahead.
static bool announce_recentring(XrEventDataBuffer *event)
{
    static int told_at;
    if (!acts("recentring") || told_at == frame ||
        (frame != LOCAL_MOVED && frame != RECENTRED && frame != WARNED))
        return false;
    told_at = frame;
    const XrEventDataReferenceSpaceChangePending change = {
        .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
        .session = the_session,
        .referenceSpaceType =
            frame == LOCAL_MOVED ? XR_REFERENCE_SPACE_TYPE_LOCAL : XR_REFERENCE_SPACE_TYPE_STAGE,
        .changeTime = frame_time + (frame == WARNED),
        .poseValid = frame != WARNED,
        .poseInPreviousSpace = NEW_ORIGIN};
    memcpy(event, &change, sizeof change);
    return true;
}

static XrResult announce(XrEventDataBuffer *event, XrSessionState state)
{
    const XrEventDataSessionStateChanged change = {XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL,
                                                   the_session, state, 1};
    memcpy(event, &change, sizeof change);
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer *eventData)
{
    // A dry poll after each event lets the viewer go round its loop in every state.
    static bool is_dry;
    if (announce_recentring(eventData))
        return XR_SUCCESS;
    if (acts("interruptions") && line < sizeof SCRIPT / sizeof *SCRIPT &&
        SCRIPT[line].frame == frame) {
        is_dry = !is_dry && is_stopped;
        return is_dry ? XR_EVENT_UNAVAILABLE : announce(eventData, SCRIPT[line++].state);
    }
    if (frame == ENDED && !has_ended) {
        has_ended = true;
        if (ends_with("loss-pending"))
            return announce(eventData, XR_SESSION_STATE_LOSS_PENDING);
        if (ends_with("exiting"))
            REAL(xrRequestExitSession)(the_session);
    }
    const XrResult result = REAL(xrPollEvent)(instance, eventData);
    XrEventDataSessionStateChanged change;
    memcpy(&change, eventData, sizeof change);
    has_had_focus |= change.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
                     change.state == XR_SESSION_STATE_FOCUSED;
    return result;
}

XrResult xrEndSession(XrSession session)
{
    is_stopped = true;
    return acts_at("interruptions", STOPPED) ? XR_SUCCESS : REAL(xrEndSession)(session);
}

XrResult xrBeginSession(XrSession session, const XrSessionBeginInfo *beginInfo)
{
    is_stopped = false;
    return acts_at("interruptions", STOPPED) ? XR_SUCCESS
                                             : REAL(xrBeginSession)(session, beginInfo);
}

XrResult xrWaitFrame(XrSession session, const XrFrameWaitInfo *frameWaitInfo,
                     XrFrameState *frameState)
{
    if (is_stopped)
        abort();
    if (has_ended && ends_with("session-lost"))
        return XR_ERROR_SESSION_LOST;
    frame += has_had_focus;
    hang_if(acts_at("stuck-frame", STUCK) || acts_at("stuck-later", STUCK_LATER));
    const XrResult result = REAL(xrWaitFrame)(session, frameWaitInfo, frameState);
    frameState->shouldRender &= !acts_at("interruptions", UNWANTED);
    frame_time = frameState->predictedDisplayTime;
    return result;
}

XrResult xrCreateAction(XrActionSet actionSet, const XrActionCreateInfo *createInfo,
                        XrAction *action)
{
    const XrResult result = REAL(xrCreateAction)(actionSet, createInfo, action);
    if (strcmp(createInfo->actionName, "aim") == 0)
        aim_action = *action;
    return result;
}

// The right hand's is made last.
XrResult xrCreateActionSpace(XrSession session, const XrActionSpaceCreateInfo *createInfo,
                             XrSpace *space)
{
    const XrResult result = REAL(xrCreateActionSpace)(session, createInfo, space);
    if (createInfo->action == aim_action)
        right_aim = *space;
    return result;
}

// By the shortest turn from -z.
static void aim(XrPosef *pose)
{
    char line[80];
    FILE *file = fopen("aim", "r");
    char *rest = file != NULL ? fgets(line, sizeof line, file) : NULL;
    if (file != NULL)
        fclose(file);
    if (rest == NULL)
        return;
    const float z = -strtof(rest, &rest) - pose->position.z;
    const float x = -strtof(rest, &rest) - pose->position.x;
    const float y = strtof(rest, &rest) - pose->position.y;
    const float w = sqrtf(x * x + y * y + z * z) - z;
    const float length = sqrtf(x * x + y * y + w * w);
    pose->orientation = (XrQuaternionf){y / length, -x / length, 0, w / length};
}

XrResult xrLocateSpace(XrSpace space, XrSpace baseSpace, XrTime time, XrSpaceLocation *location)
{
    location->locationFlags = 0;
    if (acts_at("interruptions", HEAD_LOST) || (baseSpace == scene && acts("no-room-setup")))
        return XR_SUCCESS;
    const XrResult result = REAL(xrLocateSpace)(space, as_it_is_now(baseSpace), time, location);
    if (space == right_aim && acts("aimed"))
        aim(&location->pose);
    if (acts_at("untracked", POSITION_INFERRED) || acts_at("untracked", POSE_INFERRED))
        location->locationFlags &= ~XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    if (acts_at("untracked", POSE_INFERRED))
        location->locationFlags &= ~XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
    return result;
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo *viewLocateInfo,
                       XrViewState *viewState, uint32_t viewCapacityInput,
                       uint32_t *viewCountOutput, XrView *views)
{
    XrViewLocateInfo info = *viewLocateInfo;
    info.space = as_it_is_now(info.space);
    const XrResult result =
        REAL(xrLocateViews)(session, &info, viewState, viewCapacityInput, viewCountOutput, views);
    if (acts_at("interruptions", EYES_LOST) || (info.space == scene && acts("no-room-setup")))
        viewState->viewStateFlags = 0;
    return result;
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *frameEndInfo)
{
    if (acts("interruptions") && frame >= UNWANTED && frame <= EYES_LOST &&
        frameEndInfo->layerCount > 0)
        abort();
    return REAL(xrEndFrame)(session, frameEndInfo);
}
