// Each metric against one swept key, with 95% confidence intervals.
#include "analysis/figures/sweep/kinds.h"
#include "analysis/statistics/column_labels.h"

#include <stdlib.h>

enum { MOST_DOTS = 200, MOST_MARKED_LEVELS = 30 };

static const double LOG_FROM = 100; // a ratio of the largest value to the least

void trends_add_swarm(Panel *panel, size_t colour, double x, double width, Sample sample)
{
    const size_t dots = min_size(sample.count, MOST_DOTS);
    for (size_t i = 0; i < dots && sample.count > 1; i++) {
        const double scatter = fmod(0.618034 * (double)i, 1);
        panel_add(panel, MARK_DOTS, colour,
                  (MarkPosition){.x = x - width / 2 + 0.55 * width * scatter,
                                 .y = sample.values[i * sample.count / dots]});
    }
    const Estimate estimate = estimate_of(sample);
    const double beside = sample.count > 1 ? x + 0.3 * width : x;
    panel_add(panel, MARK_BOLD_LINES, COLOUR_INK,
              (MarkPosition){beside, estimate.low, beside, estimate.high});
    panel_add(panel, MARK_BOLD_DOTS, sample.count > 1 ? COLOUR_INK : colour,
              (MarkPosition){.x = beside, .y = estimate.mean});
}

typedef struct {
    const Factor *factor, *series; // either may be NULL
    const Response *response;
    DesignCells cells;
    bool is_log_x, is_log_y;
    Figure figure;
} Trend;

// An empty place would look like a fault of the figure.
static void mark_empty_categories(Trend *trend, Panel *panel)
{
    Span y = {INFINITY, -INFINITY};
    bool *has_value = POOL_NEW(&trend->figure.pool, bool, panel->category_count);
    for (const DesignCell *cell = trend->cells.items;
         cell < trend->cells.items + trend->cells.count; cell++) {
        has_value[cell->first] = true;
        y = (Span){fmin(y.low, cell->estimate.mean), fmax(y.high, cell->estimate.mean)};
    }
    const char *words = panel->category_count <= 4 ? "no value" : "–";
    for (size_t i = 0; i < panel->category_count; i++) {
        if (!has_value[i])
            figure_add_caption(&trend->figure, panel,
                               (Caption){(double)i + 1, (y.low + y.high) / 2, words});
    }
}

static void draw_categories(Trend *trend)
{
    const Factor *factor = trend->factor;
    const size_t count = factor != NULL ? factor->level_count : 1;
    const char **names = POOL_NEW(&trend->figure.pool, const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = factor != NULL ? factor->levels[i].words : "all seeds";
    Panel *panel =
        figure_add_panel(&trend->figure, (Panel){.x_label = factor ? factor->label : NULL,
                                                 .y_label = trend->response->label,
                                                 .categories = names,
                                                 .category_count = count});
    const double slot = 0.8 / (trend->series != NULL ? trend->series->level_count : 1);
    for (const DesignCell *cell = trend->cells.items;
         cell < trend->cells.items + trend->cells.count; cell++)
        trends_add_swarm(panel, cell->second, cell->first + 0.6 + slot * (cell->second + 0.5),
                         fmin(0.85 * slot, 0.5), cell->sample);
    mark_empty_categories(trend, panel);
}

// Powers of ten, on an axis of their logarithms.
static Tics decades(Span span, Pool *pool)
{
    const int first = (int)floor(log10(span.low));
    const int last = (int)ceil(log10(span.high));
    Tic *items = POOL_NEW(pool, Tic, (size_t)(last - first + 1));
    size_t count = 0;
    for (int power = first; power <= last; power += 1 + (last - first) / 8)
        items[count++] = (Tic){power, abs(power) <= 3 ? pool_print(pool, "%g", pow(10, power))
                                                      : pool_print(pool, "1e%d", power)};
    return (Tics){items, count};
}

static MarkPosition spot_of(const Trend *trend, const DesignCell *cell, double y)
{
    const double x = trend->factor->levels[cell->first].number;
    return (MarkPosition){.x = trend->is_log_x ? log10(x) : x, .y = trend->is_log_y ? log10(y) : y};
}

static void join(Panel *panel, Mark mark, size_t colour, MarkPosition from, MarkPosition to)
{
    panel_add(panel, mark, colour, (MarkPosition){from.x, from.y, to.x, to.y});
}

// Of neighbouring levels that all have an interval.
static void add_band(const Trend *trend, Panel *panel, const DesignCell *cells, size_t count)
{
    MarkPosition last = spot_of(trend, cells, cells->estimate.low);
    if (count == 1)
        join(panel, MARK_BOLD_LINES, cells->second, last,
             spot_of(trend, cells, cells->estimate.high));
    for (size_t i = 1; i <= 2 * count && count > 1; i++) {
        const bool goes_back = i >= count && i < 2 * count;
        const DesignCell *cell = &cells[goes_back ? 2 * count - 1 - i : i % (2 * count)];
        const MarkPosition next =
            spot_of(trend, cell, goes_back ? cell->estimate.high : cell->estimate.low);
        join(panel, MARK_REGIONS, cell->second, last, next);
        last = next;
    }
}

static bool follows(const DesignCell *cell)
{
    return cell->second == cell[-1].second && cell->first == cell[-1].first + 1;
}

static void draw_curves(Trend *trend)
{
    const Factor *factor = trend->factor;
    const DesignCell *cells = trend->cells.items;
    const size_t count = trend->cells.count;
    const Span x = {factor->levels[0].number, factor->levels[factor->level_count - 1].number};
    Span y = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        y = (Span){fmin(y.low, fmin(cells[i].estimate.low, cells[i].estimate.mean)),
                   fmax(y.high, cells[i].estimate.mean)};
    // Even steps from a small value are meant for a linear axis.
    trend->is_log_x = x.low > 0 && x.high >= LOG_FROM * x.low &&
                      factor->levels[(factor->level_count - 1) / 2].number < x.high / 5;
    trend->is_log_y = trend->is_log_x && y.low > 0 && y.high >= LOG_FROM * y.low;
    Pool *pool = &trend->figure.pool;
    Panel *panel = figure_add_panel(
        &trend->figure, (Panel){.x_label = factor->label,
                                .y_label = trend->response->label,
                                .x_tics = trend->is_log_x ? decades(x, pool) : (Tics){0},
                                .y_tics = trend->is_log_y ? decades(y, pool) : (Tics){0}});
    for (size_t begin = 0, end = 1; begin < count; begin = end++) {
        while (end < count && follows(&cells[end]) && cells[begin].estimate.n > 1 &&
               cells[end].estimate.n > 1)
            end++;
        add_band(trend, panel, cells + begin, end - begin);
    }
    for (const DesignCell *cell = cells; cell < cells + count; cell++) {
        const MarkPosition mean = spot_of(trend, cell, cell->estimate.mean);
        const bool is_joined = cell > cells && follows(cell);
        if (is_joined)
            join(panel, MARK_BOLD_PATHS, cell->second,
                 spot_of(trend, cell - 1, cell[-1].estimate.mean), mean);
        if (!is_joined || factor->level_count <= MOST_MARKED_LEVELS)
            panel_add(panel, MARK_BOLD_DOTS, cell->second, mean);
    }
}

static OutputTable tabulate(const Trend *trend)
{
    const Factor *const factors[] = {trend->factor, trend->series};
    const char *const names[] = {ESTIMATE_COLUMNS};
    OutputTable output_table = {.columns = COUNT_OF(names)};
    for (int k = 0; k < 2 && factors[k] != NULL; k++, output_table.columns++)
        output_table_add_words(&output_table, factors[k]->axis->name);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        output_table_add_words(&output_table, names[i]);
    for (size_t i = 0; i < trend->cells.count; i++) {
        const DesignCell *cell = &trend->cells.items[i];
        for (int k = 0; k < 2 && factors[k] != NULL; k++)
            output_table_add_words(&output_table,
                                   factors[k]->levels[k == 0 ? cell->first : cell->second].words);
        style_add_estimate(&output_table, cell->estimate);
    }
    return output_table;
}

static const char *caption_of(const SweepRuns *sweep, const Trend *trend, bool is_curve, Pool *pool)
{
    Span n = {INFINITY, 0};
    for (size_t i = 0; i < trend->cells.count; i++)
        n = (Span){fmin(n.low, trend->cells.items[i].estimate.n),
                   fmax(n.high, trend->cells.items[i].estimate.n)};
    const char *marks = n.high == 1 ? "One seed gives no interval"
                        : is_curve  ? "Means, and bands of their 95% confidence intervals"
                        : n.high > MOST_DOTS
                            ? "Dots are a sample of the seeds; diamonds and bars are the means of "
                              "all, with 95% confidence intervals"
                            : "A dot is a seed; diamonds and bars are means with 95% confidence "
                              "intervals";
    return pool_print(
        pool, "%s%s%s. %s (%s).%s%s", column_label_with_name(trend->response->name, pool),
        trend->factor != NULL ? " against " : "",
        trend->factor != NULL ? column_label_with_name(trend->factor->axis->name, pool) : "", marks,
        phrase_seeds(n.low, n.high, pool),
        phrase_pooling(sweep, trend->factor, trend->series, trend->cells.is_narrowed, pool),
        trend->is_log_y   ? " Both axes are logarithmic."
        : trend->is_log_x ? " The x axis is logarithmic."
                          : "");
}

// The first other key that has a colour for each level.
static const Factor *choose_series(const SweepRuns *sweep, const Factor *factor)
{
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *other = &sweep->factors.items[i];
        if (factors_cross(factor, other) && other->level_count <= PALETTE_SIZE)
            return other;
    }
    return NULL;
}

void trends_draw(const SweepRuns *sweep, const Factor *factor, FigureSet *figure_set)
{
    const bool is_curve = factor != NULL && factor->is_numeric && factor->level_count > 2;
    const Factor *series = factor != NULL ? choose_series(sweep, factor) : NULL;
    for (size_t i = 0; i < sweep->responses.count; i++) {
        Pool pool = {0};
        const Response *response = &sweep->responses.items[i];
        Trend trend = {factor, series, response,
                       .cells = cells_of(sweep, response, factor, series, &pool)};
        if (trend.cells.count > 0) {
            (is_curve ? draw_curves : draw_categories)(&trend);
            for (uint32_t k = 0; series != NULL && k < series->level_count; k++)
                figure_add_legend(
                    &trend.figure, is_curve ? MARK_BOLD_PATHS : MARK_DOTS, k,
                    column_label_with_value(series->axis->name, series->levels[k].words, &pool));
            OutputTable data = tabulate(&trend);
            const char *stem = pool_print(&pool, "%s-by-%s", response->name,
                                          factor != NULL ? factor->axis->name : "seed");
            figure_set_add_figure(figure_set, stem, caption_of(sweep, &trend, is_curve, &pool),
                                  &trend.figure, &data);
        } else {
            text_print(&figure_set->notes, "%s is not drawn against %s: no seed has all its runs\n",
                       response->name, factor != NULL ? factor->axis->name : "the seeds");
        }
        pool_free(&pool);
    }
}
