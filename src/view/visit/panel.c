#include "view/visit/panel.h"

#include <assert.h>

RoomPanel panel_before(const Axes3 *head, float distance, float width, float height)
{
    const Vec2 ahead = vec_unit_or(ground_under(head->x), (Vec2){1, 0});
    const Vec3 away = vec3_at(ahead, 0);
    return (RoomPanel){.axes = {.origin = vec3_step(head->origin, away, distance),
                                .x = away,
                                .y = vec3_at(vec_left(ahead), 0),
                                .z = {0, 0, 1}},
                       .width = width,
                       .height = height,
                       .hovered = NO_ITEM};
}

uint32_t room_panel_add(RoomPanel *panel, PanelItem item)
{
    assert(panel->count < MAX_PANEL_ITEMS);
    panel->items[panel->count] = item;
    return panel->count++;
}

static bool holds(Rectangle area, Vec2 point)
{
    return point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y &&
           point.y <= area.y + area.height;
}

Vec2 panel_millimetres(const RoomPanel *panel, Vec3 place)
{
    const Vec3 offset = vec3_sub(place, panel->axes.origin);
    return (Vec2){panel->width / 2 - vec3_dot(offset, panel->axes.y) / METRES_A_MILLIMETRE,
                  panel->height / 2 - vec3_dot(offset, panel->axes.z) / METRES_A_MILLIMETRE};
}

void panel_point(RoomPanel *panel, const Axes3 *hand)
{
    const Axes3 *axes = &panel->axes;
    panel->hovered = NO_ITEM;
    panel->is_pointed_at = false;
    if (hand == NULL || vec3_dot(hand->x, axes->x) <= 0)
        return;
    const float reach =
        vec3_dot(vec3_sub(axes->origin, hand->origin), axes->x) / vec3_dot(hand->x, axes->x);
    panel->pointed = vec3_step(hand->origin, hand->x, reach);
    const Vec2 point = panel_millimetres(panel, panel->pointed);
    panel->is_pointed_at =
        reach > 0 && holds((Rectangle){0, 0, panel->width, panel->height}, point);
    for (uint32_t i = 0; panel->is_pointed_at && i < panel->count; i++) {
        const PanelItem *item = &panel->items[i];
        if (item->kind == ITEM_BUTTON && !item->is_disabled && holds(item->area, point))
            panel->hovered = i;
    }
}

Vec3 panel_place(const RoomPanel *panel, Vec2 millimetres)
{
    return axes_place(&panel->axes,
                      (Vec3){0, (panel->width / 2 - millimetres.x) * METRES_A_MILLIMETRE,
                             (panel->height / 2 - millimetres.y) * METRES_A_MILLIMETRE});
}
