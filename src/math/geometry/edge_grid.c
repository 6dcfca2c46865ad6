#include "math/geometry/edge_grid.h"

#include "math/geometry/ray_crossing.h"

static const double MOST_CELLS = 4e6;
static const float SMALLEST_CELL = 1.0F;

// Covers rounding in the cell arithmetic, which stays under 2 mm on the largest plan.
static const float ROUNDING = 0.01F;

typedef struct {
    uint32_t first, last;
} CellColumns;

// The columns in one row that lie within `margin` of a line, in the line's direction.
static inline CellColumns columns_along(const EdgeGrid *grid, Vec2 from, Vec2 to, uint32_t row,
                                        float margin)
{
    const Vec2 along = vec_sub(to, from);
    float enter = 0;
    float leave = 1;
    if (fabsf(along.y) > 1e-6F) {
        const float bottom = grid->low.y + (float)row * grid->cell_size - from.y;
        const float at_bottom = (bottom - margin) / along.y;
        const float at_top = (bottom + grid->cell_size + margin) / along.y;
        enter = clamp_float(min_float(at_bottom, at_top), 0, 1);
        leave = clamp_float(max_float(at_bottom, at_top), 0, 1);
    }
    const float onward = copysignf(margin, along.x);
    return (CellColumns){edge_grid_column(grid, from.x + along.x * enter - onward),
                         edge_grid_column(grid, from.x + along.x * leave + onward)};
}

// Counts the edge in its cells, or, once `listed` exists, files it there.
static void enter_edge(EdgeGrid *grid, uint32_t index)
{
    const Edge edge = grid->edges[index];
    const float margin = grid->margin + ROUNDING;
    const uint32_t last_row = edge_grid_row(grid, max_float(edge.from.y, edge.to.y) + margin);
    for (uint32_t row = edge_grid_row(grid, min_float(edge.from.y, edge.to.y) - margin);
         row <= last_row; row++) {
        const CellColumns span = columns_along(grid, edge.from, edge.to, row, margin);
        for (uint32_t column = min_u32(span.first, span.last);
             column <= max_u32(span.first, span.last); column++) {
            uint32_t *first = &grid->first[row * grid->columns + column];
            if (grid->listed == NULL)
                ++*first;
            else
                grid->listed[--*first] = index;
        }
    }
}

EdgeGrid edge_grid_build(const Outline *outline, float margin, uint32_t cells_per_edge, Pool *pool)
{
    const Vec2 size = vec_sub(outline->high, outline->low);
    const double wanted = fmin((double)max_u32(outline->count, 1) * cells_per_edge, MOST_CELLS);
    const float even_size = (float)sqrt((double)size.x * size.y / wanted);
    EdgeGrid grid = {.edges = outline->edges,
                     .margin = margin,
                     .low = outline->low,
                     .cell_size = max_float(even_size, max_float(margin, SMALLEST_CELL))};
    grid.cells_per_metre = 1 / grid.cell_size;
    grid.columns = (uint32_t)(size.x * grid.cells_per_metre) + 1;
    grid.rows = (uint32_t)(size.y * grid.cells_per_metre) + 1;
    const uint32_t cells = grid.columns * grid.rows;
    grid.first = POOL_NEW(pool, uint32_t, cells + 1);
    for (uint32_t i = 0; i < outline->count; i++)
        enter_edge(&grid, i);
    for (uint32_t cell = 1; cell <= cells; cell++)
        grid.first[cell] += grid.first[cell - 1];
    grid.listed = POOL_NEW(pool, uint32_t, grid.first[cells]);
    for (uint32_t i = outline->count; i-- > 0;)
        enter_edge(&grid, i);
    return grid;
}

// Along a ray to the right, crossings alternate between leaving and entering the area, so the first
// cell whose crossings do not cancel gives the answer.
static bool is_ray_inside(const EdgeGrid *grid, Vec2 point, float *first_crossing)
{
    const uint32_t row = edge_grid_row(grid, point.y);
    *first_crossing = INFINITY;
    for (uint32_t column = edge_grid_column(grid, point.x); column < grid->columns; column++) {
        int leavings = 0;
        const EdgeList list = edge_grid_cell(grid, column, row);
        for (const uint32_t *index = list.begin; index < list.end; index++) {
            const Edge *edge = &grid->edges[*index];
            // Most edges lie above or below the ray.
            if ((edge->from.y > point.y) == (edge->to.y > point.y))
                continue;
            const Point from = point_widened(edge->from);
            const Point to = point_widened(edge->to);
            const float x = ray_float_x(from, to, point.y);
            if (ray_crossing(from, to, point_widened(point), RAY_FLOAT) == RAY_CROSSES &&
                edge_grid_column(grid, x) == column) {
                leavings += to.y > point.y ? 1 : -1;
                *first_crossing = min_float(*first_crossing, x);
            }
        }
        if (leavings != 0)
            return leavings > 0;
    }
    return false;
}

void edge_grid_fill(EdgeGrid *grid, Pool *pool)
{
    grid->is_inside = POOL_NEW(pool, bool, (size_t)grid->columns * grid->rows);
    for (uint32_t row = 0; row < grid->rows; row++) {
        bool is_inside = false;
        bool is_known = false; // nothing changes from one cell without edges to the next
        for (uint32_t column = 0; column < grid->columns; column++) {
            const Vec2 middle = {(float)column + 0.5F, (float)row + 0.5F};
            const EdgeList edges = edge_grid_cell(grid, column, row);
            float crossing = 0;
            if (edges.begin == edges.end && !is_known)
                is_inside =
                    is_ray_inside(grid, vec_step(grid->low, middle, grid->cell_size), &crossing);
            is_known = edges.begin == edges.end;
            grid->is_inside[row * grid->columns + column] = is_known && is_inside;
        }
    }
}

bool edge_grid_contains_until(const EdgeGrid *grid, Vec2 point, float *until)
{
    *until = point.x;
    const uint32_t cell =
        edge_grid_row(grid, point.y) * grid->columns + edge_grid_column(grid, point.x);
    if (grid->is_inside != NULL && grid->first[cell] == grid->first[cell + 1])
        return grid->is_inside[cell];
    return is_ray_inside(grid, point, until);
}

bool edge_grid_contains(const EdgeGrid *grid, Vec2 point)
{
    float until = 0;
    return edge_grid_contains_until(grid, point, &until);
}

static float clearance_within(const EdgeGrid *grid, Vec2 point, float limit, Vec2 *nearest)
{
    const float reach = max_float(limit - grid->margin, 0);
    const uint32_t first_column = edge_grid_column(grid, point.x - reach);
    const uint32_t last_column = edge_grid_column(grid, point.x + reach);
    const uint32_t last_row = edge_grid_row(grid, point.y + reach);
    float least_sq = limit * limit;
    for (uint32_t row = edge_grid_row(grid, point.y - reach); row <= last_row; row++) {
        const uint32_t *end = edge_grid_cell(grid, last_column, row).end;
        for (const uint32_t *index = edge_grid_cell(grid, first_column, row).begin; index < end;
             index++) {
            const Vec2 on_edge = edge_nearest(grid->edges[*index], point);
            if (vec_distance_sq(on_edge, point) >= least_sq)
                continue;
            least_sq = vec_distance_sq(on_edge, point);
            if (nearest != NULL)
                *nearest = on_edge;
        }
    }
    return least_sq < limit * limit ? sqrtf(least_sq) : limit;
}

float edge_grid_clearance(const EdgeGrid *grid, Vec2 point, float limit, Vec2 *nearest)
{
    // Near cells first. That could change which of two equally near points is given.
    float near = grid->cell_size;
    while (nearest == NULL && 2 * near < limit) {
        const float clearance = clearance_within(grid, point, near, NULL);
        if (clearance < near)
            return clearance;
        near *= 2;
    }
    return clearance_within(grid, point, limit, nearest);
}

SweptDisc sweep_between(Vec2 from, Vec2 to, float radius)
{
    const Vec2 offset = vec_sub(to, from);
    return (SweptDisc){from, to, vec_unit_or(offset, (Vec2){1, 0}), vec_length(offset), radius};
}

// x along the sweep from its start, y to its left.
static inline Vec2 seen_from(const SweptDisc *sweep, Vec2 point)
{
    const Vec2 offset = vec_sub(point, sweep->from);
    return (Vec2){vec_dot(sweep->direction, offset), vec_cross(sweep->direction, offset)};
}

static inline bool touches(const SweptDisc *sweep, Edge edge)
{
    const float radius = sweep->radius;
    const Vec2 a = seen_from(sweep, edge.from);
    const Vec2 b = seen_from(sweep, edge.to);
    if (min_float(a.y, b.y) >= radius || max_float(a.y, b.y) <= -radius ||
        max_float(a.x, b.x) <= -radius || min_float(a.x, b.x) >= sweep->length + radius)
        return false;
    if ((a.y > 0) != (b.y > 0)) {
        const float crossing = a.x + (b.x - a.x) * a.y / (a.y - b.y);
        if (crossing >= 0 && crossing <= sweep->length)
            return true;
    }
    // Two segments that do not cross are nearest at an end of one of them.
    return (fabsf(a.y) < radius && a.x >= 0 && a.x <= sweep->length) ||
           (fabsf(b.y) < radius && b.x >= 0 && b.x <= sweep->length) ||
           vec_distance_sq(edge_nearest(edge, sweep->from), sweep->from) < radius * radius ||
           vec_distance_sq(edge_nearest(edge, sweep->to), sweep->to) < radius * radius;
}

bool sweep_touches(const SweptDisc *sweep, Edge edge)
{
    return touches(sweep, edge);
}

static uint32_t step_toward(uint32_t index, uint32_t last)
{
    return index < last ? index + 1 : index - 1;
}

// Cells are visited from the start outwards, since most lines are blocked early.
uint32_t edge_grid_obstacle(const EdgeGrid *grid, const SweptDisc *sweep)
{
    const uint32_t last_row = edge_grid_row(grid, sweep->to.y);
    for (uint32_t row = edge_grid_row(grid, sweep->from.y);; row = step_toward(row, last_row)) {
        const CellColumns span = columns_along(grid, sweep->from, sweep->to, row, 0);
        for (uint32_t column = span.first;; column = step_toward(column, span.last)) {
            const EdgeList list = edge_grid_cell(grid, column, row);
            for (const uint32_t *index = list.begin; index < list.end; index++) {
                if (touches(sweep, grid->edges[*index]))
                    return *index;
            }
            if (column == span.last)
                break;
        }
        if (row == last_row)
            return NO_EDGE;
    }
}
