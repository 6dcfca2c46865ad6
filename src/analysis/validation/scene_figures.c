// A figure for each scene, with a panel for each criterion that has several checks.
#include "analysis/validation/sections.h"
#include "io/plot/layout.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_PANELS = 9, MOST_CATEGORIES = 40 };

// The checks of one criterion.
typedef struct {
    const SceneCheck *items;
    size_t count;
} CriterionChecks;

typedef struct {
    Figure figure;
    Words series;
    bool has_limits, has_middle;
    LIST(SceneCheck) drawn;
    Text sources;
} SceneFigure;

static const char *axis_label(const ScaledQuantity *quantity, const SceneQuantity *info, Pool *pool)
{
    if (quantity->label != NULL)
        return quantity->label;
    if (quantity->factor != 1)
        return quantity->words;
    return *info->unit != '\0' ? pool_print(pool, "%s (%s)", info->label, info->unit) : info->label;
}

static size_t colour_of(SceneFigure *scene, const char *series)
{
    if (*series == '\0')
        return 0;
    size_t index = 0;
    while (index < scene->series.count && strcmp(scene->series.items[index], series) != 0)
        index++;
    if (index == scene->series.count)
        LIST_PUSH(scene->series, series);
    return index < PALETTE_SIZE ? index : COLOUR_INK;
}

static void add_band(Panel *panel, const ReferencePoint *points, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t places[] = {i, (i + 1) % (2 * count)};
        double x[2];
        double y[2];
        for (size_t end = 0; end < 2; end++) {
            const bool is_low = places[end] < count;
            const ReferencePoint *point =
                &points[is_low ? places[end] : 2 * count - 1 - places[end]];
            x[end] = point->x;
            y[end] = is_low ? point->low : point->high;
        }
        panel_add(panel, MARK_REGIONS, COLOUR_GREY, (MarkPosition){x[0], y[0], x[1], y[1]});
    }
}

static void add_curve(SceneFigure *scene, Panel *panel, const ReferenceCurve *curve)
{
    ReferencePoint *points = POOL_NEW(&scene->figure.pool, ReferencePoint, curve->count + 2);
    size_t count = 0;
    points[count] = reference_curve_at(curve, panel->x_span.low);
    if (!isnan(points[count].x))
        count++;
    for (size_t i = 0; i < curve->count; i++) {
        points[count] = curve->points[i];
        count += points[count].x > panel->x_span.low && points[count].x < panel->x_span.high;
    }
    points[count] = reference_curve_at(curve, panel->x_span.high);
    if (!isnan(points[count].x))
        count++;
    add_band(panel, points, count);
    for (size_t i = 0; i < count; i++) {
        const ReferencePoint last = points[i > 0 ? i - 1 : 0];
        panel->y_span.high = fmax(panel->y_span.high, 1.04 * points[i].high);
        panel->y_span.low = fmin(panel->y_span.low, points[i].low);
        scene->has_middle |= !isnan(points[i].middle);
        if (i > 0)
            panel_add(panel, MARK_DASHED_PATHS, COLOUR_INK,
                      (MarkPosition){last.x, last.middle, points[i].x, points[i].middle});
    }
}

static Span including(Span span, double value)
{
    return isfinite(value) ? (Span){fmin(span.low, value), fmax(span.high, value)} : span;
}

static Span with_margins(Span span)
{
    const double margin = span.high > span.low ? 0.08 * (span.high - span.low) : 1;
    return span.high >= span.low ? (Span){span.low == 0 ? 0 : span.low - margin, span.high + margin}
                                 : (Span){0, 1};
}

// A point's name is its settings, with commas between. These are the ones that `base` lacks.
static const char *differences_from(const char *base, const char *point, Pool *pool)
{
    const char *known = pool_print(pool, ", %s,", base);
    const char *words = "";
    while (*point != '\0') {
        const int length = (int)strcspn(point, ",");
        if (strstr(known, pool_print(pool, ", %.*s,", length, point)) == NULL)
            words = pool_print(pool, "%s%s%.*s", words, *words != '\0' ? ", " : "", length, point);
        point += length;
        point += strspn(point, ", ");
    }
    return *words != '\0' ? words : "base";
}

// Names that would lose their middles say only how they differ from the first.
static void shorten_names(SceneFigure *scene, const char **names, size_t count)
{
    const char *base = names[0];
    if (text_width(base) <= LONGEST_SLANT || strchr(base, ',') == NULL)
        return;
    for (size_t i = 0; i < count; i++)
        names[i] = differences_from(base, names[i], &scene->figure.pool);
    if (strstr(text_string(&scene->sources), base) == NULL)
        text_print(&scene->sources, " The base has %s.", base);
}

static Panel empty_panel(SceneFigure *scene, CriterionChecks checks)
{
    Pool *pool = &scene->figure.pool;
    const SceneCheck *first = checks.items;
    const Criterion *criterion = first->criterion;
    char *title = pool_copy(pool, criterion->name);
    title[0] = (char)toupper((unsigned char)title[0]);
    Panel panel = {title, .y_label = axis_label(&criterion->quantity, first->quantity, pool)};
    if (criterion->relative_to.count > 0 && criterion->quantity.label == NULL)
        panel.y_label = pool_print(pool, "%s, as a ratio", first->quantity->label);
    Span x = {INFINITY, -INFINITY};
    Span y = including(including((Span){0, 0}, criterion->low), criterion->high);
    const char **names = POOL_NEW(pool, const char *, checks.count);
    for (size_t i = 0; i < checks.count; i++) {
        x = including(x, checks.items[i].x);
        y = including(including(y, checks.items[i].spread.lowest), checks.items[i].spread.highest);
        names[i] = checks.items[i].point;
    }
    panel.y_span = with_margins(y);
    if (first->x_quantity != NULL) {
        panel.x_label = axis_label(&criterion->x, first->x_quantity, pool);
        panel.x_span = with_margins(x);
    } else {
        shorten_names(scene, names, checks.count);
        panel.categories = names;
        panel.category_count = checks.count;
        panel.x_span = (Span){0.4, (double)checks.count + 0.6};
    }
    return panel;
}

static void add_panel(SceneFigure *scene, CriterionChecks checks)
{
    const Criterion *criterion = checks.items->criterion;
    Panel *panel = figure_add_panel(&scene->figure, empty_panel(scene, checks));
    if (criterion->curve.count > 0)
        add_curve(scene, panel, &criterion->curve);
    else if (criterion_is_judged(criterion))
        panel_add_rectangle(
            panel, MARK_REGIONS, COLOUR_GREY,
            (MarkPosition){panel->x_span.low, fmax(criterion->low, panel->y_span.low),
                           panel->x_span.high, fmin(criterion->high, panel->y_span.high)});
    scene->has_limits |= criterion_is_judged(criterion);
    for (size_t i = 0; i < checks.count; i++) {
        const SceneCheck *check = &checks.items[i];
        const double x = check->x_quantity != NULL ? check->x : (double)i + 1;
        const size_t colour = colour_of(scene, check->x_quantity != NULL ? check->series : "");
        panel_add(panel, MARK_LINES, colour,
                  (MarkPosition){x, check->spread.lowest, x, check->spread.highest});
        panel_add(panel, MARK_BOLD_DOTS, colour, (MarkPosition){.x = x, .y = check->spread.mean});
        LIST_PUSH(scene->drawn, *check);
    }
    if (strstr(text_string(&scene->sources), criterion->source) == NULL &&
        criterion_is_judged(criterion))
        text_print(&scene->sources, " Reference: %s.", criterion->source);
}

static void finish(FigureSet *figure_set, SceneFigure *scene)
{
    if (scene->drawn.count == 0)
        return;
    Figure *figure = &scene->figure;
    for (size_t i = 0; i < scene->series.count && i <= PALETTE_SIZE; i++)
        figure_add_legend(figure, MARK_BOLD_DOTS, i,
                          i < PALETTE_SIZE ? scene->series.items[i] : "Others");
    if (scene->series.count == 0)
        figure_add_legend(figure, MARK_BOLD_DOTS, 0, "Simulated");
    if (scene->has_limits)
        figure_add_legend(figure, MARK_REGIONS, COLOUR_GREY, "Accepted");
    if (scene->has_middle)
        figure_add_legend(figure, MARK_DASHED_PATHS, COLOUR_INK, "Reference");
    figure->most_columns = 3;
    const char *name = scene->drawn.items[0].criterion->scene;
    OutputTable data = scenes_table(scene->drawn.items, scene->drawn.count);
    figure_set_add_figure(
        figure_set, pool_print(&figure_set->pool, "scene-%s", name),
        pool_print(&figure_set->pool,
                   "%s. Dots are means, and lines span the lowest and the highest "
                   "run.%s",
                   name, text_string(&scene->sources)),
        figure, &data);
    free(scene->drawn.items);
    free((void *)scene->series.items);
    text_free(&scene->sources);
    *scene = (SceneFigure){0};
}

void scenes_add_figures(FigureSet *figure_set, const SceneChecks *checks)
{
    const SceneCheck *end = checks->checks.items + checks->checks.count;
    SceneFigure scene = {0};
    for (CriterionChecks own = {checks->checks.items, 0}; (own.items += own.count) < end;) {
        own.count = 1;
        while (own.items + own.count < end &&
               own.items[own.count].criterion == own.items->criterion)
            own.count++;
        if (own.items->x_quantity == NULL && (own.count == 1 || own.count > MOST_CATEGORIES))
            continue;
        if (scene.figure.panels.count == MOST_PANELS ||
            (scene.drawn.count > 0 &&
             strcmp(scene.drawn.items[0].criterion->scene, own.items->criterion->scene) != 0))
            finish(figure_set, &scene);
        add_panel(&scene, own);
    }
    finish(figure_set, &scene);
}
