#include "view/window/controls.h"

#include "view/scenery/surfaces.h"
#include "view/window/camera_controls.h"
#include "view/window/hud.h"
#include "view/window/pick.h"
#include "view/window/visiting.h"

static const double SLOWEST = 1.0 / 64;
static const double FASTEST = 1024;

// Every event may change the picture.
static WindowState *touch(GLFWwindow *window)
{
    WindowState *window_state = glfwGetWindowUserPointer(window);
    window_state->is_stale = true;
    return window_state;
}

// Several events may come between two frames, and each starts from the one before.
static double playhead(const WindowState *window_state)
{
    const Replay *replay = &window_state->playback->replay;
    return isnan(window_state->wanted_time)
               ? replay->time
               : fmin(fmax(window_state->wanted_time, replay->start), replay->end);
}

static void toggle_pause(WindowState *window_state)
{
    Playback *playback = window_state->playback;
    playback->is_paused = !playback->is_paused;
    if (playback->live == NULL && !playback->is_paused &&
        playhead(window_state) >= playback->replay.end)
        window_state->wanted_time = playback->replay.start;
}

// To the next of the trace's own frames, either way.
static void step(WindowState *window_state, int direction)
{
    const Replay *replay = &window_state->playback->replay;
    const double fps = replay->info.header.fps;
    const double frames = (playhead(window_state) - replay->start) * fps * direction;
    window_state->wanted_time = replay->start + (floor(frames + 1e-3) + 1) * direction / fps;
    window_state->playback->is_paused = true;
}

static void on_time_key(WindowState *window_state, int key, bool is_shifted)
{
    Playback *playback = window_state->playback;
    const double skip = is_shifted ? 60 : 5;
    switch (key) {
    case GLFW_KEY_LEFT:
    case GLFW_KEY_RIGHT:
        window_state->wanted_time = playhead(window_state) + (key == GLFW_KEY_LEFT ? -skip : skip);
        break;
    case GLFW_KEY_COMMA:
    case GLFW_KEY_PERIOD:
        step(window_state, key == GLFW_KEY_COMMA ? -1 : 1);
        break;
    case GLFW_KEY_HOME:
    case GLFW_KEY_END:
        window_state->wanted_time =
            key == GLFW_KEY_HOME ? playback->replay.start : playback->replay.end;
        break;
    case GLFW_KEY_UP:
        playback->speed *= playback->speed < FASTEST ? 2 : 1;
        break;
    case GLFW_KEY_DOWN:
        playback->speed /= playback->speed > SLOWEST ? 2 : 1;
        break;
    default:
        break;
    }
}

// With nobody picked, it takes its present subject, a live visitor, or whoever is nearest the
// picture's middle.
static void use_camera(WindowState *window_state, CameraKind kind)
{
    const RenderTarget *target = &window_state->view_renderer.target;
    uint32_t subject =
        window_state->picked != NO_AGENT ? window_state->picked : window_state->camera.subject;
    if (subject == NO_AGENT && window_state->playback->live != NULL)
        subject = window_state->playback->replay.visitor;
    if (kind >= CAMERA_FOLLOW && subject == NO_AGENT)
        subject = pick_agent(window_state,
                             (Vec2){(float)target->width / 2, (float)target->height / 2}, INFINITY);
    if (kind >= CAMERA_FOLLOW && subject == NO_AGENT)
        hud_say(window_state, "Nobody is in sight; N picks someone");
    else
        visiting_use_camera(window_state, kind, subject);
}

// The walk camera starts again on the new level, and the orbit rises or falls with it.
static void change_level(WindowState *window_state, int key)
{
    Playback *playback = window_state->playback;
    const SceneMesh *scene = &playback->scene;
    ViewCamera *camera = &window_state->camera;
    if (!scene_has_levels(scene)) {
        hud_say(window_state, "This plan has no levels");
        return;
    }
    const uint32_t level = key == GLFW_KEY_L
                               ? NO_LEVEL
                               : scene_next_level(scene, playback->level, key == GLFW_KEY_PAGE_UP);
    playback_show_level(playback, level);
    if (level != NO_LEVEL && camera->kind == CAMERA_ORBIT)
        camera->viewpoint.target.z = scene->levels[level].elevation + 1;
    else if (camera->kind == CAMERA_ORBIT || (level != NO_LEVEL && camera->kind != CAMERA_TOP))
        use_camera(window_state, camera->kind == CAMERA_WALK ? CAMERA_WALK : CAMERA_ORBIT);
}

static void pick_next(WindowState *window_state)
{
    const Replay *replay = &window_state->playback->replay;
    const AgentSample *now = replay_agent_sample(replay, window_state->picked);
    if (replay->count > 0)
        window_state->picked =
            replay
                ->agent_samples[now != NULL ? (now - replay->agent_samples + 1) % replay->count : 0]
                .agent;
}

static void back_out(WindowState *window_state)
{
    if (window_state->shows_help)
        window_state->shows_help = false;
    else if (window_state->picked != NO_AGENT)
        window_state->picked = NO_AGENT;
    else
        glfwSetWindowShouldClose(window_state->window, GLFW_TRUE);
}

static void on_key(GLFWwindow *window, int place, int scancode, int action, int modifiers)
{
    WindowState *window_state = touch(window);
    if (action != GLFW_RELEASE && window_state->playback->live == NULL)
        on_time_key(window_state, place, (modifiers & GLFW_MOD_SHIFT) != 0);
    if (action != GLFW_PRESS)
        return;
    const int key = display_key_as_labelled(place, scancode);
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_1 + CAMERA_EYE)
        use_camera(window_state, (CameraKind)(key - GLFW_KEY_1));
    else if (key == GLFW_KEY_F || key == GLFW_KEY_E)
        use_camera(window_state, key == GLFW_KEY_F ? CAMERA_FOLLOW : CAMERA_EYE);
    else if (key == GLFW_KEY_R)
        visiting_use_camera(window_state, window_state->camera.kind, window_state->camera.subject);
    else if (key == GLFW_KEY_L || key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN)
        change_level(window_state, key);
    else if (key == GLFW_KEY_SPACE)
        toggle_pause(window_state);
    else if (key == GLFW_KEY_N)
        pick_next(window_state);
    else if (key == GLFW_KEY_P)
        window_state->wants_picture = true;
    else if (key == GLFW_KEY_H || key == GLFW_KEY_F1)
        window_state->shows_help = !window_state->shows_help;
    else if (key == GLFW_KEY_ESCAPE)
        back_out(window_state);
    else if (key == GLFW_KEY_Q && (modifiers & GLFW_MOD_CONTROL) != 0)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static bool holds(Rectangle box, Vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static void seek_to_pointer(WindowState *window_state)
{
    const Replay *replay = &window_state->playback->replay;
    const Rectangle track = hud_time_bar(window_state).track;
    window_state->wanted_time = replay->start + (replay->end - replay->start) *
                                                    (window_state->pointer.x - track.x) /
                                                    track.width;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    WindowState *window_state = touch(window);
    const TimeBar bar = hud_time_bar(window_state);
    if (action == GLFW_RELEASE) {
        if (window_state->drag == DRAG_CLICK && !holds(window_state->card, window_state->pointer))
            window_state->picked =
                pick_agent(window_state, window_state->pointer, window_state->letters * 0.75F);
        window_state->drag = DRAG_NONE;
    } else if (button != GLFW_MOUSE_BUTTON_LEFT || (modifiers & GLFW_MOD_SHIFT) != 0) {
        window_state->drag = DRAG_PAN;
    } else if (holds(bar.button, window_state->pointer)) {
        toggle_pause(window_state);
    } else if (holds(bar.whole, window_state->pointer) && window_state->playback->live == NULL) {
        window_state->drag = DRAG_TIME;
        seek_to_pointer(window_state);
    } else {
        window_state->drag = DRAG_CLICK;
        window_state->pressed_at = window_state->pointer;
    }
}

static void on_pointer(GLFWwindow *window, double x, double y)
{
    WindowState *window_state = glfwGetWindowUserPointer(window);
    const float pixels = (float)window_state->view_renderer.target.height;
    const Vec2 at = display_pixel(window, &window_state->view_renderer.target, x, y);
    const Vec2 drag = vec_scale(vec_sub(at, window_state->pointer), 1 / pixels);
    window_state->pointer = at;
    window_state->is_stale |= window_state->drag != DRAG_NONE;
    if (window_state->drag == DRAG_CLICK &&
        vec_distance(at, window_state->pressed_at) > window_state->letters / 4)
        window_state->drag = DRAG_TURN;
    if (window_state->drag == DRAG_TURN)
        steer_turn(&window_state->camera, drag);
    else if (window_state->drag == DRAG_PAN)
        steer_pan(&window_state->camera, &window_state->playback->scene, drag);
    else if (window_state->drag == DRAG_TIME)
        seek_to_pointer(window_state);
}

static void on_wheel(GLFWwindow *window, double across, double up)
{
    (void)across;
    WindowState *window_state = touch(window);
    if (!visiting_is_on_foot(window_state))
        steer_zoom(&window_state->camera, &window_state->playback->scene, (float)up);
}

static void on_exposure(GLFWwindow *window)
{
    touch(window);
}

void controls_attach(WindowState *window_state)
{
    GLFWwindow *window = window_state->window;
    glfwSetWindowUserPointer(window, window_state);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetWindowRefreshCallback(window, on_exposure);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    on_pointer(window, x, y);
}

static float held(const WindowState *window_state, int key)
{
    return (float)(glfwGetKey(window_state->window, key) == GLFW_PRESS);
}

static bool move_camera(WindowState *window_state, float seconds)
{
    const Vec2 way = {held(window_state, GLFW_KEY_W) - held(window_state, GLFW_KEY_S),
                      held(window_state, GLFW_KEY_A) - held(window_state, GLFW_KEY_D)};
    if (way.x == 0 && way.y == 0)
        return false;
    const bool is_hurried =
        held(window_state, GLFW_KEY_LEFT_SHIFT) + held(window_state, GLFW_KEY_RIGHT_SHIFT) > 0;
    steer_move(&window_state->camera, &window_state->playback->scene,
               vec_scale(vec_limit(way, 1), is_hurried ? 3 * seconds : seconds));
    return true;
}

bool controls_move(WindowState *window_state, float seconds)
{
    const bool is_on_foot = visiting_is_on_foot(window_state);
    const bool has_moved =
        is_on_foot ? visiting_move(window_state, seconds) : move_camera(window_state, seconds);
    if (!has_moved && !is_on_foot)
        return false;
    // Someone who walks up or down takes the cutaway along.
    Playback *playback = window_state->playback;
    const Surface surface = scene_surface(&playback->scene, window_state->camera.viewpoint.target);
    if (window_state->camera.kind == CAMERA_WALK && playback->level != NO_LEVEL &&
        surface.is_walkable && surface.level != playback->level)
        playback_show_level(playback, surface.level);
    return has_moved;
}
