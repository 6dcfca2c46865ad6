// An audience's mean behaviour and posture over time.
#include "analysis/figures/trace/audience.h"
#include "analysis/figures/trace/time_series.h"
#include "models/audience/behaviour.h"
#include "models/audience/keys.h"

enum { SERIES_LEAN = SHOWN_COUNT, SERIES_OPENNESS, SERIES_COUNT };
enum { MOST_INTERVALS = 300, COLOUR_LEAN = 4, COLOUR_OPENNESS = 5 };

typedef struct {
    TimeSeries time_series;
    CueMarks cues;
} AudienceMeansFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    AudienceSettings settings = {0};
    if (!trace_context_section(context, &AUDIENCE_SECTION, &settings, error))
        return false;
    // Whole periods, or the means would beat against the members' timers.
    const double seconds = (double)(context->trace->frame_count - 1) / context->header->fps;
    const double periods = fmax(ceil(seconds / settings.period / MOST_INTERVALS), 1);
    ((AudienceMeansFigure *)state)->time_series =
        time_series_start(context, SERIES_COUNT, MOST_INTERVALS, periods * settings.period);
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    cues_take(&((AudienceMeansFigure *)state)->cues, event);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    TimeSeries *time_series = &((AudienceMeansFigure *)state)->time_series;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        for (AudienceSignal shown = 0; shown < SHOWN_COUNT; shown++)
            time_series_add(time_series, current->index, shown,
                            behaviour_is_shown(shown, current, row));
        time_series_add(time_series, current->index, SERIES_LEAN,
                        builder_frame_value(current, LEAN, row));
        time_series_add(time_series, current->index, SERIES_OPENNESS,
                        builder_frame_value(current, OPENNESS, row));
    }
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const AudienceMeansFigure *room = state;
    const TimeSeries *time_series = &room->time_series;
    const char *names[SERIES_COUNT] = {[SERIES_LEAN] = "lean", [SERIES_OPENNESS] = "openness"};
    Figure figure = {0};
    Panel *panel = time_series_add_panel(time_series, &figure,
                                         (Panel){.y_label = "Share of members",
                                                 .y_span = {-0.02, 1.02},
                                                 .is_wide = true,
                                                 .height = 1.6});
    for (AudienceSignal shown = 0; shown < SHOWN_COUNT; shown++) {
        names[shown] = AUDIENCE_BEHAVIOURS[shown].name;
        time_series_draw(time_series, shown, panel, MARK_BOLD_PATHS,
                         AUDIENCE_BEHAVIOURS[shown].colour);
    }
    panel = time_series_add_panel(time_series, &figure,
                                  (Panel){.x_label = "Time (s)",
                                          .y_label = "Posture (-1 to 1)",
                                          .y_span = {-1.05, 1.05},
                                          .height = 1.2});
    time_series_draw(time_series, SERIES_LEAN, panel, MARK_BOLD_PATHS, COLOUR_LEAN);
    time_series_draw(time_series, SERIES_OPENNESS, panel, MARK_BOLD_PATHS, COLOUR_OPENNESS);
    behaviours_add_legend(&figure, MARK_BOLD_PATHS);
    figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_LEAN, "Lean");
    figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_OPENNESS, "Openness");
    const char *of_cues = cues_draw(&room->cues, context, &figure);
    OutputTable output_table = time_series_table(time_series, names);
    const char *caption = pool_print(
        &context->pool,
        "The share of the %s who show each behaviour, and their mean posture (%s). Lean runs "
        "from back to forward, and openness from closed to open. %s",
        counted_noun(&context->pool, context->members, "member"),
        time_series_grain(time_series, &context->pool), of_cues);
    figure_set_add_figure(context->figure_set, "mean-behaviour", caption, &figure, &output_table);
    return true;
}

const FigureBuilder AUDIENCE_MEANS_BUILDER = {
    "the room's mean behaviour",
    sizeof(AudienceMeansFigure),
    {BEHAVIOUR_CHANNELS, [LEAN] = "lean", [OPENNESS] = "openness"},
    .start = start,
    .take_event = take_event,
    .take_frame = take_frame,
    .finish = finish};
