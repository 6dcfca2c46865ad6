#include "io/plot/layers.h"

#include "base/maths.h"
#include "base/number.h"

#include <stdlib.h>

static const char *const COLOURS[] = {"0072B2", "D55E00", "009E73", "CC79A7",
                                      "E69F00", "56B4E9", "000000", "808080"};

static void add_point(double x, double y, Text *script)
{
    text_print(script, "%.15g %.15g\n", x, y);
}

typedef struct {
    const MarkPosition *spots;
    size_t count;
    Span x, y;
    double twice_area; // above 0 if it runs anticlockwise
} PlotPath;

typedef LIST(PlotPath) PlotPaths;

static PlotPaths find_paths(const Layer *layer)
{
    PlotPaths paths = {0};
    for (size_t i = 0; i < layer->spots.count; i++) {
        const MarkPosition *spot = &layer->spots.items[i];
        if (i == 0 || spot->x != spot[-1].x2 || spot->y != spot[-1].y2)
            LIST_PUSH(paths, (PlotPath){spot, .x = {spot->x, spot->x}, .y = {spot->y, spot->y}});
        PlotPath *path = &paths.items[paths.count - 1];
        const MarkPosition *start = path->spots;
        path->count++;
        path->x = (Span){fmin(path->x.low, spot->x2), fmax(path->x.high, spot->x2)};
        path->y = (Span){fmin(path->y.low, spot->y2), fmax(path->y.high, spot->y2)};
        path->twice_area += (spot->x - start->x) * (spot->y2 - start->y) -
                            (spot->y - start->y) * (spot->x2 - start->x);
    }
    return paths;
}

static void add_path(const PlotPath *path, Text *script)
{
    add_point(path->spots[0].x, path->spots[0].y, script);
    for (size_t i = 0; i < path->count; i++)
        add_point(path->spots[i].x2, path->spots[i].y2, script);
}

// Whether the ring is a hole or may hold one. The first ring is a shell.
static bool concerns_a_hole(const PlotPaths *rings, const PlotPath *ring)
{
    for (size_t i = 0; i < rings->count; i++) {
        const PlotPath *other = &rings->items[i];
        if ((other->twice_area > 0) != (rings->items[0].twice_area > 0) &&
            other->x.low >= ring->x.low && other->x.high <= ring->x.high &&
            other->y.low >= ring->y.low && other->y.high <= ring->y.high)
            return true;
    }
    return false;
}

// gnuplot knows no holes. So shells and their holes become one ring, which goes back to its first
// point after each. Those ways enclose nothing. They run along the axes, since slanted ones show as
// hairlines, and other rings stay apart.
static void add_paths(const Layer *layer, Text *script)
{
    const PlotPaths paths = find_paths(layer);
    Text joined = {0};
    const MarkPosition *anchor = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const PlotPath *path = &paths.items[i];
        if (layer->mark == MARK_REGIONS && concerns_a_hole(&paths, path)) {
            anchor = anchor != NULL ? anchor : path->spots;
            add_point(anchor->x, path->spots->y, &joined);
            add_path(path, &joined);
            add_point(anchor->x, path->spots->y, &joined);
            add_point(anchor->x, anchor->y, &joined);
        } else {
            add_path(path, script);
            text_print(script, "\n");
        }
    }
    text_print(script, "%s", text_string(&joined));
    text_free(&joined);
    free(paths.items);
}

static void add_spots(const Layer *layer, Text *script)
{
    for (size_t i = 0; i < layer->spots.count; i++) {
        const MarkPosition spot = layer->spots.items[i];
        text_print(script, "%.15g %.15g %.15g %.15g\n", spot.x, spot.y, spot.x2, spot.y2);
    }
}

static double pixel_middle(Span span, size_t pixel, size_t count)
{
    return span.low + (span.high - span.low) * ((double)pixel + 0.5) / (double)count;
}

// A cell takes several pixels each way, or SVG viewers would blur it into its neighbours.
static void add_heat(const HeatMap *heat, Text *script)
{
    enum { PIXELS_ACROSS = 200 };
    const size_t repeats = 1 + PIXELS_ACROSS / max_size(heat->columns, heat->rows);
    const size_t columns = heat->columns * repeats;
    const size_t rows = heat->rows * repeats;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++)
            text_print(script, "%.15g %.15g %.6g\n", pixel_middle(heat->x, column, columns),
                       pixel_middle(heat->y, row, rows),
                       heat->values[row / repeats * heat->columns + column / repeats]);
    }
}

// One number a pixel keeps the script short; gnuplot's floats hold 24 bits exactly.
static void add_backdrop(const Backdrop *backdrop, Text *script)
{
    for (size_t row = backdrop->rows; row-- > 0;) {
        const uint8_t *rgb = backdrop->rgb + 3 * row * backdrop->columns;
        for (size_t left = backdrop->columns; left > 0; left--, rgb += 3)
            number_add_whole(script, rgb[0] << 16 | rgb[1] << 8 | rgb[2], left > 1 ? ' ' : '\n');
    }
}

static void plot_backdrop(const Backdrop *backdrop, size_t index, Text *script)
{
    text_print(script,
               "$backdrop%zu matrix using (%.15g + $1 * %.15g):(%.15g + $2 * %.15g):"
               "(int($3) >> 16):(int($3) >> 8 & 255):(int($3) & 255) with rgbimage",
               index, pixel_middle(backdrop->x, 0, backdrop->columns),
               (backdrop->x.high - backdrop->x.low) / (double)backdrop->columns,
               pixel_middle(backdrop->y, 0, backdrop->rows),
               (backdrop->y.high - backdrop->y.low) / (double)backdrop->rows);
}

void layers_add_data(const Panel *panel, const Backdrop *backdrop, size_t index, Text *script)
{
    if (backdrop != NULL && backdrop->rgb != NULL) {
        text_print(script, "$backdrop%zu << END\n", index);
        add_backdrop(backdrop, script);
        text_print(script, "END\n");
    }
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
        [MARK_BOLD_PATHS] = "lw 2",   [MARK_DASHED_PATHS] = "lw 1.2 dt (9, 6)"};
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
    else if (layer->mark == MARK_BARS)
        text_print(script, "using 1:2:1:3:2:4 with boxxyerror fs solid 1 noborder lc rgb '#%s'",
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

void layers_add_plot(const Panel *panel, const Backdrop *backdrop, size_t index, double dot_scale,
                     Text *script)
{
    const bool has_heat = panel->heat.values != NULL;
    const bool has_backdrop = backdrop != NULL && backdrop->rgb != NULL;
    text_print(script, "plot ");
    if (has_backdrop)
        plot_backdrop(backdrop, index, script);
    else if (has_heat)
        text_print(script, "$heat%zu using 1:2:3 with image", index);
    else if (panel->layers.count == 0)
        text_print(script, "NaN");
    for (size_t i = 0; i < panel->layers.count; i++) {
        text_print(script, "%s$panel%zu_%zu ",
                   i > 0 || has_heat || has_backdrop ? ", \\\n    " : "", index, i);
        add_layer_style(&panel->layers.items[i], dot_scale, script);
    }
    text_print(script, "\n");
}
