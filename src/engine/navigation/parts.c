#include "engine/navigation/parts.h"

#include "engine/navigation/visibility.h"

#include <stdlib.h>

// Parts are numbered from 1, so 0 marks a node that is yet to be reached.
static uint32_t flood_part(const Roadmap *map, uint32_t start, uint32_t part, uint32_t *queue)
{
    uint32_t *part_of = map->part_of;
    uint32_t count = 0;
    queue[count++] = start;
    part_of[start] = part;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t node = queue[next];
        const uint32_t end = map->first_link[node + 1];
        const bool has_twin = roadmap_portal_at(map, node) != NULL;
        for (uint32_t k = map->first_link[node]; k < end + has_twin; k++) {
            const uint32_t other = k < end ? map->links[k].to : roadmap_twin_of(map, node);
            if (part_of[other] != 0)
                continue;
            part_of[other] = part;
            queue[count++] = other;
        }
    }
    return count;
}

void parts_label(Roadmap *map, Pool *pool)
{
    map->part_of = POOL_NEW(pool, uint32_t, map->node_count);
    uint32_t *queue = NEW(uint32_t, map->node_count);
    uint32_t parts = 0;
    uint32_t most_nodes = 0;
    for (uint32_t node = 0; node < map->node_count; node++) {
        const uint32_t size = map->part_of[node] == 0 ? flood_part(map, node, ++parts, queue) : 0;
        if (size > most_nodes) {
            most_nodes = size;
            map->largest_part = parts;
        }
    }
    free(queue);
}

static bool has_part(const PointParts *point, uint32_t part)
{
    for (size_t i = 0; i < point->parts.count; i++) {
        if (point->parts.items[i] == part)
            return true;
    }
    return false;
}

typedef struct {
    const Roadmap *map;
    PointParts *point;
    uint32_t sought;
} PartSearch;

static bool note_part(void *context, uint32_t index)
{
    const PartSearch *search = context;
    const Roadmap *map = search->map;
    PointParts *point = search->point;
    const uint32_t part = map->part_of[index];
    if (has_part(point, part) || !roadmap_may_join(map, &map->nodes[index], point->at) ||
        !roadmap_is_clear(map, point->at, map->nodes[index].at))
        return true;
    LIST_PUSH(point->parts, part);
    return part != search->sought;
}

static bool reaches(const Roadmap *map, PointParts *point, uint32_t part)
{
    if (!point->is_complete && !has_part(point, part)) {
        visibility_visit(map, point->at, note_part, &(PartSearch){map, point, part});
        point->is_complete = !has_part(point, part);
    }
    return has_part(point, part);
}

bool parts_join(const Roadmap *map, PointParts *from, PointParts *to)
{
    // Most points reach the largest part by one of their nearest nodes.
    if (reaches(map, from, map->largest_part) && reaches(map, to, map->largest_part))
        return true;
    const PointParts *complete = from->is_complete ? from : to;
    PointParts *other = from->is_complete ? to : from;
    for (size_t i = 0; i < complete->parts.count; i++) {
        if (reaches(map, other, complete->parts.items[i]))
            return true;
    }
    return roadmap_is_clear(map, from->at, to->at);
}

bool parts_join_points(const Roadmap *map, Vec2 from, Vec2 to)
{
    PointParts ends[] = {{.at = from}, {.at = to}};
    const bool are_joined = roadmap_is_clear(map, from, to) || parts_join(map, &ends[0], &ends[1]);
    free(ends[0].parts.items);
    free(ends[1].parts.items);
    return are_joined;
}
