#include "engine/navigation/slope_search.h"

#include "base/heap.h"

#include <stdlib.h>

// A way must save this share of the time to replace the shortest path.
static const float LEAST_SAVING = 0.01F;

// A straight leg replaces several unless it takes longer by more than this share.
static const float STRAIGHTENING = 0.002F;

// In squares of the lattice: how far a first or a last leg reaches.
enum { LEG_REACH = 2 };

static bool is_sooner(OpenNode a, OpenNode b)
{
    return a.estimate < b.estimate;
}

static float leg_time(const Roadmap *map, Vec2 from, Vec2 to)
{
    return ground_walking_time(map->ground, from, to, NULL);
}

// INFINITY if a wall is in the way.
static float clear_leg_time(const Roadmap *map, Vec2 from, Vec2 to)
{
    return roadmap_is_clear(map, from, to) ? leg_time(map, from, to) : INFINITY;
}

typedef struct {
    Vec2 at;
    uint32_t node; // NO_NODE at the two ends
    float time;    // from the start
} WayBend;

typedef struct {
    WayBend *items;
    size_t count, capacity;
    const Edge *exit; // if not NULL, the last leg goes to the nearest point of this
} WayBends;

static float path_time(const PathSearch *search, Vec2 from, Vec2 to)
{
    float time = 0;
    for (size_t i = 0; i < search->nodes.count; i++) {
        const Vec2 next = search->map->nodes[search->nodes.items[i]].at;
        time += leg_time(search->map, from, next);
        from = next;
    }
    return time + leg_time(search->map, from, to);
}

// A far bend that a straight leg reaches as quickly as the way does, and the time of that leg. The
// stride doubles while such legs are found, and then halves.
static size_t find_shortcut(const Roadmap *map, const WayBends *way, size_t start, float *time)
{
    const WayBend *bends = way->items;
    size_t reached = start + 1;
    *time = bends[reached].time - bends[start].time;
    bool has_failed = false;
    for (size_t stride = 1; stride > 0 && reached + 1 < way->count;
         stride = has_failed ? stride / 2 : stride * 2) {
        const size_t tried = min_size(reached + stride, way->count - 1);
        const Vec2 to = way->exit != NULL && tried + 1 == way->count
                            ? edge_nearest(*way->exit, bends[start].at)
                            : bends[tried].at;
        const float straight = clear_leg_time(map, bends[start].at, to);
        if (straight <= (*time + bends[tried].time - bends[reached].time) * (1 + STRAIGHTENING)) {
            reached = tried;
            *time = straight;
        } else {
            has_failed = true;
        }
    }
    return reached;
}

// Straightens the way, and returns whether it was worth taking. Frees it.
static bool adopt_if_quicker(PathSearch *search, WayBends *way)
{
    float total = 0;
    size_t kept = 0;
    for (size_t at = 0; at + 1 < way->count;) {
        float time = 0;
        at = find_shortcut(search->map, way, at, &time);
        total += time;
        way->items[kept++].node = way->items[at].node;
    }
    const bool is_quicker = total < (1 - LEAST_SAVING) * search->length;
    if (is_quicker) {
        search->length = total;
        search->nodes.count = 0;
        for (size_t i = 0; i + 1 < kept; i++)
            LIST_PUSH(search->nodes, way->items[i].node);
    }
    free(way->items);
    return is_quicker;
}

typedef struct {
    PathSearch *search;
    Vec2 goal;
    float goal_height;
    float best;    // the time to beat
    uint32_t last; // the node before the goal on the best way so far, or NO_NODE
} SlopeQuery;

static void open_node(SlopeQuery *query, uint32_t node, uint32_t via, float time)
{
    PathSearch *search = query->search;
    NodeVisit *visit = &search->slope_visits[node];
    if (visit->opened == search->slope_serial && visit->length <= time)
        return;
    *visit = (NodeVisit){time, via, search->slope_serial, visit->closed};
    const float estimate =
        time + slope_least_time(vec_distance(search->map->nodes[node].at, query->goal),
                                query->goal_height - search->map->slopes->heights[node]);
    if (estimate < query->best)
        HEAP_PUSH(search->heap, ((OpenNode){estimate, node, via}), is_sooner);
}

static void open_first_leg(SlopeQuery *query, Vec2 from, uint32_t node)
{
    const Roadmap *map = query->search->map;
    open_node(query, node, NO_NODE, clear_leg_time(map, from, map->nodes[node].at));
}

static void open_first_legs(SlopeQuery *query, Vec2 from)
{
    PathSearch *search = query->search;
    const SlopeGraph *graph = search->map->slopes;
    if (search->slope_visits == NULL || search->slope_serial == UINT32_MAX) {
        free(search->slope_visits);
        search->slope_visits = NEW(NodeVisit, graph->node_count);
        search->slope_serial = 0;
    }
    search->slope_serial++;
    search->heap.count = 0;
    const LatticeBlock block = slope_graph_around(graph, from, LEG_REACH);
    for (uint32_t row = block.south; row <= block.north; row++) {
        const NodeSpan span = slope_graph_row(graph, block, row);
        for (const uint32_t *node = span.begin; node < span.end; node++)
            open_first_leg(query, from, *node);
    }
    if (search->nodes.count > 0)
        open_first_leg(query, from, search->nodes.items[0]);
}

// A*. The shortest path's first and last corners serve too, since its ends may lie in passages that
// the lattice does not enter.
static void find_quickest(SlopeQuery *query, Vec2 from)
{
    PathSearch *search = query->search;
    const Roadmap *map = search->map;
    const SlopeGraph *graph = map->slopes;
    const uint32_t last_corner =
        search->nodes.count > 0 ? search->nodes.items[search->nodes.count - 1] : NO_NODE;
    open_first_legs(query, from);
    while (search->heap.count > 0 && search->heap.items[0].estimate < query->best) {
        const uint32_t node = search->heap.items[0].node;
        HEAP_REMOVE_FIRST(search->heap, is_sooner);
        NodeVisit *visit = &search->slope_visits[node];
        if (visit->closed == search->slope_serial)
            continue;
        visit->closed = search->slope_serial;
        const Vec2 at = map->nodes[node].at;
        if (node == last_corner ||
            vec_distance(at, query->goal) < (LEG_REACH + 1) * graph->spacing) {
            const float time = visit->length + clear_leg_time(map, at, query->goal);
            query->last = time < query->best ? node : query->last;
            query->best = min_float(time, query->best);
        }
        for (uint32_t k = graph->first_link[node]; k < graph->first_link[node + 1]; k++) {
            const SlopeLink link = graph->links[k];
            if (search->slope_visits[link.to].closed != search->slope_serial)
                open_node(query, link.to, node, visit->length + link.time);
        }
    }
}

void slope_improve_to_point(PathSearch *search, Vec2 from, Vec2 to)
{
    const Roadmap *map = search->map;
    const float goal_height = ground_height(map->ground, to);
    const float least =
        slope_least_time(search->length, goal_height - ground_height(map->ground, from));
    search->length = path_time(search, from, to);
    if ((1 - LEAST_SAVING) * search->length <= least)
        return;
    SlopeQuery query = {search, to, goal_height, search->length, NO_NODE};
    find_quickest(&query, from);
    if (query.last == NO_NODE)
        return;
    const NodeVisit *visits = search->slope_visits;
    WayBends way = {.count = 2};
    for (uint32_t node = query.last; node != NO_NODE; node = visits[node].via)
        way.count++;
    way.items = NEW(WayBend, way.count);
    size_t at = way.count;
    way.items[--at] = (WayBend){to, NO_NODE, query.best};
    for (uint32_t node = query.last; node != NO_NODE; node = visits[node].via)
        way.items[--at] = (WayBend){map->nodes[node].at, node, visits[node].length};
    way.items[0] = (WayBend){from, NO_NODE, 0};
    adopt_if_quicker(search, &way);
}

typedef LIST(OpenNode) OpenNodes;

static void offer_last_leg(const Roadmap *map, const Outline *area, uint32_t node, uint32_t edge,
                           const SlopeField *field)
{
    const Vec2 at = map->nodes[node].at;
    const float time = clear_leg_time(map, at, edge_nearest(area->edges[edge], at));
    if (time < field->time[node]) {
        field->time[node] = time;
        field->edge[node] = edge;
    }
}

static void offer_last_legs(const Roadmap *map, const ExitField *shortest, const SlopeField *field)
{
    const SlopeGraph *graph = map->slopes;
    for (uint32_t corner = 0; corner < map->node_count; corner++) {
        if (shortest->onward[corner] == NO_NODE && shortest->length[corner] < INFINITY)
            offer_last_leg(map, shortest->area, corner, shortest->edge[corner], field);
    }
    for (uint32_t i = 0; i < shortest->area->count; i++) {
        const Edge edge = shortest->area->edges[i];
        const LatticeBlock low = slope_graph_around(graph, vec_min(edge.from, edge.to), LEG_REACH);
        const LatticeBlock high = slope_graph_around(graph, vec_max(edge.from, edge.to), LEG_REACH);
        const LatticeBlock block = {low.west, low.south, high.east, high.north};
        for (uint32_t row = block.south; row <= block.north; row++) {
            const NodeSpan span = slope_graph_row(graph, block, row);
            for (const uint32_t *node = span.begin; node < span.end; node++) {
                const Vec2 at = map->nodes[*node].at;
                if (vec_distance(at, edge_nearest(edge, at)) < (LEG_REACH + 1) * graph->spacing)
                    offer_last_leg(map, shortest->area, *node, i, field);
            }
        }
    }
}

// Dijkstra's search, backward from the area.
const SlopeField *slope_field_build(const Roadmap *map, const ExitField *shortest, Pool *pool)
{
    const SlopeGraph *graph = map->slopes;
    SlopeField *field = POOL_NEW(pool, SlopeField, 1);
    *field = (SlopeField){POOL_NEW(pool, float, graph->node_count),
                          POOL_NEW(pool, uint32_t, graph->node_count),
                          POOL_NEW(pool, uint32_t, graph->node_count)};
    for (uint32_t node = 0; node < graph->node_count; node++) {
        field->time[node] = INFINITY;
        field->onward[node] = NO_NODE;
    }
    offer_last_legs(map, shortest, field);
    OpenNodes heap = {0};
    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (field->time[node] < INFINITY)
            HEAP_PUSH(heap, ((OpenNode){field->time[node], node, NO_NODE}), is_sooner);
    }
    while (heap.count > 0) {
        const OpenNode next = heap.items[0];
        HEAP_REMOVE_FIRST(heap, is_sooner);
        if (next.estimate > field->time[next.node])
            continue;
        for (uint32_t k = graph->first_link[next.node]; k < graph->first_link[next.node + 1]; k++) {
            const SlopeLink link = graph->links[k];
            const float time = next.estimate + link.time_back;
            if (time >= field->time[link.to])
                continue;
            field->time[link.to] = time;
            field->onward[link.to] = next.node;
            field->edge[link.to] = field->edge[next.node];
            HEAP_PUSH(heap, ((OpenNode){time, link.to, next.node}), is_sooner);
        }
    }
    free(heap.items);
    return field;
}

static void offer_first_leg(const Roadmap *map, const SlopeField *field, Vec2 from, uint32_t node,
                            OpenNode *best)
{
    const Vec2 at = map->nodes[node].at;
    if (field->time[node] + way_least_length(map, vec_distance(from, at)) >= best->estimate)
        return;
    const float time = clear_leg_time(map, from, at) + field->time[node];
    if (time < best->estimate)
        *best = (OpenNode){time, node, NO_NODE};
}

// Where a path that has these nodes meets an edge of the area.
static Vec2 path_end(const PathSearch *search, const Outline *area, Vec2 from)
{
    const size_t count = search->nodes.count;
    return edge_nearest(area->edges[search->exit_edge],
                        count > 0 ? search->map->nodes[search->nodes.items[count - 1]].at : from);
}

void slope_improve_to_exit(PathSearch *search, const ExitField *field, Vec2 from)
{
    const Roadmap *map = search->map;
    const SlopeField *quickest = field->on_slopes;
    search->length = path_time(search, from, path_end(search, field->area, from));
    OpenNode best = {search->length, NO_NODE, NO_NODE};
    if (search->nodes.count > 0)
        offer_first_leg(map, quickest, from, search->nodes.items[0], &best);
    const LatticeBlock block = slope_graph_around(map->slopes, from, LEG_REACH);
    for (uint32_t row = block.south; row <= block.north; row++) {
        const NodeSpan span = slope_graph_row(map->slopes, block, row);
        for (const uint32_t *node = span.begin; node < span.end; node++)
            offer_first_leg(map, quickest, from, *node, &best);
    }
    if (best.node == NO_NODE)
        return;
    const uint32_t edge = quickest->edge[best.node];
    WayBends way = {.exit = &field->area->edges[edge]};
    LIST_PUSH(way, (WayBend){from, NO_NODE, 0});
    for (uint32_t node = best.node; node != NO_NODE; node = quickest->onward[node])
        LIST_PUSH(way, (WayBend){map->nodes[node].at, node, best.estimate - quickest->time[node]});
    const Vec2 end = edge_nearest(*way.exit, way.items[way.count - 1].at);
    LIST_PUSH(way, (WayBend){end, NO_NODE, best.estimate});
    if (adopt_if_quicker(search, &way))
        search->exit_edge = edge;
}
