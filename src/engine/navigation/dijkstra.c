#include "engine/navigation/dijkstra.h"

#include <stdlib.h>

typedef struct {
    float length;
    uint32_t node;
} ReachedNode;

typedef struct {
    ReachedNode *heap; // from index 1
    uint32_t count;
    uint32_t *place; // in the heap, by node; 0 if it is not there
} NodeHeap;

static inline void put(NodeHeap *open, uint32_t at, ReachedNode reached)
{
    open->heap[at] = reached;
    open->place[reached.node] = at;
}

static inline void add_or_lower(NodeHeap *open, ReachedNode reached)
{
    uint32_t at = open->place[reached.node] != 0 ? open->place[reached.node] : ++open->count;
    for (; at > 1 && reached.length < open->heap[at / 2].length; at /= 2)
        put(open, at, open->heap[at / 2]);
    put(open, at, reached);
}

static ReachedNode take_nearest(NodeHeap *open)
{
    const ReachedNode nearest = open->heap[1];
    const ReachedNode last = open->heap[open->count--];
    uint32_t at = 1;
    for (uint32_t child = 2; child <= open->count; at = child, child *= 2) {
        child += child < open->count && open->heap[child + 1].length < open->heap[child].length;
        if (open->heap[child].length >= last.length)
            break;
        put(open, at, open->heap[child]);
    }
    put(open, at, last);
    open->place[nearest.node] = 0;
    return nearest;
}

// Of the way through a node's portal, toward the node.
static RoadmapLink link_from_twin(const Roadmap *map, uint32_t node)
{
    const uint32_t twin = roadmap_twin_of(map, node);
    return (RoadmapLink){twin, roadmap_portal_at(map, twin)->toll};
}

void dijkstra_spread(const Roadmap *map, float *length, uint32_t *onward, uint32_t *label)
{
    NodeHeap open = {NEW(ReachedNode, map->node_count + 1), 0, NEW(uint32_t, map->node_count)};
    for (uint32_t node = 0; node < map->node_count; node++) {
        if (length[node] < INFINITY)
            add_or_lower(&open, (ReachedNode){length[node], node});
    }
    while (open.count > 0) {
        const ReachedNode next = take_nearest(&open);
        const uint32_t end = map->first_link[next.node + 1];
        const bool has_twin = roadmap_portal_at(map, next.node) != NULL;
        for (uint32_t k = map->first_link[next.node]; k < end + has_twin; k++) {
            const RoadmapLink link = k < end ? map->links[k] : link_from_twin(map, next.node);
            if (next.length + link.length >= length[link.to])
                continue;
            length[link.to] = next.length + link.length;
            add_or_lower(&open, (ReachedNode){length[link.to], link.to});
            if (onward != NULL) {
                onward[link.to] = next.node;
                label[link.to] = label[next.node];
            }
        }
    }
    free(open.heap);
    free(open.place);
}
