// Preloaded before the OpenXR loader, this acts out what Monado cannot be made to do: no STAGE
// space, then lost focus, unwanted frames, lost tracking and a stop, each for a frame or two.
// $ENDING says how it ends. It aborts if crowdview breaks the rules on the way.
#include <dlfcn.h>
#include <openxr/openxr.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((PFN_##name)dlsym(RTLD_NEXT, #name))

// Frames since Monado gave focus.
enum { UNFOCUSED = 2, REFOCUSED = 4, UNWANTED, HEAD_LOST, EYES_LOST, STOPPED, ENDED = 11 };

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

static bool ends_with(const char *name)
{
    const char *ending = getenv("ENDING");
    return ending != NULL && strcmp(ending, name) == 0;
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
    return createInfo->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE
               ? XR_ERROR_REFERENCE_SPACE_UNSUPPORTED
               : REAL(xrCreateReferenceSpace)(session, createInfo, space);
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
    if (line < sizeof SCRIPT / sizeof *SCRIPT && SCRIPT[line].frame == frame) {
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
    return frame == STOPPED ? XR_SUCCESS : REAL(xrEndSession)(session);
}

XrResult xrBeginSession(XrSession session, const XrSessionBeginInfo *beginInfo)
{
    is_stopped = false;
    return frame == STOPPED ? XR_SUCCESS : REAL(xrBeginSession)(session, beginInfo);
}

XrResult xrWaitFrame(XrSession session, const XrFrameWaitInfo *frameWaitInfo,
                     XrFrameState *frameState)
{
    if (is_stopped)
        abort();
    if (has_ended && ends_with("session-lost"))
        return XR_ERROR_SESSION_LOST;
    frame += has_had_focus;
    const XrResult result = REAL(xrWaitFrame)(session, frameWaitInfo, frameState);
    frameState->shouldRender &= frame != UNWANTED;
    return result;
}

XrResult xrLocateSpace(XrSpace space, XrSpace baseSpace, XrTime time, XrSpaceLocation *location)
{
    location->locationFlags = 0;
    return frame == HEAD_LOST ? XR_SUCCESS : REAL(xrLocateSpace)(space, baseSpace, time, location);
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo *viewLocateInfo,
                       XrViewState *viewState, uint32_t viewCapacityInput,
                       uint32_t *viewCountOutput, XrView *views)
{
    const XrResult result = REAL(xrLocateViews)(session, viewLocateInfo, viewState,
                                                viewCapacityInput, viewCountOutput, views);
    if (frame == EYES_LOST)
        viewState->viewStateFlags = 0;
    return result;
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *frameEndInfo)
{
    if (frame >= UNWANTED && frame <= EYES_LOST && frameEndInfo->layerCount > 0)
        abort();
    return REAL(xrEndFrame)(session, frameEndInfo);
}
