// Builds the ExitField of search.h.
#include "engine/navigation/dijkstra.h"
#include "engine/navigation/search.h"
#include "engine/navigation/visibility.h"

#include <stdlib.h>

float exit_straight_length(const Roadmap *map, const Outline *area, Vec2 from, bool may_see_corner,
                           uint32_t *edge)
{
    float shortest = INFINITY;
    for (uint32_t i = 0; i < area->count; i++) {
        const Edge side = area->edges[i];
        const Vec2 along = vec_sub(side.to, side.from);
        const float onward = vec_dot(vec_sub(from, side.from), along);
        if (!may_see_corner && (onward <= 0 || onward >= vec_dot(along, along)))
            continue;
        const Vec2 nearest = edge_nearest(side, from);
        if (vec_distance(from, nearest) < shortest && roadmap_is_clear(map, from, nearest)) {
            shortest = vec_distance(from, nearest);
            *edge = i;
        }
    }
    return shortest;
}

static bool mark_node(void *context, uint32_t node)
{
    bool *is_marked = context;
    is_marked[node] = true;
    return true;
}

static void find_last_legs(const Roadmap *map, const ExitField *field)
{
    bool *may_see_corner = NEW(bool, map->node_count);
    for (uint32_t i = 0; i < field->area->count; i++)
        visibility_visit(map, field->area->edges[i].from, mark_node, may_see_corner);
    for (uint32_t i = 0; i < map->node_count; i++) {
        field->length[i] = exit_straight_length(map, field->area, map->nodes[i].at,
                                                may_see_corner[i], &field->edge[i]);
        field->onward[i] = NO_NODE;
    }
    free(may_see_corner);
}

static DistanceBound fit_slope(const Roadmap *map, const ExitField *field, const NodePatch *patch)
{
    Vec2 sum = {0, 0};
    for (uint32_t k = patch->begin; k < patch->end; k++) {
        const uint32_t node = map->by_patch[k];
        // Toward the exit itself, since that is how the legs that could be shortest point.
        if (field->length[node] < INFINITY) {
            const Vec2 at = map->nodes[node].at;
            const Vec2 end = edge_nearest(field->area->edges[field->edge[node]], at);
            sum = vec_add(sum, vec_unit_or(vec_sub(end, at), (Vec2){0, 0}));
        }
    }
    DistanceBound slope = {vec_unit_or(sum, (Vec2){1, 0}), INFINITY};
    for (uint32_t k = patch->begin; k < patch->end; k++) {
        const uint32_t node = map->by_patch[k];
        const float down = vec_dot(slope.downhill, vec_sub(map->nodes[node].at, patch->centre));
        slope.length = min_float(slope.length, field->length[node] + down - map->slack);
    }
    return slope;
}

static DistanceBound slope_under_halves(const Roadmap *map, const ExitField *field, uint32_t index)
{
    const uint32_t halves[] = {map->patches[index].first_half, index - 1};
    const Vec2 sum = vec_add(field->slopes[halves[0]].downhill, field->slopes[halves[1]].downhill);
    DistanceBound slope = {vec_unit_or(sum, (Vec2){1, 0}), INFINITY};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        const NodePatch *half = &map->patches[halves[i]];
        const DistanceBound own = field->slopes[halves[i]];
        const float down =
            vec_dot(slope.downhill, vec_sub(half->centre, map->patches[index].centre));
        const float tilt = vec_distance(slope.downhill, own.downhill) * half->radius;
        slope.length = min_float(slope.length, own.length + down - tilt - map->slack);
    }
    return slope;
}

ExitField exit_field_build(const Roadmap *map, const Outline *area, Pool *pool)
{
    const ExitField field = {area,
                             POOL_NEW(pool, float, map->node_count),
                             POOL_NEW(pool, uint32_t, map->node_count),
                             POOL_NEW(pool, uint32_t, map->node_count),
                             POOL_NEW(pool, DistanceBound, map->patch_count),
                             NULL};
    find_last_legs(map, &field);
    if (map->searches_nearby)
        dijkstra_spread(map, field.length, field.onward, field.edge);
    else
        search_spread_field(map, &field);
    for (uint32_t i = 0; i < map->patch_count; i++)
        field.slopes[i] = map->patches[i].first_half == NO_PATCH
                              ? fit_slope(map, &field, &map->patches[i])
                              : slope_under_halves(map, &field, i);
    return field;
}
