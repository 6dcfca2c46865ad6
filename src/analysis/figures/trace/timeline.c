// One citizen's activities, feelings and needs over time: the village paper's figure 9.
#include "analysis/figures/trace/citizens.h"
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/time_marks.h"
#include "analysis/figures/trace/time_series.h"
#include "models/village/markov_chain.h"

// The series. Those before FIRST_ACTIVITY are channels too, and the state follows them there.
enum {
    VALENCE,
    AROUSAL,
    MOOD_VALENCE,
    MOOD_AROUSAL,
    ENERGY,
    BONDING,
    REST,
    MOVE,
    EMERGENCY,
    ASK_TO_TALK,
    TALK_REFUSED,
    TALK,
    ASK_TO_TRADE,
    TRADE_REFUSED,
    TRADE,
    SERIES_COUNT,
    FIRST_ACTIVITY = REST,
    STATE_CHANNEL = BONDING + 1,
};
enum { MOST_INTERVALS = 600 };

static const char *const NAMES[SERIES_COUNT] = {
    "valence",       "arousal", "mood_valence", "mood_arousal",   "energy",
    "bonding",       "rest",    "move",         "emergency",      "ask_to_talk",
    "talks_refused", "talk",    "ask_to_trade", "trades_refused", "trade"};

static const Tic ACTIVITIES[] = {{REST, "Rest"},
                                 {MOVE, "Move"},
                                 {EMERGENCY, "Emergency"},
                                 {ASK_TO_TALK, "Greet to talk"},
                                 {TALK_REFUSED, "Talk refused"},
                                 {TALK, "Talk"},
                                 {ASK_TO_TRADE, "Greet to trade"},
                                 {TRADE_REFUSED, "Trade refused"},
                                 {TRADE, "Trade"}};

static const size_t ACTIVITY_OF[STATE_COUNT] = {[STATE_REST] = REST,
                                                [STATE_TO_BUDDY] = MOVE,
                                                [STATE_TO_TRADER] = MOVE,
                                                [STATE_WANDER] = MOVE,
                                                [STATE_FOUND_BUDDY] = ASK_TO_TALK,
                                                [STATE_KNOWN_BUDDY] = ASK_TO_TALK,
                                                [STATE_NEW_BUDDY] = ASK_TO_TALK,
                                                [STATE_CHAT] = TALK,
                                                [STATE_FOUND_TRADER] = ASK_TO_TRADE,
                                                [STATE_KNOWN_TRADER] = ASK_TO_TRADE,
                                                [STATE_NEW_TRADER] = ASK_TO_TRADE,
                                                [STATE_TRADE] = TRADE,
                                                [STATE_EMERGENCY] = EMERGENCY};

typedef struct {
    TimeSeries time_series;
    uint32_t person;
    uint64_t next_frame;
} CitizenFigure;

// These two count events, where the other activities are shares of the time.
static bool is_refusal(size_t series)
{
    return series == TALK_REFUSED || series == TRADE_REFUSED;
}

static bool start(TraceContext *context, void *state, Error *error)
{
    CitizenFigure *timeline = state;
    TimeSeries *time_series = &timeline->time_series;
    *time_series = time_series_start(context, SERIES_COUNT, MOST_INTERVALS, 1);
    // So that their means are their sums.
    for (size_t i = 0; i < time_series->intervals; i++)
        time_series_cell(time_series, i, TALK_REFUSED)->count =
            time_series_cell(time_series, i, TRADE_REFUSED)->count = 1;
    return citizen_pick(context, &timeline->person, error);
}

static void take_event(void *state, const NamedEvent *event)
{
    const CitizenFigure *timeline = state;
    const TimeSeries *time_series = &timeline->time_series;
    const size_t interval = time_series_interval_of(time_series, timeline->next_frame);
    for (uint32_t i = 0; i < event->count; i++) {
        if (event->people[i] == timeline->person && strcmp(event->detail, "refused") == 0)
            time_series_cell(time_series, interval,
                             strcmp(event->kind, "talk") == 0 ? TALK_REFUSED : TRADE_REFUSED)
                ->sum++;
    }
}

static void take_frame(void *state, const BuilderFrame *current)
{
    CitizenFigure *timeline = state;
    const uint32_t row = current->rows[timeline->person];
    timeline->next_frame = current->index + 1;
    if (row == NO_ROW)
        return;
    const double now = builder_frame_value(current, STATE_CHANNEL, row);
    const size_t activity = now >= 0 && now < STATE_COUNT ? ACTIVITY_OF[(size_t)now] : SERIES_COUNT;
    for (size_t series = 0; series < SERIES_COUNT; series++) {
        if (!is_refusal(series))
            time_series_add(&timeline->time_series, current->index, series,
                            series < FIRST_ACTIVITY ? builder_frame_value(current, series, row)
                                                    : series == activity);
    }
}

// Whether a spell starts here that is shorter than an interval, and so too thin to see as a bar.
static bool starts_briefly(const TimeSeries *time_series, size_t interval, size_t series)
{
    const double share = time_series_mean(time_series, interval, series);
    const double next = interval + 1 < time_series->intervals
                            ? time_series_mean(time_series, interval + 1, series)
                            : 0;
    return share > 0 && share + next < 1 &&
           (interval == 0 || time_series_mean(time_series, interval - 1, series) == 0);
}

static void add_activities(const TimeSeries *time_series, Figure *figure)
{
    Panel *panel =
        time_series_add_panel(time_series, figure,
                              (Panel){.y_span = {FIRST_ACTIVITY - 0.6, SERIES_COUNT - 0.4},
                                      .y_tics = {ACTIVITIES, COUNT_OF(ACTIVITIES)},
                                      .is_wide = true,
                                      .height = 1.6});
    for (size_t series = FIRST_ACTIVITY; series < SERIES_COUNT; series++) {
        const double y = (double)series;
        panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                  (MarkPosition){panel->x_span.low, y, panel->x_span.high, y});
        for (size_t i = 0; i < time_series->intervals; i++) {
            const double time = time_series_interval(time_series, i).low;
            if (!is_refusal(series))
                time_series_draw_bar(time_series, i, series, BAR_JOINS_NEIGHBOUR, panel, COLOUR_INK,
                                     (Span){y - 0.35, y + 0.35});
            if (is_refusal(series) ? time_series_mean(time_series, i, series) > 0
                                   : starts_briefly(time_series, i, series))
                panel_add(panel, MARK_LINES, COLOUR_INK,
                          (MarkPosition){time, y - 0.35, time, y + 0.35});
        }
    }
}

static void add_pair(const TimeSeries *time_series, size_t first, Panel panel, Figure *figure)
{
    static const size_t COLOURS[FIRST_ACTIVITY] = {1, 0, 1, 0, 2, 3};
    panel.height = 1;
    Panel *added = time_series_add_panel(time_series, figure, panel);
    for (size_t series = first; series < first + 2; series++)
        time_series_draw(time_series, series, added, MARK_PATHS, COLOURS[series]);
    if (first == MOOD_VALENCE)
        return;
    figure_add_legend(figure, MARK_PATHS, COLOURS[first], first == ENERGY ? "Energy" : "Valence");
    figure_add_legend(figure, MARK_PATHS, COLOURS[first + 1],
                      first == ENERGY ? "Bonding" : "Arousal");
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const CitizenFigure *timeline = state;
    const TimeSeries *time_series = &timeline->time_series;
    Figure figure = {0};
    add_activities(time_series, &figure);
    add_pair(time_series, VALENCE, (Panel){.y_label = "Emotion (0 to 1)", .y_span = {0, 1}},
             &figure);
    add_pair(time_series, MOOD_VALENCE, (Panel){.y_label = "Mood (0 to 1)", .y_span = {0, 1}},
             &figure);
    add_pair(time_series, ENERGY,
             (Panel){.x_label = "Time (s)", .y_label = "Level (points)", .counts_on_y = true},
             &figure);
    OutputTable output_table = time_series_table(time_series, NAMES);
    const char *caption = pool_print(
        &context->pool,
        "Citizen %d's activities, emotion, mood, energy and bonding, from %s (%s). A bar fills "
        "as much of its interval as the activity did; a stroke marks a brief spell, or a refusal "
        "given or received.",
        context->header->ids[timeline->person],
        counted_noun(&context->pool, context->trace->frame_count, "frame"),
        time_series_grain(time_series, &context->pool));
    caption = time_marks_draw(context, NULL, 0, &figure, caption);
    figure_set_add_figure(context->figure_set, "timeline", caption, &figure, &output_table);
    return true;
}

const FigureBuilder TIMELINE_BUILDER = {
    "the citizen's timeline",
    sizeof(CitizenFigure),
    {"valence", "arousal", "mood_valence", "mood_arousal", "energy", "bonding", "state"},
    {CITIZEN_COLUMNS},
    .start = start,
    .take_event = take_event,
    .take_frame = take_frame,
    .finish = finish,
    .follows_agent = true};
