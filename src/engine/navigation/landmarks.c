#include "engine/navigation/landmarks.h"

#include "base/heap.h"
#include "engine/navigation/visibility.h"

#include <pthread.h>
#include <stdlib.h>

struct Landmarks {
    pthread_mutex_t lock;
    bool is_ready;
    LandmarkLengths *of_node;
};

typedef struct {
    float length;
    uint32_t node;
} ReachedNode;

Landmarks *landmarks_create(uint32_t node_count, Pool *pool)
{
    Landmarks *landmarks = POOL_NEW(pool, Landmarks, 1);
    *landmarks =
        (Landmarks){PTHREAD_MUTEX_INITIALIZER, false, POOL_NEW(pool, LandmarkLengths, node_count)};
    return landmarks;
}

// The node of the largest part that is nearest to a point outside the plan.
static uint32_t node_on_rim(const Roadmap *map, Vec2 direction)
{
    const NodePatch *all = &map->patches[map->patch_count - 1];
    const Vec2 outside = vec_step(all->centre, direction, all->radius);
    uint32_t nearest = 0;
    float least_sq = INFINITY;
    for (uint32_t i = 0; i < map->node_count; i++) {
        const float distance_sq = vec_distance_sq(map->nodes[i].at, outside);
        if (map->part_of[i] == map->largest_part && distance_sq < least_sq) {
            least_sq = distance_sq;
            nearest = i;
        }
    }
    return nearest;
}

static bool is_nearer(ReachedNode a, ReachedNode b)
{
    return a.length < b.length;
}

static void find_lengths(const Roadmap *map, uint32_t start, float *lengths)
{
    for (uint32_t i = 0; i < map->node_count; i++)
        lengths[i] = INFINITY;
    lengths[start] = 0;
    LIST(ReachedNode) heap = {0};
    LIST_PUSH(heap, (ReachedNode){0, start});
    while (heap.count > 0) {
        const ReachedNode next = heap.items[0];
        HEAP_REMOVE_FIRST(heap, is_nearer);
        if (next.length > lengths[next.node])
            continue;
        for (uint32_t k = map->first_link[next.node]; k < map->first_link[next.node + 1]; k++) {
            const ReachedNode onward = {next.length + map->links[k].length, map->links[k].to};
            if (onward.length >= lengths[onward.node])
                continue;
            lengths[onward.node] = onward.length;
            HEAP_PUSH(heap, onward, is_nearer);
        }
    }
    free(heap.items);
}

static const LandmarkLengths *lengths_of_nodes(const Roadmap *map)
{
    static const Vec2 DIRECTIONS[LANDMARKS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    Landmarks *landmarks = map->landmarks;
    pthread_mutex_lock(&landmarks->lock);
    if (!landmarks->is_ready) {
        float *lengths = NEW(float, map->node_count);
        for (int landmark = 0; landmark < LANDMARKS; landmark++) {
            find_lengths(map, node_on_rim(map, DIRECTIONS[landmark]), lengths);
            for (uint32_t i = 0; i < map->node_count; i++)
                landmarks->of_node[i].to[landmark] = lengths[i];
        }
        free(lengths);
        landmarks->is_ready = true;
    }
    pthread_mutex_unlock(&landmarks->lock);
    return landmarks->of_node;
}

typedef struct {
    const Roadmap *map;
    Vec2 goal;
    GoalBounds bounds;
} LastLegSurvey;

static bool note_last_leg(void *context, uint32_t index)
{
    LastLegSurvey *survey = context;
    const Roadmap *map = survey->map;
    const RoadmapNode *node = &map->nodes[index];
    if (map->part_of[index] != map->largest_part || !roadmap_may_join(map, node, survey->goal))
        return true;
    const float leg = vec_distance(node->at, survey->goal);
    GoalBounds wider = survey->bounds;
    bool matters = false;
    for (int i = 0; i < LANDMARKS; i++) {
        const float own = wider.of_node[index].to[i];
        matters |= own + leg < wider.least_plus.to[i] || own - leg > wider.most_minus.to[i];
        wider.least_plus.to[i] = min_float(wider.least_plus.to[i], own + leg);
        wider.most_minus.to[i] = max_float(wider.most_minus.to[i], own - leg);
    }
    if (matters && roadmap_is_clear(map, survey->goal, node->at))
        survey->bounds = wider;
    return true;
}

GoalBounds landmarks_bound_goal(const Roadmap *map, Vec2 goal)
{
    LastLegSurvey survey = {map, goal, {.of_node = lengths_of_nodes(map)}};
    for (int i = 0; i < LANDMARKS; i++) {
        survey.bounds.least_plus.to[i] = INFINITY;
        survey.bounds.most_minus.to[i] = -INFINITY;
    }
    visibility_visit(map, goal, note_last_leg, &survey);
    return survey.bounds;
}
