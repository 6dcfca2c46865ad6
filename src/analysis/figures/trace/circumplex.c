// Two citizens' moods and emotions on the circumplex: the village paper's figure 8.
#include "analysis/figures/trace/citizens.h"
#include "analysis/figures/trace/figure_builder.h"

enum { VALENCE, AROUSAL, MOOD_VALENCE, MOOD_AROUSAL, FEELING_COUNT };
enum { MOST_SAMPLES = 600, COLOUR_EMOTION = 4, COLOUR_MOOD = 0 };

typedef struct {
    double time, values[FEELING_COUNT];
} FeelingSample;

typedef struct {
    uint32_t person;
    FeelingSample samples[MOST_SAMPLES + 1];
    size_t count;
} FeelingTrack;

typedef struct {
    FeelingTrack portraits[2];
    size_t count;
    uint64_t stride; // in frames
} Circumplex;

static bool start(TraceContext *context, void *state, Error *error)
{
    Circumplex *circumplex = state;
    FeelingTrack *portraits = circumplex->portraits;
    if (!citizen_pick(context, &portraits[0].person, error))
        return false;
    portraits[1].person = citizen_least_like(context, portraits[0].person);
    circumplex->count = portraits[1].person != NO_PERSON ? 2 : 1;
    // Feelings change once a second.
    const double frames = (double)context->trace->frame_count;
    circumplex->stride =
        (uint64_t)fmax(fmin(ceil(context->header->fps), frames), ceil((frames - 1) / MOST_SAMPLES));
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    Circumplex *circumplex = state;
    for (size_t i = 0; current->index % circumplex->stride == 0 && i < circumplex->count; i++) {
        FeelingTrack *portrait = &circumplex->portraits[i];
        const uint32_t row = current->rows[portrait->person];
        if (row == NO_ROW)
            continue;
        FeelingSample *sample = &portrait->samples[portrait->count++];
        sample->time = current->time;
        for (size_t feeling = 0; feeling < FEELING_COUNT; feeling++)
            sample->values[feeling] = builder_frame_value(current, feeling, row);
    }
}

static void add_portrait(TraceContext *context, const FeelingTrack *portrait, Figure *figure,
                         OutputTable *output_table)
{
    const int32_t id = context->header->ids[portrait->person];
    const Span span = {-0.02, 1.02};
    Panel *panel = figure_add_panel(
        figure, (Panel){pool_print(&context->pool, "Citizen %d", id), "Valence (0 to 1)",
                        "Arousal (0 to 1)", .x_span = span, .y_span = span, .is_map = true});
    panel_add(panel, MARK_THIN_LINES, COLOUR_GREY, (MarkPosition){0, 0.5, 1, 0.5});
    panel_add(panel, MARK_THIN_LINES, COLOUR_GREY, (MarkPosition){0.5, 0, 0.5, 1});
    for (size_t i = 0; i < portrait->count; i++) {
        const double *last = portrait->samples[i > 0 ? i - 1 : 0].values;
        const double *now = portrait->samples[i].values;
        panel_add(panel, MARK_THIN_PATHS, COLOUR_EMOTION,
                  (MarkPosition){last[VALENCE], last[AROUSAL], now[VALENCE], now[AROUSAL]});
        panel_add(panel, MARK_DOTS, COLOUR_EMOTION,
                  (MarkPosition){.x = now[VALENCE], .y = now[AROUSAL]});
        panel_add(panel, MARK_PATHS, COLOUR_MOOD,
                  (MarkPosition){last[MOOD_VALENCE], last[MOOD_AROUSAL], now[MOOD_VALENCE],
                                 now[MOOD_AROUSAL]});
        output_table_add_number(output_table, id);
        output_table_add_number(output_table, portrait->samples[i].time);
        for (size_t feeling = 0; feeling < FEELING_COUNT; feeling++)
            output_table_add_number(output_table, now[feeling]);
    }
    const Point inborn = citizen_temperament(context, portrait->person);
    panel_add(panel, MARK_BOLD_DOTS, COLOUR_INK, (MarkPosition){.x = inborn.x, .y = inborn.y});
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const Circumplex *circumplex = state;
    Figure figure = {0};
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("id", "time_s", "valence", "arousal",
                                                        "mood_valence", "mood_arousal");
    for (size_t i = 0; i < circumplex->count; i++)
        add_portrait(context, &circumplex->portraits[i], &figure, &output_table);
    figure_add_legend(&figure, MARK_DOTS, COLOUR_EMOTION, "Emotion");
    figure_add_legend(&figure, MARK_PATHS, COLOUR_MOOD, "Mood");
    figure_add_legend(&figure, MARK_BOLD_DOTS, COLOUR_INK, "Temperament");
    if (circumplex->count == 1)
        text_print(&context->figure_set->notes,
                   "the circumplex shows one citizen, since there is no other\n");
    const char *caption = pool_print(
        &context->pool, "Emotion and mood on the circumplex for %s%s, from %s, one every %g s.",
        context->request->has_agent ? "the citizen asked for"
                                    : "the citizen whose temperament is farthest from neutral",
        circumplex->count > 1 ? " (left) and the one least like it (right)" : "",
        counted_noun(&context->pool, circumplex->portraits[0].count, "sample"),
        (double)circumplex->stride / context->header->fps);
    figure_set_add_figure(context->figure_set, "circumplex", caption, &figure, &output_table);
    return true;
}

const FigureBuilder CIRCUMPLEX_BUILDER = {
    "the circumplex",  sizeof(Circumplex),   {"valence", "arousal", "mood_valence", "mood_arousal"},
    {CITIZEN_COLUMNS}, .start = start,       .take_frame = take_frame,
    .finish = finish,  .follows_agent = true};
