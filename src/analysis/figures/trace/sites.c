// A village's producers and workplaces on its map.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"

enum { KIND, X, Y, RADIUS, RESOURCE };
static const char *const COLUMNS[] = {"kind", "x", "y", "radius", "resource", NULL};

static const struct {
    const char *name;
    size_t colour;
    Mark mark;
} KINDS[] = {{"workplace", 3, MARK_BOXES},
             {"merchant", 1, MARK_BOLD_DOTS},
             {"farmer", 2, MARK_BOLD_DOTS},
             {"fisher", 0, MARK_BOLD_DOTS},
             {"other trade", 4, MARK_BOLD_DOTS}};

// The last stands for any trade of the user's naming.
static size_t kind_named(const char *name)
{
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(KINDS) && strcmp(name, KINDS[kind].name) != 0)
        kind++;
    return kind;
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)state;
    InputTable sites;
    if (!level_maps_table(context, "sites", COLUMNS, &sites, error))
        return false;
    Figure figure = {0};
    Panel *panel = plan_add(context, &figure);
    Landmark *producers = POOL_NEW(&context->pool, Landmark, sites.rows);
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        const size_t colour = KINDS[kind].colour;
        bool is_present = false;
        for (size_t row = 0; row < sites.rows; row++) {
            if (kind_named(sites.cells[KIND][row]) != kind)
                continue;
            const Point at = {input_table_number(&sites, X, row),
                              input_table_number(&sites, Y, row)};
            is_present = true;
            if (KINDS[kind].mark == MARK_BOLD_DOTS) {
                panel_add(panel, MARK_BOLD_DOTS, colour, (MarkPosition){.x = at.x, .y = at.y});
                producers[count++] = (Landmark){at, 0, .words = sites.cells[RESOURCE][row]};
            } else {
                plan_add_circle(panel, MARK_REGIONS, colour, at,
                                input_table_number(&sites, RADIUS, row));
                plan_add_circle(panel, MARK_BOLD_PATHS, colour, at,
                                input_table_number(&sites, RADIUS, row));
            }
        }
        if (is_present)
            figure_add_legend(&figure, KINDS[kind].mark, colour, KINDS[kind].name);
    }
    const size_t unnamed = plan_label(&figure, panel, producers, count);
    OutputTable output_table = input_table_output(&sites, 1U << X | 1U << Y | 1U << RADIUS);
    const char *caption = pool_print(
        &context->pool,
        "The village, with %s to scale and %s. A letter is the resource that a producer makes%s.",
        counted_noun(&context->pool, sites.rows - count, "workplace"),
        counted_noun(&context->pool, count, "producer"),
        unnamed > 0 ? ", where there is room for it" : "");
    level_maps_add(context, "sites", caption, &figure, &output_table);
    return true;
}

const FigureBuilder SITES_BUILDER = {"the sites", .finish = finish, .draws_maps = true};
