// Which of the lanes have walls to mind.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_WALLS_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_WALLS_H

#include "engine/locomotion/vector/lanes.h"
#include "engine/locomotion/walls.h"

// A bit for each of the first lanes whose cell lists a wall: edge_grid_near, for all at once.
ALWAYS_INLINE uint32_t lanes_near_walls(const EdgeGrid *grid, Vectors position, uint32_t count)
{
    const Vectors cells = scale(sub(position, vectors(splat(grid->low.x), splat(grid->low.y))),
                                splat(grid->cells_per_metre));
    const Integers cell =
        whole_part(clamp(cells.y, 0, (float)(grid->rows - 1))) * (int32_t)grid->columns +
        whole_part(clamp(cells.x, 0, (float)(grid->columns - 1)));
    const uint32_t *cells_of_lanes = (const uint32_t *)&cell;
    uint32_t bits = 0;
    for (uint32_t lane = LANES; lane-- > 0;) {
        const uint32_t *first = grid->first + cells_of_lanes[lane];
        bits = 2 * bits + (first[0] < first[1]);
    }
    return bits & ((1U << count) - 1);
}

#endif
