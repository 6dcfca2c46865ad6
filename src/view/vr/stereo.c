#include "view/vr/stereo.h"

#include "view/vr/hands.h"
#include "view/vr/wrist.h"

static const float NEAREST = 0.08F; // m, as are the rest
static const float FARTHEST = 3000;
static const float SHADOW_REACH = 30;

bool stereo_create(Stereo *stereo, GLFWwindow *window, const VrSession *session, Error *error)
{
    *stereo = (Stereo){.window = window, .session = session};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!swapchain_create(&stereo->swapchains[side], session, side, window, error))
            return false;
    }
    glfwSwapInterval(0); // the headset sets the pace, not the monitor
    return prompt_drawing_create(&stereo->drawing, error);
}

static void drop_scene(Stereo *stereo)
{
    glfwMakeContextCurrent(stereo->window);
    if (stereo->has_scene)
        renderer_free(&stereo->renderer);
    stereo->has_scene = false;
}

void stereo_free(Stereo *stereo)
{
    if (stereo->window == NULL)
        return;
    drop_scene(stereo);
    prompt_drawing_free(&stereo->drawing);
    for (Side side = 0; side < SIDE_COUNT; side++)
        swapchain_free(&stereo->swapchains[side], stereo->window);
    *stereo = (Stereo){0};
}

bool stereo_has_scene_of(const Stereo *stereo, const Showing *showing)
{
    return showing->visit == NULL
               ? !stereo->has_scene
               : stereo->has_scene && stereo->scene_number == showing->scene_number;
}

bool stereo_take_scene(Stereo *stereo, const Showing *showing, Error *error)
{
    drop_scene(stereo);
    stereo->has_scene = showing->visit != NULL;
    stereo->scene_number = showing->scene_number;
    return showing->visit == NULL ||
           renderer_create(&stereo->renderer, &showing->visit->playback->scene, error);
}

// A frame can hide one figure, so when two must go, the wearer's own is left without parts a while.
static bool prepare_scene(Stereo *stereo, const Visit *visit, Error *error)
{
    Playback *playback = visit->playback;
    const Vec3 head = visitor_head(&visit->visitor).origin;
    const PersonFigure *own = playback_figure(playback, visit_host(visit));
    const PersonFigure *intruder = playback_figure(playback, visit_intruder(visit));
    const RenderFrame render_frame = {.figures = playback->animator.figures,
                                      .rigged = &playback->rigged,
                                      .count = playback->replay.count,
                                      .hidden = intruder != NULL ? intruder : own,
                                      .eye = head,
                                      .focus = vec3_at(ground_under(head), visit->visitor.floor),
                                      .reach = SHADOW_REACH};
    if (own == NULL || intruder == NULL)
        return renderer_prepare(&stereo->renderer, &render_frame, error);
    PersonFigure *figure = &playback->animator.figures[own - playback->animator.figures];
    const PersonFigure whole = *figure;
    figure->parts = 0;
    const bool ok = renderer_prepare(&stereo->renderer, &render_frame, error);
    *figure = whole;
    return ok;
}

static Eye eye_of(const Axes3 *pose, XrFovf fov)
{
    const Vec3 at = pose->origin;
    Eye eye = {.position = at,
               .view = {{-pose->y.x, -pose->y.y, -pose->y.z, 0},
                        {pose->z.x, pose->z.y, pose->z.z, 0},
                        {-pose->x.x, -pose->x.y, -pose->x.z, 0},
                        {at.x, at.y, at.z, 1}}};
    glm_inv_tr(eye.view);
    glm_frustum(NEAREST * tanf(fov.angleLeft), NEAREST * tanf(fov.angleRight),
                NEAREST * tanf(fov.angleDown), NEAREST * tanf(fov.angleUp), NEAREST, FARTHEST,
                eye.projection);
    return eye;
}

static void draw_scene(Stereo *stereo, const Showing *showing, const Tracking *tracking,
                       const Axes3 *in_room, XrFovf fov)
{
    const Visit *visit = showing->visit;
    PromptDrawing *drawing = &stereo->drawing;
    const Axes3 in_plan = visitor_in_plan(&visit->visitor, in_room);
    const Axes3 head = visitor_head(&visit->visitor);
    Eye eye = eye_of(&in_plan, fov);
    mat4 to_clip;
    glm_mat4_mul(eye.projection, eye.view, to_clip);
    renderer_draw(&stereo->renderer, eye);
    hands_add_aims(&drawing->rods, visit, tracking);
    hands_add_picks(&drawing->rods, &showing->tutor);
    rods_flush(&drawing->rods, to_clip);
    prompt_draw_goal(drawing, &showing->prompts, &visit->playback->scene, &head, to_clip);
    prompt_draw_veil(drawing, &showing->prompts, eye.projection);
}

// What stays with the wearer, whatever becomes of the scene.
static void draw_room(Stereo *stereo, const Showing *showing, const Tracking *tracking,
                      const Axes3 *in_room, XrFovf fov)
{
    PromptDrawing *drawing = &stereo->drawing;
    const RoomPanel *panel = showing->prompts.panel;
    Eye eye = eye_of(in_room, fov);
    mat4 to_clip;
    glm_mat4_mul(eye.projection, eye.view, to_clip);
    // A panel covers the scene, and so must the ray that points at it.
    if (panel != NULL || showing->prompts.darkness >= 1) {
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    prompt_draw_panel(drawing, panel, to_clip);
    hands_add(&drawing->rods, tracking, panel, &showing->tutor);
    rods_flush(&drawing->rods, to_clip);
    wrist_draw(drawing->overlay, showing, tracking, to_clip);
}

bool stereo_draw(Stereo *stereo, const Showing *showing, const Tracking *tracking,
                 const XrView eyes[SIDE_COUNT], XrCompositionLayerProjectionView views[SIDE_COUNT],
                 Error *error)
{
    glfwMakeContextCurrent(stereo->window);
    if (showing->visit != NULL && !prepare_scene(stereo, showing->visit, error))
        return false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Swapchain *swapchain = &stereo->swapchains[side];
        const Axes3 in_room = runtime_axes(eyes[side].pose, stereo->session->lift);
        target_bind(&swapchain->target);
        if (showing->visit != NULL)
            draw_scene(stereo, showing, tracking, &in_room, eyes[side].fov);
        else
            prompt_draw_dark_room();
        draw_room(stereo, showing, tracking, &in_room, eyes[side].fov);
        if (!swapchain_submit(swapchain, stereo->window, error))
            return false;
        views[side] = (XrCompositionLayerProjectionView){
            .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
            .pose = eyes[side].pose,
            .fov = eyes[side].fov,
            .subImage = {.swapchain = swapchain->handle,
                         .imageRect.extent = {swapchain->target.width, swapchain->target.height}}};
    }
    return true;
}

// The whole picture is fitted in, so that the experimenter sees all that the visitor can.
void stereo_mirror(const Stereo *stereo)
{
    const RenderTarget *target = &stereo->swapchains[SIDE_LEFT].target;
    int width = 0;
    int height = 0;
    glfwMakeContextCurrent(stereo->window);
    glfwGetFramebufferSize(stereo->window, &width, &height);
    const bool is_wider = width * target->height > height * target->width;
    const int side = is_wider ? (width - height * target->width / target->height) / 2 : 0;
    const int foot = is_wider ? 0 : (height - width * target->height / target->width) / 2;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    glBlitFramebuffer(0, 0, target->width, target->height, side, foot, width - side, height - foot,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glfwSwapBuffers(stereo->window);
    // SteamVR leaves errors of its own behind, and trips over them in the next frame.
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; i++)
        continue;
}
