#include "engine/navigation/shortest_field.h"

#include "base/radix_sort.h"

ShortestField shortest_field_create(const FloorMesh *mesh, Pool *pool)
{
    return (ShortestField){POOL_NEW(pool, ShortestWay, mesh->node_count),
                           POOL_NEW(pool, uint64_t, mesh->node_count)};
}

static uint32_t find_onward(const FloorMesh *mesh, const TravelField *empty, uint32_t node)
{
    const QuickestWay *way = travel_field_best(empty, node);
    const MeshNode *here = &mesh->nodes[node];
    if (here->twin != NO_NODE &&
        travel_field_best(empty, here->twin)->time + here->portal->toll < way->time)
        return here->twin;
    uint32_t onward = NO_NODE;
    float straightest = 0;
    for (const MeshLink *link = mesh->links + mesh->first_link[node];
         link < mesh->links + mesh->first_link[node + 1]; link++) {
        const Vec2 offset = vec_sub(mesh->nodes[link->to].at, mesh->nodes[node].at);
        const float cosine = vec_dot(offset, way->direction) / link->length;
        if (cosine > straightest && travel_field_best(empty, link->to)->time < way->time) {
            straightest = cosine;
            onward = link->to;
        }
    }
    return onward;
}

void shortest_field_take(const ShortestField *field, const FloorMesh *mesh,
                         const TravelField *empty)
{
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        const QuickestWay way = *travel_field_best(empty, node);
        field->ways[node] = (ShortestWay){way, find_onward(mesh, empty, node), way.time};
        field->order[node] = (uint64_t)float_bits(way.time) << 32 | node;
    }
    radix_sort(field->order, mesh->node_count, 32);
}

void shortest_field_time(const ShortestField *field, const FloorMesh *mesh, const float *slowness)
{
    for (uint32_t i = 0; i < mesh->node_count; i++) {
        const uint32_t node = (uint32_t)(field->order[i] & UINT32_MAX);
        ShortestWay *way = &field->ways[node];
        if (way->onward == NO_NODE) {
            way->time = way->when_empty.time * slowness[node];
            continue;
        }
        const ShortestWay *onward = &field->ways[way->onward];
        way->time = onward->time + (way->when_empty.time - onward->when_empty.time) *
                                       (slowness[node] + slowness[way->onward]) / 2;
    }
}
