// Photographs under a figure's panels.
#ifndef THRONG_IO_PLOT_BACKDROP_H
#define THRONG_IO_PLOT_BACKDROP_H

#include "io/plot/figure.h"

typedef struct {
    const uint8_t *rgb;   // three bytes a pixel, from the row with the highest y; NULL for none
    size_t columns, rows; // at least two of each
    Span x, y;
} Backdrop;

// As figure_script and figure_draw, with a backdrop for each panel, or NULL for none at all.
void figure_script_on(const Figure *figure, const Backdrop *backdrops, PictureFormat format,
                      Text *script);
MUST_USE bool figure_draw_on(const Figure *figure, const Backdrop *backdrops, const char *path,
                             Error *error);

#endif
