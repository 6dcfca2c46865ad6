#include "site/output/picture.h"

#include "site/output/contents.h"

enum { BLUE, VERMILION, GREEN, PURPLE, ORANGE };

typedef struct {
    Figure figure;
    Panel *panel;
    GeometryStore *store;
    const Geometry *frame; // a little within the axes
    Point origin;
    Mark mark;
    size_t colour;
} SitePainter;

static void add_to_legend(SitePainter *painter, Mark mark, size_t colour, const char *words)
{
    for (size_t i = 0; i < painter->figure.legend.count; i++) {
        if (strcmp(painter->figure.legend.items[i].words, words) == 0)
            return;
    }
    figure_add_legend(&painter->figure, mark, colour, words);
}

static void add_stroke(SitePainter *painter, Mark mark, size_t colour, Point from, Point to)
{
    const Point origin = painter->origin;
    panel_add(
        painter->panel, mark, colour,
        (MarkPosition){from.x - origin.x, from.y - origin.y, to.x - origin.x, to.y - origin.y});
}

// Shells run anticlockwise, and holes the other way.
static void add_ring(void *context, Point *points, size_t count, bool is_hole)
{
    SitePainter *painter = context;
    const size_t step = (ring_twice_area(points, count) > 0) != is_hole ? 1 : count - 1;
    for (size_t i = 0; i < count; i++)
        add_stroke(painter, painter->mark, painter->colour, points[i * step % count],
                   points[(i + 1) * step % count]);
}

static void add_area(SitePainter *painter, const Geometry *area, Mark mark, size_t colour,
                     const char *words)
{
    // gnuplot fills the wrong side of a region that it has to cut off itself.
    area = geometry_within(painter->store, area, painter->frame);
    if (area == NULL)
        return;
    painter->mark = mark;
    painter->colour = colour;
    geometry_visit_rings(painter->store, area, add_ring, painter);
    if (words != NULL)
        add_to_legend(painter, mark, colour, words);
}

// Joined, since regions that overlap would cancel each other.
static const Geometry *all_of(const SitePlan *plan, ObjectKind kind, GeometryStore *store)
{
    GeometryList areas = {0};
    for (size_t i = 0; i < plan->objects.count; i++) {
        if (plan->objects.items[i].kind == kind)
            geometry_list_add(store, &areas, plan->objects.items[i].geometry);
    }
    return geometry_union_all(store, areas);
}

static void add_ground(SitePainter *painter, const SitePlan *plan)
{
    add_area(painter, all_of(plan, OBJECT_BUILDING, painter->store), MARK_REGIONS, COLOUR_INK,
             "Building");
    add_area(painter, all_of(plan, OBJECT_WATER, painter->store), MARK_REGIONS, BLUE, "Water");
    add_area(painter, plan->spawn, MARK_REGIONS, PURPLE, "Start");
    for (size_t i = 0; i < plan->exits.count; i++) {
        add_area(painter, plan->exits.items[i].area, MARK_REGIONS, GREEN, NULL);
        add_area(painter, plan->exits.items[i].area, MARK_BOLD_PATHS, GREEN, "Exit");
    }
    if (plan->exits.count == 0 && plan->levels.count > 0)
        add_area(painter, plan->edge, MARK_BOLD_PATHS, GREEN, "Exit");
    for (size_t i = 0; i < plan->waypoints.count; i++) {
        const PlanWaypoint waypoint = plan->waypoints.items[i];
        if (waypoint.is_stop) {
            add_stroke(painter, MARK_DOTS, VERMILION, waypoint.at, waypoint.at);
            add_to_legend(painter, MARK_DOTS, VERMILION, "Stop");
        }
    }
}

static void add_flights(SitePainter *painter, const SitePlan *plan, size_t level)
{
    for (size_t i = 0; i < plan->flights.count; i++) {
        const PlanFlight *flight = &plan->flights.items[i];
        if (flight->levels[FLIGHT_BOTTOM] != level && flight->levels[FLIGHT_TOP] != level)
            continue;
        const bool moves = flight->kind == FLIGHT_ESCALATOR;
        add_stroke(painter, MARK_LINES, moves ? BLUE : VERMILION, flight->middles[0],
                   flight->middles[1]);
        add_to_legend(painter, MARK_LINES, moves ? BLUE : VERMILION,
                      moves ? "Escalator" : "Stairs or ramp");
    }
}

static HeatMap heights_of(const HeightGrid *grid, Point origin, Pool *pool)
{
    enum { MOST_ACROSS = 300 };
    const size_t step = 1 + max_size(grid->columns, grid->rows) / MOST_ACROSS;
    const size_t columns = grid->columns / step;
    const size_t rows = grid->rows / step;
    if (columns < 2 || rows < 2)
        return (HeatMap){0};
    double *values = POOL_NEW(pool, double, columns *rows);
    Span heights = {INFINITY, -INFINITY};
    for (size_t i = 0; i < columns * rows; i++) {
        values[i] = grid->heights[(i / columns * grid->columns + i % columns) * step];
        heights = (Span){fmin(heights.low, values[i]), fmax(heights.high, values[i])};
    }
    const Point low = {grid->corner.x - origin.x, grid->corner.y - origin.y};
    return (HeatMap){values,
                     columns,
                     rows,
                     {low.x, low.x + (double)(columns * step) * grid->cell},
                     {low.y, low.y + (double)(rows * step) * grid->cell},
                     greater(heights.high, heights.low + 1),
                     "Height (m)",
                     true,
                     heights.low};
}

static const char *axis_label(const char *axis, double origin, Pool *pool)
{
    return origin == 0
               ? pool_print(pool, "%s (m)", axis)
               : pool_print(pool, "%s %s %.0f (m)", axis, origin > 0 ? "−" : "+", fabs(origin));
}

static void add_level(SitePainter *painter, const SitePlan *plan, size_t level, HeatMap heat,
                      const char *title, Pool *pool)
{
    const Geometry *area = level > 0 ? plan->levels.items[level].area : plan->floor;
    Box box = geometry_bounds(painter->store, area);
    for (size_t i = 0; level == 0 && i < plan->exits.count; i++)
        box = box_joined(box, geometry_bounds(painter->store, plan->exits.items[i].area));
    for (size_t i = 1; level > 0 && i < plan->levels.count; i++)
        box = box_joined(box, geometry_bounds(painter->store, plan->levels.items[i].area));
    for (size_t i = 0; i < plan->flights.count; i++)
        box = box_joined(
            box, box_between(plan->flights.items[i].middles[0], plan->flights.items[i].middles[1]));
    painter->frame =
        geometry_box(painter->store, box_with_margin(box, 0.015 * box_longer_side(box)));
    box = box_with_margin(box, 0.02 * box_longer_side(box));
    const Point origin = painter->origin;

    painter->panel = figure_add_panel(
        &painter->figure,
        (Panel){title, axis_label("x", origin.x, pool), axis_label("y", origin.y, pool),
                .x_span = {box.low.x - origin.x, box.high.x - origin.x},
                .y_span = {box.low.y - origin.y, box.high.y - origin.y}, .is_map = true,
                .heat = heat, .height = plan->levels.count > 0 ? 5 : 9});
    if (heat.values == NULL)
        add_area(painter, area, MARK_REGIONS, ORANGE, "Walkable");
    if (level == 0 && heat.values == NULL)
        add_ground(painter, plan);
    add_area(painter, area, plan->is_from_osm ? MARK_THIN_PATHS : MARK_PATHS, COLOUR_INK,
             heat.values != NULL ? "Edge of the walkable area" : NULL);
    add_flights(painter, plan, level);
}

Figure site_picture(const SitePlan *plan, const SiteFeatures *features, SiteWork *work)
{
    SitePainter painter = {
        .figure = {.most_columns = 3, .panel_width = plan->levels.count > 0 ? 3.2 : 6.4},
        .store = work->store};
    const Box box = geometry_bounds(work->store, plan->floor);
    // Eastings and northings are too long for an axis.
    if (greater(fabs(box.low.x), fabs(box.low.y)) > 1e4)
        painter.origin = (Point){1000 * floor(box.low.x / 1000), 1000 * floor(box.low.y / 1000)};
    const char *title = features->projection;
    if (plan->is_from_osm)
        title = OSM_CREDIT;
    const HeatMap heights = heights_of(&plan->terrain, painter.origin, &work->pool);
    // The heights get a map of their own, since their colours would hide the plan.
    const bool is_bare = plan->is_open_country &&
                         plan->exits.count + plan->objects.count + plan->waypoints.count == 0;
    if (!is_bare || heights.values == NULL)
        add_level(&painter, plan, 0, (HeatMap){0}, title, &work->pool);
    if (heights.values != NULL)
        add_level(&painter, plan, 0, heights, is_bare ? title : "Terrain", &work->pool);
    for (size_t i = 1; i < plan->levels.count; i++)
        add_level(&painter, plan, i, (HeatMap){0},
                  pool_print(&work->pool, "Level %g", plan->levels.items[i].number), &work->pool);
    return painter.figure;
}
