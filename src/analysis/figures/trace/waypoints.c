// The personality model's map, with its waypoint graph.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"

#include <stdlib.h>

enum { ID, X, Y, RADIUS, ATTRACTIVENESS, KIND, NEIGHBOURS };
static const char *const COLUMNS[] = {"id",   "x",          "y", "radius", "attractiveness",
                                      "kind", "neighbours", NULL};

enum { COLOUR_NORMAL = 0, COLOUR_STOP = 1, COLOUR_LINK = 5 };

static int order_words(const void *left, const void *right)
{
    return strcmp(((const Landmark *)left)->words, ((const Landmark *)right)->words);
}

// Both ends list a link, so only the one that sorts first draws it.
static size_t add_links(TraceContext *context, Panel *panel, const InputTable *graph,
                        const Landmark *waypoints)
{
    Landmark *sorted = POOL_NEW(&context->pool, Landmark, graph->rows);
    memcpy(sorted, waypoints, graph->rows * sizeof *sorted);
    qsort(sorted, graph->rows, sizeof *sorted, order_words);
    size_t links = 0;
    for (size_t row = 0; row < graph->rows; row++) {
        const Landmark *from = &waypoints[row];
        for (char *rest = pool_copy(&context->pool, graph->cells[NEIGHBOURS][row]); rest != NULL;) {
            const Landmark key = {.words = strsep(&rest, "|")};
            const Landmark *to = bsearch(&key, sorted, graph->rows, sizeof key, order_words);
            if (to == NULL || order_words(from, to) >= 0)
                continue;
            panel_add(panel, MARK_LINES, COLOUR_LINK,
                      (MarkPosition){from->at.x, from->at.y, to->at.x, to->at.y});
            links++;
        }
    }
    return links;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)state;
    InputTable graph;
    if (!level_maps_table(context, "waypoint_graph", COLUMNS, &graph, error))
        return false;
    Landmark *waypoints = POOL_NEW(&context->pool, Landmark, graph.rows);
    for (size_t row = 0; row < graph.rows; row++)
        waypoints[row] =
            (Landmark){{input_table_number(&graph, X, row), input_table_number(&graph, Y, row)},
                       input_table_number(&graph, RADIUS, row),
                       .words = graph.cells[ID][row]};
    Figure figure = {0};
    Panel *panel = plan_add(context, &figure);
    const size_t links = add_links(context, panel, &graph, waypoints);
    size_t stops = 0;
    for (size_t row = 0; row < graph.rows; row++) {
        const bool is_stop = strcmp(graph.cells[KIND][row], "stop") == 0;
        const size_t colour = is_stop ? COLOUR_STOP : COLOUR_NORMAL;
        plan_add_circle(panel, MARK_REGIONS, colour, waypoints[row].at, waypoints[row].radius);
        plan_add_circle(panel, is_stop ? MARK_BOLD_PATHS : MARK_PATHS, colour, waypoints[row].at,
                        waypoints[row].radius);
        stops += is_stop;
    }
    const size_t unnamed = plan_label(&figure, panel, waypoints, graph.rows);
    figure_add_legend(&figure, MARK_BOXES, COLOUR_NORMAL, "Waypoint");
    figure_add_legend(&figure, MARK_BOXES, COLOUR_STOP, "Stop");
    figure_add_legend(&figure, MARK_LINES, COLOUR_LINK, "Neighbours");
    OutputTable output_table =
        input_table_output(&graph, 1U << X | 1U << Y | 1U << RADIUS | 1U << ATTRACTIVENESS);
    const char *caption = pool_print(
        &context->pool,
        "The map and its graph of %s (%s) and %s. Discs are to scale. Links are drawn "
        "straight, though agents walk round what is grey.%s",
        counted_noun(&context->pool, graph.rows, "waypoint"),
        counted_noun(&context->pool, stops, "stop"), counted_noun(&context->pool, links, "link"),
        unnamed > 0 ? " Names with no room are left out." : "");
    level_maps_add(context, "waypoints", caption, &figure, &output_table);
    return true;
}

const FigureBuilder WAYPOINTS_BUILDER = {"the waypoint graph", .finish = finish,
                                         .draws_maps = true};
