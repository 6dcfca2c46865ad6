// The shortest ways from every node to the nearest of some starting nodes. Its heap holds each node
// once, which matters on long straight streets, where a node's length falls hundreds of times.
#ifndef THRONG_ENGINE_NAVIGATION_DIJKSTRA_H
#define THRONG_ENGINE_NAVIGATION_DIJKSTRA_H

#include "engine/navigation/roadmap.h"

// `length` comes with INFINITY for all but the starting nodes. Each node that it lowers gets its
// next node in `onward`, and that one's `label`. Those two may both be NULL.
void dijkstra_spread(const Roadmap *map, float *length, uint32_t *onward, uint32_t *label);

#endif
