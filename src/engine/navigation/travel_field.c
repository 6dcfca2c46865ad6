#include "engine/navigation/travel_field.h"

#include "engine/navigation/march_front.h"

#include <stdlib.h>

static const QuickestWay NO_WAY = {.time = INFINITY, .target = NO_TARGET};

typedef struct {
    const FloorMesh *mesh;
    const float *slowness;
    TravelField field;
    bool *is_settled; // by way
    MarchFront front;
} FastMarch;

TravelField travel_field_create(const FloorMesh *mesh, uint32_t target_count, Pool *pool)
{
    const uint32_t ways = target_count > 1 ? 2 : 1;
    return (TravelField){ways, POOL_NEW(pool, QuickestWay, (size_t)ways * mesh->node_count)};
}

// The node's way to this target, or else its slowest, which a quicker one may replace.
static inline uint32_t way_for(const FastMarch *march, uint32_t node, uint32_t target)
{
    const QuickestWay *ways = march->field.ways;
    const uint32_t first = node * march->field.ways_a_node;
    const uint32_t last = first + march->field.ways_a_node - 1;
    if (ways[first].target == target)
        return first;
    return ways[last].target == target || ways[last].time > ways[first].time ? last : first;
}

// The time of the node's way to the target, or NULL unless that way is settled.
static inline const float *settled_time(const FastMarch *march, uint32_t node, uint32_t target)
{
    const QuickestWay *ways = march->field.ways;
    const uint32_t first = node * march->field.ways_a_node;
    const uint32_t index =
        ways[first].target == target ? first : first + march->field.ways_a_node - 1;
    return (march->is_settled[index] & (ways[index].target == target)) ? &ways[index].time : NULL;
}

static inline void offer(FastMarch *march, uint32_t index, QuickestWay way)
{
    if (way.time >= march->field.ways[index].time)
        return;
    if (march->field.ways_a_node > 1 &&
        way.time > march->field.ways[index ^ 1].time + SECOND_WAY_MARGIN)
        return;
    const bool is_new = march->field.ways[index].target == NO_TARGET;
    march->field.ways[index] = way;
    // Its links are needed when it is settled, and are seldom in the cache.
    const uint32_t node = march->field.ways_a_node > 1 ? index / 2 : index;
    __builtin_prefetch(&march->mesh->links[march->mesh->first_link[node]]);
    __builtin_prefetch(&march->mesh->links[march->mesh->first_link[node + 1]]);
    __builtin_prefetch(&march->mesh->nodes[node].twin);
    march_front_put(&march->front, index, way.time, is_new);
}

// Improves on `way` by the quickest walk across the line between two neighbours, along which the
// time is taken to change evenly. The first is at `offset` from the node, and has the time `known`.
static inline void cross_triangle(const FastMarch *march, Vec2 from, Vec2 offset, float known,
                                  uint32_t other, float slowness, QuickestWay *way)
{
    const float *at_other = settled_time(march, other, way->target);
    if (at_other == NULL)
        return;
    const Vec2 side = vec_sub(vec_sub(march->mesh->points[other], from), offset);
    const float side_sq = vec_dot(side, side);
    const float drop = known - *at_other;
    const float rest_sq = slowness * slowness * side_sq - drop * drop;
    if (rest_sq <= 0)
        return;
    const float share =
        (fabsf(vec_cross(offset, side)) * drop / sqrtf(rest_sq) - vec_dot(offset, side)) / side_sq;
    if (share <= 0 || share >= 1)
        return;
    const Vec2 step = vec_step(offset, side, share);
    const float length = vec_length(step);
    const float time = known - share * drop + slowness * length;
    if (time < way->time && length > 0)
        *way = (QuickestWay){time, way->target, vec_scale(step, 1 / length)};
}

// The same on a terrain, where the slowness depends on the direction. No formula gives the best
// point of the far side, so a few are tried.
static void cross_slope(const FastMarch *march, uint32_t node, uint32_t first, uint32_t other,
                        float crowding, QuickestWay *way)
{
    static const float SHARES[] = {0.25F, 0.5F, 0.75F};
    const FloorMesh *mesh = march->mesh;
    const float *at_other = settled_time(march, other, way->target);
    if (at_other == NULL)
        return;
    const float known = march->field.ways[way_for(march, first, way->target)].time;
    for (size_t i = 0; i < COUNT_OF(SHARES); i++) {
        const Vec2 step = vec_sub(vec_mix(mesh->nodes[first].at, mesh->nodes[other].at, SHARES[i]),
                                  mesh->nodes[node].at);
        const float length = vec_length(step);
        const float rest = known + SHARES[i] * (*at_other - known);
        if (length == 0 || rest + LEAST_SLOPE_SLOWNESS * crowding * length >= way->time)
            continue;
        const Vec2 gradient =
            vec_mix(mesh->gradients[node],
                    vec_mix(mesh->gradients[first], mesh->gradients[other], SHARES[i]), 0.5F);
        const float speed = ground_speed_on(mesh->map->ground, vec_dot(gradient, step) / length);
        const float time = rest + crowding * length / speed;
        if (time < way->time)
            *way = (QuickestWay){time, way->target, vec_scale(step, 1 / length)};
    }
}

static void spread_over_slopes(FastMarch *march, uint32_t node, QuickestWay known)
{
    const FloorMesh *mesh = march->mesh;
    for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++) {
        const MeshLink link = mesh->links[k];
        const uint32_t index = way_for(march, link.to, known.target);
        if (march->is_settled[index])
            continue;
        const float crowding = (march->slowness[node] + march->slowness[link.to]) / 2;
        QuickestWay way = {
            known.time + crowding * mesh->slowness_back[k] * link.length, known.target,
            vec_scale(vec_sub(mesh->nodes[node].at, mesh->nodes[link.to].at), 1 / link.length)};
        for (size_t side = 0; side < COUNT_OF(link.corners); side++) {
            if (link.corners[side] != NO_NODE)
                cross_slope(march, link.to, node, link.corners[side], crowding, &way);
        }
        offer(march, index, way);
    }
}

static void spread_from(FastMarch *march, uint32_t node, QuickestWay known)
{
    const FloorMesh *mesh = march->mesh;
    const MeshLink *links = mesh->links;
    for (const MeshLink *link = links + mesh->first_link[node];
         link < links + mesh->first_link[node + 1]; link++) {
        const uint32_t index = way_for(march, link->to, known.target);
        if (march->is_settled[index])
            continue;
        const Vec2 from = mesh->points[link->to];
        const Vec2 offset = vec_sub(mesh->points[node], from);
        const float slowness = (march->slowness[node] + march->slowness[link->to]) / 2;
        QuickestWay way = {known.time + slowness * link->length, known.target,
                           vec_scale(offset, 1 / link->length)};
        for (size_t side = 0; side < COUNT_OF(link->corners); side++) {
            if (link->corners[side] != NO_NODE)
                cross_triangle(march, from, offset, known.time, link->corners[side], slowness,
                               &way);
        }
        offer(march, index, way);
    }
    const uint32_t twin = mesh->nodes[node].twin;
    if (twin == NO_NODE)
        return;
    // A centimetre keeps the two in order.
    const Portal *portal = mesh->nodes[twin].portal;
    const uint32_t index = way_for(march, twin, known.target);
    if (!march->is_settled[index])
        offer(march, index,
              (QuickestWay){known.time + portal->toll + 0.01F, known.target, portal->through});
}

uint32_t travel_field_march(const TravelField *field, const FloorMesh *mesh, MarchInput input)
{
    const uint32_t way_count = field->ways_a_node * mesh->node_count;
    FastMarch march = {mesh, input.slowness, *field, .is_settled = NEW(bool, way_count),
                       .front.places = NEW(uint32_t, way_count)};
    for (uint32_t i = 0; i < way_count; i++)
        field->ways[i] = NO_WAY;
    uint32_t wanted = 0;
    for (uint32_t node = 0; node < mesh->node_count; node++)
        wanted += input.people == NULL || input.people[node] > 0;
    for (const uint32_t *target = input.targets; target < input.targets + input.target_count;
         target++) {
        for (const LastLeg *leg = mesh->legs + mesh->first_leg[*target];
             leg < mesh->legs + mesh->first_leg[*target + 1]; leg++)
            offer(&march, way_for(&march, leg->node, *target),
                  (QuickestWay){leg->length * input.slowness[leg->node], *target, leg->direction});
    }
    uint32_t settled = 0;
    float last_time = INFINITY;
    while (march.front.keys.count > 0) {
        const uint32_t index = march_front_way(&march.front, 0);
        if (field->ways[index].time > last_time)
            break;
        march_front_remove_first(&march.front);
        const uint32_t node = index / field->ways_a_node;
        const bool is_first = field->ways_a_node == 1 || !march.is_settled[index ^ 1];
        if (is_first && input.people != NULL && input.people[node] > 0 && --wanted == 0)
            last_time = field->ways[index].time + SECOND_WAY_MARGIN;
        march.is_settled[index] = true;
        settled++;
        if (mesh->gradients != NULL)
            spread_over_slopes(&march, node, field->ways[index]);
        else
            spread_from(&march, node, field->ways[index]);
    }
    for (size_t place = 0; place < march.front.keys.count; place++)
        field->ways[march_front_way(&march.front, place)] = NO_WAY;
    free(march.is_settled);
    free(march.front.places);
    free(march.front.keys.items);
    return settled;
}

// Falls smoothly to 0 at a little over one size of a square.
static float weight_at(Vec2 node, Vec2 point, float size)
{
    const float rest = max_float(1.5F * size * size - vec_distance_sq(node, point), 0);
    return rest * rest;
}

Vec2 travel_field_direction(const TravelField *field, const FloorMesh *mesh, uint32_t node,
                            uint32_t target, Vec2 point)
{
    const Vec2 own = travel_field_way(field, node, target)->direction;
    const float size = mesh->nodes[node].size;
    Vec2 sum = vec_scale(own, weight_at(mesh->points[node], point, size));
    for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++) {
        const uint32_t other = mesh->links[k].to;
        const float weight = weight_at(mesh->points[other], point, size);
        const QuickestWay *way = weight > 0 ? travel_field_way(field, other, target) : NULL;
        // Ways that part at an obstacle are not mixed, since their mean would lead into it.
        if (way != NULL && vec_dot(way->direction, own) > SAME_DIRECTION)
            sum = vec_step(sum, way->direction, weight);
    }
    return vec_unit_or(sum, own);
}
