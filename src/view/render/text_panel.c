#include "view/render/text_panel.h"

#include "base/text.h"

#include <stdlib.h>

enum { LONGEST_WORDS = 44 }; // characters

// In heights of the letters.
static const float LINE = 1.22F;
static const float PADDING = 0.6F;
static const float SWATCH = 1.5F;
static const float GAP = 1.2F;
static const float STRIP = 9;

static const char *shortened(const char *words, Pool *pool)
{
    if (words == NULL)
        return "";
    int length = 0;
    for (int characters = 0; words[length] != '\0'; length++) {
        if ((words[length] & 0xc0) != 0x80 && ++characters > LONGEST_WORDS)
            return pool_print(pool, "%.*s...", length, words);
    }
    return words;
}

static float line_width(const Overlay *overlay, const TextPanelLine *line)
{
    return (line->strip != NULL ? STRIP : 0) + (line->has_swatch ? SWATCH : 0) +
           overlay_text_width(overlay, 1, line->name) +
           (line->value[0] != '\0' ? GAP + overlay_text_width(overlay, 1, line->value) : 0);
}

static void add_line(Overlay *overlay, const TextPanelLine *line, Rectangle box)
{
    const float size = box.height;
    for (size_t i = 0; i < line->strip_count; i++) {
        const float width = box.width / (float)line->strip_count;
        overlay_add_rectangle(overlay, (Rectangle){box.x + (float)i * width, box.y, width, size},
                              line->strip[i], 1);
    }
    if (line->has_swatch) {
        // The rim sets a dark swatch off from the paper.
        overlay_add_rectangle(overlay, (Rectangle){box.x, box.y, size, size}, PANEL_INK, 0.5F);
        const float rim = size / 16;
        const float half = size / 2 - rim;
        for (int i = 0; i < 2; i++)
            overlay_add_rectangle(
                overlay, (Rectangle){box.x + rim, box.y + rim + (float)i * half, 2 * half, half},
                line->swatch[i], 1);
    }
    overlay_add_text(overlay, (Vec2){box.x + (line->has_swatch ? SWATCH * size : 0), box.y}, size,
                     line->is_heading ? PANEL_ACCENT : PANEL_INK, line->name);
    overlay_add_text(
        overlay, (Vec2){box.x + box.width - overlay_text_width(overlay, size, line->value), box.y},
        size, PANEL_INK, line->value);
}

Rectangle text_panel_place(TextPanel *panel, Overlay *overlay, Rectangle room, Vec2 place,
                           float size)
{
    float widest = 0;
    for (size_t i = 0; i < panel->lines.count; i++) {
        TextPanelLine *line = &panel->lines.items[i];
        line->name = shortened(line->name, &panel->pool);
        line->value = shortened(line->value, &panel->pool);
        widest = max_float(widest, line_width(overlay, line));
    }
    const Vec2 extent = {widest + 2 * PADDING,
                         LINE * (float)panel->lines.count - (LINE - 1) + 2 * PADDING};
    size = clamp_float(min_float(room.width / extent.x, room.height / extent.y), 0, size);
    const Rectangle box = {roundf(room.x + (room.width - extent.x * size) * place.x),
                           roundf(room.y + (room.height - extent.y * size) * place.y),
                           extent.x * size, extent.y * size};
    overlay_add_rectangle(overlay, box, PANEL_PAPER, PANEL_OPACITY);
    for (size_t i = 0; i < panel->lines.count; i++)
        add_line(overlay, &panel->lines.items[i],
                 (Rectangle){box.x + PADDING * size, box.y + (PADDING + LINE * (float)i) * size,
                             widest * size, size});
    free(panel->lines.items);
    pool_free(&panel->pool);
    *panel = (TextPanel){0};
    return box;
}
