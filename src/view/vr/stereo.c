#include "view/vr/stereo.h"

#include "view/vr/wrist.h"

static const float NEAREST = 0.08F; // m, as are the rest
static const float FARTHEST = 3000;
static const float SHADOW_REACH = 30;
static const float HEAD_ROOM = 0.25F;

bool stereo_create(Stereo *stereo, GLFWwindow *window, const VrSession *session,
                   const SceneMesh *scene, Error *error)
{
    *stereo = (Stereo){.window = window, .session = session};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!swapchain_create(&stereo->swapchains[side], session, side, window, error))
            return false;
    }
    glfwSwapInterval(0); // the headset sets the pace, not the monitor
    stereo->overlay = overlay_create(error);
    return stereo->overlay != NULL && renderer_create(&stereo->renderer, scene, error) &&
           rods_create(&stereo->rods, error);
}

void stereo_free(Stereo *stereo)
{
    if (stereo->window == NULL)
        return;
    glfwMakeContextCurrent(stereo->window);
    rods_free(&stereo->rods);
    renderer_free(&stereo->renderer);
    overlay_destroy(stereo->overlay);
    for (Side side = 0; side < SIDE_COUNT; side++)
        swapchain_free(&stereo->swapchains[side], stereo->window);
    *stereo = (Stereo){0};
}

// Nobody steps round the visitor, and a head seen from inside is unpleasant.
static const PersonFigure *figure_in_the_way(const Visit *visit, Vec3 head)
{
    const Playback *playback = visit->playback;
    const PersonFigure *found = playback_figure(playback, visit_host(visit));
    for (uint32_t i = 0; found == NULL && i < playback->replay.count; i++) {
        if (vec_distance_sq(playback->replay.agent_samples[i].at, ground_under(head)) <
                HEAD_ROOM * HEAD_ROOM &&
            head.z > playback->animator.figures[i].floor &&
            head.z < figure_eyes(&playback->animator.figures[i]).z + HEAD_ROOM)
            found = &playback->animator.figures[i];
    }
    return found;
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

bool stereo_draw(Stereo *stereo, const Visit *visit, const Tracking *tracking,
                 const XrView eyes[SIDE_COUNT], XrCompositionLayerProjectionView views[SIDE_COUNT],
                 Error *error)
{
    const Vec3 head = visitor_head(&visit->visitor).origin;
    const RenderFrame render_frame = {.figures = visit->playback->animator.figures,
                                      .rigged = &visit->playback->rigged,
                                      .count = visit->playback->replay.count,
                                      .hidden = figure_in_the_way(visit, head),
                                      .eye = head,
                                      .focus = vec3_at(ground_under(head), visit->visitor.floor),
                                      .reach = SHADOW_REACH};
    glfwMakeContextCurrent(stereo->window);
    if (!renderer_prepare(&stereo->renderer, &render_frame, error))
        return false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Swapchain *swapchain = &stereo->swapchains[side];
        const Axes3 in_room = runtime_axes(eyes[side].pose, stereo->session->lift);
        const Axes3 in_plan = visitor_in_plan(&visit->visitor, &in_room);
        Eye eye = eye_of(&in_plan, eyes[side].fov);
        mat4 to_clip;
        glm_mat4_mul(eye.projection, eye.view, to_clip);
        target_bind(&swapchain->target);
        renderer_draw(&stereo->renderer, eye);
        hands_add_aims(&stereo->rods, visit, tracking);
        rods_flush(&stereo->rods, to_clip);
        Eye room_eye = eye_of(&in_room, eyes[side].fov);
        mat4 room_to_clip;
        glm_mat4_mul(room_eye.projection, room_eye.view, room_to_clip);
        hands_add(&stereo->rods, tracking, NULL);
        rods_flush(&stereo->rods, room_to_clip);
        if (tracking->grips[SIDE_LEFT].is_valid)
            wrist_draw(stereo->overlay, visit, &tracking->grips[SIDE_LEFT].axes, to_clip);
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
