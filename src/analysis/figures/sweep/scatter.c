#include "analysis/figures/sweep/kinds.h"
#include "analysis/figures/sweep/sampled.h"
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/sensitivity/findings.h"
#include "math/stats/smoothing.h"

enum { MOST_POINTS_DRAWN = 500 };

// The points that are drawn: all that have a value, or of a Sobol design only A and B, which the
// rest repeat.
static size_t choose_points(const Sensitivity *sensitivity, const double *means, size_t *points)
{
    const size_t size = sensitivity->method == SENSITIVITY_SOBOL ? sensitivity->keys.count + 2 : 1;
    size_t count = 0;
    for (size_t point = 0; point < sensitivity->experiment->points; point++) {
        if (point % size < 2 && !isnan(means[point]))
            points[count++] = point;
    }
    return count;
}

// Beyond the limit, by the golden ratio, which falls in step with no crossed key.
static size_t drawn_index(size_t i, size_t count)
{
    return count <= MOST_POINTS_DRAWN ? i
                                      : (size_t)(fmod(0.6180339887 * (double)i, 1) * (double)count);
}

static void add_trend(Panel *panel, Sample x, Sample y)
{
    const SmoothTrend trend = smooth_trend(x, y);
    for (int i = 0; i < TREND_STEPS; i++)
        panel_add(panel, MARK_BOLD_PATHS, COLOUR_INK,
                  (MarkPosition){trend.x[i], trend.y[i], trend.x[i + 1], trend.y[i + 1]});
}

static void add_swarms(Panel *panel, Sample x, Sample y, Pool *pool)
{
    double *values = POOL_NEW(pool, double, y.count);
    for (size_t category = 0; category < panel->category_count; category++) {
        size_t count = 0;
        for (size_t i = 0; i < y.count; i++) {
            if (x.values[i] == (double)category)
                values[count++] = y.values[i];
        }
        if (count > 0)
            trends_add_swarm(panel, 0, (double)category + 1, 0.6, (Sample){values, count});
    }
}

static void add_key(const SweptKey *key, Sample x, Sample y, const char *y_label, Figure *figure)
{
    const bool is_own_label = key->label == key->axis->name;
    Panel *panel = figure_add_panel(
        figure,
        (Panel){.x_label = is_own_label ? key->label
                                        : column_label_with_unit(key->axis->name, &figure->pool),
                .y_label = y_label,
                .categories = key->categories.items,
                .category_count = key->categories.count});
    if (key->categories.count > 0) {
        add_swarms(panel, x, y, &figure->pool);
        return;
    }
    for (size_t i = 0; i < min_size(x.count, MOST_POINTS_DRAWN); i++) {
        const size_t index = drawn_index(i, x.count);
        panel_add(panel, MARK_DOTS, 0, (MarkPosition){.x = x.values[index], .y = y.values[index]});
    }
    add_trend(panel, x, y);
}

static OutputTable tabulate(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                            const size_t *points, size_t count)
{
    const SweptKeys keys = sensitivity->keys;
    OutputTable table = {.columns = keys.count + 1};
    for (size_t k = 0; k < keys.count; k++)
        output_table_add_words(&table, keys.items[k].axis->name);
    output_table_add_words(&table, measure->name);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < keys.count; k++)
            output_table_add_words(&table, swept_value(keys.items[k].axis, points[i]));
        output_table_add_number(&table, measure->means[points[i]]);
    }
    return table;
}

void scatter_draw(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                  FigureSet *figure_set)
{
    Pool pool = {0};
    size_t *points = POOL_NEW(&pool, size_t, sensitivity->experiment->points);
    const size_t count = choose_points(sensitivity, measure->means, points);
    double *x = POOL_NEW(&pool, double, count);
    double *y = POOL_NEW(&pool, double, count);
    Figure figure = {.most_columns = 2};
    bool has_names = false;
    for (size_t k = 0;
         k < sensitivity->keys.count && figure.panels.count < PANELS_A_PAGE && count > 0; k++) {
        const size_t key = measure->ranked[k].key;
        if (sensitivity->keys.items[key].categories.count > MOST_CATEGORIES)
            continue;
        for (size_t i = 0; i < count; i++) {
            x[i] = sensitivity->keys.inputs[key].values[points[i]];
            y[i] = measure->means[points[i]];
        }
        has_names |= sensitivity->keys.inputs[key].is_categorical;
        add_key(&sensitivity->keys.items[key], (Sample){x, count}, (Sample){y, count},
                column_label_with_unit(measure->name, &pool), &figure);
    }
    if (figure.panels.count > 0) {
        figure_share_y(&figure, 0);
        OutputTable data = tabulate(sensitivity, measure, points, count);
        const char *caption = pool_print(
            &pool,
            "%s against %s, the most important first, in %s. A dot is a point's mean over the "
            "seeds%s, "
            "and the other keys vary from dot to dot. Lines are local linear regressions%s.",
            column_label_with_name(measure->name, &pool),
            figure.panels.count < sensitivity->keys.count ? "its leading keys" : "each key",
            findings_design(sensitivity, &pool),
            count > MOST_POINTS_DRAWN || sensitivity->method == SENSITIVITY_SOBOL
                ? " (not all are drawn)"
                : "",
            has_names ? ", and diamonds are means with 95% confidence intervals" : "");
        figure_set_add_figure(figure_set, pool_print(&pool, "%s-scatter", measure->name), caption,
                              &figure, &data);
    }
    pool_free(&pool);
}
