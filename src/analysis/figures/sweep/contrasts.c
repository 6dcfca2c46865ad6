// Differences between a key's levels, paired by seed. As in `statsreport paired` they are X - Y,
// where X is the key's first level that has a finished run.
#include "analysis/figures/sweep/cells.h"
#include "analysis/figures/sweep/kinds.h"
#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/column_labels.h"
#include "math/stats/corrections.h"

#include <stdlib.h>

static const double Z_95 = 1.959964;
static const double SQUEEZED_FROM = 6; // an effect beyond this would hide the small ones

typedef struct {
    const Response *response;
    uint32_t index; // among the key's contrasts
    Sample differences;
    const uint64_t *seeds;
    TTest test;
    Span d_interval;
} Contrast;

typedef struct {
    const SweepRuns *sweep;
    const Factor *factor;
    uint32_t base;               // X's level
    uint32_t first_other, count; // the levels that it is set against
    const char **names;          // of those contrasts
    LIST(Contrast) list;         // response by response
    const char *remarks;         // for captions
    Pool pool;
} Contrasts;

static Contrast pair_up(const DesignCell *x, const DesignCell *y, Pool *pool)
{
    double *values = POOL_NEW(pool, double, x->sample.count);
    uint64_t *seeds = POOL_NEW(pool, uint64_t, x->sample.count);
    double *others = POOL_NEW(pool, double, x->sample.count);
    size_t count = 0;
    for (size_t i = 0, k = 0; i < x->sample.count; i++) {
        while (k < y->sample.count && y->seeds[k] < x->seeds[i])
            k++;
        if (k < y->sample.count && y->seeds[k] == x->seeds[i]) {
            seeds[count] = x->seeds[i];
            values[count] = x->sample.values[i];
            others[count++] = y->sample.values[k];
        }
    }
    Contrast contrast = {.seeds = seeds};
    contrast.differences = (Sample){
        pool_adopt(pool, sample_differences((Sample){values, count}, (Sample){others, count})),
        count};
    contrast.test = t_test_paired(contrast.differences);
    // Hedges and Olkin's large-sample standard error.
    const double d = contrast.test.d;
    const double half = Z_95 * sqrt((1 + d * d / 2) / (double)count);
    contrast.d_interval = (Span){d - half, d + half};
    return contrast;
}

static void find_contrasts(Contrasts *all)
{
    Span n = {INFINITY, 0};
    bool is_narrowed = false;
    for (size_t r = 0; r < all->sweep->responses.count; r++) {
        const Response *response = &all->sweep->responses.items[r];
        const DesignCells cells = cells_of(all->sweep, response, all->factor, NULL, &all->pool);
        for (size_t i = 1; i < cells.count && cells.items[0].first == all->base; i++) {
            if (cells.items[i].first < all->first_other)
                continue;
            Contrast contrast = pair_up(&cells.items[0], &cells.items[i], &all->pool);
            contrast.response = response;
            contrast.index = cells.items[i].first - all->first_other;
            if (contrast.differences.count == 0)
                continue;
            LIST_PUSH(all->list, contrast);
            is_narrowed |= cells.is_narrowed;
            n = (Span){fmin(n.low, (double)contrast.differences.count),
                       fmax(n.high, (double)contrast.differences.count)};
        }
    }
    all->remarks =
        pool_print(&all->pool, "(%s).%s", phrase_seeds(n.low, n.high, &all->pool),
                   phrase_pooling(all->sweep, all->factor, NULL, is_narrowed, &all->pool));
}

static void add_differences(const Contrasts *all, const Contrast *contrast, Panel *panel,
                            OutputTable *data)
{
    trends_add_swarm(panel, contrast->index, contrast->index + 1, 0.5, contrast->differences);
    for (size_t i = 0; i < contrast->differences.count; i++) {
        const uint64_t seed = seeds_at(&all->sweep->folder.experiment.seeds, contrast->seeds[i]);
        output_table_add_words(data, contrast->response->name);
        output_table_add_words(data, all->names[contrast->index]);
        output_table_add_words(data, pool_print(&data->pool, "%ju", (uintmax_t)seed));
        output_table_add_number(data, contrast->differences.values[i]);
    }
}

// Passes over the responses that the key does not change at all.
static const Contrast *next_changed(const Contrast *from, const Contrast *end)
{
    for (const Contrast *contrast = from; contrast < end; contrast++) {
        from = contrast->response == from->response ? from : contrast;
        for (size_t i = 0; i < contrast->differences.count; i++) {
            if (contrast->differences.values[i] != 0)
                return from;
        }
    }
    return end;
}

static void draw_differences(Contrasts *all, FigureSet *figure_set)
{
    const char *key = all->factor->axis->name;
    const char *caption = pool_print(&all->pool,
                                     "Differences between values of %s, paired by seed. A dot is a "
                                     "seed; diamonds and bars are means with 95%% confidence "
                                     "intervals %s A metric with no difference has no panel.",
                                     column_label_with_name(key, &all->pool), all->remarks);
    const Contrast *end = all->list.items + all->list.count;
    const Contrast *next = next_changed(all->list.items, end);
    for (size_t page = 1; next < end; page++) {
        Figure figure = {.most_columns = 2};
        OutputTable data = OUTPUT_TABLE_WITH_HEADER("metric", "contrast", "seed", "difference");
        while (next < end && figure.panels.count < PANELS_A_PAGE) {
            const Response *response = next->response;
            Panel *panel =
                figure_add_panel(&figure, (Panel){response->label, all->factor->label, "Difference",
                                                  all->names, .category_count = all->count});
            panel_add(panel, MARK_DASHES, COLOUR_GREY, (MarkPosition){0.4, 0, all->count + 0.6, 0});
            for (; next < end && next->response == response; next++)
                add_differences(all, next, panel, &data);
            next = next_changed(next, end);
        }
        figure_set_add_figure(figure_set, pool_print(&all->pool, "paired-%s-%zu", key, page),
                              page > 1 ? pool_print(&all->pool, "Continued. %s", caption) : caption,
                              &figure, &data);
    }
}

static const double *holm_of(const Contrasts *all, Pool *pool)
{
    double *p = POOL_NEW(pool, double, all->list.count);
    double *holm = POOL_NEW(pool, double, all->list.count);
    for (size_t i = 0; i < all->list.count; i++)
        p[i] = all->list.items[i].test.p;
    correct_holm(p, all->list.count, holm);
    return holm;
}

static OutputTable tabulate_for_reading(const Contrasts *all)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("Metric", "Contrast", "n", "Difference", "CI low",
                                                 "CI high", "t", "p", "p Holm", "d");
    const double *holm = holm_of(all, &table.pool);
    for (size_t i = 0; i < all->list.count; i++) {
        const Contrast *contrast = &all->list.items[i];
        const TTest test = contrast->test;
        const int decimals = style_decimals(test.sd, test.difference);
        output_table_add_words(&table, contrast->response->label);
        output_table_add_words(&table, all->names[contrast->index]);
        style_add_count(&table, (double)contrast->differences.count);
        style_add_fixed(&table, test.difference, decimals);
        style_add_fixed(&table, test.ci_low, decimals);
        style_add_fixed(&table, test.ci_high, decimals);
        style_add_fixed(&table, test.t, 2);
        style_add_p(&table, test.p);
        style_add_p(&table, holm[i]);
        style_add_fixed(&table, test.d, 2);
    }
    return table;
}

static OutputTable tabulate(const Contrasts *all)
{
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("metric", "contrast", CONTRAST_COLUMNS, "d_low", "d_high");
    const double *holm = holm_of(all, &output_table.pool);
    for (size_t i = 0; i < all->list.count; i++) {
        const Contrast *contrast = &all->list.items[i];
        output_table_add_words(&output_table, contrast->response->name);
        output_table_add_words(&output_table, all->names[contrast->index]);
        style_add_contrast(&output_table, contrast->differences.count, contrast->test, holm[i]);
        output_table_add_number(&output_table, contrast->d_interval.low);
        output_table_add_number(&output_table, contrast->d_interval.high);
    }
    return output_table;
}

// Linear near 0, and logarithmic far from it.
static Tics squeezed_tics(double widest, Pool *pool)
{
    enum { MOST = 25 };
    Tic *items = POOL_NEW(pool, Tic, MOST);
    size_t count = 1;
    items[0] = (Tic){0, "0"};
    for (int power = widest < 1000 ? 0 : 1; count < MOST; power += widest < 1000 ? 1 : 2) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const double value = sign * pow(10, power);
            items[count++] = (Tic){asinh(2 * value), pool_print(pool, "%g", value)};
        }
    }
    return (Tics){items, count};
}

static void draw_effects(Contrasts *all, FigureSet *figure_set)
{
    Tic *rows = POOL_NEW(&all->pool, Tic, all->list.count);
    double *heights = POOL_NEW(&all->pool, double, all->list.count);
    size_t count = 0;
    double widest = 0;
    const Response *last = NULL;
    for (size_t i = 0; i < all->list.count; i++) {
        const Contrast *contrast = &all->list.items[i];
        if (isnan(contrast->test.d))
            continue;
        if (contrast->response != last) {
            last = contrast->response;
            rows[count] = (Tic){-(double)count, column_label(last->name, &all->pool)};
            count++;
        }
        heights[i] = rows[count - 1].at + 0.35 - 0.7 * (contrast->index + 0.5) / all->count;
        widest = fmax(widest, fabs(contrast->test.d));
    }
    if (count == 0)
        return;
    const bool is_squeezed = widest > SQUEEZED_FROM;
    Figure figure = {0};
    Panel *panel = figure_add_panel(
        &figure, (Panel){.title = all->factor->label,
                         .x_label = "Effect (Cohen's d)",
                         .y_span = {0.4 - (double)count, 0.6},
                         .x_tics = is_squeezed ? squeezed_tics(widest, &all->pool) : (Tics){0},
                         .y_tics = {rows, count},
                         .height = 1 + (double)count * fmax(0.19, 0.09 * all->count)});
    panel_add(panel, MARK_DASHES, COLOUR_GREY,
              (MarkPosition){0, panel->y_span.low, 0, panel->y_span.high});
    for (size_t i = 0; i < all->list.count; i++) {
        const Contrast *contrast = &all->list.items[i];
        double x[] = {contrast->d_interval.low, contrast->test.d, contrast->d_interval.high};
        for (int k = 0; k < 3 && is_squeezed; k++)
            x[k] = asinh(2 * x[k]);
        panel_add(panel, MARK_LINES, contrast->index,
                  (MarkPosition){x[0], heights[i], x[2], heights[i]});
        panel_add(panel, MARK_BOLD_DOTS, contrast->index,
                  (MarkPosition){.x = x[1], .y = heights[i]});
    }
    for (uint32_t i = 0; i < all->count; i++)
        figure_add_legend(&figure, MARK_BOLD_DOTS, i, all->names[i]);
    OutputTable data = tabulate(all);
    figure_set_add_figure(
        figure_set, pool_print(&all->pool, "effects-%s", all->factor->axis->name),
        pool_print(
            &all->pool,
            "Effect sizes of %s: the mean paired difference over its SD, with approximate "
            "95%% confidence intervals %s A metric whose differences do not vary has none.%s",
            column_label_with_name(all->factor->axis->name, &all->pool), all->remarks,
            is_squeezed ? " The axis is linear near 0, and logarithmic beyond 1." : ""),
        &figure, &data);
}

// Passes over levels at either end that have no finished run, as when a crowd never fits.
static Contrasts choose_levels(const SweepRuns *sweep, const Factor *factor)
{
    uint32_t first = factor->level_count - 1;
    uint32_t last = 0;
    for (size_t row = 0; row < sweep->runs.count; row++) {
        const uint32_t level =
            factor_level(factor, sweep->runs.items[row] % sweep->folder.experiment.points);
        first = level < first ? level : first;
        last = level > last ? level : last;
    }
    if (first >= last)
        return (Contrasts){sweep, factor, .base = first, .first_other = first + 1};
    // With more levels than colours, only the two ends.
    const uint32_t first_other = last - first >= PALETTE_SIZE ? last : first + 1;
    return (Contrasts){sweep, factor, first, first_other, .count = last + 1 - first_other};
}

void contrasts_draw(const SweepRuns *sweep, const Factor *factor, FigureSet *figure_set)
{
    Contrasts all = choose_levels(sweep, factor);
    all.names = POOL_NEW(&all.pool, const char *, all.count);
    for (uint32_t i = 0; i < all.count; i++)
        all.names[i] = pool_print(&all.pool, "%s minus %s", factor->levels[all.base].words,
                                  factor->levels[all.first_other + i].words);
    find_contrasts(&all);
    if (all.list.count > 0) {
        figure_set_add_heading(figure_set,
                               pool_print(&all.pool, "Paired differences: %s",
                                          column_label_with_name(factor->axis->name, &all.pool)));
        draw_effects(&all, figure_set);
        draw_differences(&all, figure_set);
        OutputTable table = tabulate(&all);
        figure_set_add_table(
            figure_set, pool_print(&all.pool, "tests-%s", factor->axis->name),
            pool_print(&all.pool,
                       "Paired t tests between values of %s, with Holm's correction "
                       "over this table %s",
                       column_label_with_name(factor->axis->name, &all.pool), all.remarks),
            &table);
        OutputTable shown = tabulate_for_reading(&all);
        figure_set_show_instead(figure_set, &shown);
    } else {
        text_print(&figure_set->notes,
                   "%s has no paired differences: no seed has results at both of two values that "
                   "are compared\n",
                   factor->axis->name);
    }
    free(all.list.items);
    pool_free(&all.pool);
}
