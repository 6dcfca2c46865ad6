#include "view/window/visiting.h"

#include "view/render/framing.h"
#include "view/window/camera_controls.h"
#include "view/window/on_foot.h"

static const Vec3 FEET_TO_EYES = {0, 0, STANDING_EYE_HEIGHT};

static bool is_own_view(const Playback *playback, CameraKind kind, uint32_t subject)
{
    return playback_is_visited(playback) &&
           (kind == CAMERA_WALK || (kind == CAMERA_EYE && subject == playback_own_agent(playback)));
}

static ViewCamera own_camera(const WindowState *window_state)
{
    return (ViewCamera){CAMERA_WALK, NO_AGENT, window_state->own_eyes, .pursuit.time = NAN};
}

void visiting_begin(WindowState *window_state, const ViewRequest *request)
{
    const Playback *playback = window_state->playback;
    if (!playback_is_visited(playback))
        return;
    float heading = 0;
    const Vec3 feet = playback_visitor_start(playback, &heading);
    window_state->own_eyes =
        (Viewpoint){vec3_add(feet, FEET_TO_EYES), heading, -6, .field = GROUND_LEVEL_FIELD};
    if (!request->has_camera ||
        is_own_view(playback, window_state->camera.kind, window_state->camera.subject))
        window_state->camera = own_camera(window_state);
}

void visiting_use_camera(WindowState *window_state, CameraKind kind, uint32_t subject)
{
    if (visiting_is_on_foot(window_state))
        window_state->own_eyes = window_state->camera.viewpoint;
    if (!is_own_view(window_state->playback, kind, subject)) {
        window_state->camera = camera_start(kind, subject, window_state->playback,
                                            view_renderer_aspect(&window_state->view_renderer));
        return;
    }
    window_state->camera = own_camera(window_state);
    if (window_state->picked == playback_own_agent(window_state->playback))
        window_state->picked = NO_AGENT;
}

// Nobody walks in a pause, since the simulation would take it for a leap.
bool visiting_move(WindowState *window_state, double seconds)
{
    const Playback *playback = window_state->playback;
    Viewpoint *eyes = &window_state->camera.viewpoint;
    const KeyedStride stride = on_foot_stride(window_state->window, seconds);
    eyes->yaw = remainderf(eyes->yaw + stride.turn, 360);
    Vec3 feet = vec3_sub(eyes->target, FEET_TO_EYES);
    if (!playback->is_paused && vec_length(stride.way) > 0) {
        feet = steer_feet(&playback->scene, feet, on_foot_way(stride, eyes->yaw));
        eyes->target = vec3_add(feet, FEET_TO_EYES);
    }
    playback_move_visitor(playback, feet, eyes->yaw);
    return on_foot_stride(window_state->window, 1).turn != 0;
}
