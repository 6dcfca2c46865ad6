#include "engine/navigation/target.h"

enum { CELLS_PER_EDGE = 256 };

void target_prepare(Target *target, const Roadmap *map, Pool *pool)
{
    target->grid = edge_grid_build(&target->area, 0, CELLS_PER_EDGE, pool);
    edge_grid_fill(&target->grid, pool);
    target->shortest = exit_field_build(map, &target->area, pool);
}
