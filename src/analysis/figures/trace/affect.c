// The affect that a street's observer meets over time.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/time_marks.h"
#include "analysis/figures/trace/time_series.h"

enum { AFFECT, ACTIVE, SERIES_COUNT };
enum { MOST_INTERVALS = 1000 };

typedef struct {
    TimeSeries time_series;
    const AgentColumn *observer;
    uint64_t started;
    double started_affect;
} AffectFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    *(AffectFigure *)state =
        (AffectFigure){time_series_start(context, SERIES_COUNT, MOST_INTERVALS, 0),
                       .observer = trace_column(context->header, "observer")};
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    AffectFigure *affect = state;
    if (strcmp(event->kind, "start") == 0) {
        affect->started++;
        affect->started_affect += event->value;
    }
}

static void take_frame(void *state, const BuilderFrame *current)
{
    AffectFigure *affect = state;
    double active = 0;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        if (agent_value(affect->observer, current->people[row]) == 1)
            time_series_add(&affect->time_series, current->index, AFFECT,
                            builder_frame_value(current, AFFECT, row));
        else
            active += builder_frame_value(current, ACTIVE, row);
    }
    time_series_add(&affect->time_series, current->index, ACTIVE, active);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const AffectFigure *affect = state;
    const TimeSeries *time_series = &affect->time_series;
    Figure figure = {0};
    Panel *panel = time_series_add_panel(
        time_series, &figure,
        (Panel){
            .y_label = "Affect (0 to 1)", .y_span = {-0.04, 1}, .is_wide = true, .height = 1.3});
    const double mean = ratio(affect->started_affect, (double)affect->started);
    panel_add(panel, MARK_DASHES, COLOUR_INK,
              (MarkPosition){panel->x_span.low, mean, panel->x_span.high, mean});
    time_series_draw(time_series, AFFECT, panel, MARK_BOLD_PATHS, 1);
    panel = time_series_add_panel(
        time_series, &figure,
        (Panel){
            .x_label = "Time (s)", .y_label = "Characters", .counts_on_y = true, .height = 0.7});
    time_series_draw(time_series, ACTIVE, panel, MARK_BOLD_PATHS, 0);
    figure_add_legend(&figure, MARK_BOLD_PATHS, 1, "Affect met");
    if (affect->started > 0)
        figure_add_legend(&figure, MARK_DASHES, COLOUR_INK,
                          pool_print(&context->pool, "Mean of those started, %.2f", mean));
    figure_add_legend(&figure, MARK_BOLD_PATHS, 0, "Active characters");
    if (settings_find(&context->settings, "street", "table") == NULL &&
        settings_find(&context->settings, "street", "scene") == NULL)
        figure.footnote = "The affects are placeholders, not ratings";
    OutputTable output_table =
        time_series_table(time_series, (const char *[]){"affect", "active_characters"});
    const char *caption = pool_print(
        &context->pool,
        "The affect that the observer met, which is that of the strongest active behaviour, and "
        "the number of characters active (%s). The run started %s.",
        time_series_grain(time_series, &context->pool),
        counted_noun(&context->pool, affect->started, "behaviour"));
    caption = time_marks_draw(context, NULL, 0, &figure, caption);
    figure_set_add_figure(context->figure_set, "affect", caption, &figure, &output_table);
    return true;
}

const FigureBuilder AFFECT_BUILDER = {"the affect met",
                                      sizeof(AffectFigure),
                                      {[AFFECT] = "affect", [ACTIVE] = "active"},
                                      {"observer"},
                                      .start = start,
                                      .take_event = take_event,
                                      .take_frame = take_frame,
                                      .finish = finish,
                                      .takes_visitor = true};
