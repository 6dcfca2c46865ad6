// The one style, as a gnuplot script.
#include "base/maths.h"
#include "base/number.h"
#include "io/plot/layers.h"
#include "io/plot/layout.h"
#include "io/plot/quote.h"

enum { MOST_LINES = 3 }; // of one label

static const double FOOTNOTE_DROP = 0.08; // inches, to the middle of its first line

// Ever darker, so that it reads in grey too, and fastest at first, so that a peak hides nothing.
static const char HEAT_COLOURS[] =
    "0 '#ffffff', 0.04 '#fff0b0', 0.2 '#fdc355', 0.5 '#ee6a24', 0.75 '#b52a1e', 1 '#55101c'";

// Even in lightness, and without white, which is left for a missing value.
static const char RANGE_COLOURS[] =
    "0 '#3b1f6b', 0.25 '#38588c', 0.5 '#21908c', 0.75 '#62c462', 1 '#f4e03a'";

// What gives dots and small words one size in every format.
typedef struct {
    double dots, small_font;
} TerminalSizes;

static void set_label(const char *name, const char *words, size_t width, const char *options,
                      Text *script)
{
    text_print(script, "set %s ", name);
    add_quoted(words, width, MOST_LINES, false, script);
    text_print(script, " %s\n", options);
}

static void set_axis(char axis, Span span, double step, bool is_drawn, Text *script)
{
    text_print(script, "set %crange [%s:%s]\n", axis, number_exact(span.low).text,
               number_exact(span.high).text);
    if (!is_drawn) {
        text_print(script, "unset %ctics\n", axis);
        return;
    }
    text_print(script, "set %ctics nomirror out scale 0.5 %s norotate %s\n", axis,
               number_rounded(step).text, axis == 'x' ? "center" : "right");
    text_print(script, "set format %c '%%.10g'\n", axis);
}

static void set_tics(char axis, Tics tics, Text *script)
{
    for (size_t i = 0; i < tics.count; i++) {
        text_print(script, i == 0 ? "set %ctics (" : ", ", axis);
        add_quoted(tics.items[i].words, LONGEST_SLANT, 1, true, script);
        text_print(script, " %.15g%s", tics.items[i].at, i + 1 == tics.count ? ")\n" : "");
    }
}

static void set_categories(const Panel *panel, Text *script)
{
    const size_t room = PANEL_CHARACTERS / panel->category_count;
    const size_t longest = slant_length(panel);
    const bool slants = longest > 0;
    int lines = 1;
    // A slanted label runs to the left of its place.
    if (slants)
        text_print(script, "set lmargin %zu\n", max_size(9, 2 * longest / 3));
    text_print(script, "set xtics %s (", slants ? "rotate by 35 right" : "norotate center");
    for (size_t i = 0; i < panel->category_count; i++) {
        text_print(script, "%s", i > 0 ? ", " : "");
        const int own =
            add_quoted(panel->categories[i], slants ? LONGEST_SLANT : max_size(room, 2) - 1,
                       slants ? 1 : MOST_LINES, true, script);
        lines = own > lines ? own : lines;
        text_print(script, " %zu", i + 1);
    }
    const double depth = slants ? 1.5 + 0.3 * (double)longest : lines + 1;
    text_print(script, ")\nset bmargin %g\n",
               fmax(depth + (panel->x_label != NULL ? 1.2 : 0), 3.2));
    // gnuplot leaves room above the axis's label for one line of names.
    if (lines > 1)
        text_print(script, "set xlabel offset 0, %g\n", 1.3 - lines);
}

// As gnuplot's screen coordinates: shares of the figure, from its bottom left.
static MarkPosition on_screen(const FigureLayout *layout, FigureArea place)
{
    return (MarkPosition){
        place.left / layout->width, 1 - (place.top + place.height) / layout->height,
        (place.left + place.width) / layout->width, 1 - place.top / layout->height};
}

static void set_margins(MarkPosition axes, Text *script)
{
    text_print(script,
               "set lmargin at screen %g\nset bmargin at screen %g\nset rmargin at screen %g\n"
               "set tmargin at screen %g\n",
               axes.x, axes.y, axes.x2, axes.y2);
}

static void set_colour_bar(const HeatMap *heat, const FigureLayout *layout, const PanelLayout *map,
                           Text *script)
{
    const MarkPosition bar = on_screen(layout, map->colour_bar);
    text_print(script,
               "set palette defined (%s)\nset cbrange [%s:%s]\nset cbtics %s offset -0.7, 0\n",
               heat->has_bottom ? RANGE_COLOURS : HEAT_COLOURS, number_exact(map->colours.low).text,
               number_exact(map->colours.high).text, number_rounded(map->colour_step).text);
    text_print(script, "set colorbox vertical user origin screen %g, %g size screen %g, %g\n",
               bar.x, bar.y, bar.x2 - bar.x, bar.y2 - bar.y);
    // gnuplot leaves the label too little room beside single digits.
    const bool has_digits =
        map->colour_step >= 1 && map->colours.low >= 0 && map->colours.high < 10;
    set_label("cblabel", heat->label, PANEL_CHARACTERS,
              has_digits ? "offset -0.2, 0" : "offset -1, 0", script);
}

static void add_panel(const Figure *figure, const FigureLayout *layout, size_t index,
                      const Backdrop *backdrop, TerminalSizes sizes, Text *script)
{
    const Panel *panel = &figure->panels.items[index];
    const PanelLayout *own = &layout->panels[index];
    const MarkPosition cell = on_screen(layout, own->cell);
    text_print(script, "set origin %g, %g\nset size %g, %g\n", cell.x, cell.y, cell.x2 - cell.x,
               cell.y2 - cell.y);
    set_label("title", panel->title, PANEL_CHARACTERS, "offset 0, -0.5", script);
    set_label("xlabel", panel->x_label, PANEL_CHARACTERS, "offset 0, 0.3", script);
    set_label("ylabel", panel->y_label, PANEL_CHARACTERS - 8, "", script);
    text_print(script, "set border %d\n",
               panel->axes == AXES_BOTH ? 3
               : panel->axes == AXES_Y  ? 2
                                        : 0);
    set_axis('x', own->x, own->x_step, panel->axes == AXES_BOTH, script);
    set_axis('y', own->y, own->y_step, panel->axes != AXES_NONE, script);
    text_print(script, "set lmargin -1\nset bmargin 3.2\nset rmargin 2\nset tmargin -1\n");
    if (panel->category_count > 0)
        set_categories(panel, script);
    set_tics('x', panel->x_tics, script);
    set_tics('y', panel->y_tics, script);
    if (figure->is_stack && index + 1 < figure->panels.count)
        text_print(script, "set format x ''\n");
    if (figure->is_stack || panel->is_map || panel->heat.values != NULL)
        set_margins(on_screen(layout, own->axes), script);
    if (panel->heat.values != NULL)
        set_colour_bar(&panel->heat, layout, own, script);
    if (panel->has_backed_captions)
        text_print(script, "set style textbox opaque noborder margins 0.3, 0.3\n");
    for (size_t i = 0; i < panel->captions.count; i++) {
        const Caption caption = panel->captions.items[i];
        text_print(script, "set label ");
        add_quoted(caption.words, PANEL_CHARACTERS, MOST_LINES, false, script);
        if (panel->has_small_captions)
            text_print(script, " font ',%g'", sizes.small_font);
        text_print(script, " at %.15g, %.15g center front%s\n", caption.x, caption.y,
                   panel->has_backed_captions ? " boxed" : "");
    }
    layers_add_plot(panel, backdrop, index, sizes.dots, script);
    text_print(script, "%s", panel->captions.count > 0 ? "unset label\n" : "");
}

static void add_sample(Panel *panel, LegendEntry entry, MarkPosition box)
{
    const double middle = (box.y + box.y2) / 2;
    if (entry.mark == MARK_REGIONS) {
        panel_add_rectangle(panel, entry.mark, entry.colour, box);
    } else if (entry.mark == MARK_BOXES || entry.mark == MARK_BARS) {
        panel_add(panel, entry.mark, entry.colour, box);
    } else {
        const double x = entry.mark <= MARK_BOLD_DOTS ? (box.x + box.x2) / 2 : box.x;
        panel_add(panel, entry.mark, entry.colour, (MarkPosition){x, middle, box.x2, middle});
    }
}

// A bare panel over the whole figure, since gnuplot's own key cannot serve several.
static void add_legend(const Figure *figure, const FigureLayout *layout, TerminalSizes sizes,
                       Text *script)
{
    Figure samples = {0};
    Panel *panel = figure_add_panel(&samples, (Panel){0});
    text_print(script, "unset title\nunset xlabel\nunset ylabel\nunset tics\nunset border\n"
                       "set origin 0, 0\nset size 1, 1\nset xrange [0:1]\nset yrange [0:1]\n");
    set_margins((MarkPosition){0, 0, 1, 1}, script);
    for (size_t i = 0; i < figure->legend.count; i++) {
        const MarkPosition box = on_screen(layout, layout->samples[i]);
        add_sample(panel, figure->legend.items[i], box);
        text_print(script, "set label ");
        add_quoted(figure->legend.items[i].words, layout->legend_characters, LEGEND_LINES, false,
                   script);
        text_print(script, " at screen %g, %g left offset 0.7, 0\n", box.x2, (box.y + box.y2) / 2);
    }
    if (figure->footnote != NULL) {
        const MarkPosition box = on_screen(layout, layout->footnote);
        text_print(script, "set label ");
        add_quoted(figure->footnote, layout->footnote_characters, LEGEND_LINES, false, script);
        text_print(script, " font ',%g' at screen %g, %g right\n", sizes.small_font, box.x2,
                   box.y2 - (box.y2 - box.y) * FOOTNOTE_DROP / layout->footnote.height);
    }
    layers_add_data(panel, NULL, figure->panels.count, script);
    layers_add_plot(panel, NULL, figure->panels.count, sizes.dots, script);
    figure_free(&samples);
}

static TerminalSizes set_terminal(PictureFormat format, double width, double height, Text *script)
{
    switch (format) {
    case PICTURE_SVG:
        text_print(script,
                   "set terminal svg size %.0f, %.0f font 'sans-serif,10' linewidth 0.8 background "
                   "'white' rounded noenhanced\n",
                   96 * width, 96 * height);
        return (TerminalSizes){0.65, 8};
    case PICTURE_PNG:
        text_print(script,
                   "set terminal pngcairo size %.0f, %.0f font 'sans,9' fontscale 1.9 linewidth 2 "
                   "rounded noenhanced\n",
                   200 * width, 200 * height);
        return (TerminalSizes){2, 7};
    case PICTURE_PDF:
        text_print(script,
                   "set terminal pdfcairo size %gin, %gin font 'sans,12' rounded noenhanced\n",
                   width, height);
        break;
    }
    return (TerminalSizes){0.7, 10};
}

void figure_script(const Figure *figure, PictureFormat format, Text *script)
{
    figure_script_on(figure, NULL, format, script);
}

void figure_script_on(const Figure *figure, const Backdrop *backdrops, PictureFormat format,
                      Text *script)
{
    Pool pool = {0};
    const FigureLayout layout = layout_of(figure, &pool);
    text_print(script, "set encoding utf8\n");
    const TerminalSizes sizes = set_terminal(format, layout.width, layout.height, script);
    text_print(script, "set cbtics nomirror out scale 0.5\nunset key\n");
    for (size_t i = 0; i < figure->panels.count; i++)
        layers_add_data(&figure->panels.items[i], backdrops != NULL ? &backdrops[i] : NULL, i,
                        script);
    text_print(script, "set multiplot\n");
    for (size_t i = 0; i < figure->panels.count; i++)
        add_panel(figure, &layout, i, backdrops != NULL ? &backdrops[i] : NULL, sizes, script);
    if (figure->legend.count > 0 || figure->footnote != NULL)
        add_legend(figure, &layout, sizes, script);
    text_print(script, "unset multiplot\n");
    pool_free(&pool);
}
