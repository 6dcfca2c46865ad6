#include "analysis/statistics/measure_maps.h"

#include "base/maths.h"

void map_add_polyline(Panel *panel, Mark mark, size_t colour, const Polyline *polyline)
{
    for (uint32_t i = 0; i < polyline->count; i++) {
        const Segment segment = polyline->segments[i];
        panel_add(panel, mark, colour,
                  (MarkPosition){segment.from.x, segment.from.y, segment.to.x, segment.to.y});
    }
}

Panel map_over(CellGrid grid, const char *title)
{
    const Box box = cell_grid_box(grid);
    return (Panel){title,
                   "x (m)",
                   "y (m)",
                   .x_span = {box.low.x, box.high.x},
                   .y_span = {box.low.y, box.high.y},
                   .is_map = true};
}

Box map_view(const Panel *panel)
{
    return (Box){{panel->x_span.low, panel->y_span.low}, {panel->x_span.high, panel->y_span.high}};
}

static Point within(Box view, Point point)
{
    return (Point){fmin(fmax(point.x, view.low.x), view.high.x),
                   fmin(fmax(point.y, view.low.y), view.high.y)};
}

// The next point at which the way meets the line of one of the view's sides, or else its end.
static Point next_cut(Box view, Point from, Point to)
{
    const Point corners[] = {view.low, view.high};
    Point cut = to;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const Point side = corners[i];
        if ((from.x - side.x) * (cut.x - side.x) < 0)
            cut = (Point){side.x, from.y + (cut.y - from.y) * (side.x - from.x) / (cut.x - from.x)};
        if ((from.y - side.y) * (cut.y - side.y) < 0)
            cut = (Point){from.x + (cut.x - from.x) * (side.y - from.y) / (cut.y - from.y), side.y};
    }
    return cut;
}

// What lies beyond the view is pressed flat against its sides, which keeps the rings closed.
static void add_wall(Panel *panel, Box view, Segment wall)
{
    enum { MOST_PIECES = 5 };
    Point from = wall.from;
    for (int piece = 1; from.x != wall.to.x || from.y != wall.to.y; piece++) {
        const Point to = piece < MOST_PIECES ? next_cut(view, from, wall.to) : wall.to;
        const Point a = within(view, from);
        const Point b = within(view, to);
        const Point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
        if (a.x != b.x || a.y != b.y)
            panel_add(panel, MARK_REGIONS, COLOUR_GREY, (MarkPosition){a.x, a.y, b.x, b.y});
        if (boxes_meet(view, (Box){middle, middle}))
            panel_add(panel, MARK_PATHS, COLOUR_GREY, (MarkPosition){a.x, a.y, b.x, b.y});
        from = to;
    }
}

// The walkable area is a hole in the clockwise frame.
void map_add_walls(Panel *panel, const Polyline *plan)
{
    if (plan->count == 0)
        return;
    const MarkPosition clockwise = {panel->x_span.high, panel->y_span.low, panel->x_span.low,
                                    panel->y_span.high};
    panel_add_rectangle(panel, MARK_REGIONS, COLOUR_GREY, clockwise);
    for (uint32_t i = 0; i < plan->count; i++)
        add_wall(panel, map_view(panel), plan->segments[i]);
}

static void add_track(Panel *panel, size_t colour, const ThinnedTrack *track)
{
    const Point *points = track->points.items;
    const size_t count = track->points.count;
    // Somebody who stands still would leave no mark.
    if (count == 1)
        panel_add(panel, MARK_DOTS, colour, (MarkPosition){.x = points[0].x, .y = points[0].y});
    for (size_t i = 0; i < count; i++) {
        const Point next = i + 1 < count ? points[i + 1] : track->latest;
        panel_add(panel, MARK_THIN_PATHS, colour,
                  (MarkPosition){points[i].x, points[i].y, next.x, next.y});
    }
}

void map_add_tracks(Panel *panel, size_t colour, const TrackSummary *summary)
{
    for (size_t i = 0; i < summary->tracks.count; i++)
        add_track(panel, colour, &summary->tracks.items[i]);
}

HeatMap map_density(const TrackSummary *summary, uint64_t frames, Pool *pool)
{
    const CellGrid grid = summary->grid;
    const Box box = cell_grid_box(grid);
    const size_t cells = (size_t)grid.columns * grid.rows;
    const double exposure = (double)frames * grid.cell_size * grid.cell_size;
    double *values = POOL_NEW(pool, double, cells);
    double top = 0;
    for (size_t i = 0; i < cells; i++) {
        values[i] = (double)summary->visits[i] / exposure;
        top = fmax(top, values[i]);
    }
    return (HeatMap){values,
                     grid.columns,
                     grid.rows,
                     {box.low.x, box.high.x},
                     {box.low.y, box.high.y},
                     top,
                     .label = "Density (1/m²)"};
}

static const double JAM_DENSITY = 5.4; // 1/m², in Weidmann's curve

static double weidmann_speed(double density)
{
    return 1.34 * (density > 0.01 ? 1 - portable_exp(-1.913 * (1 / density - 1 / JAM_DENSITY)) : 1);
}

void diagram_add_weidmann(Panel *panel)
{
    enum { CURVE_STEPS = 100 };
    const double step = fmin(panel->x_span.high, JAM_DENSITY) / CURVE_STEPS;
    for (int i = 0; i < CURVE_STEPS; i++)
        panel_add(panel, MARK_DASHED_PATHS, COLOUR_INK,
                  (MarkPosition){i * step, weidmann_speed(i * step), (i + 1) * step,
                                 weidmann_speed((i + 1) * step)});
}
