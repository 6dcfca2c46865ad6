#include "engine/navigation/slope_graph.h"

#include "base/parallel.h"

#include <stdlib.h>

// The lattice is as fine as the terrain's cells, within these bounds.
static const float USUAL_LEAST_SPACING = 2, LEAST_SPACING = 0.5F; // m
enum { LEAST_ACROSS = 48, MOST_SQUARES = 60000 };

// In squares. The lattice's links run in 32 directions, which makes a way at most 1.3% too long.
enum { LATTICE_REACH = 3, CORNER_REACH = 2 };

// A corner keeps its shortest links to others, which lead through what the lattice does not enter.
enum { CORNER_LINKS = 12 };

static void lay_out(SlopeGraph *graph, const Outline *floor)
{
    const Terrain *terrain = graph->ground.terrain;
    const Vec2 size = vec_sub(floor->high, floor->low);
    const float cell = (float)fmin(terrain->cell_x, terrain->cell_y);
    const float wanted =
        min_float(max_float(cell, USUAL_LEAST_SPACING), max_float(size.x, size.y) / LEAST_ACROSS);
    const float spacing =
        max_float(max_float(wanted, LEAST_SPACING), sqrtf(size.x * size.y / MOST_SQUARES));
    graph->spacing = spacing;
    graph->ground.sample_step = clamp_float(cell / 2, spacing / 4, spacing);
    graph->columns = (uint32_t)(size.x / spacing) + 1;
    graph->rows = (uint32_t)(size.y / spacing) + 1;
    graph->low = vec_step(vec_mix(floor->low, floor->high, 0.5F),
                          (Vec2){(float)graph->columns, (float)graph->rows}, -spacing / 2);
}

LatticeBlock slope_graph_around(const SlopeGraph *graph, Vec2 point, uint32_t reach)
{
    const uint32_t column = cell_along(point.x - graph->low.x, 1 / graph->spacing, graph->columns);
    const uint32_t row = cell_along(point.y - graph->low.y, 1 / graph->spacing, graph->rows);
    return (LatticeBlock){column - min_u32(column, reach), row - min_u32(row, reach),
                          min_u32(column + reach, graph->columns - 1),
                          min_u32(row + reach, graph->rows - 1)};
}

static void add_lattice(Roadmap *map, SlopeGraph *graph, Pool *pool)
{
    RoadmapNode *nodes =
        POOL_NEW(pool, RoadmapNode, map->node_count + graph->columns * graph->rows);
    memcpy(nodes, map->nodes, map->node_count * sizeof *nodes);
    graph->node_count = map->node_count;
    for (uint32_t row = 0; row < graph->rows; row++) {
        for (uint32_t column = 0; column < graph->columns; column++) {
            const Vec2 at = vec_step(graph->low, (Vec2){(float)column + 0.5F, (float)row + 0.5F},
                                     graph->spacing);
            if (roadmap_fits(map, at))
                nodes[graph->node_count++] = (RoadmapNode){.at = at};
        }
    }
    map->nodes = nodes;
}

static uint32_t square_of(const SlopeGraph *graph, Vec2 point)
{
    const LatticeBlock block = slope_graph_around(graph, point, 0);
    return block.south * graph->columns + block.west;
}

static void index_nodes(const Roadmap *map, SlopeGraph *graph, Pool *pool)
{
    const uint32_t squares = graph->columns * graph->rows;
    uint32_t *first = graph->first_in_square = POOL_NEW(pool, uint32_t, squares + 1);
    graph->by_square = POOL_NEW(pool, uint32_t, graph->node_count);
    graph->heights = POOL_NEW(pool, float, graph->node_count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        graph->heights[node] = ground_height(&graph->ground, map->nodes[node].at);
        first[square_of(graph, map->nodes[node].at)]++;
    }
    for (uint32_t square = 1; square <= squares; square++)
        first[square] += first[square - 1];
    for (uint32_t node = 0; node < graph->node_count; node++)
        graph->by_square[--first[square_of(graph, map->nodes[node].at)]] = node;
}

typedef LIST(SlopeLink) SlopeLinks;

// Each link is found from one of its ends only.
typedef struct {
    const Roadmap *map;
    const SlopeGraph *graph;
    SlopeLinks *found; // by node
} SlopeLinking;

static void add_link(const SlopeLinking *linking, uint32_t from, uint32_t to)
{
    const RoadmapNode *nodes = linking->map->nodes;
    SlopeLink link = {.to = to};
    link.time =
        ground_walking_time(&linking->graph->ground, nodes[from].at, nodes[to].at, &link.time_back);
    LIST_PUSH(linking->found[from], link);
}

// Whether a step across the lattice passes no other node of it.
static bool is_new_direction(const SlopeGraph *graph, Vec2 step)
{
    const uint32_t across = (uint32_t)(fabsf(step.x) / graph->spacing + 0.5F);
    const uint32_t up = (uint32_t)(fabsf(step.y) / graph->spacing + 0.5F);
    return across == 1 || up == 1 || across * up == 2 * 3;
}

static void link_to_lattice(const SlopeLinking *linking, uint32_t node)
{
    const Roadmap *map = linking->map;
    const bool is_corner = node < map->node_count;
    const Vec2 at = map->nodes[node].at;
    const LatticeBlock block =
        slope_graph_around(linking->graph, at, is_corner ? CORNER_REACH : LATTICE_REACH);
    for (uint32_t row = block.south; row <= block.north; row++) {
        const NodeSpan span = slope_graph_row(linking->graph, block, row);
        for (const uint32_t *other = span.begin; other < span.end; other++) {
            const Vec2 to = map->nodes[*other].at;
            if (*other >= map->node_count && *other > node &&
                (is_corner || is_new_direction(linking->graph, vec_sub(to, at))) &&
                roadmap_is_clear(map, at, to))
                add_link(linking, node, *other);
        }
    }
}

static void link_to_corners(const SlopeLinking *linking, uint32_t corner)
{
    const Roadmap *map = linking->map;
    RoadmapLink shortest[CORNER_LINKS + 1];
    uint32_t count = 0;
    for (uint32_t k = map->first_link[corner]; k < map->first_link[corner + 1]; k++) {
        uint32_t at = count;
        for (; at > 0 && shortest[at - 1].length > map->links[k].length; at--)
            shortest[at] = shortest[at - 1];
        shortest[at] = map->links[k];
        count = min_u32(count + 1, CORNER_LINKS);
    }
    for (uint32_t i = 0; i < count; i++)
        add_link(linking, corner, shortest[i].to);
}

static void link_range(void *context, Range range)
{
    const SlopeLinking *linking = context;
    for (uint32_t node = range.begin; node < range.end; node++) {
        link_to_lattice(linking, node);
        if (node < linking->map->node_count)
            link_to_corners(linking, node);
    }
}

static void store_both_ways(SlopeGraph *graph, const SlopeLinks *found, Pool *pool)
{
    uint32_t *first = graph->first_link = POOL_NEW(pool, uint32_t, graph->node_count + 1);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        first[node] += (uint32_t)found[node].count;
        for (size_t k = 0; k < found[node].count; k++)
            first[found[node].items[k].to]++;
    }
    for (uint32_t node = 1; node <= graph->node_count; node++)
        first[node] += first[node - 1];
    graph->links = POOL_NEW(pool, SlopeLink, first[graph->node_count]);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        for (size_t k = 0; k < found[node].count; k++) {
            const SlopeLink link = found[node].items[k];
            graph->links[--first[node]] = link;
            graph->links[--first[link.to]] = (SlopeLink){node, link.time_back, link.time};
        }
    }
}

void slope_graph_build(Roadmap *map, const Outline *floor, SlopedGround ground, uint32_t threads,
                       Pool *pool)
{
    SlopeGraph *graph = POOL_NEW(pool, SlopeGraph, 1);
    graph->ground = ground;
    lay_out(graph, floor);
    add_lattice(map, graph, pool);
    index_nodes(map, graph, pool);
    SlopeLinking linking = {map, graph, NEW(SlopeLinks, graph->node_count)};
    parallel_for(graph->node_count, 512, threads, link_range, &linking);
    store_both_ways(graph, linking.found, pool);
    for (uint32_t node = 0; node < graph->node_count; node++)
        free(linking.found[node].items);
    free(linking.found);
    map->ground = &graph->ground;
    map->slopes = graph;
}
