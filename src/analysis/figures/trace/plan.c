#include "analysis/figures/trace/plan.h"

#include "analysis/figures/trace/ground.h"
#include "analysis/statistics/measure_maps.h"
#include "io/plot/layout.h"

#include <stdlib.h>
#include <string.h>

enum { CIRCLE_STEP = 10, MOST_LABELS = 60 };

static const double LONG_FLOOR = 2.5; // times wider than high
static const double HALF = 0.52;      // of its length, so that the halves overlap

// In inches.
static const double LETTER_WIDTH = 0.06, LETTER_HEIGHT = 0.12, DOT_RADIUS = 0.04;

Panel *plan_add_over(const TraceContext *context, HeatMap heat, Figure *figure)
{
    Panel map = map_over(cell_grid_over(context->extent),
                         context->level != NULL ? context->level->title : NULL);
    map.heat = heat;
    map.is_wide = true;
    map.has_small_captions = true;
    Panel *panel = figure_add_panel(figure, map);
    ground_draw(context, figure, panel);
    return panel;
}

Panel *plan_add(const TraceContext *context, Figure *figure)
{
    return plan_add_over(context, (HeatMap){0}, figure);
}

void plan_halve_if_long(Figure *figure)
{
    const Panel whole = figure->panels.items[0];
    const double length = whole.x_span.high - whole.x_span.low;
    if (length <= LONG_FLOOR * (whole.y_span.high - whole.y_span.low))
        return;
    Panel *first = &figure->panels.items[0];
    first->is_wide = false;
    Panel second = *first;
    first->x_span.high = whole.x_span.low + HALF * length;
    second.x_span.low = whole.x_span.high - HALF * length;
    memset(&second.layers, 0, sizeof second.layers);
    memset(&second.captions, 0, sizeof second.captions);
    Panel *copy = figure_add_panel(figure, second);
    first = &figure->panels.items[0];
    first->captions.count = 0;
    for (size_t i = 0; i < whole.captions.count; i++) {
        const Caption caption = whole.captions.items[i];
        if (caption.x < whole.x_span.low + length / 2)
            first->captions.items[first->captions.count++] = caption;
        else
            figure_add_caption(figure, copy, caption);
    }
    for (const Layer *layer = whole.layers.items; layer < whole.layers.items + whole.layers.count;
         layer++) {
        for (size_t i = 0; i < layer->spots.count; i++)
            panel_add(copy, layer->mark, layer->colour, layer->spots.items[i]);
    }
    figure->most_columns = 1;
}

static Point on_circle(Point centre, double radius, int degrees)
{
    return (Point){centre.x + radius * portable_sine(90 - degrees % 360),
                   centre.y + radius * portable_sine(degrees % 360)};
}

void plan_add_circle(Panel *panel, Mark mark, size_t colour, Point centre, double radius)
{
    for (int degrees = 0; degrees < 360; degrees += CIRCLE_STEP) {
        const Point from = on_circle(centre, radius, degrees);
        const Point to = on_circle(centre, radius, degrees + CIRCLE_STEP);
        panel_add(panel, mark, colour, (MarkPosition){from.x, from.y, to.x, to.y});
    }
}

static Box box_around(Point centre, Point half)
{
    return (Box){{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
}

static double metres_an_inch(const Figure *figure, const Panel *panel)
{
    Pool pool = {0};
    const FigureArea axes = layout_of(figure, &pool).panels[panel - figure->panels.items].axes;
    pool_free(&pool);
    return (panel->x_span.high - panel->x_span.low) / axes.width;
}

// Of the points along the panel's lines, those under the box.
static size_t count_crossings(const Panel *panel, Box box)
{
    enum { SAMPLES = 40 };
    size_t crossings = 0;
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        for (size_t k = 0; layer->mark == MARK_LINES && k < layer->spots.count; k++) {
            const MarkPosition line = layer->spots.items[k];
            for (int step = 0; step <= SAMPLES; step++) {
                const Point at = {line.x + (line.x2 - line.x) * step / SAMPLES,
                                  line.y + (line.y2 - line.y) * step / SAMPLES};
                crossings += boxes_meet(box, (Box){at, at});
            }
        }
    }
    return crossings;
}

static bool is_clear(const Panel *panel, Box box, const Box *taken, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (boxes_meet(box, taken[i]))
            return false;
    }
    return box.low.x >= panel->x_span.low && box.high.x <= panel->x_span.high &&
           box.low.y >= panel->y_span.low && box.high.y <= panel->y_span.high;
}

// Of the clear places round `own`, the one on the fewest lines; NAN if there is none.
static Point find_place(const Panel *panel, Box own, Point outward, Point half, const Box *taken,
                        size_t count)
{
    enum { SQUARE_WAYS = 4 };
    static const Point WAYS[] = {{0, 1}, {0, -1}, {1, 0},  {-1, 0},
                                 {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const Point reach = {1.02 * (own.high.x - own.low.x) / 2, 1.02 * (own.high.y - own.low.y) / 2};
    const bool has_side = outward.x != 0 || outward.y != 0;
    Point best = {NAN, NAN};
    double least = INFINITY;
    for (size_t i = 0; i < (has_side ? SQUARE_WAYS : COUNT_OF(WAYS)); i++) {
        const Point way = WAYS[i];
        Point at = {(own.low.x + own.high.x) / 2 + way.x * (reach.x + half.x),
                    (own.low.y + own.high.y) / 2 + way.y * (reach.y + half.y)};
        if (has_side)
            at.x = fmin(fmax(at.x, panel->x_span.low + 1.02 * half.x),
                        panel->x_span.high - 1.02 * half.x);
        const Box box = box_around(at, half);
        const double fit = way.x * outward.x + way.y * outward.y;
        const double cost = is_clear(panel, box, taken, count)
                                ? (double)count_crossings(panel, box) - fit
                                : INFINITY;
        best = cost < least ? at : best;
        least = fmin(least, cost);
    }
    return best;
}

static Point half_size_of(const char *words, double scale)
{
    const double letters = 0.5 + (double)text_width(words);
    return (Point){letters * LETTER_WIDTH * scale / 2, LETTER_HEIGHT * scale / 2};
}

size_t plan_label(Figure *figure, Panel *panel, const Landmark *landmarks, size_t count)
{
    if (count > MOST_LABELS)
        return count;
    const double scale = metres_an_inch(figure, panel);
    Box taken[3 * MOST_LABELS];
    for (size_t i = 0; i < count; i++) {
        const double radius = fmax(landmarks[i].radius, DOT_RADIUS * scale);
        taken[i] = box_around(landmarks[i].at, (Point){fmax(radius, landmarks[i].half_size.x),
                                                       fmax(radius, landmarks[i].half_size.y)});
    }
    size_t used = count;
    for (size_t i = 0; i < min_size(panel->captions.count, MOST_LABELS); i++) {
        const Caption earlier = panel->captions.items[i];
        taken[used++] =
            box_around((Point){earlier.x, earlier.y}, half_size_of(earlier.words, scale));
    }
    const size_t all = used + count;
    for (size_t i = 0; i < count; i++) {
        const Point half = half_size_of(landmarks[i].words, scale);
        const Point at = find_place(panel, taken[i], landmarks[i].outward, half, taken, used);
        if (isnan(at.x) || text_width(landmarks[i].words) >= PANEL_CHARACTERS)
            continue;
        taken[used++] = box_around(at, half);
        figure_add_caption(figure, panel, (Caption){at.x, at.y, landmarks[i].words});
    }
    return all - used;
}
