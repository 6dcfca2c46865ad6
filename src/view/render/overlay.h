// Words and rectangles on a flat panel: over the picture, or on the wrist in VR.
#ifndef THRONG_VIEW_RENDER_OVERLAY_H
#define THRONG_VIEW_RENDER_OVERLAY_H

#include "base/memory.h"
#include "view/animation/person_figure.h"
#include "view/render/gl.h"
#include "view/visit/panel.h"

typedef struct Overlay Overlay;

// NULL on failure.
MUST_USE Overlay *overlay_create(Error *error);
void overlay_destroy(Overlay *overlay);

void overlay_add_rectangle(Overlay *overlay, Rectangle rectangle, Colour colour, float opacity);
void overlay_add_disc(Overlay *overlay, Vec2 centre, float radius, Colour colour);

// One line of UTF-8, `size` high from its top left corner. Latin, Greek and Cyrillic are drawn.
void overlay_add_text(Overlay *overlay, Vec2 corner, float size, Colour colour, const char *text);
float overlay_text_width(const Overlay *overlay, float size, const char *text);

// The same for the first `length` bytes.
void overlay_add_span(Overlay *overlay, Vec2 corner, float size, Colour colour, const char *text,
                      size_t length);

// Takes one character off a text that is not empty, and returns its width at a size of 1.
float overlay_take_character(const Overlay *overlay, const char **text);

// Draws what has been added, in one call and over all else, and then forgets it.
void overlay_flush(Overlay *overlay, mat4 to_clip);

// The same for a panel that is the whole target, in pixels.
void overlay_flush_over(Overlay *overlay, const RenderTarget *target);

#endif
