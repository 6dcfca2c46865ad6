// An audience's behaviours, members by time.
#include "analysis/figures/trace/audience.h"
#include "analysis/figures/trace/time_series.h"

enum { MOST_MEMBERS = 40, MOST_INTERVALS = 240, MOST_TICS = 8 };

typedef struct {
    TimeSeries time_series; // SHOWN_COUNT series a member
    uint32_t people[MOST_MEMBERS], count;
    CueMarks cues;
} RasterFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    RasterFigure *raster = state;
    const uint64_t members = context->members;
    raster->count = min_u32(context->members, MOST_MEMBERS);
    for (uint32_t i = 0; i < raster->count; i++)
        raster->people[i] = (uint32_t)(i * members / raster->count);
    raster->time_series =
        time_series_start(context, (size_t)raster->count * SHOWN_COUNT, MOST_INTERVALS, 0);
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    cues_take(&((RasterFigure *)state)->cues, event);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    RasterFigure *raster = state;
    for (size_t i = 0; i < raster->count; i++) {
        const uint32_t row = current->rows[raster->people[i]];
        for (AudienceSignal shown = 0; row != NO_ROW && shown < SHOWN_COUNT; shown++)
            time_series_add(&raster->time_series, current->index, i * SHOWN_COUNT + shown,
                            behaviour_is_shown(shown, current, row));
    }
}

// Two behaviours of one channel in one interval keep to its two ends.
static BarSide side_of(const TimeSeries *time_series, size_t interval, size_t member,
                       AudienceSignal shown)
{
    for (AudienceSignal other = 0; other < SHOWN_COUNT; other++) {
        if (other != shown &&
            AUDIENCE_BEHAVIOURS[other].channel == AUDIENCE_BEHAVIOURS[shown].channel &&
            time_series_mean(time_series, interval, member * SHOWN_COUNT + other) > 0)
            return shown < other ? BAR_AT_START : BAR_AT_END;
    }
    return BAR_JOINS_NEIGHBOUR;
}

static void add_panels(TraceContext *context, const RasterFigure *raster, Figure *figure)
{
    static const char *const LABELS[] = {"Gaze (member id)", "Head (member id)",
                                         "Face (member id)"};
    Tic tics[MOST_TICS];
    size_t count = 0;
    for (uint32_t i = 0; i < raster->count; i += (raster->count + MOST_TICS - 1) / MOST_TICS)
        tics[count++] =
            (Tic){i, pool_print(&context->pool, "%d", context->header->ids[raster->people[i]])};
    for (size_t i = 0; i < COUNT_OF(LABELS); i++)
        time_series_add_panel(&raster->time_series, figure,
                              (Panel){.x_label = i + 1 == COUNT_OF(LABELS) ? "Time (s)" : NULL,
                                      .y_label = LABELS[i],
                                      .y_span = {-0.7, raster->count - 0.3},
                                      .y_tics = {tics, count},
                                      .is_wide = true,
                                      .height = 1.6});
}

static void add_bars(const RasterFigure *raster, size_t member, AudienceSignal shown,
                     Figure *figure, OutputTable *output_table)
{
    const TimeSeries *time_series = &raster->time_series;
    const SignalStyle *behaviour = &AUDIENCE_BEHAVIOURS[shown];
    const size_t series = member * SHOWN_COUNT + shown;
    for (size_t i = 0; i < time_series->intervals; i++) {
        if (!(time_series_mean(time_series, i, series) > 0))
            continue;
        time_series_draw_bar(time_series, i, series, side_of(time_series, i, member, shown),
                             &figure->panels.items[behaviour->channel], behaviour->colour,
                             (Span){(double)member - 0.4, (double)member + 0.4});
        output_table_add_number(output_table,
                                time_series->context->header->ids[raster->people[member]]);
        output_table_add_words(output_table, behaviour->name);
        output_table_add_number(output_table, time_series_interval(time_series, i).low);
        output_table_add_number(output_table, time_series_interval(time_series, i).high);
        output_table_add_number(output_table, time_series_mean(time_series, i, series));
    }
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    const RasterFigure *raster = state;
    Figure figure = {0};
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("id", "behaviour", "start_s", "end_s", "share");
    add_panels(context, raster, &figure);
    for (size_t member = 0; member < raster->count; member++) {
        for (AudienceSignal shown = 0; shown < SHOWN_COUNT; shown++)
            add_bars(raster, member, shown, &figure, &output_table);
    }
    behaviours_add_legend(&figure, MARK_BARS);
    const char *of_cues = cues_draw(&raster->cues, context, &figure);
    const char *caption = pool_print(
        &context->pool,
        "The behaviours of %u of the %s, a row each. A bar fills as much of each %g s as the "
        "behaviour did. %s",
        raster->count, counted_noun(&context->pool, context->members, "member"),
        (double)raster->time_series.frames_each / context->header->fps, of_cues);
    figure_set_add_figure(context->figure_set, "raster", caption, &figure, &output_table);
    return cues_add_table(&raster->cues, context, error);
}

const FigureBuilder RASTER_BUILDER = {
    "the raster of behaviours", sizeof(RasterFigure),     {BEHAVIOUR_CHANNELS}, .start = start,
    .take_event = take_event,   .take_frame = take_frame, .finish = finish};
