#include "view/vr/vr.h"

#include "base/clock.h"
#include "view/vr/controllers.h"
#include "view/vr/glx.h"
#include "view/vr/stereo.h"

static const double IDLE_WAIT = 0.05; // s, as are the next two
static const double LONGEST_FAREWELL = 3;
static const double NANOSECOND = 1e-9;

typedef struct {
    const ViewRequest *request;
    Showing showing;
    Runtime runtime;
    GLFWwindow *window;
    VrSession session;
    Controllers controllers;
    Stereo stereo;
    Text notes;
    bool has_waited; // since the last frame, for a reason that is no part of the scene's time
    bool is_leaving; // by our own choice, and not the runtime's
    uint64_t frames;
    XrTime first_time, last_time;
} VrLoop;

static void say_notes(VrLoop *viewing)
{
    if (viewing->notes.length > 0)
        viewing->request->note(text_string(&viewing->notes));
    text_free(&viewing->notes);
}

static FrameTime frame_time(const VrLoop *viewing)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (FrameTime){viewing->frames,
                       (double)(viewing->last_time - viewing->first_time) * NANOSECOND,
                       (double)now.tv_sec + (double)now.tv_nsec * NANOSECOND};
}

// The playback runs on the times at which frames will be seen, which are steadier than the clock.
static bool step(VrLoop *viewing, XrTime time, Tracking *tracking, Error *error)
{
    VrSession *session = &viewing->session;
    if (viewing->frames == 0)
        viewing->first_time = viewing->last_time = time;
    const double seconds =
        viewing->has_waited ? 0 : (double)(time - viewing->last_time) * NANOSECOND;
    viewing->last_time = time;
    // A recentring that came during the wait for this frame may already hold in it.
    if (!session_poll_in_frame(session, &viewing->notes, error) ||
        !session_locate_head(session, time, tracking, &viewing->notes, error) ||
        !controllers_read(&viewing->controllers, session, time, tracking, error) ||
        !showing_step(&viewing->showing, tracking, frame_time(viewing), seconds, &viewing->notes,
                      error))
        return false;
    viewing->frames++;
    viewing->has_waited = !stereo_has_scene_of(&viewing->stereo, &viewing->showing);
    return !viewing->has_waited || stereo_take_scene(&viewing->stereo, &viewing->showing, error);
}

static bool begin_frame(XrSession session, XrFrameState *frame, Error *error)
{
    static const XrFrameWaitInfo WAIT = {.type = XR_TYPE_FRAME_WAIT_INFO};
    static const XrFrameBeginInfo BEGIN = {.type = XR_TYPE_FRAME_BEGIN_INFO};
    *frame = (XrFrameState){.type = XR_TYPE_FRAME_STATE};
    return runtime_did(xrWaitFrame(session, &WAIT, frame), "time a frame", error) &&
           runtime_did(xrBeginFrame(session, &BEGIN), "begin a frame", error);
}

// `views` is NULL for a frame with nothing in it.
static bool end_frame(const VrSession *session, XrTime time,
                      const XrCompositionLayerProjectionView *views, Error *error)
{
    const XrCompositionLayerProjection layer = {
        XR_TYPE_COMPOSITION_LAYER_PROJECTION, NULL, 0, session->room, SIDE_COUNT, views};
    const XrCompositionLayerBaseHeader *layers[] = {(const XrCompositionLayerBaseHeader *)&layer};
    const XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                                 .displayTime = time,
                                 .environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                                 .layerCount = views != NULL,
                                 .layers = views != NULL ? layers : NULL};
    return runtime_did(xrEndFrame(session->handle, &info), "show a frame", error);
}

static bool play_frame(VrLoop *viewing, Error *error)
{
    const VrSession *session = &viewing->session;
    XrFrameState frame;
    Tracking tracking = {0};
    XrView eyes[SIDE_COUNT];
    XrCompositionLayerProjectionView views[SIDE_COUNT];
    bool is_seen = false;
    if (!begin_frame(session->handle, &frame, error) ||
        !step(viewing, frame.predictedDisplayTime, &tracking, error))
        return false;
    if (frame.shouldRender && tracking.head.is_valid &&
        !vr_session_locate_eyes(session, frame.predictedDisplayTime, eyes, &is_seen, error))
        return false;
    if (is_seen && !stereo_draw(&viewing->stereo, &viewing->showing, &tracking, eyes, views, error))
        return false;
    if (!end_frame(session, frame.predictedDisplayTime, is_seen ? views : NULL, error))
        return false;
    if (is_seen)
        stereo_mirror(&viewing->stereo);
    return true;
}

static bool should_leave(const VrLoop *viewing)
{
    const ViewRequest *request = viewing->request;
    return (request->frames > 0 && viewing->frames >= request->frames) ||
           glfwWindowShouldClose(viewing->window) ||
           glfwGetKey(viewing->window, GLFW_KEY_ESCAPE) == GLFW_PRESS ||
           !progress_report(request->progress, 0) || showing_is_over(&viewing->showing);
}

// Lets the runtime wind the session down. The viewing is over, so a failure here changes nothing.
static void end_session(VrLoop *viewing)
{
    VrSession *session = &viewing->session;
    const double deadline = clock_seconds() + LONGEST_FAREWELL;
    Error ignored;
    bool ok = session->is_running && xrRequestExitSession(session->handle) == XR_SUCCESS;
    while (ok && vr_session_poll(session, &viewing->notes, &ignored) && session->is_running &&
           clock_seconds() < deadline) {
        XrFrameState frame;
        ok = begin_frame(session->handle, &frame, &ignored) &&
             end_frame(session, frame.predictedDisplayTime, NULL, &ignored);
    }
}

static bool play(VrLoop *viewing, Error *error)
{
    VrSession *session = &viewing->session;
    glfwSetInputMode(viewing->window, GLFW_STICKY_KEYS, GLFW_TRUE);
    while (!should_leave(viewing)) {
        if (!vr_session_poll(session, &viewing->notes, error))
            return false;
        say_notes(viewing);
        if (session->state == XR_SESSION_STATE_EXITING)
            return true;
        if (session->is_running) {
            if (!play_frame(viewing, error))
                return false;
            glfwPollEvents();
        } else {
            viewing->has_waited = true;
            glfwWaitEventsTimeout(IDLE_WAIT);
        }
    }
    viewing->is_leaving = true;
    return progress_report(viewing->request->progress, 0) ||
           FAIL(error, FAULT_INCOMPLETE, "interrupted");
}

// The runtime comes first: where there is neither, a missing display is the lesser cause.
static bool open_headset(VrLoop *viewing, Error *error)
{
    const Runtime *runtime = &viewing->runtime;
    HeadsetNeeds needs;
    if (!runtime_open(&viewing->runtime, error) ||
        !glx_needed_version(runtime, &needs.gl_version, error))
        return false;
    text_print(&viewing->notes, "%s on %s, %ux%u pixels an eye\n", runtime->headset, runtime->name,
               runtime->eyes[SIDE_LEFT].recommendedImageRectWidth,
               runtime->eyes[SIDE_LEFT].recommendedImageRectHeight);
    viewing->window = display_open("crowdview: the left eye", viewing->request->width,
                                   viewing->request->height, &needs, error);
    return viewing->window != NULL &&
           vr_session_open(&viewing->session, runtime, &viewing->notes, error) &&
           controllers_attach(&viewing->controllers, &viewing->session, &viewing->notes, error) &&
           stereo_create(&viewing->stereo, viewing->window, &viewing->session, error) &&
           stereo_take_scene(&viewing->stereo, &viewing->showing, error);
}

// Any call to the runtime can hang, above all those that close it, so the data is kept first.
static bool run(VrLoop *viewing, Error *error)
{
    viewing->request->before_forced_end(showing_save, &viewing->showing);
    const bool has_played = open_headset(viewing, error) && play(viewing, error);
    const bool ok = showing_finish(&viewing->showing, has_played, &viewing->notes, error);
    say_notes(viewing);
    if (viewing->is_leaving)
        end_session(viewing);
    say_notes(viewing);
    stereo_free(&viewing->stereo);
    vr_session_close(&viewing->session);
    runtime_close(&viewing->runtime);
    display_close();
    viewing->request->before_forced_end(NULL, NULL);
    return ok;
}

bool view_in_vr(Playback *playback, const ViewRequest *request, Error *error)
{
    VrLoop viewing = {.request = request};
    const bool ok =
        showing_open(&viewing.showing, playback, request, error) && run(&viewing, error);
    showing_free(&viewing.showing);
    return ok;
}

bool study_in_vr(Procedure *procedure, const ViewRequest *request, Error *error)
{
    VrLoop viewing = {.request = request};
    const bool ok =
        showing_open_study(&viewing.showing, procedure, request, error) && run(&viewing, error);
    showing_free(&viewing.showing);
    return ok;
}
