// How many are present over time, and how fast they go.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/time_marks.h"
#include "analysis/figures/trace/time_series.h"

enum { PRESENT, SPEED, SERIES_COUNT };
enum { MOST_INTERVALS = 300 };

typedef struct {
    Point at;
    double time;
    bool is_seen;
} LastPosition;

typedef struct {
    TimeSeries time_series;
    LastPosition *last; // by person
    uint32_t seen;
} PresenceFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    *(PresenceFigure *)state =
        (PresenceFigure){time_series_start(context, SERIES_COUNT, MOST_INTERVALS, 0),
                         POOL_NEW(&context->pool, LastPosition, context->header->agent_count), 0};
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    PresenceFigure *presence = state;
    time_series_add(&presence->time_series, current->index, PRESENT, current->frame->count);
    for (uint32_t row = 0; row < current->frame->count; row++) {
        LastPosition *last = &presence->last[current->people[row]];
        const Point at = builder_frame_position(current, row);
        const Point step = {at.x - last->at.x, at.y - last->at.y};
        if (last->is_seen)
            time_series_add(&presence->time_series, current->index, SPEED,
                            sqrt(step.x * step.x + step.y * step.y) / (current->time - last->time));
        presence->seen += !last->is_seen;
        *last = (LastPosition){at, current->time, true};
    }
}

static void add_panel(const TimeSeries *time_series, size_t series, Panel panel, Figure *figure)
{
    double top = 0;
    for (size_t i = 0; i < time_series->intervals; i++)
        top = fmax(top, time_series_mean(time_series, i, series));
    top = top > 0 ? top : 1;
    panel.y_span = (Span){-0.04 * top, 1.1 * top}; // or the axis would hide a crowd at rest
    panel.height = 1.25;
    time_series_draw(time_series, series, time_series_add_panel(time_series, figure, panel),
                     MARK_PATHS, 0);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const PresenceFigure *presence = state;
    const TimeSeries *time_series = &presence->time_series;
    Figure figure = {0};
    add_panel(time_series, PRESENT, (Panel){.y_label = "Present (agents)", .counts_on_y = true},
              &figure);
    add_panel(time_series, SPEED, (Panel){.x_label = "Time (s)", .y_label = "Mean speed (m/s)"},
              &figure);
    OutputTable output_table =
        time_series_table(time_series, (const char *[]){"present", "speed_m_s"});
    const char *caption = pool_print(
        &context->pool,
        "The number present out of %s, and their mean speed (%s). A speed is taken from an "
        "agent's last position to this one, at %g frames a second; those standing count too.",
        counted_noun(&context->pool, presence->seen, "agent"),
        time_series_grain(time_series, &context->pool), context->header->fps);
    caption = time_marks_draw(context, NULL, 0, &figure, caption);
    figure_set_add_figure(context->figure_set, "presence", caption, &figure, &output_table);
    return true;
}

const FigureBuilder PRESENCE_BUILDER = {"the number present and their speed",
                                        sizeof(PresenceFigure), .start = start,
                                        .take_frame = take_frame, .finish = finish};
