#include "engine/navigation/visibility.h"

#include "engine/navigation/shadows.h"

// Slack widens the angle at which a node is grazed, the more the nearer the other is. Nodes within
// this many slacks are simply all tried, which bounds the widening for the rest.
static const float NEAR_SLACKS = 250;

typedef struct {
    const Roadmap *map;
    uint32_t node;
    ShadowCaster caster;
    VisibleNodes *found;
} NodeView;

static uint32_t cell_of(const EdgeGrid *walls, Vec2 point)
{
    return edge_grid_row(walls, point.y) * walls->columns + edge_grid_column(walls, point.x);
}

void visibility_prepare(Roadmap *map, Pool *pool)
{
    const uint32_t cells = map->walls.columns * map->walls.rows;
    uint32_t *first = map->first_in_cell = POOL_NEW(pool, uint32_t, cells + 1);
    map->by_cell = POOL_NEW(pool, PlacedNode, map->node_count);
    for (uint32_t i = 0; i < map->node_count; i++)
        first[cell_of(&map->walls, map->nodes[i].at)]++;
    for (uint32_t cell = 1; cell <= cells; cell++)
        first[cell] += first[cell - 1];
    for (uint32_t i = map->node_count; i-- > 0;)
        map->by_cell[--first[cell_of(&map->walls, map->nodes[i].at)]] =
            (PlacedNode){map->nodes[i].at, i};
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

static void find_near(const Roadmap *map, uint32_t node, VisibleNodes *found)
{
    const EdgeGrid *walls = &map->walls;
    const Vec2 at = map->nodes[node].at;
    const float near = NEAR_SLACKS * map->slack;
    const float reach = near + map->slack;
    const uint32_t left = edge_grid_column(walls, at.x - reach);
    const uint32_t right = edge_grid_column(walls, at.x + reach);
    const uint32_t last_row = edge_grid_row(walls, at.y + reach);
    for (uint32_t row = edge_grid_row(walls, at.y - reach); row <= last_row; row++) {
        const uint32_t *first = &map->first_in_cell[(size_t)row * walls->columns];
        for (uint32_t k = first[left]; k < first[right + 1]; k++) {
            const uint32_t other = map->by_cell[k].node;
            const Vec2 offset = vec_sub(map->by_cell[k].at, at);
            if (other > node && max_float(fabsf(offset.x), fabsf(offset.y)) <= near &&
                are_grazed(map, node, other) && is_link_clear(map, node, other))
                LIST_PUSH(*found, other);
        }
    }
}

static inline Vec2 along_axis(const NodeView *view, Vec2 vector)
{
    return view->caster.is_along_y ? (Vec2){vector.y, vector.x} : vector;
}

// Includes every slope at which a node that is not near can be grazed.
static SlopeRange grazing_slopes(const NodeView *view)
{
    const RoadmapNode *node = &view->map->nodes[view->node];
    const SlopeRange range = WHOLE_VIEW;
    const double sine = node->spread + 1.05 / NEAR_SLACKS;
    if (sine > 0.7) // the view may hold directions both ahead of the node and behind it
        return range;
    const double cosine = sqrt(1 - sine * sine);
    const Vec2 outward = along_axis(view, node->outward);
    const Point ahead = point_widened(outward.y > 0 ? vec_right(outward) : vec_left(outward));
    const SlopeRange grazing = slopes_between(
        (Point){ahead.x * cosine + ahead.y * sine, ahead.y * cosine - ahead.x * sine},
        (Point){ahead.x * cosine - ahead.y * sine, ahead.y * cosine + ahead.x * sine});
    return (SlopeRange){fmax(range.low, grazing.low), fmin(range.high, grazing.high)};
}

// A wall in the other node's own strip may lie before it or behind it.
static bool is_in_view(const NodeView *view, ViewSpan span, uint32_t other, double depth,
                       double slope)
{
    const Roadmap *map = view->map;
    const ShadowCaster *caster = &view->caster;
    bool is_clear = slopes_hold(span.clear, slope);
    SweptDisc sweep = {0};
    for (size_t i = 0; i < caster->shadows.count; i++) {
        const WallShadow *shadow = &caster->shadows.items[i];
        // One branch, since each of the three alone is hard to predict.
        if ((slope < shadow->doubtful.low) + (slope >= shadow->doubtful.high) +
                (depth < shadow->begin) >
            0)
            continue;
        if (sweep.radius == 0)
            sweep = sweep_of_link(map, view->node, other);
        SweptDisc wide = sweep;
        wide.radius = (float)caster->wide;
        if (!sweep_touches(&wide, map->walls.edges[shadow->edge]))
            continue;
        if (sweep_touches(&sweep, map->walls.edges[shadow->edge]))
            return false;
        is_clear = false;
    }
    return is_clear || is_link_clear(map, view->node, other);
}

static bool find_in_cells(void *context, ViewSpan span, SpanCells cells)
{
    const NodeView *view = context;
    const Roadmap *map = view->map;
    for (uint32_t row = cells.bottom; row <= cells.top; row++) {
        const uint32_t *first = &map->first_in_cell[(size_t)row * map->walls.columns];
        for (uint32_t k = first[cells.left]; k < first[cells.right + 1]; k++) {
            const uint32_t other = map->by_cell[k].node;
            const Point at = shadows_in_view(&view->caster, map->by_cell[k].at);
            const double slope = at.y / at.x;
            if (!slopes_hold(span.open, slope))
                continue;
            // In float32, as at the other end, so that the two agree on whose pair this is.
            const Vec2 offset = along_axis(view, vec_sub(map->by_cell[k].at, view->caster.at));
            if (offset.x <= NEAR_SLACKS * map->slack || offset.x < fabsf(offset.y) ||
                (view->caster.is_along_y && offset.x == fabsf(offset.y)))
                continue;
            if (are_grazed(map, view->node, other) && is_in_view(view, span, other, at.x, slope))
                LIST_PUSH(*view->found, other);
        }
    }
    return true;
}

static ShadowCaster caster_at(const Roadmap *map, Vec2 at, double radius)
{
    return (ShadowCaster){&map->walls, radius - map->slack, radius + map->slack, at, .sign = 1};
}

// Looking up both axes covers each pair of nodes once.
void visibility_find(const Roadmap *map, uint32_t node, VisibleNodes *found)
{
    find_near(map, node, found);
    NodeView view = {map, node, caster_at(map, map->nodes[node].at, map->radius), found};
    shadows_cast(&view.caster, grazing_slopes(&view), find_in_cells, &view);
    view.caster.is_along_y = true;
    shadows_cast(&view.caster, grazing_slopes(&view), find_in_cells, &view);
    shadows_free(&view.caster);
}

typedef struct {
    const Roadmap *map;
    NodeVisitor *visit;
    void *context;
    bool goes_on;
} PointView;

static bool visit_cells(void *context, ViewSpan span, SpanCells cells)
{
    (void)span;
    PointView *view = context;
    const Roadmap *map = view->map;
    for (uint32_t row = cells.bottom; row <= cells.top; row++) {
        const uint32_t *first = &map->first_in_cell[(size_t)row * map->walls.columns];
        for (uint32_t k = first[cells.left]; view->goes_on && k < first[cells.right + 1]; k++)
            view->goes_on = view->visit(view->context, map->by_cell[k].node);
    }
    return view->goes_on;
}

void visibility_visit(const Roadmap *map, Vec2 point, NodeVisitor *visit, void *context)
{
    PointView view = {map, visit, context, true};
    ShadowCaster caster = caster_at(map, point, (double)map->radius - map->slack);
    for (int side = 0; side < 4 && view.goes_on; side++) {
        caster.is_along_y = side % 2 == 1;
        caster.sign = side < 2 ? 1 : -1;
        shadows_cast(&caster, WHOLE_VIEW, visit_cells, &view);
    }
    shadows_free(&caster);
}
