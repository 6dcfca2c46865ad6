// Where everything in a figure goes, in inches from its top left corner.
#ifndef THRONG_IO_PLOT_LAYOUT_H
#define THRONG_IO_PLOT_LAYOUT_H

#include "io/plot/figure.h"

enum {
    PANEL_CHARACTERS = 38,
    LONGEST_SLANT = 36,
    LONGEST_LEGEND = 70,
    LONGEST_COLUMN_LEGEND = 35,
    LEGEND_LINES = 2
}; // the first fit across a panel

typedef struct {
    double left, top, width, height;
} FigureArea;

typedef struct {
    FigureArea cell;
    FigureArea axes, colour_bar; // of a map, a heat map or a stack; else gnuplot fits the axes
    Span x, y, colours;
    double x_step, y_step, colour_step; // between tics
} PanelLayout;

typedef struct {
    double width, height;
    PanelLayout *panels;
    size_t legend_characters; // on a line
    FigureArea *samples;      // of the legend's marks; the words stand to their right
    FigureArea footnote;
    size_t footnote_characters; // on a line
} FigureLayout;

FigureLayout layout_of(const Figure *figure, Pool *pool);

// In characters, once cut to LONGEST_SLANT.
size_t longest_tic(Tics tics);

// The characters of the longest category's name, if the names must slant to fit; else 0.
size_t slant_length(const Panel *panel);

#endif
