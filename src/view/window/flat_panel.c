#include "view/window/flat_panel.h"

static const float MILLIMETRES = 1000;  // in a metre
static const float MOST_FILLED = 0.94F; // of the picture's width and height
static const float ARM_REACH = 0.5F;    // m

FlatPanel flat_panel_place(const RoomPanel *panel, const RenderTarget *target)
{
    const Vec2 picture = {(float)target->width, (float)target->height};
    return (FlatPanel){panel, picture,
                       MOST_FILLED *
                           min_float(picture.x / panel->width, picture.y / panel->height)};
}

void flat_panel_to_clip(const FlatPanel *flat, mat4 room_to_clip)
{
    const Axes3 *axes = &flat->panel->axes;
    const Vec3 x = vec3_scale(axes->y, -2 * MILLIMETRES * flat->scale / flat->picture.x);
    const Vec3 y = vec3_scale(axes->z, 2 * MILLIMETRES * flat->scale / flat->picture.y);
    const Vec2 shift = {-vec3_dot(x, axes->origin), -vec3_dot(y, axes->origin)};
    glm_mat4_copy(
        (mat4){{x.x, y.x, 0, 0}, {x.y, y.y, 0, 0}, {x.z, y.z, 0, 0}, {shift.x, shift.y, 0, 1}},
        room_to_clip);
}

Axes3 flat_panel_aim(const FlatPanel *flat, Vec2 pixel)
{
    const RoomPanel *panel = flat->panel;
    const Vec2 millimetres = vec_step((Vec2){panel->width / 2, panel->height / 2},
                                      vec_step(pixel, flat->picture, -0.5F), 1 / flat->scale);
    Axes3 hand = panel->axes;
    hand.origin = vec3_step(panel_place(panel, millimetres), hand.x, -ARM_REACH);
    return hand;
}
