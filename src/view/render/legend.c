#include "view/render/legend.h"

#include "base/text.h"
#include "view/render/text_panel.h"

enum { MOST_KEYS = 32 };

static const char *tick(double value, Pool *pool)
{
    return pool_print(pool, fabs(value) >= 1e3 && fabs(value) < 1e9 ? "%.0f" : "%.3g", value);
}

void legend_add(Overlay *overlay, const Colouring *colouring, const RenderTarget *target,
                float size)
{
    if (colouring->scale == SCALE_NONE)
        return;
    TextPanel panel = {0};
    LIST_PUSH(panel.lines, (TextPanelLine){colouring->title, .is_heading = true});
    if (colouring->scale == SCALE_RAMP) {
        LIST_PUSH(panel.lines, (TextPanelLine){.strip = colouring->ramp, .strip_count = RAMP_SIZE});
        LIST_PUSH(panel.lines, (TextPanelLine){.name = tick(colouring->low, &panel.pool),
                                               .value = tick(colouring->high, &panel.pool)});
    } else if (colouring->scale == SCALE_CYCLE) {
        LIST_PUSH(panel.lines, (TextPanelLine){.strip = colouring->palette,
                                               .strip_count = CLOTHES_PALETTE_SIZE});
        LIST_PUSH(panel.lines, (TextPanelLine){.name = "colours repeat"});
    }
    const size_t count = colouring->keys.count;
    for (size_t i = 0; i < min_size(count, MOST_KEYS); i++) {
        const ColourKey *key = &colouring->keys.items[i];
        LIST_PUSH(panel.lines,
                  (TextPanelLine){key->label, .swatch = {key->dress.top, key->dress.bottom},
                                  .has_swatch = true});
    }
    if (count > MOST_KEYS)
        LIST_PUSH(panel.lines, (TextPanelLine){.name = pool_print(&panel.pool, "and %zu more",
                                                                  count - MOST_KEYS)});
    const float width = (float)target->width;
    const Rectangle room = {0.65F * width, size / 2, 0.35F * width - size / 2,
                            0.8F * (float)target->height};
    text_panel_place(&panel, overlay, room, (Vec2){1, 0}, size);
}
