// Any one channel over time: the crowd's mean of a number, or its share in each named value.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/time_marks.h"
#include "analysis/figures/trace/time_series.h"

enum { MOST_INTERVALS = 300 };

typedef struct {
    TraceContext *context;
    const Channel *channel; // NULL until the first frame
    TimeSeries time_series;
} ChannelFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    *(ChannelFigure *)state = (ChannelFigure){.context = context};
    return true;
}

static size_t count_series(const Channel *channel)
{
    size_t count = 0;
    while (channel->type == CHANNEL_NAMED && channel->names[count] != NULL)
        count++;
    return max_size(count, 1);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    ChannelFigure *own = state;
    if (own->channel == NULL) {
        own->channel = current->channels[0];
        own->time_series =
            time_series_start(own->context, count_series(own->channel), MOST_INTERVALS, 0);
    }
    const bool is_named = own->channel->type == CHANNEL_NAMED;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        const double value = builder_frame_value(current, 0, row);
        for (size_t series = 0; series < own->time_series.series && !isnan(value); series++)
            time_series_add(&own->time_series, current->index, series,
                            is_named ? value == (double)series : value);
    }
}

static const char *axis_label(const Channel *channel, Pool *pool)
{
    if (channel->type == CHANNEL_NAMED)
        return "Share of those present";
    char *label =
        pool_copy(pool, pool_print(pool, channel->unit[0] != '\0' ? "Mean %s (%s)" : "Mean %s",
                                   channel->name, channel->unit));
    for (char *gap = strchr(label, '_'); gap != NULL; gap = strchr(gap, '_'))
        *gap = ' ';
    return label;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const ChannelFigure *own = state;
    const Channel *channel = own->channel;
    const bool is_named = channel->type == CHANNEL_NAMED;
    Figure figure = {0};
    Panel *panel =
        time_series_add_panel(&own->time_series, &figure,
                              (Panel){.x_label = "Time (s)",
                                      .y_label = axis_label(channel, &context->pool),
                                      .y_span = is_named ? (Span){-0.04, 1.04} : (Span){0},
                                      .height = 1.8});
    for (size_t series = 0; series < own->time_series.series; series++) {
        const Mark mark = series < PALETTE_SIZE ? MARK_PATHS : MARK_DASHED_PATHS;
        time_series_draw(&own->time_series, series, panel, mark, series % PALETTE_SIZE);
        if (is_named)
            figure_add_legend(&figure, mark, series % PALETTE_SIZE, channel->names[series]);
    }
    OutputTable output_table =
        time_series_table(&own->time_series, is_named ? channel->names : &channel->name);
    const char *caption =
        pool_print(&context->pool, "The channel %s over time (%s): %s.", channel->name,
                   time_series_grain(&own->time_series, &context->pool), channel->description);
    caption = time_marks_draw(context, NULL, 0, &figure, caption);
    figure_set_add_figure(context->figure_set, channel->name, caption, &figure, &output_table);
    return true;
}

const FigureBuilder CHANNEL_BUILDER = {"a channel over time", sizeof(ChannelFigure), .start = start,
                                       .take_frame = take_frame, .finish = finish};
