// The desktop window's loop.
#include "base/clock.h"
#include "base/input.h"
#include "view/render/png.h"
#include "view/window/controls.h"
#include "view/window/hud.h"
#include "view/window/visiting.h"

#include <stdio.h>
#include <unistd.h>

static const double LONGEST_FRAME = 0.25; // s; after a longer stall the playback does not leap on
static const double LONGEST_NAP = 0.1;    // s between looks for a signal, in a pause

static bool fit_to_window(WindowState *window_state, Error *error)
{
    RenderTarget *target = &window_state->view_renderer.target;
    const RenderTarget before = *target;
    const bool ok = display_fit(window_state->window, target, &window_state->letters, error);
    window_state->is_stale |= target->width != before.width || target->height != before.height;
    return ok;
}

// The playback waits while the time bar is held, and pauses at its end unless it is a loop. A live
// one closes there.
static bool move_on(WindowState *window_state, double seconds, Error *error)
{
    Playback *playback = window_state->playback;
    const double wanted = window_state->wanted_time;
    window_state->wanted_time = NAN;
    if (!isnan(wanted)
            ? !playback_seek(playback, wanted, error)
            : window_state->drag != DRAG_TIME && !playback_advance(playback, seconds, error))
        return false;
    window_state->is_stale |= controls_move(window_state, (float)seconds) || !playback->is_paused;
    if (playback->live == NULL)
        playback->is_paused |= !playback->replay.is_looped &&
                               playback->replay.time >= playback->replay.end &&
                               window_state->drag != DRAG_TIME;
    else if (live_status(playback->live).is_over)
        glfwSetWindowShouldClose(window_state->window, GLFW_TRUE);
    if (window_state->message[0] != '\0' && clock_seconds() > window_state->message_end) {
        window_state->message[0] = '\0';
        window_state->is_stale = true;
    }
    return true;
}

// Under the first free name in the current folder. A failure is no reason to end the viewing.
static void save_picture(WindowState *window_state)
{
    char name[32];
    unsigned number = 0;
    do
        snprintf(name, sizeof name, "crowdview-%03u.png", ++number);
    while (access(name, F_OK) == 0);
    Error error;
    if (target_write_png(&window_state->view_renderer.target, name, &error))
        hud_say(window_state, "Saved %s", name);
    else
        hud_say(window_state, "%s", error.message);
    window_state->wants_picture = false;
    target_bind(&window_state->view_renderer.target);
}

// It has the time only in a pause, since a title that changes every frame burdens the desktop.
static void update_title(const WindowState *window_state, Text *shown)
{
    const Replay *replay = &window_state->playback->replay;
    Text title = {0};
    text_print(&title, "%s: ", path_name(replay->path));
    if (window_state->playback->is_paused)
        text_print(&title, "paused at %.2f s, ", replay->time);
    else
        text_print(&title, "playing, ");
    hud_describe(window_state, &title);
    text_print(&title, " - crowdview");
    if (strcmp(title.bytes, text_string(shown)) != 0)
        glfwSetWindowTitle(window_state->window, title.bytes);
    text_free(shown);
    *shown = title;
}

static bool draw(WindowState *window_state, Error *error)
{
    playback_keep_in_view(window_state->playback, window_state->camera.subject);
    camera_update(&window_state->camera, window_state->playback);
    if (!view_renderer_draw(&window_state->view_renderer, window_state->playback,
                            &window_state->camera, window_state->letters, error))
        return false;
    if (window_state->wants_picture)
        save_picture(window_state);
    hud_draw(window_state);
    target_present(&window_state->view_renderer.target, 0);
    glfwSwapBuffers(window_state->window);
    return true;
}

// A map has no place that it is seen from, so it is heard from the height that its scale suggests.
static void listen_from_camera(const WindowState *window_state, double seconds)
{
    const ViewCamera *camera = &window_state->camera;
    Viewpoint viewpoint = camera->viewpoint;
    viewpoint.is_flat = false;
    const uint32_t own = visiting_is_on_foot(window_state)
                             ? playback_own_agent(window_state->playback)
                         : camera->kind == CAMERA_EYE ? camera->subject
                                                      : NO_AGENT;
    sound_update(window_state->sound,
                 &(SoundFrame){window_state->playback, .head = viewpoint_lens(&viewpoint, 1).axes,
                               .own_agent = own, .real_seconds = seconds});
}

// In a pause it draws only after a change, unless its frames are being counted.
static bool run(WindowState *window_state, const ViewRequest *request, Error *error)
{
    Text title = {0};
    double seconds = 0;
    bool ok = true;
    for (uint64_t frame = 0; ok && !glfwWindowShouldClose(window_state->window) &&
                             (request->frames == 0 || frame < request->frames);
         frame++) {
        const double began = clock_seconds();
        ok = (progress_report(request->progress, 0) ||
              FAIL(error, FAULT_INCOMPLETE, "interrupted")) &&
             fit_to_window(window_state, error) && move_on(window_state, seconds, error);
        const bool is_due = window_state->is_stale || request->frames > 0;
        window_state->is_stale = false;
        ok = ok && (!is_due || draw(window_state, error));
        if (ok)
            listen_from_camera(window_state, seconds);
        update_title(window_state, &title);
        if (is_due)
            display_end_frame(began);
        else
            glfwWaitEventsTimeout(LONGEST_NAP);
        seconds = is_due ? clock_seconds() - began : 0;
        // A live session keeps real time from its first picture, for which shaders are compiled.
        if (window_state->playback->live == NULL || frame == 0)
            seconds = fmin(seconds, LONGEST_FRAME);
    }
    text_free(&title);
    return ok;
}

bool view_in_window(Playback *playback, const ViewRequest *request, Error *error)
{
    WindowState window_state = {playback, .picked = NO_AGENT, .wanted_time = NAN, .is_stale = true};
    const SoundSetup sound = {request->sounds, request->is_silent, playback->live != NULL,
                              request->note};
    if (!camera_create(&window_state.camera, playback, request, error) ||
        !sound_open(&window_state.sound, &sound, error))
        return false;
    visiting_begin(&window_state, request);
    window_state.window = display_open("crowdview", request->width, request->height, NULL, error);
    bool ok = window_state.window != NULL &&
              view_renderer_open(&window_state.view_renderer, &playback->scene, request->width,
                                 request->height, error) &&
              fit_to_window(&window_state, error);
    if (ok) {
        glfwSwapInterval(1);
        controls_attach(&window_state);
        ok = run(&window_state, request, error);
    }
    view_renderer_close(&window_state.view_renderer);
    display_close();
    sound_close(window_state.sound);
    return ok;
}
