// Finds the nodes that a node is linked to, at a cost that follows how much it can see and not the
// size of the plan.
#ifndef THRONG_ENGINE_NAVIGATION_VISIBILITY_H
#define THRONG_ENGINE_NAVIGATION_VISIBILITY_H

#include "engine/navigation/roadmap.h"

typedef LIST(uint32_t) VisibleNodes;

// The nodes in each cell of the walls' grid.
typedef struct {
    const Roadmap *map;
    uint32_t *first; // where each cell's part of `listed` starts, and then the end
    uint32_t *listed;
} NodeGrid;

NodeGrid node_grid_build(const Roadmap *map, Pool *pool);

// Appends, in no useful order, nodes that are linked to `node`. Two nodes are linked if both are
// grazed and edge_grid_obstacle finds nothing from the earlier to the later. Each link is found
// from exactly one of its ends.
void visibility_find(const NodeGrid *grid, uint32_t node, VisibleNodes *found);

#endif
