// The shares of the run that an audience's members were asked for, against those achieved.
#include "analysis/figures/trace/figure_builder.h"
#include "models/audience/behaviour.h"

enum { MOST_MEMBERS = 500 };

static const char *const BEHAVIOURS[BEHAVIOUR_COUNT] = {"gaze", "head", "face"};

typedef struct {
    Point *shares[BEHAVIOUR_COUNT]; // by person: asked as x, achieved as y
    bool has_any;
} SharesFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    for (BehaviourPart part = GAZE; part <= FACE; part++) {
        Point *shares = POOL_NEW(&context->pool, Point, context->members);
        for (uint32_t person = 0; person < context->members; person++)
            shares[person] = (Point){NAN, NAN};
        ((SharesFigure *)state)->shares[part] = shares;
    }
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    SharesFigure *all = state;
    const bool is_asked = strcmp(event->kind, "asked") == 0;
    if (event->count == 0 || (!is_asked && strcmp(event->kind, "achieved") != 0))
        return;
    for (BehaviourPart part = GAZE; part <= FACE; part++) {
        Point *share = &all->shares[part][event->people[0]];
        if (strcmp(event->detail, BEHAVIOURS[part]) == 0)
            *(is_asked ? &share->x : &share->y) = event->value;
    }
    all->has_any = true;
}

// Returns the largest difference, among all members.
static double add_behaviour(const TraceContext *context, BehaviourPart part, const Point *shares,
                            Figure *figure, OutputTable *output_table)
{
    const uint64_t members = context->members;
    const uint64_t shown = min_size(members, MOST_MEMBERS);
    double worst = 0;
    double top = 0.1;
    for (uint32_t person = 0; person < members; person++) {
        worst = fmax(worst, fabs(shares[person].y - shares[person].x));
        top = fmax(top, fmax(shares[person].x, shares[person].y));
    }
    const Span span = {-5 * top, 110 * top};
    Panel *panel = figure_add_panel(figure, (Panel){BEHAVIOURS[part], "Asked (% of run)",
                                                    "Achieved (% of run)", .x_span = span,
                                                    .y_span = span, .is_map = true});
    panel_add(panel, MARK_DASHES, COLOUR_GREY, (MarkPosition){0, 0, span.high, span.high});
    for (uint64_t i = 0; i < shown; i++) {
        const uint64_t person = i * members / shown;
        const MarkPosition percent = {.x = 100 * shares[person].x, .y = 100 * shares[person].y};
        panel_add(panel, MARK_DOTS, 0, percent);
        output_table_add_number(output_table, context->header->ids[person]);
        output_table_add_words(output_table, BEHAVIOURS[part]);
        output_table_add_number(output_table, percent.x);
        output_table_add_number(output_table, percent.y);
    }
    return worst;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const SharesFigure *all = state;
    if (!all->has_any) {
        text_print(&context->figure_set->notes,
                   "left out, since the trace has no such events: asked against achieved\n");
        return true;
    }
    Figure figure = {.panel_width = 2.13};
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("id", "behaviour", "asked_percent", "achieved_percent");
    double worst = 0;
    for (BehaviourPart part = GAZE; part <= FACE; part++)
        worst =
            fmax(worst, add_behaviour(context, part, all->shares[part], &figure, &output_table));
    const char *caption = pool_print(
        &context->pool,
        "The time asked for each behaviour against the time achieved, with a dot for each of %u of "
        "the %s; on the dashed line they are equal. The largest difference for any member is "
        "%.2g%% of the run.",
        min_u32(context->members, MOST_MEMBERS),
        counted_noun(&context->pool, context->members, "member"), 100 * worst);
    figure_set_add_figure(context->figure_set, "asked-achieved", caption, &figure, &output_table);
    return true;
}

const FigureBuilder SHARES_BUILDER = {"asked against achieved", sizeof(SharesFigure),
                                      .start = start, .take_event = take_event, .finish = finish};
