#include "engine/navigation/links.h"

#include "base/parallel.h"
#include "engine/navigation/visibility.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BATCH_NODES = 512 };

typedef struct {
    const Roadmap *map;
    VisibleNodes *found; // for each batch, what its nodes found, one after another
    uint32_t *found_end; // for each node, in the order of `by_cell`, where its part of that ends
    atomic_size_t links, nodes_done;
    Progress progress;
    atomic_bool is_interrupted;
} LinkJob;

typedef struct {
    uint32_t from;
    const uint32_t *begin, *end;
} FoundNodes;

static FoundNodes found_from(const LinkJob *linking, uint32_t place)
{
    const uint32_t *items = linking->found[place / BATCH_NODES].items;
    return (FoundNodes){linking->map->by_cell[place].node,
                        items + (place % BATCH_NODES > 0 ? linking->found_end[place - 1] : 0),
                        items + linking->found_end[place]};
}

// Nodes that follow one another in `by_cell` see much the same walls, which stay in the cache.
static void link_range(void *context, Range range)
{
    LinkJob *linking = context;
    for (uint32_t i = range.begin; i < range.end; i++) {
        if (linking->links > MAX_ROADMAP_LINKS || linking->is_interrupted)
            return;
        VisibleNodes *found = &linking->found[i / BATCH_NODES];
        const size_t before = found->count;
        LIST_RESERVE(*found, 1);
        visibility_find(linking->map, linking->map->by_cell[i].node, found);
        linking->found_end[i] = (uint32_t)found->count;
        linking->links += 2 * (found->count - before);
        const double share = (double)++linking->nodes_done / linking->map->node_count;
        if (range.worker == 0 && !progress_report(linking->progress, share))
            linking->is_interrupted = true;
    }
}

// A node's links go by falling neighbour, which decides between paths of equal length. Handing each
// link to its other end, node by node, sorts them with no comparisons.
static void store_links(Roadmap *map, const LinkJob *linking, Pool *pool)
{
    const uint32_t count = map->node_count;
    uint32_t *first = map->first_link = POOL_NEW(pool, uint32_t, count + 1);
    RoadmapLink *links = map->links = POOL_NEW(pool, RoadmapLink, linking->links);
    for (uint32_t i = 0; i < count; i++) {
        const FoundNodes found = found_from(linking, i);
        for (const uint32_t *other = found.begin; other < found.end; other++) {
            first[found.from + 1]++;
            first[*other + 1]++;
        }
    }
    uint32_t *later_end = NEW(uint32_t, count); // a node's later neighbours come first
    uint32_t *filled_from = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        later_end[i] = first[i];
        filled_from[i] = first[i + 1] += first[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        const FoundNodes found = found_from(linking, i);
        for (const uint32_t *other = found.begin; other < found.end; other++)
            links[later_end[min_u32(found.from, *other)]++].to = max_u32(found.from, *other);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = first[i]; k < later_end[i]; k++) {
            const uint32_t later = links[k].to;
            links[--filled_from[later]] =
                (RoadmapLink){i, vec_distance(map->nodes[i].at, map->nodes[later].at)};
        }
        for (uint32_t k = later_end[i]; k < first[i + 1]; k++)
            links[--filled_from[links[k].to]] = (RoadmapLink){i, links[k].length};
    }
    free(later_end);
    free(filled_from);
}

static void find_shortest_links(Roadmap *map, Pool *pool)
{
    const uint32_t count = map->first_link[map->node_count];
    map->shortest_link = POOL_NEW(pool, float, count / LINKS_A_BLOCK + 1);
    for (uint32_t begin = 0; begin < count; begin += LINKS_A_BLOCK) {
        float shortest = INFINITY;
        for (uint32_t k = begin; k < min_u32(begin + LINKS_A_BLOCK, count); k++)
            shortest = min_float(shortest, map->links[k].length);
        map->shortest_link[begin / LINKS_A_BLOCK] = shortest;
    }
}

// By a sample of the nodes, with a wide margin, so that a hopeless plan is refused at once.
static bool is_far_over_limit(const Roadmap *map)
{
    enum { SAMPLE_STEP = 251 };
    VisibleNodes found = {0};
    uint64_t links = 0;
    for (uint32_t node = SAMPLE_STEP; node < map->node_count; node += SAMPLE_STEP) {
        found.count = 0;
        visibility_find(map, node, &found);
        links += 2 * found.count * SAMPLE_STEP;
    }
    free(found.items);
    return links / 2 > MAX_ROADMAP_LINKS;
}

bool links_build(Roadmap *map, uint32_t threads, Progress progress, Pool *pool, Error *error)
{
    visibility_prepare(map, pool);
    Pool scratch = {0};
    const uint32_t batches = map->node_count / BATCH_NODES + 1;
    LinkJob linking = {.map = map,
                       .found = POOL_NEW(&scratch, VisibleNodes, batches),
                       .found_end = POOL_NEW(&scratch, uint32_t, map->node_count),
                       .progress = progress};
    if (is_far_over_limit(map))
        linking.links = MAX_ROADMAP_LINKS + 1;
    parallel_for(map->node_count, BATCH_NODES, threads, link_range, &linking);
    const bool ok = linking.links <= MAX_ROADMAP_LINKS && !linking.is_interrupted;
    if (ok) {
        store_links(map, &linking, pool);
        find_shortest_links(map, pool);
    }
    for (uint32_t i = 0; i < batches; i++)
        free(linking.found[i].items);
    pool_free(&scratch);
    if (linking.is_interrupted)
        return FAIL(error, FAULT_INCOMPLETE, "interrupted while mapping it");
    return ok || FAIL(error, FAULT_DATA,
                      "its corners see one another along more than the limit of %d lines; join or "
                      "remove small obstacles, or use a part of the site",
                      MAX_ROADMAP_LINKS / 2);
}
