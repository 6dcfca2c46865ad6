#include "view/render/panel_drawing.h"

#include <string.h>

enum {
    PAPER = 0x1b2029,
    RIM = 0x596273,
    INK = 0xf4f5f7,
    FAINT_INK = 0x7d8594,
    DARK_INK = 0x0b1420
};
enum { FACE = 0x38404f, HOVERED_FACE = 0x556179, CHOSEN_FACE = 0x6cc9ff, DISABLED_FACE = 0x242a35 };
enum { MOST_SHRINKINGS = 40 };

static const float LINE_SPACING = 1.2F; // in heights of the letters, as is the next
static const float BUTTON_MARGIN = 0.2F;
static const float SHRINKING = 0.94F;
// Of the panel's width, so that they look the same on a near panel and a far one.
static const float RIM_SHARE = 0.003F;
static const float SPOT_SHARE = 0.005F;

typedef struct {
    size_t length;    // in bytes
    const char *rest; // where the next line starts
    bool splits_word;
} WrappedLine;

// As many words as fit in `width`, which is in heights of the letters; failing one, a part of it.
static WrappedLine wrap_line(const Overlay *overlay, const char *text, float width)
{
    WrappedLine words = {0};
    const char *at = text;
    while (*at != '\0' && *at != '\n') {
        const char *character = at;
        if (*at == ' ' && at > text && at[-1] != ' ')
            words = (WrappedLine){(size_t)(at - text), at + strspn(at, " "), false};
        width -= overlay_take_character(overlay, &at);
        if (width < 0 && *character != ' ' && character > text)
            return words.rest != NULL ? words
                                      : (WrappedLine){(size_t)(character - text), character, true};
    }
    return (WrappedLine){(size_t)(at - text), at + (*at == '\n'), false};
}

// The height of the wrapped text.
static float measure_words(const Overlay *overlay, const char *text, float size, float width,
                           bool *splits_word)
{
    float lines = 0;
    for (*splits_word = false; *text != '\0'; lines++) {
        const WrappedLine line = wrap_line(overlay, text, width / size);
        *splits_word |= line.splits_word;
        text = line.rest;
    }
    return (1 + (lines - 1) * LINE_SPACING) * size;
}

// A word is split only where keeping it whole would take letters of under half the size.
static float fitted_size(const Overlay *overlay, const PanelItem *item, Rectangle area,
                         float *height)
{
    float size = item->letters;
    for (int tries = 0;; tries++) {
        bool splits_word = false;
        *height = measure_words(overlay, item->text, size, area.width, &splits_word);
        if (tries == MOST_SHRINKINGS ||
            (*height <= area.height && (!splits_word || size < item->letters / 2)))
            return size;
        size *= SHRINKING;
    }
}

static void add_words(Overlay *overlay, const PanelItem *item, Rectangle area, uint32_t ink)
{
    if (item->text == NULL || item->letters <= 0)
        return;
    const bool is_centred = item->kind != ITEM_WORDS;
    float height = 0;
    const float size = fitted_size(overlay, item, area, &height);
    float top = area.y + (is_centred ? (area.height - height) / 2 : 0);
    for (const char *text = item->text; *text != '\0'; top += LINE_SPACING * size) {
        const WrappedLine line = wrap_line(overlay, text, area.width / size);
        float spare = area.width;
        for (const char *at = text; at < text + line.length;)
            spare -= overlay_take_character(overlay, &at) * size;
        overlay_add_span(overlay, (Vec2){area.x + (is_centred ? spare / 2 : 0), top}, size,
                         colour_of(ink), text, line.length);
        text = line.rest;
    }
}

static Rectangle widened(Rectangle area, float margin)
{
    return (Rectangle){area.x - margin, area.y - margin, area.width + 2 * margin,
                       area.height + 2 * margin};
}

// The states differ in lightness, so that they need no colour vision.
static void add_button(Overlay *overlay, const PanelItem *item, bool is_hovered, float rim)
{
    const uint32_t face = item->is_chosen     ? CHOSEN_FACE
                          : item->is_disabled ? DISABLED_FACE
                          : is_hovered        ? HOVERED_FACE
                                              : FACE;
    if (is_hovered)
        overlay_add_rectangle(overlay, widened(item->area, rim), colour_of(INK), 1);
    overlay_add_rectangle(overlay, item->area, colour_of(face), 1);
    add_words(overlay, item, widened(item->area, -BUTTON_MARGIN * item->letters),
              item->is_chosen     ? DARK_INK
              : item->is_disabled ? FAINT_INK
                                  : INK);
}

void panel_draw(Overlay *overlay, const RoomPanel *panel, mat4 room_to_clip)
{
    const Rectangle whole = {0, 0, panel->width, panel->height};
    const float rim = RIM_SHARE * panel->width;
    overlay_add_rectangle(overlay, widened(whole, rim), colour_of(RIM), 1);
    overlay_add_rectangle(overlay, whole, colour_of(PAPER), 1);
    for (uint32_t i = 0; i < panel->count; i++) {
        const PanelItem *item = &panel->items[i];
        if (item->kind == ITEM_BUTTON)
            add_button(overlay, item, i == panel->hovered, rim);
        else
            add_words(overlay, item, item->area, item->is_disabled ? FAINT_INK : INK);
    }
    if (panel->is_pointed_at) {
        const Vec2 spot = panel_millimetres(panel, panel->pointed);
        overlay_add_disc(overlay, spot, SPOT_SHARE * panel->width + rim, colour_of(DARK_INK));
        overlay_add_disc(overlay, spot, SPOT_SHARE * panel->width, colour_of(INK));
    }
    const Vec3 corner = panel_place(panel, (Vec2){0, 0});
    const Vec3 x = vec3_scale(panel->axes.y, -METRES_A_MILLIMETRE);
    const Vec3 y = vec3_scale(panel->axes.z, -METRES_A_MILLIMETRE);
    mat4 to_clip = {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {0}, {corner.x, corner.y, corner.z, 1}};
    glm_mat4_mul(room_to_clip, to_clip, to_clip);
    overlay_flush(overlay, to_clip);
}
