#include "engine/sim/spawn_grid.h"

enum { CELLS_PER_EDGE = 256 };

SpawnGrid spawn_grid_build(const Outline *outline, Pool *pool)
{
    SpawnGrid grid = {outline, .edges = edge_grid_build(outline, 0, CELLS_PER_EDGE, pool)};
    const EdgeGrid *edges = &grid.edges;
    edge_grid_fill(&grid.edges, pool);
    for (uint32_t row = 0; row < edges->rows; row++) {
        for (uint32_t column = 0; column < edges->columns; column++) {
            const Vec2 corner =
                vec_step(edges->low, (Vec2){(float)column, (float)row}, edges->cell_size);
            const EdgeList listed = edge_grid_cell(edges, column, row);
            if (listed.begin < listed.end || edges->is_inside[row * edges->columns + column])
                LIST_PUSH(grid.cells, corner);
        }
    }
    pool_adopt(pool, grid.cells.items);
    return grid;
}

bool spawn_grid_draw(const SpawnGrid *grid, Random *random, Vec2 *point)
{
    const Vec2 corner = grid->cells.items[random_below(random, (uint32_t)grid->cells.count)];
    const float across = (float)random_uniform(random);
    const float up = (float)random_uniform(random);
    *point = vec_step(corner, (Vec2){across, up}, grid->edges.cell_size);
    return edge_grid_contains(&grid->edges, *point);
}

static Vec2 swapped_if(bool swap, Vec2 point)
{
    return swap ? (Vec2){point.y, point.x} : point;
}

SpawnPointList spawn_grid_lattice(const SpawnGrid *grid, Lattice lattice)
{
    const bool along_y = lattice.is_along_y;
    const double pitch = lattice.pitch;
    const double rise = pitch * sqrt(0.75);
    const double size = grid->edges.cell_size;
    const Vec2 first = swapped_if(along_y, vec_sub(grid->edges.low, lattice.anchor));
    SpawnPointList points = {0};
    for (size_t i = 0; i < grid->cells.count; i++) {
        // From whole cell numbers, so that neighbouring cells agree on their shared side.
        const Vec2 offset = swapped_if(along_y, vec_sub(grid->cells.items[i], grid->edges.low));
        const double column = round(offset.x / size);
        const double row = round(offset.y / size);
        const int32_t end_line = (int32_t)ceil((first.y + (row + 1) * size) / rise);
        for (int32_t line = (int32_t)ceil((first.y + row * size) / rise); line < end_line; line++) {
            const double shift = line % 2 == 0 ? 0 : 0.5;
            const int32_t end = (int32_t)ceil((first.x + (column + 1) * size) / pitch - shift);
            for (int32_t k = (int32_t)ceil((first.x + column * size) / pitch - shift); k < end;
                 k++) {
                const Vec2 step = {(float)((k + shift) * pitch), (float)(line * rise)};
                const Vec2 point = vec_add(lattice.anchor, swapped_if(along_y, step));
                if (edge_grid_contains(&grid->edges, point))
                    LIST_PUSH(points, point);
            }
        }
    }
    return points;
}
