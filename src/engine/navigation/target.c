#include "engine/navigation/target.h"

enum { CELLS_PER_EDGE = 256 };

void target_prepare(Target *target, const Roadmap *map, Pool *pool)
{
    if (target->area.count == 0) {
        target->area.low = target->area.high = (Vec2){INFINITY, INFINITY};
        return;
    }
    target->grid = edge_grid_build(&target->area, 0, CELLS_PER_EDGE, pool);
    edge_grid_fill(&target->grid, pool);
    if (map != NULL)
        target->shortest = exit_field_build(map, &target->area, pool);
}
