// How much a recent visit takes from a waypoint's attractiveness.
#include "analysis/figures/trace/figure_builder.h"
#include "models/personality/state.h"

static void tabulate(const PersonalitySettings *settings, double decay[MAX_HISTORY + 1])
{
    for (uint32_t place = 0; place < settings->history; place++)
        decay[place] = choice_decay(settings, place);
    decay[settings->history] = 0;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    PersonalitySettings *settings = state;
    if (!trace_context_section(context, &PERSONALITY_SECTION, settings, error))
        return false;
    if (settings->history == 0) {
        text_print(&context->figure_set->notes,
                   "left out, since personality.history is 0: the decay\n");
        return true;
    }
    double decay[MAX_HISTORY + 1];
    tabulate(settings, decay);
    Tic places[MAX_HISTORY + 1];
    size_t tic_count = 0;
    for (uint32_t place = 0; place <= settings->history; place += (settings->history + 7) / 8)
        places[tic_count++] = (Tic){place, pool_print(&context->pool, "%u", place)};
    Figure figure = {0};
    Panel *panel = figure_add_panel(&figure, (Panel){.x_label = "Age of the last visit (visits)",
                                                     .y_label = "Decay (share lost)",
                                                     .x_tics = {places, tic_count},
                                                     .height = 2.2});
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("visits_ago", "decay");
    for (uint32_t place = 0; place <= settings->history; place++) {
        if (place > 0)
            panel_add(panel, MARK_PATHS, 0,
                      (MarkPosition){place - 1, decay[place - 1], place, decay[place]});
        panel_add(panel, MARK_BOLD_DOTS, 0, (MarkPosition){.x = place, .y = decay[place]});
        output_table_add_number(&output_table, place);
        output_table_add_number(&output_table, decay[place]);
    }
    const char *caption = pool_print(
        &context->pool,
        "The share of its attractiveness that a waypoint loses, by how many visits ago an agent "
        "was there, with a memory of %s and a decay rate of %g.",
        counted_noun(&context->pool, settings->history, "visit"), settings->decay_rate);
    figure_set_add_figure(context->figure_set, "decay", caption, &figure, &output_table);
    return true;
}

const FigureBuilder DECAY_BUILDER = {"the decay", sizeof(PersonalitySettings), .finish = finish};
