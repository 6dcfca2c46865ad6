// On a terrain, the quickest way may bend where there is no corner. This graph has the roadmap's
// nodes and a lattice over the open ground, and its links know the time of walking each way.
#ifndef THRONG_ENGINE_NAVIGATION_SLOPE_GRAPH_H
#define THRONG_ENGINE_NAVIGATION_SLOPE_GRAPH_H

#include "engine/navigation/search.h"

typedef struct {
    uint32_t to;
    float time, time_back;
} SlopeLink;

// The lattice's nodes follow the corners in the map's `nodes`, beyond its `node_count`. They have
// no `outward`.
struct SlopeGraph {
    SlopedGround ground;
    uint32_t node_count;  // with the corners
    float *heights;       // by node
    uint32_t *first_link; // for each node, and then the end
    SlopeLink *links;
    // Squares, each with at most one node of the lattice, at its centre.
    Vec2 low;
    float spacing;
    uint32_t columns, rows;
    uint32_t *first_in_square; // for each square, and then the end
    uint32_t *by_square;       // the nodes
};

// Sets the map's `ground` and `slopes`. The ground's `sample_step` is chosen here.
void slope_graph_build(Roadmap *map, const Outline *floor, SlopedGround ground, uint32_t threads,
                       Pool *pool);

// Inclusive.
typedef struct {
    uint32_t west, south, east, north;
} LatticeBlock;

// The square of a point, and those up to `reach` squares from it.
LatticeBlock slope_graph_around(const SlopeGraph *graph, Vec2 point, uint32_t reach);

typedef struct {
    const uint32_t *begin, *end;
} NodeSpan;

static inline NodeSpan slope_graph_row(const SlopeGraph *graph, LatticeBlock block, uint32_t row)
{
    const uint32_t *first = graph->first_in_square + (size_t)row * graph->columns;
    return (NodeSpan){graph->by_square + first[block.west],
                      graph->by_square + first[block.east + 1]};
}

#endif
