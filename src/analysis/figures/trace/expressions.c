// How often each trait's high pole was shown, against the trait.
#include "analysis/figures/trace/figure_builder.h"
#include "base/config/key.h"

enum { PAIR_COUNT = 4, BIN_COUNT = 10 };

static const struct {
    const char *column, *trait, *high, *low;
} PAIRS[PAIR_COUNT] = {{"C", "Conscientiousness", "looking", "searching_pockets"},
                       {"E", "Extraversion", "waving", "texting"},
                       {"A", "Agreeableness", "agreeing", "angry"},
                       {"N", "Neuroticism", "sad", "happy"}};

typedef struct {
    double trait_sum, shown, high;
} TraitBin;

typedef struct {
    const AgentColumn *traits[PAIR_COUNT];
    TraitBin bins[PAIR_COUNT][BIN_COUNT];
    bool *has_shown; // by person
    uint64_t total, people;
} ExpressionsFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    ExpressionsFigure *expressions = state;
    for (size_t pair = 0; pair < PAIR_COUNT; pair++)
        expressions->traits[pair] = trace_column(context->header, PAIRS[pair].column);
    expressions->has_shown = POOL_NEW(&context->pool, bool, context->header->agent_count);
    return true;
}

static void take_event(void *state, const NamedEvent *event)
{
    ExpressionsFigure *expressions = state;
    if (event->count == 0 || strcmp(event->kind, "express") != 0)
        return;
    for (size_t pair = 0; pair < PAIR_COUNT; pair++) {
        const bool is_high = strcmp(event->detail, PAIRS[pair].high) == 0;
        if (!is_high && strcmp(event->detail, PAIRS[pair].low) != 0)
            continue;
        const double trait = agent_value(expressions->traits[pair], event->people[0]);
        TraitBin *bin =
            &expressions->bins[pair][(size_t)fmin(fmax(trait * BIN_COUNT, 0), BIN_COUNT - 1)];
        *bin = (TraitBin){bin->trait_sum + trait, bin->shown + 1, bin->high + is_high};
        expressions->total++;
        expressions->people += !expressions->has_shown[event->people[0]];
        expressions->has_shown[event->people[0]] = true;
    }
}

// Wilson's, at 95%, which stays within 0 and 1 however few were shown.
static Span interval_of(TraitBin bin)
{
    const double z = 1.959963984540054;
    const double middle = (bin.high + z * z / 2) / (bin.shown + z * z);
    const double half =
        z * sqrt(bin.high * (bin.shown - bin.high) / bin.shown + z * z / 4) / (bin.shown + z * z);
    return (Span){fmax(middle - half, 0), fmin(middle + half, 1)};
}

static void add_pair(TraceContext *context, size_t pair, const TraitBin *bins, Figure *figure,
                     OutputTable *output_table)
{
    const Span span = {-0.04, 1.04};
    Panel *panel = figure_add_panel(
        figure, (Panel){name_as_words(pool_print(&context->pool, "%s or %s", PAIRS[pair].high,
                                                 PAIRS[pair].low),
                                      &context->pool),
                        pool_print(&context->pool, "%s (0 to 1)", PAIRS[pair].trait),
                        pool_print(&context->pool, "Share %s", PAIRS[pair].high), .x_span = span,
                        .y_span = span, .height = 2.3});
    panel_add(panel, MARK_DASHES, COLOUR_GREY, (MarkPosition){0, 0, 1, 1});
    for (const TraitBin *bin = bins; bin < bins + BIN_COUNT; bin++) {
        if (bin->shown == 0)
            continue;
        const double trait = bin->trait_sum / bin->shown;
        const Span interval = interval_of(*bin);
        const double values[] = {trait, bin->shown, bin->high / bin->shown, interval.low,
                                 interval.high};
        panel_add(panel, MARK_LINES, 0, (MarkPosition){trait, interval.low, trait, interval.high});
        panel_add(panel, MARK_BOLD_DOTS, 0,
                  (MarkPosition){.x = trait, .y = bin->high / bin->shown});
        output_table_add_words(output_table, PAIRS[pair].column);
        for (size_t i = 0; i < COUNT_OF(values); i++)
            output_table_add_number(output_table, values[i]);
    }
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const ExpressionsFigure *expressions = state;
    if (expressions->total == 0) {
        text_print(&context->figure_set->notes,
                   "left out, since none was shown: the expressions\n");
        return true;
    }
    Figure figure = {.most_columns = 2};
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("trait", "mean_trait", "expressions",
                                                        "share_high", "ci_low", "ci_high");
    for (size_t pair = 0; pair < PAIR_COUNT; pair++)
        add_pair(context, pair, expressions->bins[pair], &figure, &output_table);
    figure_add_legend(&figure, MARK_BOLD_DOTS, 0, "Shown, with 95% interval");
    figure_add_legend(&figure, MARK_DASHES, COLOUR_GREY, "Expected");
    const char *caption = pool_print(
        &context->pool,
        "Expressions against traits: the share of a trait's expressions that show its high pole, "
        "in tenths of the trait, with Wilson's 95%% intervals. From %s by %s.",
        counted_noun(&context->pool, expressions->total, "expression"),
        counted_noun(&context->pool, expressions->people, "agent"));
    figure_set_add_figure(context->figure_set, "expressions", caption, &figure, &output_table);
    return true;
}

const FigureBuilder EXPRESSIONS_BUILDER = {
    "the expressions", sizeof(ExpressionsFigure), .columns = {"C", "E", "A", "N"},
    .start = start,    .take_event = take_event,  .finish = finish};
