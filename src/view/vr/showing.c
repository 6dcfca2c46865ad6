#include "view/vr/showing.h"

#include "view/render/camera.h"

static bool choose_ride(const Playback *playback, const ViewRequest *request, Ride *ride,
                        Error *error)
{
    *ride = (Ride){0};
    if (playback_is_visited(playback) && request->has_camera && request->camera != CAMERA_WALK)
        return FAIL(error, FAULT_USAGE,
                    "with --live --vr you see through the visitor's eyes, so leave out --camera; "
                    "visitor.start says where you begin");
    if (request->subject != NULL) {
        ride->kind = request->camera == CAMERA_EYE ? RIDE_EYE : RIDE_FOLLOW;
        return camera_find_subject(playback, request->subject, &ride->agent, error);
    }
    return !request->has_camera || request->camera == CAMERA_WALK ||
           FAIL(error, FAULT_USAGE,
                "with --vr you stand on the floor, so --camera takes walk, follow:ID or eye:ID");
}

static bool open_sound(Showing *showing, Error *error)
{
    const ViewRequest *request = showing->request;
    const SoundSetup setup = {.table = request->sounds,
                              .is_silent = request->is_silent,
                              .is_by_default = showing->procedure != NULL || showing->live != NULL,
                              .note = request->note};
    return sound_open(&showing->sound, &setup, error);
}

bool showing_open(Showing *showing, Playback *playback, const ViewRequest *request, Error *error)
{
    *showing = (Showing){.request = request, .live = playback->live, .visit = &showing->own_visit};
    Ride ride;
    if (!choose_ride(playback, request, &ride, error) ||
        !visit_begin(&showing->own_visit, playback, ride, error) || !open_sound(showing, error))
        return false;
    if (showing->live != NULL)
        tutor_panel_begin(&showing->tutor, &showing->own_visit, request->has_tutor_panel);
    if (request->head_log == NULL)
        return true;
    showing->log = log_file_open(request->head_log, head_log_header(&playback->scene), error);
    return showing->log != NULL;
}

bool showing_open_study(Showing *showing, Procedure *procedure, const ViewRequest *request,
                        Error *error)
{
    *showing = (Showing){.request = request, .procedure = procedure};
    if (request->has_camera && request->camera != CAMERA_WALK)
        return FAIL(error, FAULT_USAGE,
                    "the protocol says where the participant stands, so leave out --camera");
    return open_sound(showing, error);
}

void showing_free(Showing *showing)
{
    sound_close(showing->sound);
    log_file_free(showing->log);
    tutor_panel_free(&showing->tutor);
    visit_free(&showing->own_visit);
}

static bool step_study(Showing *showing, const Tracking *tracking, FrameTime moment, double seconds,
                       Text *notes, Error *error)
{
    if (!procedure_step(showing->procedure, tracking, moment, seconds, error))
        return false;
    const ProcedureView *view = procedure_view(showing->procedure);
    showing->visit = view->visit;
    showing->scene_number = view->scene_number;
    showing->prompts = view->prompts;
    text_print(notes, "%s", view->told);
    return true;
}

static bool step_visit(Showing *showing, const Tracking *tracking, FrameTime moment, double seconds,
                       Text *notes, Error *error)
{
    if (!visit_step(&showing->own_visit, tracking, seconds, error))
        return false;
    if (showing->live != NULL)
        tutor_panel_step(&showing->tutor, tracking);
    showing->prompts.panel = tutor_panel_shown(&showing->tutor);
    text_print(notes, "%s%s", text_string(&showing->own_visit.told),
               text_string(&showing->tutor.told));
    if (showing->log != NULL) {
        Text row = {0};
        head_log_add(&row, moment, &showing->own_visit, tracking);
        log_file_add(showing->log, text_string(&row));
        text_free(&row);
    }
    return true;
}

bool showing_step(Showing *showing, const Tracking *tracking, FrameTime moment, double seconds,
                  Text *notes, Error *error)
{
    if (!(showing->procedure != NULL ? step_study : step_visit)(showing, tracking, moment, seconds,
                                                                notes, error))
        return false;
    showing->has_stepped = true;
    const Visit *visit = showing->visit;
    const SoundFrame heard = {.playback = visit != NULL ? visit->playback : NULL,
                              .scene = showing->scene_number,
                              .head = visit != NULL ? visitor_head(&visit->visitor)
                                                    : tracking->head.axes,
                              .own_agent = visit != NULL ? visit_host(visit) : NO_AGENT,
                              .prompts = &showing->prompts,
                              .real_seconds = seconds};
    sound_update(showing->sound, &heard);
    return true;
}

bool showing_is_over(const Showing *showing)
{
    if (showing->procedure != NULL)
        return showing->has_stepped && procedure_view(showing->procedure)->is_over;
    return (showing->live != NULL && live_status(showing->live).is_over) ||
           (showing->log != NULL && log_file_has_failed(showing->log));
}

// A session whose time never moved has nothing to keep.
static bool finish_trace(const Showing *showing, Error *error)
{
    return showing->live == NULL || live_status(showing->live).time == 0 ||
           live_finish(showing->live, NULL, error);
}

// A participant's data outlasts a failure, but a failure to start leaves an earlier log in place.
static bool finish_log(const Showing *showing, bool has_played, Text *notes, Error *error)
{
    const char *path = showing->request->head_log;
    if (showing->log == NULL)
        return has_played;
    if (!log_file_finish(showing->log, has_played, error))
        return false;
    text_print(notes, "%s", log_file_notes(showing->log));
    if (showing->has_stepped) {
        text_print(notes, "log: %s is saved\n", path);
        if (!has_played)
            error_append(error, "; %s holds the frames until then", path);
    }
    return has_played;
}

bool showing_finish(Showing *showing, bool has_played, Text *notes, Error *error)
{
    const bool ok = finish_log(showing, has_played, notes, error);
    Error repeated_later;
    return finish_trace(showing, ok ? error : &repeated_later) && ok;
}

void showing_save(void *context)
{
    const Showing *showing = context;
    Error error;
    if (showing->log != NULL && !log_file_finish(showing->log, false, &error))
        showing->request->note(error.message);
    if (!finish_trace(showing, &error))
        showing->request->note(error.message);
    if (showing->procedure != NULL)
        procedure_save(showing->procedure);
}
