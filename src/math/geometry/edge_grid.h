// Finds the edges of an outline near a point or along a line.
#ifndef THRONG_MATH_GEOMETRY_EDGE_GRID_H
#define THRONG_MATH_GEOMETRY_EDGE_GRID_H

#include "base/memory.h"
#include "math/geometry/outline.h"

#define NO_EDGE UINT32_MAX

typedef struct {
    const Edge *edges;
    float margin; // a cell lists every edge within this distance of it
    Vec2 low;
    float cell_size, cells_per_metre;
    uint32_t columns, rows;
    uint32_t *first; // where each cell's part of `listed` starts, and then the end
    uint32_t *listed;
    bool *is_inside; // of each cell that lists no edge; NULL until edge_grid_fill
} EdgeGrid;

typedef struct {
    const uint32_t *begin, *end;
} EdgeList;

// Many cells an edge suit look-ups at points; few suit long lines.
EdgeGrid edge_grid_build(const Outline *outline, float margin, uint32_t cells_per_edge, Pool *pool);

// Settles which of the cells without edges are inside, which makes edge_grid_contains quick there.
void edge_grid_fill(EdgeGrid *grid, Pool *pool);

// Which of `count` equal cells holds `offset`; the first and last reach to infinity.
static inline uint32_t cell_along(float offset, float cells_per_metre, uint32_t count)
{
    return (uint32_t)clamp_float(offset * cells_per_metre, 0, (float)(count - 1));
}

static inline EdgeList edge_grid_cell(const EdgeGrid *grid, uint32_t column, uint32_t row)
{
    const uint32_t *first = &grid->first[row * grid->columns + column];
    return (EdgeList){grid->listed + first[0], grid->listed + first[1]};
}

static inline uint32_t edge_grid_column(const EdgeGrid *grid, float x)
{
    return cell_along(x - grid->low.x, grid->cells_per_metre, grid->columns);
}

static inline uint32_t edge_grid_row(const EdgeGrid *grid, float y)
{
    return cell_along(y - grid->low.y, grid->cells_per_metre, grid->rows);
}

// Includes every edge within the margin of the point.
static inline EdgeList edge_grid_near(const EdgeGrid *grid, Vec2 point)
{
    return edge_grid_cell(grid, edge_grid_column(grid, point.x), edge_grid_row(grid, point.y));
}

bool edge_grid_contains(const EdgeGrid *grid, Vec2 point);

// The answer also holds to the right of the point, wherever x is less than `until`.
bool edge_grid_contains_until(const EdgeGrid *grid, Vec2 point, float *until);

// The distance to the nearest edge, or `limit` if none is nearer. If one is, `nearest` (which may
// be NULL) gets its nearest point.
float edge_grid_clearance(const EdgeGrid *grid, Vec2 point, float limit, Vec2 *nearest);

// A straight walk by a body of some radius.
typedef struct {
    Vec2 from, to, direction;
    float length, radius;
} SweptDisc;

SweptDisc sweep_between(Vec2 from, Vec2 to, float radius);
bool sweep_touches(const SweptDisc *sweep, Edge edge);

// An edge that the sweep touches, or NO_EDGE. Its radius must not exceed the margin.
uint32_t edge_grid_obstacle(const EdgeGrid *grid, const SweptDisc *sweep);

#endif
