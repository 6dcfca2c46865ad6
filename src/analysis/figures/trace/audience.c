#include "analysis/figures/trace/audience.h"

#include "analysis/figures/trace/time_marks.h"
#include "base/config/key.h"
#include "base/number.h"
#include "models/audience/values.h"

const SignalStyle AUDIENCE_BEHAVIOURS[SHOWN_COUNT] = {{"gaze_away", GAZE, COLOUR_GREY, 1},
                                                      {"nod", HEAD, 0, SHOWS_FOR},
                                                      {"shake", HEAD, 1, SHOWS_AGAINST},
                                                      {"smile", FACE, 2, SHOWS_FOR},
                                                      {"frown", FACE, 3, SHOWS_AGAINST}};

void behaviours_add_legend(Figure *figure, Mark mark)
{
    for (AudienceSignal shown = 0; shown < SHOWN_COUNT; shown++)
        figure_add_legend(figure, mark, AUDIENCE_BEHAVIOURS[shown].colour,
                          name_as_words(AUDIENCE_BEHAVIOURS[shown].name, &figure->pool));
}

void cues_take(CueMarks *cues, const NamedEvent *event)
{
    if (strcmp(event->kind, "cue") != 0)
        return;
    cues->total++;
    if (cues->count < MOST_CUES)
        cues->items[cues->count++] = *event;
}

const char *cues_draw(const CueMarks *cues, TraceContext *context, Figure *figure)
{
    TimeMark marks[MOST_CUES];
    for (size_t i = 0; i < cues->count; i++)
        marks[i] = (TimeMark){cues->items[i].time, pool_print(&context->pool, "%zu", i + 1), false};
    const char *some =
        cues->count < cues->total ? pool_print(&context->pool, "first %zu of ", cues->count) : "";
    return time_marks_draw(
        context, marks, cues->count, figure,
        cues->total == 0
            ? context->live_cues.rows == 0 ? "No cue was played." : "No cue set a behaviour."
            : pool_print(&context->pool,
                         "Dashed lines are the %s%s, numbered as in the table of cues.", some,
                         counted_noun(&context->pool, cues->total, "cue")));
}

static const char *who_of(const NamedEvent *cue, TraceContext *context)
{
    if (cue->count == 0)
        return "everyone";
    const int32_t first = context->header->ids[cue->people[0]];
    if (cue->count == 1)
        return pool_print(&context->pool, "member %d", first);
    const char *members =
        pool_print(&context->pool, "members %d to %d", first, context->header->ids[cue->people[1]]);
    return cue->place == NOWHERE
               ? members
               : pool_print(&context->pool, "%s, from row %d", members, cue->place);
}

static const char *value_of(const NamedEvent *cue, const InputTable *attitudes, Pool *pool)
{
    const double value = cue->value;
    if (strcmp(cue->detail, "attitude") == 0 && value >= 0 && value < (double)attitudes->rows)
        return attitudes->cells[0][(size_t)value];
    if (strcmp(cue->detail, "head") == 0 && value >= 0 && value <= SHOWS_AGAINST)
        return HEAD_NAMES[(size_t)value];
    if (strcmp(cue->detail, "face") == 0 && value >= 0 && value <= SHOWS_AGAINST)
        return FACE_NAMES[(size_t)value];
    return pool_copy(pool, number_exact(value).text);
}

bool cues_add_table(const CueMarks *cues, TraceContext *context, Error *error)
{
    static const char *const COLUMNS[] = {"attitude", NULL};
    if (cues->count == 0)
        return true;
    InputTable attitudes;
    if (!trace_context_table(context, "attitudes", COLUMNS, &attitudes, error))
        return false;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("cue", "time_s", "who", "what", "value");
    for (size_t i = 0; i < cues->count; i++) {
        const NamedEvent *cue = &cues->items[i];
        output_table_add_number(&output_table, (double)(i + 1));
        output_table_add_number(&output_table, cue->time);
        output_table_add_words(&output_table, who_of(cue, context));
        output_table_add_words(&output_table, cue->detail);
        output_table_add_words(&output_table, value_of(cue, &attitudes, &context->pool));
    }
    figure_set_add_table(context->figure_set, "cues",
                         pool_print(&context->pool,
                                    "The cues of the timeline: %zu of the %s played.", cues->count,
                                    counted_noun(&context->pool, cues->total, "cue")),
                         &output_table);
    return true;
}
