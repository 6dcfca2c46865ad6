#include "io/plot/layout.h"

#include "base/maths.h"
#include "base/number.h"
#include "io/plot/quote.h"

// Two panels fill a journal's page width.
static const double PANEL_WIDTH = 3.2;
static const double COLUMN_WIDTH = 3.4; // the most that a lone panel takes, unless it asks for more
static const double PANEL_HEIGHT = 2.6;
static const double CHARACTER_WIDTH = 0.073;
static const double SMALL_CHARACTER_WIDTH = 0.062;
static const double LINE_HEIGHT = 0.2;

// Around a map's axes.
static const double MAP_ABOVE = 0.35;
static const double MAP_BELOW = 0.5;
static const double TALLEST_MAP = 3;
static const double SHORTEST_MAP = 0.9; // its colour bar and labels need this much
static const double LONG_MAP = 3;       // times wider than high: it gets a row to itself

static const double STACK_GAP = 0.08; // above and below a panel's axes

enum { COLOUR_STEPS = 5, MOST_NAMES_IN_A_COLUMN = 14 };

static double span_length(Span span)
{
    return span.high - span.low;
}

static Span padded(Span span)
{
    if (span.low > span.high)
        return (Span){0, 1};
    const double margin = span.high > span.low ? 0.06 * (span.high - span.low)
                                               : fmax(0.1 * fabs(span.low), span.low == 0);
    return (Span){span.low - margin, span.high + margin};
}

static void find_spans(const Panel *panel, Span *x, Span *y)
{
    *x = *y = (Span){INFINITY, -INFINITY};
    if (panel->heat.values != NULL) {
        *x = panel->heat.x;
        *y = panel->heat.y;
    }
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        for (size_t k = 0; k < layer->spots.count; k++) {
            MarkPosition spot = layer->spots.items[k];
            if (layer->mark <= MARK_BOLD_DOTS)
                spot = (MarkPosition){spot.x, spot.y, spot.x, spot.y};
            *x = (Span){fmin(x->low, fmin(spot.x, spot.x2)), fmax(x->high, fmax(spot.x, spot.x2))};
            *y = (Span){fmin(y->low, fmin(spot.y, spot.y2)), fmax(y->high, fmax(spot.y, spot.y2))};
        }
    }
    *x = panel->category_count > 0 ? (Span){0.4, (double)panel->category_count + 0.6} : padded(*x);
    *y = padded(*y);
    y->low = panel->counts_on_y ? 0 : y->low;
    *x = span_length(panel->x_span) > 0 ? panel->x_span : *x;
    *y = span_length(panel->y_span) > 0 ? panel->y_span : *y;
}

static Span shared_y(const Figure *figure, const Panel *panel, Span y)
{
    for (size_t i = 0; i < figure->panels.count && panel->y_group != 0; i++) {
        const Panel *other = &figure->panels.items[i];
        Span other_x;
        Span other_y;
        if (other->y_group != panel->y_group || other->layers.count == 0)
            continue;
        find_spans(other, &other_x, &other_y);
        y = (Span){fmin(y.low, other_y.low), fmax(y.high, other_y.high)};
    }
    return y;
}

// Without pow and log10, which vary by CPU and which crowdrun therefore does not link.
static double power_of_ten_below(double value)
{
    double above = 1;
    double below = 1;
    while (above < 1e308 && 10 * above <= value)
        above *= 10;
    while (below < 1e308 && 1 / below > value)
        below *= 10;
    return above / below;
}

// 1, 2 or 5 times a power of ten, for at most that many steps.
static double tic_step(Span span, double most_steps)
{
    const double rough = span_length(span) / most_steps;
    const double power = power_of_ten_below(rough);
    const double digit = rough / power;
    return power * (digit > 5 ? 10 : digit > 2 ? 5 : 2);
}

size_t slant_length(const Panel *panel)
{
    size_t longest = 0;
    for (size_t i = 0; i < panel->category_count; i++)
        longest = max_size(longest, text_width(panel->categories[i]));
    // A colour bar takes half the room, and the rest has none for a second line.
    const bool has_heat = panel->heat.values != NULL;
    const size_t room = has_heat ? PANEL_CHARACTERS / 2 + 3 : PANEL_CHARACTERS;
    const bool slants =
        panel->category_count > (has_heat ? 0 : 2) && longest >= room / panel->category_count;
    return slants ? min_size(longest, LONGEST_SLANT + 3) : 0;
}

size_t longest_tic(Tics tics)
{
    size_t longest = 0;
    for (size_t i = 0; i < tics.count; i++)
        longest = max_size(longest, text_width(tics.items[i].words));
    return min_size(longest, LONGEST_SLANT + 3);
}

static size_t count_columns(const Figure *figure)
{
    const size_t count = figure->is_stack ? 1 : max_size(figure->panels.count, 1);
    const size_t together =
        figure->panels_together >= 1 && figure->panels_together <= 4 ? figure->panels_together : 1;
    const size_t across = count <= 3 ? count : (size_t)ceil(sqrt((double)count));
    const size_t most = figure->most_columns > 0 ? figure->most_columns : 4;
    size_t columns = together;
    while (columns < across && columns + together <= most)
        columns += together;
    return columns;
}

// Slanted names get room of their own, and enough width not to touch.
static FigureArea usual_cell(const Figure *figure)
{
    const double width = figure->panel_width > 0 ? figure->panel_width : PANEL_WIDTH;
    FigureArea cell = {.width = width, .height = PANEL_HEIGHT};
    for (size_t i = 0; i < figure->panels.count; i++) {
        const Panel *panel = &figure->panels.items[i];
        const double slant = 0.04 * (double)slant_length(panel);
        const double names = 0.8 + 0.3 * (double)min_size(panel->category_count, 60);
        cell.width = fmax(cell.width, slant + fmax(width * (panel->is_wide ? 2 : 1), names));
        cell.width = fmax(cell.width, 2.1 + CHARACTER_WIDTH * (double)longest_tic(panel->y_tics));
        cell.height = fmax(cell.height, PANEL_HEIGHT + slant);
    }
    if (figure->panels.count == 1 &&
        figure->panels.items[0].category_count <= MOST_NAMES_IN_A_COLUMN)
        cell.width = fmin(cell.width, fmax(COLUMN_WIDTH, figure->panel_width));
    return cell;
}

static double tic_label_width(Span span)
{
    const size_t whole = max_size(strlen(number_rounded(floor(span.low)).text),
                                  strlen(number_rounded(ceil(span.high)).text));
    return CHARACTER_WIDTH * (double)(whole + (span_length(span) < 3 ? 2 : 0));
}

static Span colour_span(const Panel *panel)
{
    const HeatMap *heat = &panel->heat;
    if (heat->has_bottom)
        return heat->top > heat->bottom ? (Span){heat->bottom, heat->top}
                                        : padded((Span){heat->top, heat->top});
    return (Span){0, heat->top > 0 ? heat->top : 1};
}

// Maps without a colour bar leave its room too, and so share a scale with those that have one.
static double room_right_of_maps(const Figure *figure)
{
    double room = 0.2;
    for (size_t i = 0; i < figure->panels.count; i++) {
        const Span span = colour_span(&figure->panels.items[i]);
        const double step = tic_step(span, COLOUR_STEPS);
        const size_t characters =
            max_size(strlen(number_rounded(step).text),
                     strlen(number_rounded(step * floor(span.high / step)).text));
        if (figure->panels.items[i].heat.values != NULL)
            room = fmax(room, 0.48 + CHARACTER_WIDTH * (double)characters);
    }
    return room;
}

// Sets the cell's height, and the axes' place within the cell.
static void fit_map(PanelLayout *map, double right, double tallest, bool is_bare)
{
    const double left = is_bare ? right : 0.34 + tic_label_width(map->y);
    const double room = map->cell.width - left - right;
    const double scale = fmin(room / span_length(map->x), tallest / span_length(map->y));
    const double width = scale * span_length(map->x);
    const double height = scale * span_length(map->y);
    const double tall = fmax(height, SHORTEST_MAP);
    map->axes = (FigureArea){left + (room - width) / 2, MAP_ABOVE + tall - height, width, height};
    map->cell.height = MAP_ABOVE + tall + (is_bare ? 0 : MAP_BELOW);
    map->x_step = tic_step(map->x, fmin(width / (tic_label_width(map->x) + 0.1), 6));
    map->y_step = tic_step(map->y, fmin(height / LINE_HEIGHT, 6));
}

// A heat map that is no map fills its cell.
static void fit_grid(PanelLayout *grid, const Panel *panel, double right)
{
    const double names = CHARACTER_WIDTH * (double)longest_tic(panel->y_tics);
    const double left = 0.42 + (panel->y_tics.count > 0 ? names : tic_label_width(grid->y));
    const double below = MAP_BELOW + 0.1 + 0.04 * (double)slant_length(panel);
    grid->axes = (FigureArea){left, MAP_ABOVE, grid->cell.width - left - right,
                              grid->cell.height - MAP_ABOVE - below};
}

static double room_left_of_stack(const Figure *figure)
{
    double room = 0;
    for (size_t i = 0; i < figure->panels.count; i++) {
        const Panel *panel = &figure->panels.items[i];
        Span x;
        Span y;
        find_spans(panel, &x, &y);
        const double names = CHARACTER_WIDTH * (double)longest_tic(panel->y_tics);
        room = fmax(room, (panel->y_label != NULL ? 0.45 : 0.15) +
                              (panel->y_tics.count > 0 ? names : tic_label_width(y)));
    }
    return room;
}

static void fit_stacked(PanelLayout *own, const Figure *figure, const Panel *panel)
{
    const double left = room_left_of_stack(figure);
    const double above = panel->title != NULL ? MAP_ABOVE - STACK_GAP : STACK_GAP;
    const bool is_last = panel == &figure->panels.items[figure->panels.count - 1];
    own->axes = (FigureArea){left, above, own->cell.width - left - 0.2, own->cell.height};
    own->cell.height += above + (is_last ? MAP_BELOW : STACK_GAP);
    own->x_step = tic_step(own->x, fmin(own->axes.width / (tic_label_width(own->x) + 0.2), 10));
    own->y_step = fmax(tic_step(own->y, own->axes.height / LINE_HEIGHT), panel->counts_on_y);
}

static PanelLayout size_panel(const Figure *figure, const Panel *panel, FigureArea cell,
                              double row_width)
{
    PanelLayout layout = {.cell = cell};
    layout.cell.height = panel->height > 0 ? panel->height : cell.height;
    find_spans(panel, &layout.x, &layout.y);
    layout.y = shared_y(figure, panel, layout.y);
    layout.colours = colour_span(panel);
    layout.colour_step = tic_step(layout.colours, COLOUR_STEPS);
    layout.x_step = tic_step(layout.x, 6);
    layout.y_step = fmax(tic_step(layout.y, layout.cell.height < 2 ? 3 : 6), panel->counts_on_y);
    if (panel->is_map && span_length(layout.x) > LONG_MAP * span_length(layout.y))
        layout.cell.width = row_width;
    if (figure->is_stack)
        fit_stacked(&layout, figure, panel);
    else if (panel->is_map)
        fit_map(&layout, room_right_of_maps(figure),
                panel->height > 0 ? panel->height : TALLEST_MAP, panel->axes == AXES_NONE);
    else if (panel->heat.values != NULL)
        fit_grid(&layout, panel, room_right_of_maps(figure));
    return layout;
}

// Puts a place after the last one, or on a new row below everything so far.
static void flow(FigureLayout *layout, const FigureArea *last, FigureArea *place)
{
    const bool fits =
        last != NULL && last->left + last->width + place->width < layout->width + 0.01;
    place->left = fits ? last->left + last->width : 0;
    place->top = fits ? last->top : layout->height;
    layout->height = fmax(layout->height, place->top + place->height);
}

static FigureArea bar_beside(FigureArea axes)
{
    const double height = fmin(fmax(axes.height, SHORTEST_MAP), 2);
    return (FigureArea){axes.left + axes.width + 0.08, axes.top + axes.height - height, 0.09,
                        height};
}

static void place_legend(const Figure *figure, FigureLayout *layout)
{
    const double indent = 0.3;
    const double sample_width = 0.25;
    const double gap = figure->legend.count > 0 ? LINE_HEIGHT / 2 : 0;
    layout->height += gap;
    FigureArea last = {0};
    for (size_t i = 0; i < figure->legend.count; i++) {
        const size_t characters =
            min_size(text_width(figure->legend.items[i].words), layout->legend_characters + 3);
        Text unused = {0};
        const int lines = add_quoted(figure->legend.items[i].words, layout->legend_characters,
                                     LEGEND_LINES, false, &unused);
        text_free(&unused);
        FigureArea entry = {.width =
                                indent + sample_width + CHARACTER_WIDTH * (double)(characters + 1),
                            .height = LINE_HEIGHT * lines};
        flow(layout, i > 0 ? &last : NULL, &entry);
        layout->width = fmax(layout->width, entry.width);
        layout->samples[i] = (FigureArea){entry.left + indent, entry.top + LINE_HEIGHT / 4,
                                          sample_width, LINE_HEIGHT / 2};
        last = entry;
    }
    layout->height += gap;
}

static void place_footnote(const Figure *figure, FigureLayout *layout)
{
    if (figure->footnote == NULL)
        return;
    const double indent = 0.1;
    const double width = layout->width - 2 * indent;
    layout->footnote_characters = (size_t)(width / SMALL_CHARACTER_WIDTH);
    Text unused = {0};
    const int lines =
        add_quoted(figure->footnote, layout->footnote_characters, LEGEND_LINES, false, &unused);
    text_free(&unused);
    layout->footnote = (FigureArea){indent, layout->height, width, LINE_HEIGHT * lines};
    layout->height += layout->footnote.height;
}

FigureLayout layout_of(const Figure *figure, Pool *pool)
{
    const FigureArea cell = usual_cell(figure);
    FigureLayout layout = {.width = cell.width * (double)count_columns(figure),
                           .height = figure->panels.count == 0 ? cell.height : 0,
                           .panels = POOL_NEW(pool, PanelLayout, figure->panels.count),
                           .legend_characters =
                               figure->panels.count == 1 ? LONGEST_COLUMN_LEGEND : LONGEST_LEGEND,
                           .samples = POOL_NEW(pool, FigureArea, figure->legend.count)};
    for (size_t i = 0; i < figure->panels.count; i++) {
        PanelLayout *panel = &layout.panels[i];
        *panel = size_panel(figure, &figure->panels.items[i], cell, layout.width);
        flow(&layout, i > 0 ? &panel[-1].cell : NULL, &panel->cell);
        panel->axes.left += panel->cell.left;
        panel->axes.top += panel->cell.top;
        panel->colour_bar = bar_beside(panel->axes);
    }
    place_legend(figure, &layout);
    place_footnote(figure, &layout);
    return layout;
}
