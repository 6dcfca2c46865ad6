#include "engine/navigation/target.h"

#include "engine/navigation/slope_search.h"

enum { CELLS_PER_EDGE = 256 };

void target_prepare(Target *target, const Roadmap *map, Pool *pool)
{
    if (target->area.count == 0) {
        target->area.low = target->area.high = (Vec2){INFINITY, INFINITY};
        return;
    }
    target->grid = edge_grid_build(&target->area, 0, CELLS_PER_EDGE, pool);
    edge_grid_fill(&target->grid, pool);
    if (map == NULL)
        return;
    target->shortest = exit_field_build(map, &target->area, pool);
    if (map->slopes != NULL)
        target->shortest.on_slopes = slope_field_build(map, &target->shortest, pool);
}
