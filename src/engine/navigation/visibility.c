// Shadow casting. A node looks along +x and along +y, 45 degrees to either side, which covers each
// pair of nodes once. It goes outward a strip of cells at a time, and each wall that it meets hides
// a range of slopes, until none is left.
//
// The links must be those of the float32 test in edge_grid.c, rounding included. That test errs by
// less than the map's slack, so each wall casts two shadows: for a body that much thinner, and for
// one that much wider. Only a line between the two needs the test itself.
#include "engine/navigation/visibility.h"

#include <stdlib.h>

static const double CELL_ROUNDING = 0.01; // m

// Slack widens the angle at which a node is grazed, the more the nearer the other is. Nodes within
// this many slacks are simply all tried, which bounds the widening for the rest.
static const float NEAR_SLACKS = 250;

// From `low` up to, but without, `high`.
typedef struct {
    double low, high;
} SlopeRange;

typedef struct {
    SlopeRange open;  // not known to be hidden
    SlopeRange clear; // known to have passed every wall so far; may be empty
} ViewSpan;

typedef LIST(ViewSpan) ViewSpans;

typedef struct {
    SlopeRange hidden, doubtful;
    uint32_t edge;
} WallShadow;

// Points here are relative to the node, with x along the axis of the view.
typedef struct {
    const NodeGrid *grid;
    const Roadmap *map;
    uint32_t node;
    Vec2 at;
    bool is_along_y;
    double thin, wide; // the two radii
    ViewSpans spans, next_spans;
    LIST(WallShadow) shadows;
    VisibleNodes *found;
} NodeView;

// Cells of one strip, as indices into the grid.
typedef struct {
    uint32_t first, last, stride;
} StripCells;

static uint32_t cell_of(const EdgeGrid *walls, Vec2 point)
{
    return edge_grid_row(walls, point.y) * walls->columns + edge_grid_column(walls, point.x);
}

NodeGrid node_grid_build(const Roadmap *map, Pool *pool)
{
    const uint32_t cells = map->walls.columns * map->walls.rows;
    const NodeGrid grid = {map, POOL_NEW(pool, uint32_t, cells + 1),
                           POOL_NEW(pool, uint32_t, map->node_count)};
    for (uint32_t i = 0; i < map->node_count; i++)
        grid.first[cell_of(&map->walls, map->nodes[i].at)]++;
    for (uint32_t cell = 1; cell <= cells; cell++)
        grid.first[cell] += grid.first[cell - 1];
    for (uint32_t i = map->node_count; i-- > 0;)
        grid.listed[--grid.first[cell_of(&map->walls, map->nodes[i].at)]] = i;
    return grid;
}

static inline bool are_grazed(const Roadmap *map, uint32_t a, uint32_t b)
{
    return node_is_grazed(&map->nodes[b], map->nodes[a].at, map->slack) &&
           node_is_grazed(&map->nodes[a], map->nodes[b].at, map->slack);
}

static SweptDisc sweep_of_link(const Roadmap *map, uint32_t a, uint32_t b)
{
    return sweep_between(map->nodes[min_u32(a, b)].at, map->nodes[max_u32(a, b)].at, map->radius);
}

static bool is_link_clear(const Roadmap *map, uint32_t a, uint32_t b)
{
    const SweptDisc sweep = sweep_of_link(map, a, b);
    return edge_grid_obstacle(&map->walls, &sweep) == NO_EDGE;
}

static void find_near(const NodeGrid *grid, uint32_t node, VisibleNodes *found)
{
    const Roadmap *map = grid->map;
    const EdgeGrid *walls = &map->walls;
    const Vec2 at = map->nodes[node].at;
    const float near = NEAR_SLACKS * map->slack;
    const float reach = near + map->slack;
    const uint32_t left = edge_grid_column(walls, at.x - reach);
    const uint32_t right = edge_grid_column(walls, at.x + reach);
    const uint32_t last_row = edge_grid_row(walls, at.y + reach);
    for (uint32_t row = edge_grid_row(walls, at.y - reach); row <= last_row; row++) {
        const uint32_t *first = &grid->first[row * walls->columns];
        for (uint32_t k = first[left]; k < first[right + 1]; k++) {
            const uint32_t other = grid->listed[k];
            const Vec2 offset = vec_sub(map->nodes[other].at, at);
            if (other > node && max_float(fabsf(offset.x), fabsf(offset.y)) <= near &&
                are_grazed(map, node, other) && is_link_clear(map, node, other))
                LIST_PUSH(*found, other);
        }
    }
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline bool range_holds(SlopeRange range, double slope)
{
    return slope >= range.low && slope < range.high;
}

static inline Vec2 along_axis(const NodeView *view, Vec2 vector)
{
    return view->is_along_y ? (Vec2){vector.y, vector.x} : vector;
}

static inline Point in_view(const NodeView *view, Vec2 point)
{
    const double x = (double)point.x - view->at.x;
    const double y = (double)point.y - view->at.y;
    return view->is_along_y ? (Point){y, x} : (Point){x, y};
}

static inline double turn_between(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

// Of the directions from `right` anticlockwise to `left`, which are less than a half turn apart.
static inline SlopeRange slopes_between(Point right, Point left)
{
    if (right.x <= 0 && left.x <= 0)
        return (SlopeRange){INFINITY, INFINITY};
    return (SlopeRange){right.x > 0 ? right.y / right.x : -INFINITY,
                        left.x > 0 ? left.y / left.x : INFINITY};
}

// Includes every slope at which a node that is not near can be grazed.
static SlopeRange grazing_slopes(const NodeView *view)
{
    const RoadmapNode *node = &view->map->nodes[view->node];
    SlopeRange range = {-1.001, 1.001};
    const double sine = node->spread + 1.05 / NEAR_SLACKS;
    if (sine > 0.7) // the view may hold directions both ahead of the node and behind it
        return range;
    const double cosine = sqrt(1 - sine * sine);
    const Vec2 outward = along_axis(view, node->outward);
    const Point ahead = point_widened(outward.y > 0 ? vec_right(outward) : vec_left(outward));
    const SlopeRange grazing = slopes_between(
        (Point){ahead.x * cosine + ahead.y * sine, ahead.y * cosine - ahead.x * sine},
        (Point){ahead.x * cosine - ahead.y * sine, ahead.y * cosine + ahead.x * sine});
    return (SlopeRange){greater(range.low, grazing.low), lesser(range.high, grazing.high)};
}

static bool is_node_within(Point a, Point b, double radius)
{
    const Point along = {b.x - a.x, b.y - a.y};
    const double length_sq = along.x * along.x + along.y * along.y;
    const double onward = -(a.x * along.x + a.y * along.y);
    const double share = onward <= 0 ? 0 : onward >= length_sq ? 1 : onward / length_sq;
    const Point nearest = {a.x + share * along.x, a.y + share * along.y};
    return nearest.x * nearest.x + nearest.y * nearest.y <= radius * radius * (1 + 1e-6);
}

// The slopes of the rays that pass within `radius` of the part of a wall that has x up to `depth`.
// `a` has the lesser x. Leaves `range` alone if that part is empty, or that near to the node.
static inline void cast_shadow(Point a, Point b, double depth, double radius, SlopeRange *range)
{
    if (a.x > depth)
        return;
    if (b.x > depth)
        b = (Point){depth, a.y + (b.y - a.y) * (depth - a.x) / (b.x - a.x)};
    if (a.x <= 2 * radius && is_node_within(a, b, radius))
        return;
    // The tangents to the circles about both ends.
    const double to_a = sqrt(a.x * a.x + a.y * a.y - radius * radius);
    const double to_b = sqrt(b.x * b.x + b.y * b.y - radius * radius);
    const Point a_right = {a.x * to_a + a.y * radius, a.y * to_a - a.x * radius};
    const Point a_left = {a.x * to_a - a.y * radius, a.y * to_a + a.x * radius};
    const Point b_right = {b.x * to_b + b.y * radius, b.y * to_b - b.x * radius};
    const Point b_left = {b.x * to_b - b.y * radius, b.y * to_b + b.x * radius};
    *range = slopes_between(turn_between(a_right, b_right) > 0 ? a_right : b_right,
                            turn_between(a_left, b_left) > 0 ? b_left : a_left);
}

// Lists the shadows that the walls of some cells, which end at `depth`, cast on a range of slopes.
static void find_shadows(NodeView *view, SlopeRange open, StripCells cells, double depth)
{
    const EdgeGrid *walls = &view->map->walls;
    const double below = -view->wide * sqrt(1 + open.low * open.low);
    const double above = view->wide * sqrt(1 + open.high * open.high);
    const double margin = view->wide + CELL_ROUNDING;
    view->shadows.count = 0;
    for (uint32_t cell = cells.first; cell <= cells.last; cell += cells.stride) {
        for (uint32_t k = walls->first[cell]; k < walls->first[cell + 1]; k++) {
            const uint32_t edge = walls->listed[k];
            const Point from = in_view(view, walls->edges[edge].from);
            const Point to = in_view(view, walls->edges[edge].to);
            if (greater(from.y - open.low * from.x, to.y - open.low * to.x) < below ||
                lesser(from.y - open.high * from.x, to.y - open.high * to.x) > above)
                continue;
            const Point a = from.x < to.x ? from : to;
            const Point b = from.x < to.x ? to : from;
            if (a.x > depth + margin)
                continue;
            WallShadow shadow = {.doubtful = {-INFINITY, INFINITY}, .edge = edge};
            cast_shadow(a, b, depth + margin, view->wide, &shadow.doubtful);
            if (shadow.doubtful.low >= open.high || shadow.doubtful.high < open.low)
                continue;
            shadow.hidden = (SlopeRange){shadow.doubtful.low, shadow.doubtful.low};
            cast_shadow(a, b, depth - margin, view->thin, &shadow.hidden);
            LIST_PUSH(view->shadows, shadow);
        }
    }
}

// A wall in the other node's own strip may lie before it or behind it.
static bool passes_strip(const NodeView *view, uint32_t other, double slope)
{
    SweptDisc sweep = {0};
    for (size_t i = 0; i < view->shadows.count; i++) {
        if (!range_holds(view->shadows.items[i].doubtful, slope))
            continue;
        if (sweep.radius == 0)
            sweep = sweep_of_link(view->map, view->node, other);
        if (sweep_touches(&sweep, view->map->walls.edges[view->shadows.items[i].edge]))
            return false;
    }
    return true;
}

static void find_in_strip(NodeView *view, ViewSpan span, StripCells cells)
{
    const Roadmap *map = view->map;
    const NodeGrid *grid = view->grid;
    for (uint32_t cell = cells.first; cell <= cells.last; cell += cells.stride) {
        for (uint32_t k = grid->first[cell]; k < grid->first[cell + 1]; k++) {
            const uint32_t other = grid->listed[k];
            // In float32, as at the other end, so that the two agree on whose pair this is.
            const Vec2 offset = along_axis(view, vec_sub(map->nodes[other].at, view->at));
            if (offset.x <= NEAR_SLACKS * map->slack || offset.x < fabsf(offset.y) ||
                (view->is_along_y && offset.x == fabsf(offset.y)))
                continue;
            const Point at = in_view(view, map->nodes[other].at);
            const double slope = at.y / at.x;
            if (range_holds(span.open, slope) && are_grazed(map, view->node, other) &&
                passes_strip(view, other, slope) &&
                (range_holds(span.clear, slope) || is_link_clear(map, view->node, other)))
                LIST_PUSH(*view->found, other);
        }
    }
}

// Adds what the shadows leave of a span to those of the next strip.
static void pass_on(NodeView *view, ViewSpan span)
{
    const size_t first = view->next_spans.count;
    LIST_PUSH(view->next_spans, span);
    for (size_t i = 0; i < view->shadows.count; i++) {
        const WallShadow *shadow = &view->shadows.items[i];
        for (size_t k = view->next_spans.count; k-- > first;) {
            ViewSpan *piece = &view->next_spans.items[k];
            if (shadow->doubtful.low >= piece->open.high || shadow->doubtful.high < piece->open.low)
                continue;
            const ViewSpan right = {
                {piece->open.low, lesser(piece->open.high, shadow->hidden.low)},
                {piece->clear.low, lesser(piece->clear.high, shadow->doubtful.low)}};
            const ViewSpan left = {
                {greater(piece->open.low, shadow->hidden.high), piece->open.high},
                {greater(piece->clear.low, shadow->doubtful.high), piece->clear.high}};
            const bool has_right = right.open.low < right.open.high;
            const bool has_left = left.open.low < left.open.high;
            *piece = has_right  ? right
                     : has_left ? left
                                : view->next_spans.items[--view->next_spans.count];
            if (has_right && has_left)
                LIST_PUSH(view->next_spans, left);
        }
    }
}

static inline uint32_t cell_across(double cells, uint32_t count)
{
    return (uint32_t)lesser(greater(cells, 0), count - 1);
}

static void look_along_axis(NodeView *view)
{
    const EdgeGrid *walls = &view->map->walls;
    const bool is_along_y = view->is_along_y;
    const uint32_t strips = is_along_y ? walls->rows : walls->columns;
    const uint32_t breadth = is_along_y ? walls->columns : walls->rows;
    const uint32_t stride = is_along_y ? 1 : walls->columns;
    const double cells_per_metre = walls->cells_per_metre;
    const double cell_size = 1 / cells_per_metre;
    const Point corner = in_view(view, walls->low);
    const SlopeRange grazing = grazing_slopes(view);
    view->spans.count = 0;
    if (grazing.low < grazing.high)
        LIST_PUSH(view->spans, (ViewSpan){grazing, grazing});
    uint32_t strip =
        is_along_y ? edge_grid_row(walls, view->at.y) : edge_grid_column(walls, view->at.x);
    for (; strip < strips && view->spans.count > 0; strip++) {
        const double depth = corner.x + (strip + 1) * cell_size;
        const double begin = greater(depth - cell_size - CELL_ROUNDING, 0);
        const double end = depth + CELL_ROUNDING;
        const uint32_t base = is_along_y ? strip * walls->columns : strip;
        view->next_spans.count = 0;
        for (size_t i = 0; i < view->spans.count; i++) {
            const ViewSpan span = view->spans.items[i];
            const double low = lesser(span.open.low * begin, span.open.low * end) - CELL_ROUNDING;
            const double high =
                greater(span.open.high * begin, span.open.high * end) + CELL_ROUNDING;
            const StripCells cells = {
                base + stride * cell_across((low - corner.y) * cells_per_metre, breadth),
                base + stride * cell_across((high - corner.y) * cells_per_metre, breadth), stride};
            find_shadows(view, span.open, cells, depth);
            find_in_strip(view, span, cells);
            pass_on(view, span);
        }
        const ViewSpans done = view->spans;
        view->spans = view->next_spans;
        view->next_spans = done;
    }
}

void visibility_find(const NodeGrid *grid, uint32_t node, VisibleNodes *found)
{
    const Roadmap *map = grid->map;
    find_near(grid, node, found);
    NodeView view = {.grid = grid,
                     .map = map,
                     .node = node,
                     .at = map->nodes[node].at,
                     .thin = (double)map->radius - map->slack,
                     .wide = (double)map->radius + map->slack,
                     .found = found};
    look_along_axis(&view);
    view.is_along_y = true;
    look_along_axis(&view);
    free(view.spans.items);
    free(view.next_spans.items);
    free(view.shadows.items);
}
