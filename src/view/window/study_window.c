#include "view/window/study_window.h"

#include "base/clock.h"
#include "view/render/framing.h"
#include "view/render/prompt_drawing.h"
#include "view/render/text_panel.h"
#include "view/sound/sound.h"
#include "view/window/desk_tracking.h"
#include "view/window/flat_panel.h"

typedef struct {
    Procedure *procedure;
    const ViewRequest *request;
    GLFWwindow *window;
    DeskTracking desk;
    RenderTarget target;
    float letters;
    Renderer renderer; // zeroed while there is no scene
    uint32_t scene_number;
    PromptDrawing prompts;
    Sound *sound;
} StudyWindow;

static bool draw_scene(StudyWindow *study, const ProcedureView *view, Error *error)
{
    const Playback *playback = view->visit->playback;
    if (study->renderer.scene == NULL &&
        !renderer_create(&study->renderer, &playback->scene, error))
        return false;
    const Axes3 head = visitor_head(&view->visit->visitor);
    const ViewCamera camera = {
        CAMERA_WALK, visit_host(view->visit),
        .viewpoint = {head.origin, heading_of(ground_under(head.x)),
                      portable_degrees(vec_length(ground_under(head.x)), head.x.z),
                      .field = GROUND_LEVEL_FIELD}};
    const float aspect = (float)study->target.width / (float)study->target.height;
    const RenderFrame render_frame = camera_render_frame(&camera, playback, aspect);
    if (!renderer_prepare(&study->renderer, &render_frame, error))
        return false;
    Eye eye = viewpoint_eye(&camera.viewpoint, aspect);
    target_bind(&study->target);
    renderer_draw(&study->renderer, eye);
    prompt_draw_goal(&study->prompts, &view->prompts, &playback->scene, &head,
                     study->renderer.pass.to_clip);
    // A headset dims the edge of the view against sickness, which a window has no need of.
    prompt_draw_veil(&study->prompts, &(Prompts){.darkness = view->prompts.darkness},
                     eye.projection);
    return true;
}

// A protocol's instructions may speak of controllers, so the window says what stands in for them.
static void list_keys(const ProcedureView *view, TextPanel *keys)
{
    const bool has_panel = view->prompts.panel != NULL;
    const bool is_in_scene = view->visit != NULL && !has_panel && view->prompts.darkness < 1;
    const struct {
        bool applies;
        const char *key, *effect;
    } lines[] = {{has_panel, "Click", "press"},
                 {is_in_scene, "Drag", "look"},
                 {is_in_scene && view->allows_walking, "W, A, S, D", "walk"},
                 {is_in_scene && (view->visit->allowed & ALLOWS_TELEPORT) != 0, "Click", "jump"},
                 {is_in_scene && view->awaits_signal, "Space", "finish"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].applies)
            LIST_PUSH(keys->lines, (TextPanelLine){.name = lines[i].key, .value = lines[i].effect});
    }
}

// The countdown, which a headset has on the wrist, and the keys.
static void draw_corners(StudyWindow *study, const ProcedureView *view)
{
    const Prompts *prompts = &view->prompts;
    Overlay *overlay = study->prompts.overlay;
    const float margin = study->letters / 2;
    const Rectangle room = {margin, margin, (float)study->target.width - 2 * margin,
                            (float)study->target.height - 2 * margin};
    if (prompts->has_countdown) {
        TextPanel clock = {0};
        const double seconds = ceil(fmax(prompts->seconds_left, 0));
        LIST_PUSH(clock.lines, (TextPanelLine){pool_print(&clock.pool, "%.0f:%02.0f",
                                                          floor(seconds / 60), fmod(seconds, 60)),
                                               .is_heading = true});
        if (prompts->wrist_line != NULL)
            LIST_PUSH(clock.lines, (TextPanelLine){.name = prompts->wrist_line});
        text_panel_place(&clock, overlay, room, (Vec2){1, 0}, 1.4F * study->letters);
    }
    TextPanel keys = {0};
    list_keys(view, &keys);
    if (keys.lines.count > 0)
        text_panel_place(&keys, overlay, room, (Vec2){0, 1}, study->letters);
    overlay_flush_over(overlay, &study->target);
}

static bool draw(StudyWindow *study, const ProcedureView *view, Error *error)
{
    if (view->visit == NULL || view->scene_number != study->scene_number)
        renderer_free(&study->renderer);
    study->scene_number = view->scene_number;
    if (view->visit == NULL) {
        target_bind(&study->target);
        prompt_draw_dark_room();
    } else if (!draw_scene(study, view, error)) {
        return false;
    }
    if (view->prompts.panel != NULL) {
        const FlatPanel flat = flat_panel_place(view->prompts.panel, &study->target);
        mat4 to_clip;
        flat_panel_to_clip(&flat, to_clip);
        prompt_draw_panel(&study->prompts, view->prompts.panel, to_clip);
    }
    draw_corners(study, view);
    target_present(&study->target, 0);
    glfwSwapBuffers(study->window);
    return true;
}

static void listen_to(Sound *sound, const ProcedureView *view, const Tracking *tracking,
                      double seconds)
{
    const Visit *visit = view->visit;
    sound_update(sound, &(SoundFrame){
                            visit != NULL ? visit->playback : NULL, view->scene_number,
                            visit != NULL ? visitor_head(&visit->visitor) : tracking->head.axes,
                            visit != NULL ? visit_host(visit) : NO_AGENT, &view->prompts, seconds});
}

static bool play_frame(StudyWindow *study, FrameTime moment, double seconds, Error *error)
{
    if (!display_fit(study->window, &study->target, &study->letters, error))
        return false;
    const Tracking tracking =
        desk_tracking_read(&study->desk, procedure_view(study->procedure), seconds);
    if (!procedure_step(study->procedure, &tracking, moment, seconds, error))
        return false;
    const ProcedureView *view = procedure_view(study->procedure);
    if (view->told[0] != '\0')
        study->request->note(view->told);
    listen_to(study->sound, view, &tracking, seconds);
    return draw(study, view, error);
}

static bool play(StudyWindow *study, Error *error)
{
    const ViewRequest *request = study->request;
    const double began = clock_seconds();
    for (FrameTime moment = {0};
         !glfwWindowShouldClose(study->window) && !procedure_view(study->procedure)->is_over &&
         (request->frames == 0 || moment.frame < request->frames);
         moment.frame++) {
        if (!progress_report(request->progress, 0))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted");
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        const double last = moment.real_time;
        moment.real_time = clock_seconds() - began;
        moment.unix_time = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
        if (!play_frame(study, moment, moment.real_time - last, error))
            return false;
        display_end_frame(began + moment.real_time);
    }
    return true;
}

static void save_procedure(void *procedure)
{
    procedure_save(procedure);
}

bool study_in_window(Procedure *procedure, const ViewRequest *request, Error *error)
{
    StudyWindow study = {procedure, .request = request};
    const SoundSetup sound = {request->sounds, request->is_silent, true, request->note};
    if (!sound_open(&study.sound, &sound, error))
        return false;
    study.window =
        display_open("A study - crowdview", request->width, request->height, NULL, error);
    bool ok = study.window != NULL && prompt_drawing_create(&study.prompts, error) &&
              target_create(&study.target, request->width, request->height, error);
    if (ok) {
        glfwSwapInterval(1);
        desk_tracking_attach(&study.desk, study.window, &study.target);
        request->before_forced_end(save_procedure, procedure);
        ok = play(&study, error);
        request->before_forced_end(NULL, NULL);
    }
    renderer_free(&study.renderer);
    prompt_drawing_free(&study.prompts);
    target_free(&study.target);
    display_close();
    sound_close(study.sound);
    return ok;
}
