// Layers and heat maps as gnuplot's data blocks and plot styles.
#ifndef THRONG_IO_PLOT_LAYERS_H
#define THRONG_IO_PLOT_LAYERS_H

#include "io/plot/backdrop.h"

// `index` tells the panel's blocks from those of others.
void layers_add_data(const Panel *panel, const Backdrop *backdrop, size_t index, Text *script);
void layers_add_plot(const Panel *panel, const Backdrop *backdrop, size_t index, double dot_scale,
                     Text *script);

#endif
