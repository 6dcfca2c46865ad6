#include "analysis/figures/sweep/sampled.h"
#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/sensitivity/findings.h"
#include "io/plot/layout.h"

enum { COLOUR_MAIN, COLOUR_SECOND };
enum { MOST_OVERVIEW_ROWS = 40, LONGEST_NAME_IN_A_PAIR = 18 };

static const char *const WEIGHT_LABELS[] = {[SENSITIVITY_GRID] = "Share of variance",
                                            [SENSITIVITY_CORRELATION] = "Share of variance",
                                            [SENSITIVITY_MORRIS] = "μ* over the metric's largest",
                                            [SENSITIVITY_SOBOL] = "Total index"};

// A row for each key, with the weightiest at the top.
static Panel *add_rows(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                       Panel panel, Figure *figure)
{
    const size_t count = sensitivity->keys.count;
    Tic *rows = POOL_NEW(&figure->pool, Tic, count);
    for (size_t k = 0; k < count; k++) {
        const char *label = sensitivity->keys.items[measure->ranked[k].key].label;
        rows[k] = (Tic){-(double)k, sensitivity->method == SENSITIVITY_MORRIS
                                        ? pool_print(&figure->pool, "%s  %zu", label, k + 1)
                                        : label};
    }
    panel.y_span = (Span){0.4 - (double)count, 0.6};
    panel.y_tics = (Tics){rows, count};
    panel.height = fmax(panel.height, 1 + 0.28 * (double)count);
    // Long names widen a panel, and two such would not fit across a page.
    const size_t longest = longest_tic(panel.y_tics);
    if (longest > LONGEST_NAME_IN_A_PAIR) {
        figure->most_columns = 1;
        figure->panel_width = 2.5 + 0.075 * (double)longest;
    }
    return figure_add_panel(figure, panel);
}

static void add_bar(Panel *panel, size_t colour, Span rows, IndexEstimate estimate)
{
    const double middle = (rows.low + rows.high) / 2;
    if (estimate.value != 0)
        panel_add(panel, MARK_BOXES, colour,
                  (MarkPosition){0, rows.low, estimate.value, rows.high});
    panel_add(panel, MARK_LINES, COLOUR_INK,
              (MarkPosition){estimate.low, middle, estimate.high, middle});
}

static void add_zero(Panel *panel)
{
    panel_add(panel, MARK_DASHES, COLOUR_GREY,
              (MarkPosition){0, panel->y_span.low, 0, panel->y_span.high});
}

static const char *draw_sobol(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                              const char *title, Figure *figure)
{
    Panel *panel =
        add_rows(sensitivity, measure, (Panel){.title = title, .x_label = "Sobol index"}, figure);
    Span reach = {0, 1};
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        const SobolIndex *index = &measure->ranked[k].sobol;
        const double row = -(double)k;
        add_bar(panel, COLOUR_MAIN, (Span){row, row + 0.36}, index->total);
        add_bar(panel, COLOUR_SECOND, (Span){row - 0.36, row}, index->first);
        reach = (Span){fmin(reach.low, fmin(index->first.low, index->total.low)),
                       fmax(reach.high, fmax(index->first.high, index->total.high))};
    }
    // An interval far beyond what an index can be would squeeze the bars.
    panel->x_span = (Span){fmax(reach.low, -0.4) - 0.02, fmin(reach.high, 1.4) + 0.02};
    add_zero(panel);
    figure_add_legend(figure, MARK_BOXES, COLOUR_MAIN, "Total");
    figure_add_legend(figure, MARK_BOXES, COLOUR_SECOND, "First order");
    return "Sobol indices, with 95% bootstrap intervals. A first-order index is the share of the "
           "variance that a key causes alone, and a total index adds its interactions";
}

// A number that would fall on an earlier one is left out.
static void add_numbers(const MeasureSensitivity *measure, size_t count, Panel *panel,
                        Figure *figure)
{
    const double width = panel->x_span.high;
    const double height = panel->y_span.high;
    for (size_t k = 0; k < count; k++) {
        const MorrisEffect *own = &measure->ranked[k].morris;
        const Caption caption = {own->mu_star.value + 0.03 * width, own->sigma + 0.035 * height,
                                 pool_print(&figure->pool, "%zu", k + 1)};
        bool is_free = !isnan(caption.x + caption.y);
        for (size_t i = 0; i < panel->captions.count; i++)
            is_free &= fabs(panel->captions.items[i].x - caption.x) > 0.05 * width ||
                       fabs(panel->captions.items[i].y - caption.y) > 0.06 * height;
        if (is_free)
            figure_add_caption(figure, panel, caption);
    }
}

static const char *draw_morris(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                               const char *title, Figure *figure)
{
    const size_t count = sensitivity->keys.count;
    const char *label = "Mean size of effect, μ*";
    Panel *panel = add_rows(sensitivity, measure,
                            (Panel){.title = title, .x_label = label, .height = 2.6}, figure);
    const double height = panel->height;
    double largest = 0;
    double most_sigma = 0;
    for (size_t k = 0; k < count; k++) {
        const MorrisEffect *effect = &measure->ranked[k].morris;
        const double row = -(double)k;
        add_bar(panel, COLOUR_MAIN, (Span){row - 0.3, row + 0.3}, effect->mu_star);
        panel_add(panel, MARK_BOLD_LINES, COLOUR_SECOND,
                  (MarkPosition){effect->noise, row - 0.3, effect->noise, row + 0.3});
        largest = fmax(largest, effect->mu_star.value);
        most_sigma = fmax(most_sigma, effect->sigma);
    }
    if (!isnan(measure->ranked[0].morris.noise))
        figure_add_legend(figure, MARK_BOLD_LINES, COLOUR_SECOND, "μ* from the seeds alone");
    largest = largest > 0 ? largest : 1;
    panel = figure_add_panel(
        figure, (Panel){.title = title,
                        .x_label = label,
                        .y_label = "SD of effect, σ",
                        .x_span = {-0.03 * largest, 1.15 * largest},
                        .y_span = {-0.02 * largest, 1.15 * fmax(most_sigma, largest / 2)},
                        .height = height,
                        .has_small_captions = true});
    const double end = fmin(panel->x_span.high, panel->y_span.high);
    panel_add(panel, MARK_DASHES, COLOUR_GREY, (MarkPosition){0, 0, end, end});
    for (size_t k = 0; k < count; k++)
        panel_add(panel, MARK_BOLD_DOTS, COLOUR_MAIN,
                  (MarkPosition){.x = measure->ranked[k].morris.mu_star.value,
                                 .y = measure->ranked[k].morris.sigma});
    add_numbers(measure, count, panel, figure);
    figure_add_legend(figure, MARK_DASHES, COLOUR_GREY, "σ = μ*");
    return "Morris's elementary effects, as changes over each key's whole range. First panel: "
           "their mean "
           "size, with 95% bootstrap intervals. Second panel: their SD against it, under the same "
           "numbers; "
           "a key near or above the dashed line acts through curves, interactions or noise, and "
           "one "
           "with three or more named values has no SD";
}

static const char *draw_correlations(const Sensitivity *sensitivity,
                                     const MeasureSensitivity *measure, const char *title,
                                     Figure *figure)
{
    const size_t count = sensitivity->keys.count;
    Panel *panel =
        add_rows(sensitivity, measure,
                 (Panel){.title = title, .x_label = "Share of variance", .x_span = {0, 1}}, figure);
    for (size_t k = 0; k < count; k++)
        add_bar(panel, COLOUR_MAIN, (Span){-(double)k - 0.3, -(double)k + 0.3},
                (IndexEstimate){measure->ranked[k].main.share, NAN, NAN});
    panel = add_rows(
        sensitivity, measure,
        (Panel){.title = title, .x_label = "Partial rank correlation", .x_span = {-1.08, 1.08}},
        figure);
    add_zero(panel);
    for (size_t k = 0; k < count; k++) {
        const IndexEstimate r = measure->ranked[k].correlation.r;
        panel_add(panel, MARK_LINES, COLOUR_INK,
                  (MarkPosition){r.low, -(double)k, r.high, -(double)k});
        panel_add(panel, MARK_BOLD_DOTS, COLOUR_MAIN,
                  (MarkPosition){.x = r.value, .y = -(double)k});
    }
    return "First panel: the share of the variance between points that a curve in each key "
           "explains. "
           "Second panel: partial rank correlations with 95% confidence intervals, which show only "
           "steady "
           "rises and falls; of two named values, the second counts as the higher";
}

static OutputTable tabulate(const Sensitivity *sensitivity, const MeasureSensitivity *measures,
                            size_t count)
{
    Quantity quantities[MOST_KEY_QUANTITIES];
    const size_t width = sensitivity_quantities(sensitivity, measures->ranked, quantities);
    OutputTable table = {.columns = width + 3};
    output_table_add_words(&table, "metric");
    output_table_add_words(&table, "key");
    for (size_t i = 0; i < width; i++)
        output_table_add_words(&table, quantities[i].name);
    output_table_add_words(&table, "seed_share");
    for (const MeasureSensitivity *measure = measures; measure < measures + count; measure++) {
        for (size_t k = 0; k < sensitivity->keys.count; k++) {
            sensitivity_quantities(sensitivity, &measure->ranked[k], quantities);
            output_table_add_words(&table, measure->name);
            output_table_add_words(&table,
                                   sensitivity->keys.items[measure->ranked[k].key].axis->name);
            for (size_t i = 0; i < width; i++)
                output_table_add_number(&table, quantities[i].value);
            output_table_add_number(&table, measure->seed_share);
        }
    }
    return table;
}

void ranking_draw(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                  FigureSet *figure_set)
{
    if (isnan(measure->ranked[0].weight))
        return;
    Pool *pool = &figure_set->pool;
    Figure figure = {0};
    const bool is_morris = sensitivity->method == SENSITIVITY_MORRIS;
    const char *title = (is_morris ? column_label_with_unit : column_label)(measure->name, pool);
    const char *marks = (sensitivity->method == SENSITIVITY_SOBOL ? draw_sobol
                         : is_morris                              ? draw_morris
                                     : draw_correlations)(sensitivity, measure, title, &figure);
    OutputTable data = tabulate(sensitivity, measure, 1);
    figure_set_add_figure(figure_set, pool_print(pool, "%s-ranking", measure->name),
                          pool_print(pool, "What %s depends on, in %s. %s.",
                                     column_label_with_name(measure->name, pool),
                                     findings_design(sensitivity, pool), marks),
                          &figure, &data);
}

// An effect that does not stand out from chance is left white, so that noise does not draw the eye.
static void fill_row(const Sensitivity *sensitivity, const MeasureSensitivity *measure, double *row)
{
    const double scale = sensitivity->method == SENSITIVITY_MORRIS ? measure->ranked[0].weight : 1;
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        const KeySensitivity *result = &measure->ranked[k];
        row[result->key] = result->is_clear ? fmin(result->weight / scale, 1) : 0;
    }
}

// White alone would say that a key does not matter, where there are only too few points to tell.
// Morris's weights are relative, so noise too would look large.
static void mark_doubts(const Sensitivity *sensitivity, size_t rows, Figure *figure, Panel *panel)
{
    const double large = 0.25; // share of the variance
    for (size_t m = 0; m < rows && sensitivity->method != SENSITIVITY_MORRIS; m++) {
        for (size_t k = 0; k < sensitivity->keys.count; k++) {
            const KeySensitivity *result = &sensitivity->measures.items[m].ranked[k];
            if (!result->is_clear && result->weight >= large)
                figure_add_caption(figure, panel,
                                   (Caption){(double)result->key + 1, (double)(rows - m), "?"});
        }
    }
}

void rankings_draw_overview(const Sensitivity *sensitivity, FigureSet *figure_set)
{
    const size_t columns = sensitivity->keys.count;
    const size_t rows = min_size(sensitivity->measures.count, MOST_OVERVIEW_ROWS);
    if (columns < 2 || rows < 2)
        return;
    Pool *pool = &figure_set->pool;
    double *values = POOL_NEW(pool, double, (rows * columns));
    const char **names = POOL_NEW(pool, const char *, columns);
    Tic *tics = POOL_NEW(pool, Tic, rows);
    OutputTable data = OUTPUT_TABLE_WITH_HEADER("metric", "key", "value");
    for (size_t m = 0; m < rows; m++) {
        const MeasureSensitivity *measure = &sensitivity->measures.items[m];
        double *row = &values[(rows - 1 - m) * columns];
        fill_row(sensitivity, measure, row);
        tics[m] = (Tic){(double)(rows - m), column_label(measure->name, pool)};
        for (size_t k = 0; k < columns; k++) {
            names[k] = sensitivity->keys.items[k].label;
            output_table_add_words(&data, measure->name);
            output_table_add_words(&data, sensitivity->keys.items[k].axis->name);
            output_table_add_number(&data, row[k]);
        }
    }
    const Span x = {0.5, (double)columns + 0.5};
    const Span y = {0.5, (double)rows + 0.5};
    Figure figure = {.panel_width = fmax(3.4 + 0.25 * (double)columns, 4.8)};
    Panel *panel = figure_add_panel(&figure, (Panel){.categories = names,
                                                     .category_count = columns,
                                                     .x_span = x,
                                                     .y_span = y,
                                                     .heat = {values, columns, rows, x, y, .top = 1,
                                                              WEIGHT_LABELS[sensitivity->method]},
                                                     .y_tics = {tics, rows},
                                                     .height = fmax(3.4, 2 + 0.19 * (double)rows)});
    for (size_t k = 1; k <= columns; k++)
        panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                  (MarkPosition){(double)k + 0.5, y.low, (double)k + 0.5, y.high});
    for (size_t m = 1; m <= rows; m++)
        panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                  (MarkPosition){x.low, (double)m + 0.5, x.high, (double)m + 0.5});
    mark_doubts(sensitivity, rows, &figure, panel);
    figure_set_add_heading(figure_set, "Every metric and key");
    figure_set_add_figure(
        figure_set, "overview",
        pool_print(pool,
                   "How much each key matters for %s, in %s. A cell is white where the effect does "
                   "not stand out from chance.%s",
                   rows < sensitivity->measures.count ? "the first metrics" : "each metric",
                   findings_design(sensitivity, pool),
                   panel->captions.count > 0 ? " A question mark is a large estimate that is too "
                                               "uncertain to tell; more points would settle it."
                                             : ""),
        &figure, &data);
}

void rankings_add_table(const Sensitivity *sensitivity, FigureSet *figure_set)
{
    OutputTable table =
        tabulate(sensitivity, sensitivity->measures.items, sensitivity->measures.count);
    OutputTable shown = {.columns = table.columns};
    for (size_t i = 0; i < table.cells.count; i++) {
        const OutputCell *cell = &table.cells.items[i];
        if (cell->words != NULL)
            output_table_add_words(&shown, cell->words);
        else if (isnan(cell->number) || fabs(cell->number) >= 100)
            style_add_fixed(&shown, cell->number, 0);
        else
            output_table_add_figures(&shown, number_significant(cell->number, 3).text);
    }
    figure_set_add_heading(figure_set, "Every index");
    figure_set_add_table(figure_set, "sensitivity",
                         "The results of `statsreport sensitivity`. Columns that end with low and "
                         "high bound 95% intervals.",
                         &table);
    figure_set_show_instead(figure_set, &shown);
}
