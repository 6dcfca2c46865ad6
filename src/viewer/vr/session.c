#include "viewer/vr/session.h"

#include "viewer/vr/glx.h"

static const float USUAL_EYE_HEIGHT = 1.6F; // m

static XrResult create_space(const VrSession *session, XrReferenceSpaceType type, XrSpace *space)
{
    const XrReferenceSpaceCreateInfo info = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                             .referenceSpaceType = type,
                                             .poseInReferenceSpace.orientation.w = 1};
    return xrCreateReferenceSpace(session->handle, &info, space);
}

bool session_open(VrSession *session, const Runtime *runtime, Text *notes, Error *error)
{
    *session = (VrSession){.runtime = runtime};
    if (!glx_create_session(runtime, &session->handle, error))
        return false;
    XrResult result = create_space(session, XR_REFERENCE_SPACE_TYPE_STAGE, &session->room);
    if (result == XR_ERROR_REFERENCE_SPACE_UNSUPPORTED) {
        session->lift = USUAL_EYE_HEIGHT;
        text_print(notes,
                   "the runtime knows no floor, so the eyes start %g m above it; its room setup "
                   "gives the true height\n",
                   session->lift);
        result = create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, &session->room);
    }
    return runtime_did(result, "track the room", error) &&
           runtime_did(create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, &session->head),
                       "track the head", error);
}

void session_close(VrSession *session)
{
    if (session->handle != XR_NULL_HANDLE)
        xrDestroySession(session->handle);
    *session = (VrSession){0};
}

static bool enter(VrSession *session, XrSessionState state, Text *notes, Error *error)
{
    static const char *const NAMES[] = {"UNKNOWN",      "IDLE",         "READY",
                                        "SYNCHRONIZED", "VISIBLE",      "FOCUSED",
                                        "STOPPING",     "LOSS_PENDING", "EXITING"};
    static const XrSessionBeginInfo BEGIN = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                                             XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    session->state = state;
    text_print(notes, "session: %s\n", NAMES[state < COUNT_OF(NAMES) ? state : 0]);
    switch (state) {
    case XR_SESSION_STATE_READY:
        session->is_running = true;
        return runtime_did(xrBeginSession(session->handle, &BEGIN), "begin the session", error);
    case XR_SESSION_STATE_STOPPING:
        session->is_running = false;
        return runtime_did(xrEndSession(session->handle), "end the session", error);
    case XR_SESSION_STATE_LOSS_PENDING:
        return runtime_did(XR_SESSION_LOSS_PENDING, "go on", error);
    default:
        return true;
    }
}

bool session_poll(VrSession *session, Text *notes, Error *error)
{
    for (;;) {
        union {
            XrEventDataBuffer any;
            XrEventDataSessionStateChanged change;
        } event = {.any.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(session->runtime->instance, &event.any);
        if (result == XR_EVENT_UNAVAILABLE)
            return true;
        if (event.any.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING)
            result = XR_ERROR_INSTANCE_LOST;
        if (!runtime_did(result, "report its events", error) ||
            (event.any.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
             !enter(session, event.change.state, notes, error)))
            return false;
    }
}

bool session_locate(const VrSession *session, XrSpace space, XrTime time, Tracked *tracked,
                    Error *error)
{
    const XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    if (!runtime_did(xrLocateSpace(space, session->room, time, &location), "give a pose", error))
        return false;
    *tracked = (Tracked){(location.locationFlags & valid) == valid,
                         runtime_axes(location.pose, session->lift)};
    return true;
}

bool session_locate_eyes(const VrSession *session, XrTime time, XrView eyes[SIDE_COUNT],
                         bool *are_valid, Error *error)
{
    const XrViewStateFlags valid =
        XR_VIEW_STATE_POSITION_VALID_BIT | XR_VIEW_STATE_ORIENTATION_VALID_BIT;
    const XrViewLocateInfo info = {XR_TYPE_VIEW_LOCATE_INFO, NULL,
                                   XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, time, session->room};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    uint32_t count = 0;
    eyes[SIDE_LEFT] = eyes[SIDE_RIGHT] = (XrView){.type = XR_TYPE_VIEW};
    const XrResult result = xrLocateViews(session->handle, &info, &state, SIDE_COUNT, &count, eyes);
    *are_valid = (state.viewStateFlags & valid) == valid;
    return runtime_did(result, "give the eyes' poses", error);
}
