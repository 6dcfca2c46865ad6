// A dark box of lines over the picture: the legend, the help, or a person's card.
#ifndef THRONG_VIEW_RENDER_TEXT_PANEL_H
#define THRONG_VIEW_RENDER_TEXT_PANEL_H

#include "view/render/overlay.h"

#define PANEL_INK ((Colour){0.96F, 0.96F, 0.96F})
#define PANEL_ACCENT ((Colour){1, 0.82F, 0.4F})
#define PANEL_PAPER ((Colour){0.13F, 0.15F, 0.18F})
#define PANEL_OPACITY 0.86F

// Words, perhaps after a swatch; or a strip of colours.
typedef struct {
    const char *name, *value; // at its left and its right; either may be NULL
    Colour swatch[2];         // the upper and the lower half
    const Colour *strip;
    size_t strip_count;
    bool has_swatch, is_heading;
} TextPanelLine;

// Starts zeroed. The pool is for the lines' words.
typedef struct {
    LIST(TextPanelLine) lines;
    Pool pool;
} TextPanel;

// Adds the panel to the overlay and frees it. Its letters are `size` high, or less if it would not
// fit in `room`. `place` runs from 0, for the room's left or top, to 1. Returns what it covers.
Rectangle text_panel_place(TextPanel *panel, Overlay *overlay, Rectangle room, Vec2 place,
                           float size);

#endif
