// Which figures a trace gets, and what its figure set says of the run.
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/registry.h"
#include "analysis/figures/trace/time_marks.h"
#include "engine/sim/scenario.h"
#include "models/registry.h"
#include "synthesis/placement/problem.h"

#include <inttypes.h>
#include <stdlib.h>

typedef LIST(FigureBuilder) Subjects;

static void add_builders(const ModelFigure *figure, Subjects *builders)
{
    for (; figure != NULL && figure->kind != NULL; figure++) {
        FigureBuilder builder = *figure_kind_named(figure->kind);
        if (figure->channel != NULL)
            builder.channels[0] = figure->channel;
        LIST_PUSH(*builders, builder);
    }
}

static Subjects builders_of(const char *model_name)
{
    static const ModelFigure OF_ANY_CROWD[] = {{.kind = "tracks"}, {.kind = "presence"}, {0}};
    static const ModelFigure OF_A_PLACEMENT[] = {{.kind = "rooms"}, {0}};
    const Model *model = model_named(model_name);
    Subjects builders = {0};
    if (model != NULL)
        add_builders(model->figures, &builders);
    else if (strcmp(model_name, PLACEMENT_MODEL) == 0)
        add_builders(OF_A_PLACEMENT, &builders);
    add_builders(OF_ANY_CROWD, &builders);
    return builders;
}

static void add_origin(TraceContext *context)
{
    static const char *const INPUTS[] = {SETTINGS_INPUT, "options", "source"};
    const Trace *trace = context->trace;
    figure_set_add_setting(context->figure_set, "model", context->header->model);
    figure_set_add_setting(context->figure_set, "seed",
                           pool_print(&context->pool, "%" PRIu64, context->header->seed));
    figure_set_add_setting(context->figure_set, "version", trace->program_version);
    figure_set_add_setting(context->figure_set, "status", trace->summary.status);
    figure_set_add_setting(context->figure_set, "state_hash", trace->summary.state_hash);
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        const char *text = trace_input(context->header, INPUTS[i]);
        if (text != NULL)
            figure_set_add_setting(context->figure_set, INPUTS[i], text);
    }
}

static void add_summary(TraceContext *context)
{
    const Summary *summary = &context->trace->summary;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    for (size_t i = 0; i < summary->metrics.count; i++)
        output_table_add_quantity(&output_table, summary->metrics.items[i].name,
                                  summary->metrics.items[i].value);
    figure_set_add_table(context->figure_set, "summary", "The summary that the trace holds.",
                         &output_table);
}

static bool draw(TraceContext *context, const Subjects *builders, Error *error)
{
    bool follows_agent = false;
    bool measures_congestion = false;
    for (size_t i = 0; i < builders->count; i++) {
        follows_agent |= builders->items[i].follows_agent;
        measures_congestion |= builders->items[i].measures_congestion;
    }
    if (context->request->congested_density > 0 && !measures_congestion)
        return FAIL(error, FAULT_USAGE,
                    "--congestion is for a trace of the walk model, and the model of %s is '%s'",
                    context->request->path, context->header->model);
    if (context->request->has_agent && !follows_agent)
        return FAIL(error, FAULT_USAGE,
                    "--agent picks a citizen of a village, and the model of %s is '%s'",
                    context->request->path, context->header->model);
    // Simulated crowds keep to their floor, which saves them this pass. A visitor need not.
    const bool may_stray = (model_named(context->header->model) == NULL ||
                            context->plan.count == 0 || context->visitor != NO_PERSON) &&
                           context->trace->rows > 0;
    if (may_stray && !figure_builders_run(context, figure_kind_named("extent"), 1, error))
        return false;
    if (context->request->level != NULL && context->levels[0].view.flight != NULL)
        context->extent = polyline_box(&context->levels[0].plan);
    if (context->extent.low.x > context->extent.high.x)
        context->extent = (Box){0};
    if (!figure_builders_run(context, builders->items, builders->count, error))
        return false;
    live_cues_add_table(context);
    add_summary(context);
    add_origin(context);
    return true;
}

bool figures_of_trace(const FiguresRequest *request, FigureSet *figure_set, Error *error)
{
    TraceContext context;
    bool ok = trace_context_open(&context, request, figure_set, error) &&
              live_cues_read(&context, error) &&
              (level_maps_choose(&context, error) || FAIL_AT(error, "%s", request->path));
    if (ok) {
        const Subjects builders = builders_of(context.header->model);
        ok = draw(&context, &builders, error);
        free(builders.items);
    }
    trace_context_close(&context);
    return ok;
}
