// Finds the nodes that are in view of a node or a point.
#ifndef THRONG_ENGINE_NAVIGATION_VISIBILITY_H
#define THRONG_ENGINE_NAVIGATION_VISIBILITY_H

#include "engine/navigation/roadmap.h"

typedef LIST(uint32_t) VisibleNodes;

// Sets the map's `first_in_cell` and `by_cell`, which the rest need.
void visibility_prepare(Roadmap *map, Pool *pool);

// Appends, in no useful order, nodes that are linked to `node`. Two nodes are linked if both are
// grazed and edge_grid_obstacle finds nothing from the earlier to the later. Each link is found
// from exactly one of its ends.
void visibility_find(const Roadmap *map, uint32_t node, VisibleNodes *found);

// Returns whether to go on.
typedef bool NodeVisitor(void *context, uint32_t node);

// Visits every node to which roadmap_is_clear from a point of the floor, and some others near them.
// A node may come more than once.
void visibility_visit(const Roadmap *map, Vec2 point, NodeVisitor *visit, void *context);

#endif
