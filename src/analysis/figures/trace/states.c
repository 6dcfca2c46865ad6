// The time that a village's citizens spend in each state of the chain.
#include "analysis/figures/trace/figure_builder.h"
#include "models/village/markov_chain.h"

static const char *const NAMES[STATE_COUNT] = {
    "Rest", "To a buddy",   "To a trader",  "Wander",     "Found buddy", "Known buddy", "New buddy",
    "Chat", "Found trader", "Known trader", "New trader", "Trade",       "Emergency"};

typedef struct {
    double rows[STATE_COUNT], total;
    uint32_t citizens;
} StatesFigure;

static void take_frame(void *state, const BuilderFrame *current)
{
    StatesFigure *states = state;
    uint32_t citizens = 0;
    for (uint32_t row = 0; row < current->frame->count; row++) {
        const double now = builder_frame_value(current, 0, row);
        if (now >= 0 && now < STATE_COUNT) {
            states->rows[(size_t)now]++;
            citizens++;
        }
    }
    states->total += citizens;
    states->citizens = max_u32(states->citizens, citizens);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const StatesFigure *states = state;
    Tic tics[STATE_COUNT];
    for (int i = 0; i < STATE_COUNT; i++)
        tics[i] = (Tic){-i, pool_print(&context->pool, "%s (%d)", NAMES[i], i)};
    Figure figure = {0};
    Panel *panel = figure_add_panel(&figure, (Panel){.x_label = "Share of the time (%)",
                                                     .y_span = {0.4 - STATE_COUNT, 0.6},
                                                     .y_tics = {tics, STATE_COUNT},
                                                     .height = 2.9});
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("state", "name", "citizen_seconds", "percent");
    for (int i = 0; i < STATE_COUNT; i++) {
        const double percent = 100 * ratio(states->rows[i], states->total);
        panel_add(panel, MARK_BARS, 0, (MarkPosition){0, -i - 0.35, percent, -i + 0.35});
        panel->x_span.high = fmax(panel->x_span.high, 1.05 * percent);
        output_table_add_number(&output_table, i);
        output_table_add_words(&output_table, NAMES[i]);
        output_table_add_number(&output_table, states->rows[i] / context->header->fps);
        output_table_add_number(&output_table, percent);
    }
    const char *caption = pool_print(
        &context->pool, "The time spent in each state of the chain, with its number, by %s in %s.",
        counted_noun(&context->pool, states->citizens, "citizen"),
        counted_noun(&context->pool, context->trace->frame_count, "frame"));
    figure_set_add_figure(context->figure_set, "states", caption, &figure, &output_table);
    return true;
}

const FigureBuilder STATES_BUILDER = {"the time in each state",
                                      sizeof(StatesFigure),
                                      {"state"},
                                      .take_frame = take_frame,
                                      .finish = finish};
