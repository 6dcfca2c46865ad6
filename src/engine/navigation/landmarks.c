#include "engine/navigation/landmarks.h"

#include "engine/navigation/dijkstra.h"
#include "engine/navigation/visibility.h"

#include <pthread.h>
#include <stdlib.h>

struct Landmarks {
    pthread_mutex_t lock;
    bool is_ready;
    LandmarkLengths *of_node;
};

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

static const LandmarkLengths *lengths_of_nodes(const Roadmap *map)
{
    static const Vec2 DIRECTIONS[LANDMARKS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    Landmarks *landmarks = map->landmarks;
    pthread_mutex_lock(&landmarks->lock);
    if (!landmarks->is_ready) {
        float *lengths = NEW(float, map->node_count);
        for (int landmark = 0; landmark < LANDMARKS; landmark++) {
            for (uint32_t i = 0; i < map->node_count; i++)
                lengths[i] = INFINITY;
            lengths[node_on_rim(map, DIRECTIONS[landmark])] = 0;
            dijkstra_spread(map, lengths, NULL, NULL);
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
