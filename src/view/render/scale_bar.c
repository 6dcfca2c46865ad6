#include "view/render/scale_bar.h"

#include <stdio.h>

enum { NEEDLE_SLICES = 40 };

static const Colour INK = {0.1F, 0.1F, 0.12F};

// The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`.
static float round_length(float most)
{
    const float decade = powf(10, floorf(log10f(most)));
    return decade * (most >= 5 * decade ? 5.0F : most >= 2 * decade ? 2.0F : 1.0F);
}

static void add_label(Overlay *overlay, Vec2 middle, float letters, const char *words)
{
    const Vec2 size = {overlay_text_width(overlay, letters, words), letters};
    overlay_add_text(overlay, vec_step(middle, size, -0.5F), letters, INK, words);
}

// The overlay has only upright rectangles, so the needle is a row of ever smaller squares.
static void add_needle(Overlay *overlay, Vec2 middle, Vec2 north, float letters)
{
    for (int i = 0; i < NEEDLE_SLICES; i++) {
        const float along = (float)i / NEEDLE_SLICES;
        const Vec2 at = vec_step(middle, north, letters * (1.5F * along - 1.1F));
        const float side = 0.4F * letters * (1 - along);
        overlay_add_rectangle(overlay, (Rectangle){at.x - side / 2, at.y - side / 2, side, side},
                              INK, 1);
    }
    add_label(overlay, vec_step(middle, north, letters), 0.85F * letters, "N");
}

void scale_bar_add(Overlay *overlay, const Viewpoint *viewpoint, const RenderTarget *target,
                   float letters)
{
    const float height = (float)target->height;
    const Lens lens = viewpoint_lens(viewpoint, (float)target->width / height);
    const float pixels = lens_scale(&lens, viewpoint->distance) * height; // in a metre
    const float metres = round_length(9 * letters / pixels);
    const Rectangle bar = {4.5F * letters, height - 4.1F * letters, metres * pixels, letters / 6};
    char words[32];
    snprintf(words, sizeof words, "%g m", metres);
    overlay_add_rectangle(overlay, bar, INK, 1);
    add_label(overlay, (Vec2){bar.x + bar.width / 2, bar.y - 0.7F * letters}, 0.85F * letters,
              words);
    add_needle(overlay, (Vec2){2.3F * letters, height - 4.5F * letters},
               vec_unit_or((Vec2){-lens.axes.y.y, -lens.axes.z.y}, (Vec2){0, -1}), letters);
}
