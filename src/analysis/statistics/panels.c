#include "analysis/statistics/panels.h"

#include "analysis/statistics/column_labels.h"
#include "base/maths.h"
#include "math/stats/normality.h"
#include "math/stats/t_tests.h"

#include <stdlib.h>
#include <string.h>

// A larger sample is drawn by an even selection of this many. Estimates always use all of it.
enum { MOST_DRAWN = 400, MOST_BINS = 40 };

static size_t drawn_count(size_t count)
{
    return min_size(count, MOST_DRAWN);
}

// Includes the first and the last.
static size_t drawn_index(size_t i, size_t count)
{
    return count <= MOST_DRAWN ? i : i * (count - 1) / (MOST_DRAWN - 1);
}

// Steps of the golden ratio spread points evenly over [-1, 1], and the same way every time.
static double jitter(size_t i)
{
    return 2 * fmod(0.5 + 0.6180339887498949 * (double)i, 1) - 1;
}

static void add_estimate(Panel *panel, double x, Sample sample)
{
    const TTest mean = t_test_paired(sample);
    panel_add(panel, MARK_BOLD_LINES, COLOUR_INK, (MarkPosition){x, mean.ci_low, x, mean.ci_high});
    panel_add(panel, MARK_BOLD_DOTS, COLOUR_INK, (MarkPosition){.x = x, .y = mean.difference});
}

// A swept key is named once, by its label, and not beside each value.
static const char *const *level_names(const Measure *measure)
{
    return measure->factor != NULL ? measure->levels : measure->titles;
}

static Panel *add_level_panel(Figure *figure, const char *title, const char *note,
                              const Measure *measure)
{
    if (measure->factor != NULL)
        note = note != NULL ? pool_print(&figure->pool, "%s (%s)", measure->factor, note)
                            : measure->factor;
    return figure_add_panel(figure, (Panel){.title = title,
                                            .x_label = note,
                                            .y_label = measure->quantity,
                                            .categories = level_names(measure),
                                            .category_count = measure->level_count});
}

static void add_paired_points(Figure *figure, const char *title, const Measure *measure)
{
    Panel *panel = add_level_panel(figure, title, "diamonds are means", measure);
    const size_t count = measure->samples[0].count;
    for (size_t i = 0; i < drawn_count(count); i++) {
        const size_t person = drawn_index(i, count);
        for (size_t level = 0; level < measure->level_count; level++) {
            const MarkPosition spot = {.x = (double)level + 1 + 0.07 * jitter(i),
                                       .y = measure->samples[level].values[person]};
            if (level + 1 < measure->level_count)
                panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                          (MarkPosition){spot.x, spot.y, spot.x + 1,
                                         measure->samples[level + 1].values[person]});
            panel_add(panel, MARK_DOTS, level % PALETTE_SIZE, spot);
        }
    }
    for (size_t level = 0; level < measure->level_count; level++) {
        const MarkPosition mean = {.x = (double)level + 1, .y = measure->moments[level].mean};
        if (level + 1 < measure->level_count)
            panel_add(panel, MARK_BOLD_LINES, COLOUR_INK,
                      (MarkPosition){mean.x, mean.y, mean.x + 1, measure->moments[level + 1].mean});
        panel_add(panel, MARK_BOLD_DOTS, COLOUR_INK, mean);
    }
}

static void add_difference(Figure *figure, const char *title, const char *name,
                           const char *quantity, Sample differences)
{
    Panel *panel = figure_add_panel(figure, (Panel){.title = title,
                                                    .x_label = "Mean (diamond) with 95% CI",
                                                    .y_label = quantity,
                                                    .categories = &name,
                                                    .category_count = 1});
    panel_add(panel, MARK_DASHES, COLOUR_GREY, (MarkPosition){0.4, 0, 1.6, 0});
    for (size_t i = 0; i < drawn_count(differences.count); i++)
        panel_add(panel, MARK_DOTS, 2,
                  (MarkPosition){.x = 0.88 + 0.14 * jitter(i),
                                 .y = differences.values[drawn_index(i, differences.count)]});
    add_estimate(panel, 1.18, differences);
}

// Tukey's: whiskers reach the farthest values within 1.5 interquartile ranges of the box.
static void add_box(Panel *panel, size_t level, Sample sample)
{
    const Quartiles box = sample_quartiles(sample);
    const double x = (double)level + 1;
    const double reach = 1.5 * (box.q3 - box.q1);
    const size_t colour = level % PALETTE_SIZE;
    double *beyond = sample_sorted(sample, 0);
    size_t outliers = 0;
    double low = box.q1;
    double high = box.q3;
    for (size_t i = 0; i < sample.count; i++) {
        if (beyond[i] < box.q1 - reach || beyond[i] > box.q3 + reach) {
            beyond[outliers++] = beyond[i];
        } else {
            low = fmin(low, beyond[i]);
            high = fmax(high, beyond[i]);
        }
    }
    panel_add(panel, MARK_BOXES, colour, (MarkPosition){x - 0.25, box.q1, x + 0.25, box.q3});
    panel_add(panel, MARK_LINES, colour, (MarkPosition){x, low, x, box.q1});
    panel_add(panel, MARK_LINES, colour, (MarkPosition){x, box.q3, x, high});
    panel_add(panel, MARK_LINES, colour, (MarkPosition){x - 0.1, low, x + 0.1, low});
    panel_add(panel, MARK_LINES, colour, (MarkPosition){x - 0.1, high, x + 0.1, high});
    panel_add(panel, MARK_BOLD_LINES, colour,
              (MarkPosition){x - 0.25, box.median, x + 0.25, box.median});
    for (size_t i = 0; i < drawn_count(outliers); i++)
        panel_add(panel, MARK_DOTS, colour,
                  (MarkPosition){.x = x + 0.05 * jitter(i), .y = beyond[drawn_index(i, outliers)]});
    free(beyond);
}

void panels_add_qq(Figure *figure, const char *title, const char *quantity, Sample sample,
                   size_t colour)
{
    Panel *panel = figure_add_panel(
        figure, (Panel){.title = title, .x_label = "normal quantile", .y_label = quantity});
    if (sample.count == 0)
        return;
    const Moments moments = sample_moments(sample);
    const double edge = normal_score(sample.count - 1, sample.count);
    panel_add(panel, MARK_DASHES, COLOUR_GREY,
              (MarkPosition){-edge, moments.mean - edge * moments.sd, edge,
                             moments.mean + edge * moments.sd});
    double *sorted = sample_sorted(sample, 0);
    for (size_t i = 0; i < drawn_count(sample.count); i++) {
        const size_t rank = drawn_index(i, sample.count);
        panel_add(panel, MARK_DOTS, colour,
                  (MarkPosition){.x = normal_score(rank, sample.count), .y = sorted[rank]});
    }
    free(sorted);
}

// Thinning would hide the outliers that a scatter plot is there to show, so it keeps many more.
void panels_add_scatter(Figure *figure, Panel panel, Sample x, Sample y, double intercept,
                        double slope)
{
    enum { MOST_DOTS = 5000 };
    Panel *added = figure_add_panel(figure, panel);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < x.count; i++) {
        low = fmin(low, x.values[i]);
        high = fmax(high, x.values[i]);
        if (i * MOST_DOTS % x.count < MOST_DOTS)
            panel_add(added, MARK_DOTS, 0, (MarkPosition){.x = x.values[i], .y = y.values[i]});
    }
    panel_add(added, MARK_LINES, COLOUR_INK,
              (MarkPosition){low, intercept + slope * low, high, intercept + slope * high});
}

typedef struct {
    double low, width;
    size_t count;
} Bins;

// One set of bins for all the samples, so that they can be compared: of a round width near the Rice
// rule's, and centred on the values if those are whole numbers.
static Bins choose_bins(const Sample *samples, size_t count)
{
    double low = INFINITY;
    double high = -INFINITY;
    size_t largest = 0;
    bool all_whole = true;
    for (size_t s = 0; s < count; s++) {
        largest = max_size(largest, samples[s].count);
        for (size_t i = 0; i < samples[s].count; i++) {
            low = fmin(low, samples[s].values[i]);
            high = fmax(high, samples[s].values[i]);
            all_whole &= samples[s].values[i] == floor(samples[s].values[i]);
        }
    }
    if (!(high > low && isfinite(high - low)))
        return (Bins){largest > 0 ? low - 0.5 : 0, 1, 1};
    const double rough = (high - low) / fmin(fmax(2 * cbrt((double)largest), 6), MOST_BINS / 2.0);
    const double power = pow(10, floor(log10(rough)));
    const double round_width = power * (rough / power < 1.5   ? 1
                                        : rough / power < 3.5 ? 2
                                        : rough / power < 7.5 ? 5
                                                              : 10);
    const double width = all_whole && (high - low <= 12 || round_width < 1) ? 1 : round_width;
    const double start = floor(low / width) * width - (all_whole ? 0.5 : 0);
    return (Bins){start, width, min_size((size_t)((high - start) / width + 1e-9) + 1, MOST_BINS)};
}

static void add_histogram(Figure *figure, const char *title, const char *quantity, Sample sample,
                          Bins bins, size_t colour)
{
    Panel *panel = figure_add_panel(
        figure,
        (Panel){.title = title, .x_label = quantity, .y_label = "count", .counts_on_y = true});
    double heights[MOST_BINS] = {0};
    for (size_t i = 0; i < sample.count; i++)
        heights[(size_t)fmin(fmax((sample.values[i] - bins.low) / bins.width + 1e-9, 0),
                             (double)bins.count - 1)]++;
    for (size_t bin = 0; bin < bins.count; bin++) {
        const double left = bins.low + (double)bin * bins.width;
        panel_add(panel, MARK_BOXES, colour,
                  (MarkPosition){left, 0, left + bins.width, heights[bin]});
    }
}

// A panel for each sample.
static void add_distributions(Figure *figure, PlotKind kind, const char *title,
                              const char *quantity, const Sample *samples, const char *const *names,
                              size_t count)
{
    const Bins bins = choose_bins(samples, count);
    const size_t first = figure->panels.count;
    figure->panels_together = count;
    for (size_t i = 0; i < count; i++) {
        Text own = {0};
        text_print(&own, "%s%s%s", title, *title != '\0' && *names[i] != '\0' ? ": " : "",
                   names[i]);
        if (kind == PLOT_QQ)
            panels_add_qq(figure, own.bytes, quantity, samples[i], i % PALETTE_SIZE);
        else
            add_histogram(figure, own.bytes, quantity, samples[i], bins, i % PALETTE_SIZE);
        text_free(&own);
    }
    figure_share_y(figure, first);
}

// With two matched conditions, it is the differences that the tests are about.
static void add_pair_panels(Figure *figure, PlotKind kind, const char *title,
                            const Measure *measure)
{
    double *values = sample_differences(measure->samples[0], measure->samples[1]);
    const Sample differences = {values, measure->samples[0].count};
    Text name = {0};
    text_print(&name, "%s - %s", level_names(measure)[0], level_names(measure)[1]);
    Text quantity = {0};
    text_print(&quantity, measure->factor != NULL ? "%s, difference" : "difference in %s",
               measure->quantity);
    if (kind == PLOT_PAIRED) {
        add_paired_points(figure, title, measure);
        add_difference(figure, title, name.bytes, quantity.bytes, differences);
        figure->panels_together = 2;
    } else {
        add_distributions(figure, kind, title, quantity.bytes, &differences,
                          (const char *[]){name.bytes}, 1);
    }
    text_free(&name);
    text_free(&quantity);
    free(values);
}

const char *panels_title_of_part(Report *report)
{
    if (report->part == NULL || !report->is_of_sweep)
        return report->part != NULL ? report->part : "";
    char *value = pool_copy(&report->figure.pool, report->part);
    const char *column = strsep(&value, "=");
    return column_label_with_value(column, value, &report->figure.pool);
}

bool panels_add(Report *report, PlotKind kind, const Measure *measure, bool is_matched,
                Error *error)
{
    Figure *figure = &report->figure;
    const char *title = panels_title_of_part(report);
    if (kind == PLOT_BOX) {
        Panel *panel = add_level_panel(figure, title, NULL, measure);
        for (size_t level = 0; level < measure->level_count; level++)
            add_box(panel, level, measure->samples[level]);
    } else if (is_matched && measure->level_count == 2) {
        add_pair_panels(figure, kind, title, measure);
    } else if (kind == PLOT_PAIRED) {
        add_paired_points(figure, title, measure);
    } else {
        const char **names = POOL_NEW(&figure->pool, const char *, measure->level_count);
        for (size_t level = 0; level < measure->level_count; level++)
            names[level] =
                measure->factor != NULL
                    ? pool_print(&figure->pool, "%s: %s", measure->factor, measure->levels[level])
                    : measure->titles[level];
        add_distributions(figure, kind, title, measure->quantity, measure->samples, names,
                          measure->level_count);
    }
    return panels_check_room(figure->panels.count, error);
}

bool panels_check_room(size_t count, Error *error)
{
    return count <= MAX_PANELS ||
           FAIL(error, FAULT_USAGE,
                "the plot would have over the limit of %d panels; choose fewer with --measure or "
                "--where",
                MAX_PANELS);
}
