#include "analysis/figures/trace/ground.h"

#include "analysis/statistics/measure_maps.h"
#include "math/geometry/contours.h"

#include <stdlib.h>

enum { COLOUR_CONTOUR = 4, COLOUR_STEEP = 1, COLOUR_UP = 2, COLOUR_DOWN = 3 };
enum { COLOUR_CONTOUR_ON_HEAT = 5 }; // the usual amber is among a heat map's own colours
enum { MOST_HEIGHT_LABELS = 3 };

// Off the floor, where it hides nobody, and clear of the map's edge and of the other labels.
static double label_merit(const Polyline *plan, const Panel *map, Point at)
{
    const Box view = map_view(map);
    const double size = fmax(view.high.x - view.low.x, view.high.y - view.low.y);
    double room = fmin(fmin(at.x - view.low.x, view.high.x - at.x),
                       2 * fmin(at.y - view.low.y, view.high.y - at.y));
    for (size_t i = 0; i < map->captions.count; i++)
        room = fmin(room, hypot(map->captions.items[i].x - at.x, map->captions.items[i].y - at.y));
    if (room < 0.06 * size)
        return -INFINITY;
    if (plan->count == 0)
        return room;
    return polyline_contains(plan, at) ? -polyline_distance(plan, at)
                                       : fmin(polyline_distance(plan, at), room);
}

static bool label_contour(const Polyline *plan, const Contours *contours, int32_t step,
                          Figure *figure, Panel *map)
{
    Point best = {0};
    double most = -INFINITY;
    for (size_t i = 0; i < contours->pieces.count; i++) {
        const ContourPiece piece = contours->pieces.items[i];
        const double merit =
            piece.step == step ? label_merit(plan, map, piece.segment.from) : -INFINITY;
        best = merit > most ? piece.segment.from : best;
        most = fmax(most, merit);
    }
    if (most == -INFINITY)
        return false;
    figure_add_caption(
        figure, map,
        (Caption){best.x, best.y, pool_print(&figure->pool, "%g m", step * contours->interval)});
    return true;
}

static void draw_contours(const TraceContext *context, Figure *figure, Panel *map)
{
    const Contours contours = contours_over(context->terrain, map_view(map));
    if (contours.pieces.count == 0)
        return;
    map->has_backed_captions = true;
    const size_t colour = map->heat.values != NULL ? COLOUR_CONTOUR_ON_HEAT : COLOUR_CONTOUR;
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (size_t i = 0; i < contours.pieces.count; i++) {
        const ContourPiece piece = contours.pieces.items[i];
        const Segment line = piece.segment;
        panel_add(map, MARK_PATHS, colour,
                  (MarkPosition){line.from.x, line.from.y, line.to.x, line.to.y});
        lowest = piece.step < lowest ? piece.step : lowest;
        highest = piece.step > highest ? piece.step : highest;
    }
    const int32_t stride = (highest - lowest) / MOST_HEIGHT_LABELS + 1;
    for (int32_t step = highest; step >= lowest;)
        step -= label_contour(&context->plan, &contours, step, figure, map) ? stride : 1;
    figure_add_legend(figure, MARK_PATHS, colour,
                      pool_print(&figure->pool, "Contours, every %g m", contours.interval));
    free(contours.pieces.items);
}

// The lower end comes first, so that all run the same way round.
static void draw_between(FlightEnd lower, FlightEnd upper, Mark mark, size_t colour, Panel *map)
{
    const Point corners[] = {lower.left, lower.right, upper.right, upper.left, lower.left};
    for (size_t i = 0; i + 1 < COUNT_OF(corners); i++)
        panel_add(map, mark, colour,
                  (MarkPosition){corners[i].x, corners[i].y, corners[i + 1].x, corners[i + 1].y});
}

static bool lies_over(const Flight *flight, Point at)
{
    const FlightEnd *ends = flight->ends;
    const Point corners[] = {ends[FLIGHT_BOTTOM].left, ends[FLIGHT_BOTTOM].right,
                             ends[FLIGHT_TOP].right, ends[FLIGHT_TOP].left};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % COUNT_OF(corners)];
        if ((to.x - from.x) * (at.y - from.y) < (to.y - from.y) * (at.x - from.x))
            return false;
    }
    return true;
}

// Whether another flight from this level lies above or below its middle, as in a stairwell.
static bool is_stacked(const LevelView *view, const Flight *flight)
{
    const FlightEnd middle = flight_middle(flight);
    const Point at = {(middle.left.x + middle.right.x) / 2, (middle.left.y + middle.right.y) / 2};
    for (uint32_t i = 0; i < view->building->flight_count; i++) {
        const Flight *other = &view->building->flights[i];
        if (other != flight &&
            (other->ends[FLIGHT_BOTTOM].level == view->level ||
             other->ends[FLIGHT_TOP].level == view->level) &&
            lies_over(other, at))
            return true;
    }
    return false;
}

static void draw_flight(const Flight *flight, FlightEndName untinted, size_t colour, Panel *map)
{
    FlightEnd ends[] = {flight->ends[FLIGHT_BOTTOM], flight->ends[FLIGHT_TOP]};
    draw_between(ends[FLIGHT_BOTTOM], ends[FLIGHT_TOP], MARK_PATHS, colour, map);
    ends[untinted] = flight_middle(flight);
    draw_between(ends[FLIGHT_BOTTOM], ends[FLIGHT_TOP], MARK_REGIONS, colour, map);
}

static void draw_flights(const LevelView *view, Figure *figure, Panel *map)
{
    static const size_t COLOURS[] = {[FLIGHT_BOTTOM] = COLOUR_UP, [FLIGHT_TOP] = COLOUR_DOWN};
    static const char *const WORDS[] = {
        [FLIGHT_BOTTOM] = "Flight up", [FLIGHT_TOP] = "Flight down"};
    for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
        bool has_any = false;
        for (uint32_t i = 0; i < view->building->flight_count; i++) {
            const Flight *flight = &view->building->flights[i];
            if (flight->ends[end].level != view->level)
                continue;
            // The nearer half shows the level's people, and stays clear, unless a tint on the
            // farther half would lie under the people of another flight.
            draw_flight(flight, is_stacked(view, flight) ? 1 - end : end, COLOURS[end], map);
            has_any = true;
        }
        if (has_any)
            figure_add_legend(figure, MARK_BOXES, COLOURS[end], WORDS[end]);
    }
}

void ground_draw(const TraceContext *context, Figure *figure, Panel *map)
{
    if (context->terrain != NULL)
        draw_contours(context, figure, map);
    map_add_walls(map, trace_context_plan(context));
    if (context->steep_ground.count > 0 &&
        boxes_meet(map_view(map), polyline_box(&context->steep_ground))) {
        map_add_polyline(map, MARK_REGIONS, COLOUR_STEEP, &context->steep_ground);
        figure_add_legend(figure, MARK_BOXES, COLOUR_STEEP, "Too steep to walk");
    }
    if (context->level != NULL)
        draw_flights(&context->level->view, figure, map);
}
