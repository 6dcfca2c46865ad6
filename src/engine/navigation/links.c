#include "engine/navigation/links.h"

#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BEARINGS = 256 };

typedef LIST(uint32_t) VisibleNodes;

typedef struct {
    const Roadmap *map;
    VisibleNodes *later; // for each node, the later nodes that it is linked to
    atomic_size_t links, pairs_tried;
    Progress progress;
    atomic_bool is_interrupted;
} LinkJob;

static uint32_t bearing_of(Vec2 direction)
{
    const float share = direction.y / (fabsf(direction.x) + fabsf(direction.y));
    return cell_along(direction.x >= 0 ? 1 + share : 3 - share, BEARINGS / 4.0F, BEARINGS);
}

static void link_node(const Roadmap *map, uint32_t index, VisibleNodes *later)
{
    // The wall that hid one node probably hides the next on the same bearing.
    uint32_t suspect[BEARINGS] = {0};
    const RoadmapNode from = map->nodes[index];
    for (uint32_t other = index + 1; other < map->node_count; other++) {
        const RoadmapNode *to = &map->nodes[other];
        if (!node_is_grazed(&from, to->at, map->slack) || !node_is_grazed(to, from.at, map->slack))
            continue;
        const SweptDisc sweep = sweep_between(from.at, to->at, map->radius);
        uint32_t *wall = &suspect[bearing_of(sweep.direction)];
        if (sweep_touches(&sweep, map->walls.edges[*wall]))
            continue;
        const uint32_t obstacle = edge_grid_obstacle(&map->walls, &sweep);
        if (obstacle == NO_EDGE)
            LIST_PUSH(*later, other);
        else
            *wall = obstacle;
    }
}

static void link_range(void *context, Range range)
{
    LinkJob *linking = context;
    const size_t count = linking->map->node_count;
    for (uint32_t i = range.begin; i < range.end; i++) {
        if (linking->links > MAX_ROADMAP_LINKS || linking->is_interrupted)
            return;
        link_node(linking->map, i, &linking->later[i]);
        linking->links += 2 * linking->later[i].count;
        linking->pairs_tried += 2 * (count - i) - 1;
        if (range.worker == 0 && !progress_report(linking->progress, (double)linking->pairs_tried /
                                                                         (double)(count * count)))
            linking->is_interrupted = true;
    }
}

static void store_links(Roadmap *map, const LinkJob *linking, Pool *pool)
{
    uint32_t *first = map->first_link = POOL_NEW(pool, uint32_t, map->node_count + 1);
    map->links = POOL_NEW(pool, RoadmapLink, linking->links);
    for (uint32_t i = 0; i < map->node_count; i++) {
        for (size_t k = 0; k < linking->later[i].count; k++) {
            first[i]++;
            first[linking->later[i].items[k]]++;
        }
    }
    for (uint32_t i = 1; i <= map->node_count; i++)
        first[i] += first[i - 1];
    for (uint32_t i = 0; i < map->node_count; i++) {
        for (size_t k = 0; k < linking->later[i].count; k++) {
            const uint32_t other = linking->later[i].items[k];
            const float length = vec_distance(map->nodes[i].at, map->nodes[other].at);
            map->links[--first[i]] = (RoadmapLink){other, length};
            map->links[--first[other]] = (RoadmapLink){i, length};
        }
    }
}

bool links_build(Roadmap *map, uint32_t threads, Progress progress, Pool *pool, Error *error)
{
    LinkJob linking = {
        .map = map, .later = NEW(VisibleNodes, map->node_count), .progress = progress};
    parallel_for(map->node_count, 512, threads, link_range, &linking);
    const bool ok = linking.links <= MAX_ROADMAP_LINKS && !linking.is_interrupted;
    if (ok)
        store_links(map, &linking, pool);
    for (uint32_t i = 0; i < map->node_count; i++)
        free(linking.later[i].items);
    free(linking.later);
    if (linking.is_interrupted)
        return FAIL(error, FAULT_INCOMPLETE, "interrupted while mapping it");
    return ok || FAIL(error, FAULT_DATA,
                      "its corners see one another along more than the limit of %d lines; join or "
                      "remove small obstacles",
                      MAX_ROADMAP_LINKS / 2);
}
