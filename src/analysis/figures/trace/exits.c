#include "analysis/figures/trace/exits.h"

#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"
#include "analysis/statistics/measure_maps.h"
#include "io/table/area_table.h"
#include "models/walk/state.h"

#define EXITS_INPUT "walk.exit"

enum { COLOUR_EXIT = 0 };

static bool read_polygons(const char *wkt, Pool *pool, NamedPolylines *exits, Error *error)
{
    Polyline *areas = NULL;
    size_t count = 0;
    if (!polyline_parse_polygons(EXITS_INPUT, wkt, pool, &areas, &count, error))
        return false;
    // So many count as one exit.
    if (count > MAX_EXITS) {
        count = 1;
        if (!polyline_parse_area(EXITS_INPUT, wkt, pool, areas, error))
            return false;
    }
    NamedPolyline *items = POOL_NEW(pool, NamedPolyline, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (NamedPolyline){pool_print(pool, "%zu", i + 1), .polyline = areas[i]};
    *exits = (NamedPolylines){items, count};
    return true;
}

bool trace_exits_read(TraceContext *context, NamedPolylines *exits, Error *error)
{
    *exits = (NamedPolylines){0};
    const char *text = trace_input(context->header, EXITS_INPUT);
    if (text == NULL)
        return true;
    Text said_by_the_run = {0};
    const bool ok = is_area_table(text)
                        ? named_polylines_read(EXITS_INPUT, text, POLYLINE_AREA, &context->pool,
                                               &said_by_the_run, exits, error)
                        : read_polygons(text, &context->pool, exits, error);
    text_free(&said_by_the_run);
    return ok || FAIL_AT(error, "%s", context->request->path);
}

// Off the floor, where a name hides nobody.
static Point way_outward(const Polyline *plan, Point middle, Point reach)
{
    static const Point WAYS[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    Point sum = {0, 0};
    for (size_t i = 0; plan->count > 0 && i < COUNT_OF(WAYS); i++) {
        if (!polyline_contains(
                plan, (Point){middle.x + WAYS[i].x * reach.x, middle.y + WAYS[i].y * reach.y}))
            sum = (Point){sum.x + WAYS[i].x, sum.y + WAYS[i].y};
    }
    return sum;
}

size_t trace_exits_draw(const TraceContext *context, NamedPolylines exits, Figure *figure,
                        Panel *map)
{
    const Box view = map_view(map);
    const double too_small = 0.01 * fmax(view.high.x - view.low.x, view.high.y - view.low.y);
    Landmark *landmarks = POOL_NEW(&figure->pool, Landmark, exits.count);
    size_t count = 0;
    size_t dots = 0;
    for (size_t i = 0; i < exits.count; i++) {
        const Polyline *area = &exits.items[i].polyline;
        const Point centre = {(area->low.x + area->high.x) / 2, (area->low.y + area->high.y) / 2};
        if (!boxes_meet(view, polyline_box(area)) ||
            !level_maps_show(context, exits.items[i].level, centre))
            continue;
        const Point low = {fmax(area->low.x, view.low.x), fmax(area->low.y, view.low.y)};
        const Point size = {fmin(area->high.x, view.high.x) - low.x,
                            fmin(area->high.y, view.high.y) - low.y};
        const Point middle = {low.x + size.x / 2, low.y + size.y / 2};
        if (fmax(size.x, size.y) < too_small) {
            panel_add(map, MARK_BOLD_DOTS, COLOUR_EXIT, (MarkPosition){middle.x, .y = middle.y});
            dots++;
        }
        map_add_polyline(map, MARK_LINES, COLOUR_EXIT, area);
        const Point half = {(size.x + too_small) / 2, (size.y + too_small) / 2};
        const Point reach = {half.x + 2 * too_small, half.y + 2 * too_small};
        landmarks[count++] = (Landmark){middle, 0, exits.items[i].name, half,
                                        way_outward(trace_context_plan(context), middle, reach)};
    }
    if (count > 0)
        figure_add_legend(figure, dots == count ? MARK_BOLD_DOTS : MARK_LINES, COLOUR_EXIT, "Exit");
    return plan_label(figure, map, landmarks, count);
}
