#include "view/window/desk_tracking.h"

#include "view/render/framing.h"
#include "view/window/camera_controls.h"
#include "view/window/flat_panel.h"
#include "view/window/on_foot.h"

static const float CLICK_SLACK = 0.008F; // of the picture's height

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    DeskTracking *desk = glfwGetWindowUserPointer(window);
    desk->has_signalled |= action == GLFW_PRESS && key == GLFW_KEY_SPACE;
    if (action == GLFW_PRESS && display_key_as_labelled(key, scancode) == GLFW_KEY_Q &&
        (modifiers & GLFW_MOD_CONTROL) != 0)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    DeskTracking *desk = glfwGetWindowUserPointer(window);
    const bool is_press = action == GLFW_PRESS;
    const bool is_left = button == GLFW_MOUSE_BUTTON_LEFT;
    desk->is_held_on_panel = is_press && is_left && desk->has_panel;
    if ((desk->is_held_on_panel || (!is_press && desk->is_held && !desk->is_turning)) &&
        desk->click_count < MOST_WAITING_CLICKS)
        desk->clicks[desk->click_count++] = desk->pointer;
    desk->is_held = is_press && !desk->has_panel;
    desk->is_turning = desk->is_held && !is_left;
    desk->pressed_at = desk->pointer;
}

static void on_pointer(GLFWwindow *window, double x, double y)
{
    DeskTracking *desk = glfwGetWindowUserPointer(window);
    const float pixels = (float)desk->target->height;
    const Vec2 at = display_pixel(window, desk->target, x, y);
    desk->is_turning |= desk->is_held && vec_distance(at, desk->pressed_at) > CLICK_SLACK * pixels;
    if (desk->is_turning)
        steer_turn(&desk->head, vec_scale(vec_sub(at, desk->pointer), 1 / pixels));
    desk->pointer = at;
}

void desk_tracking_attach(DeskTracking *desk, GLFWwindow *window, const RenderTarget *target)
{
    *desk = (DeskTracking){
        window, target,
        .head = {CAMERA_WALK, NO_AGENT,
                 .viewpoint = {{0, 0, STANDING_EYE_HEIGHT}, .field = GROUND_LEVEL_FIELD}}};
    glfwSetWindowUserPointer(window, desk);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_pointer);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    on_pointer(window, x, y);
}

// The step is taken in the plan, where the walls are, and then turned back into the room.
static void walk_in_room(Viewpoint *head, const Visit *visit, KeyedStride stride)
{
    const Visitor *visitor = &visit->visitor;
    const Vec3 from = standpoint_feet(visitor_standpoint(visitor));
    const Vec3 to =
        steer_feet(&visit->playback->scene, from, on_foot_way(stride, head->yaw + visitor->turn));
    const Vec2 step = ground_under(vec3_sub(to, from));
    const Vec2 room_x = vec_at_degrees(visitor->turn);
    head->target.x += vec_dot(room_x, step);
    head->target.y += vec_cross(room_x, step);
}

static Axes3 aim_through(const Lens *lens, Vec2 picture, Vec2 pixel)
{
    const Vec3 ahead = {1, (1 - 2 * pixel.x / picture.x) * lens->spread.x,
                        (1 - 2 * pixel.y / picture.y) * lens->spread.y};
    const Vec3 x = vec3_unit_or(axes_turn(&lens->axes, ahead), lens->axes.x);
    const Vec3 y = vec3_unit_or(vec3_cross(lens->axes.z, x), lens->axes.y);
    return (Axes3){x, y, vec3_cross(x, y), lens->axes.origin};
}

// However short a click was, it is down for a frame and up for the next. Returns where the hand
// aims.
static Vec2 play_click(DeskTracking *desk)
{
    if (desk->click_count == 0 ||
        (desk->click_count == 1 && desk->is_clicking && desk->is_held_on_panel))
        return desk->pointer;
    const Vec2 at = desk->clicks[0];
    desk->is_clicking = !desk->is_clicking;
    if (!desk->is_clicking)
        memmove(desk->clicks, desk->clicks + 1, --desk->click_count * sizeof *desk->clicks);
    return at;
}

Tracking desk_tracking_read(DeskTracking *desk, const ProcedureView *shown, double seconds)
{
    Viewpoint *head = &desk->head.viewpoint;
    const KeyedStride stride = on_foot_stride(desk->window, seconds);
    head->yaw = remainderf(head->yaw + stride.turn, 360);
    if (shown->visit == NULL) // so that each scene is first seen with a level head
        head->pitch = 0;
    else if (shown->allows_walking && shown->visit->is_placed)
        walk_in_room(head, shown->visit, stride);
    const Vec2 picture = {(float)desk->target->width, (float)desk->target->height};
    const Lens lens = viewpoint_lens(head, picture.x / picture.y);
    const Vec2 pixel = play_click(desk);
    Tracking tracking = {.is_focused = true,
                         .head = {true, .axes = lens.axes},
                         .aims[SIDE_RIGHT] = {true, .axes = aim_through(&lens, picture, pixel)},
                         .is_down[BUTTON_TELEPORT] = desk->is_clicking,
                         .is_down[BUTTON_PAUSE] = desk->has_signalled};
    desk->has_signalled = false;
    desk->has_panel = shown->prompts.panel != NULL;
    if (desk->has_panel) {
        const FlatPanel flat = flat_panel_place(shown->prompts.panel, desk->target);
        tracking.aims[SIDE_RIGHT].axes = flat_panel_aim(&flat, pixel);
    }
    return tracking;
}
