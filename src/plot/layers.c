#include "plot/layers.h"

static const char *const COLOURS[] = {"0072B2", "D55E00", "009E73", "CC79A7",
                                      "E69F00", "56B4E9", "000000", "808080"};

static void add_point(double x, double y, Text *script)
{
    text_print(script, "%.15g %.15g\n", x, y);
}

// gnuplot fills one ring at a time. So a region's rings become one, which goes back to its first
// point after each: those ways out and back enclose nothing.
static void add_paths(const Layer *layer, Text *script)
{
    const Spot *spots = layer->spots.items;
    const bool is_region = layer->mark == MARK_REGIONS;
    for (size_t i = 0; i < layer->spots.count; i++) {
        const bool starts =
            i == 0 || spots[i].x != spots[i - 1].x2 || spots[i].y != spots[i - 1].y2;
        if (starts && i > 0 && is_region)
            add_point(spots[0].x, spots[0].y, script);
        else if (starts && i > 0)
            text_print(script, "\n");
        if (starts)
            add_point(spots[i].x, spots[i].y, script);
        add_point(spots[i].x2, spots[i].y2, script);
    }
}

static void add_spots(const Layer *layer, Text *script)
{
    for (size_t i = 0; i < layer->spots.count; i++) {
        const Spot spot = layer->spots.items[i];
        text_print(script, "%.15g %.15g %.15g %.15g\n", spot.x, spot.y, spot.x2, spot.y2);
    }
}

static double cell_middle(Span span, size_t cell, size_t count)
{
    return span.low + (span.high - span.low) * ((double)cell + 0.5) / (double)count;
}

static void add_heat(const HeatMap *heat, Text *script)
{
    for (size_t row = 0; row < heat->rows; row++) {
        for (size_t column = 0; column < heat->columns; column++)
            text_print(script, "%.15g %.15g %.6g\n", cell_middle(heat->x, column, heat->columns),
                       cell_middle(heat->y, row, heat->rows),
                       heat->values[row * heat->columns + column]);
    }
}

void layers_add_data(const Panel *panel, size_t index, Text *script)
{
    if (panel->heat.values != NULL) {
        text_print(script, "$heat%zu << END\n", index);
        add_heat(&panel->heat, script);
        text_print(script, "END\n");
    }
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        text_print(script, "$panel%zu_%zu << END\n", index, i);
        (layer->mark >= MARK_THIN_PATHS ? add_paths : add_spots)(layer, script);
        text_print(script, "END\n");
    }
}

static void add_layer_style(const Layer *layer, double dot_scale, Text *script)
{
    static const char *const LINES[] = {
        [MARK_THIN_LINES] = "lw 0.7", [MARK_LINES] = "lw 1.2",
        [MARK_BOLD_LINES] = "lw 2.4", [MARK_DASHES] = "lw 1 dt (6, 5)",
        [MARK_THIN_PATHS] = "lw 0.6", [MARK_PATHS] = "lw 1",
        [MARK_BOLD_PATHS] = "lw 2",   [MARK_DASHED_PATHS] = "lw 1.2 dt (4, 3)"};
    const char *colour = COLOURS[layer->colour];
    if (layer->mark == MARK_DOTS)
        text_print(script, "using 1:2 with points pt 7 ps %g lc rgb '#60%s'", 0.55 * dot_scale,
                   colour);
    else if (layer->mark == MARK_BOLD_DOTS)
        text_print(script, "using 1:2 with points pt 13 ps %g lc rgb '#%s'", 1.2 * dot_scale,
                   colour);
    else if (layer->mark == MARK_BOXES)
        text_print(
            script,
            "using 1:2:1:3:2:4 with boxxyerror fs transparent solid 0.3 border lw 1 lc rgb '#%s'",
            colour);
    else if (layer->mark == MARK_REGIONS)
        text_print(script,
                   "with filledcurves closed fs transparent solid 0.25 noborder lc rgb '#%s'",
                   colour);
    else if (layer->mark >= MARK_THIN_PATHS)
        text_print(script, "with lines %s lc rgb '#%s%s'", LINES[layer->mark],
                   layer->mark == MARK_THIN_PATHS ? "70" : "", colour);
    else
        text_print(script, "using 1:2:($3-$1):($4-$2) with vectors nohead %s lc rgb '#%s%s'",
                   LINES[layer->mark], layer->mark == MARK_THIN_LINES ? "90" : "", colour);
}

void layers_add_plot(const Panel *panel, size_t index, double dot_scale, Text *script)
{
    const bool has_heat = panel->heat.values != NULL;
    text_print(script, "plot ");
    if (has_heat)
        text_print(script, "$heat%zu using 1:2:3 with image", index);
    else if (panel->layers.count == 0)
        text_print(script, "NaN");
    for (size_t i = 0; i < panel->layers.count; i++) {
        text_print(script, "%s$panel%zu_%zu ", i > 0 || has_heat ? ", \\\n    " : "", index, i);
        add_layer_style(&panel->layers.items[i], dot_scale, script);
    }
    text_print(script, "\n");
}
