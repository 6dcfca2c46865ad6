// Cell means with their intervals: one factor along x, one in colours, and the rest in panels.
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/factorial/results.h"
#include "analysis/statistics/panels.h"
#include "base/number.h"
#include "math/stats/marginal_means.h"

#include <math.h>
#include <string.h>

enum { MOST_CATEGORIES = 8, MOST_MARKED = 30, NO_FACTOR = MAX_FACTORS };

typedef struct {
    const FactorialResult *result;
    Report *report;
    MarginalMeans means;
    size_t along, coloured;
    FactorSet panels;
    size_t colours[PALETTE_SIZE]; // by level
    double *places;               // by level along x
    double gap;                   // the least between two places
    Panel axes;
    Pool pool;
} InteractionPlot;

// The one with the most levels up to `most`, and of those the last.
static size_t largest_factor(const FactorCrossing *crossing, FactorSet among, size_t most)
{
    size_t chosen = NO_FACTOR;
    for (size_t f = 0; f < crossing->count; f++) {
        if (factor_is_in(f, among) && crossing->levels[f] <= most &&
            (chosen == NO_FACTOR || crossing->levels[f] >= crossing->levels[chosen]))
            chosen = f;
    }
    return chosen;
}

static const char *level_words(InteractionPlot *plot, size_t factor, size_t level)
{
    const CrossedFactor *of = &plot->result->layout->factors.items[factor];
    return plot->report->is_of_sweep
               ? column_label_with_value(of->name, of->levels.names[level], &plot->pool)
               : pool_print(&plot->pool, "%s: %s", of->name, of->levels.names[level]);
}

// One legend serves every measure and every part of --split.
static bool choose_colours(InteractionPlot *plot, Error *error)
{
    Figure *figure = &plot->report->figure;
    const size_t count =
        plot->coloured != NO_FACTOR ? plot->result->fit.data.crossing.levels[plot->coloured] : 0;
    plot->colours[0] = COLOUR_INK;
    for (size_t level = 0; level < count; level++) {
        const char *words = level_words(plot, plot->coloured, level);
        size_t colour = 0;
        while (colour < figure->legend.count &&
               strcmp(figure->legend.items[colour].words, words) != 0)
            colour++;
        if (colour == PALETTE_SIZE)
            return FAIL(error, FAULT_USAGE,
                        "the parts have too many different levels for one plot; draw each with "
                        "--where");
        if (colour == figure->legend.count)
            figure_add_legend(figure, MARK_BOLD_PATHS, colour, words);
        plot->colours[level] = colour;
    }
    return true;
}

// Many numbers stand at their values. Words are named, or only counted if there are very many.
static void lay_out_x(InteractionPlot *plot)
{
    const CrossedFactor *factor = &plot->result->layout->factors.items[plot->along];
    const size_t count = factor->levels.count;
    plot->axes.x_label = plot->report->is_of_sweep
                             ? column_label_with_unit(factor->name, &plot->pool)
                             : factor->name;
    plot->places = POOL_NEW(&plot->pool, double, count);
    plot->gap = INFINITY;
    bool is_numeric = count > MOST_CATEGORIES;
    for (size_t level = 0; is_numeric && level < count; level++) {
        is_numeric = number_parse(factor->levels.names[level], &plot->places[level]);
        if (level > 0)
            plot->gap = fmin(plot->gap, plot->places[level] - plot->places[level - 1]);
    }
    if (is_numeric && plot->gap > 0)
        return;
    plot->gap = 1;
    for (size_t level = 0; level < count; level++)
        plot->places[level] = (double)level + 1;
    if (count <= MAX_FACTOR_LEVELS) {
        plot->axes.categories = factor->levels.names;
        plot->axes.category_count = count;
    }
}

static void add_line(InteractionPlot *plot, Panel *panel, CellLine line, size_t series)
{
    const size_t count =
        plot->coloured != NO_FACTOR ? plot->result->fit.data.crossing.levels[plot->coloured] : 1;
    // Side by side, so that intervals do not hide each other.
    const double shift = plot->gap * 0.07 * ((double)series - (double)(count - 1) / 2);
    const size_t colour = plot->colours[series];
    MarkPosition last = {0};
    for (size_t level = 0; level < line.count; level++) {
        const MarginalMean mean = marginal_mean(&plot->means, line.first + level * line.stride);
        const double x = plot->places[level] + shift;
        panel_add(panel, MARK_LINES, colour, (MarkPosition){x, mean.ci_low, x, mean.ci_high});
        if (level > 0)
            panel_add(panel, MARK_BOLD_PATHS, colour, (MarkPosition){last.x, last.y, x, mean.mean});
        last = (MarkPosition){.x = x, .y = mean.mean};
        if (line.count <= MOST_MARKED)
            panel_add(panel, MARK_BOLD_DOTS, colour, last);
    }
}

static void add_panel(InteractionPlot *plot, size_t index)
{
    const FactorCrossing *crossing = &plot->result->fit.data.crossing;
    Text title = {0};
    text_print(&title, "%s", panels_title_of_part(plot->report));
    for (size_t f = 0; f < crossing->count; f++) {
        if (factor_is_in(f, plot->panels))
            text_print(
                &title, "%s%s", title.length > 0 ? ", " : "",
                level_words(plot, f,
                            crossing_project(crossing, plot->panels, index, factor_alone(f))));
    }
    plot->axes.title = text_string(&title);
    Panel *panel = figure_add_panel(&plot->report->figure, plot->axes);
    text_free(&title);
    const FactorSet others = crossing_all(crossing) & ~factor_alone(plot->along);
    for (size_t line = 0; line < crossing_cells(crossing, others); line++) {
        if (crossing_project(crossing, others, line, plot->panels) == index)
            add_line(plot, panel,
                     crossing_line(crossing, crossing_all(crossing), plot->along, line),
                     crossing_project(crossing, others, line, factor_alone(plot->coloured)));
    }
}

// For all of a measure's panels, some of which may be flat.
static Span span_of(const MarginalMeans *means)
{
    Span span = {INFINITY, -INFINITY};
    for (size_t cell = 0; cell < means->cells; cell++) {
        const MarginalMean mean = marginal_mean(means, cell);
        span = (Span){fmin(span.low, mean.ci_low), fmax(span.high, mean.ci_high)};
    }
    const double margin = 0.05 * (span.high - span.low);
    return isfinite(margin) ? (Span){span.low - margin, span.high + margin} : (Span){0};
}

// A factor's levels, so that the grid reads as a table.
static size_t panels_in_row(const FactorCrossing *crossing, FactorSet panels)
{
    size_t count = 0;
    for (size_t f = 0; f < crossing->count; f++)
        count = factor_is_in(f, panels) ? crossing->levels[f] : count;
    return count;
}

void interaction_plot_explain(Figure *figure)
{
    figure_add_legend(figure, MARK_BOLD_DOTS, COLOUR_INK, "Mean with 95% CI");
}

bool interaction_plot_add(const FactorialResult *result, Report *report, Error *error)
{
    const FactorCrossing *crossing = &result->fit.data.crossing;
    Figure *figure = &report->figure;
    InteractionPlot plot = {result, report, .axes = {.y_label = result->quantity}};
    plot.along = largest_factor(crossing, crossing_all(crossing), SIZE_MAX);
    plot.panels = crossing_all(crossing) & ~factor_alone(plot.along);
    plot.coloured = largest_factor(crossing, plot.panels, PALETTE_SIZE);
    plot.panels &= ~factor_alone(plot.coloured);
    const size_t count = crossing_cells(crossing, plot.panels);
    const size_t first = figure->panels.count;
    const bool ok = panels_check_room(first + count, error) && choose_colours(&plot, error);
    if (ok) {
        plot.means = marginal_means(&result->fit, crossing_all(crossing), &plot.pool);
        lay_out_x(&plot);
        plot.axes.y_span = span_of(&plot.means);
        for (size_t i = 0; i < count; i++)
            add_panel(&plot, i);
        figure->panels_together = panels_in_row(crossing, plot.panels);
        if (factor_count(plot.panels) > 1 && figure->panels_together <= 4)
            figure->most_columns = figure->panels_together;
    }
    pool_free(&plot.pool);
    return ok;
}
