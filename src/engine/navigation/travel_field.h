// The time to a set of targets from every node of a mesh, by fast marching (Sethian 1996). A time
// is given as the metres that a person would walk in it on an empty floor.
#ifndef THRONG_ENGINE_NAVIGATION_TRAVEL_FIELD_H
#define THRONG_ENGINE_NAVIGATION_TRAVEL_FIELD_H

#include "engine/navigation/floor_mesh.h"

// A cosine. Two directions that differ by more are taken to be different ways.
#define SAME_DIRECTION 0.5F

#define SECOND_WAY_MARGIN 60.0F

// The quickest way from a node to one target.
typedef struct {
    float time; // INFINITY if there is none
    uint32_t target;
    Vec2 direction;
} QuickestWay;

// With several targets, a node has the ways to the two quickest, in no order, unless the second is
// over SECOND_WAY_MARGIN slower. That lets a walker weigh a change of exit, at a cost that does not
// grow with the number of exits.
typedef struct {
    uint32_t ways_a_node;
    QuickestWay *ways;
} TravelField;

TravelField travel_field_create(const FloorMesh *mesh, uint32_t target_count, Pool *pool);

typedef struct {
    const uint32_t *targets;
    uint32_t target_count;
    const float *slowness; // by node: how many times as long as on an empty floor it takes there
    // By node: where people are. The march ends soon after the last of them. NULL for everywhere.
    const float *people;
} MarchInput;

// Returns the number of ways that it worked out.
uint32_t travel_field_march(const TravelField *field, const FloorMesh *mesh, MarchInput input);

static inline const QuickestWay *travel_field_best(const TravelField *field, uint32_t node)
{
    const QuickestWay *first = &field->ways[(size_t)node * field->ways_a_node];
    const QuickestWay *last = first + field->ways_a_node - 1;
    return last->time < first->time ? last : first;
}

// NULL if the target is not among the node's ways.
static inline const QuickestWay *travel_field_way(const TravelField *field, uint32_t node,
                                                  uint32_t target)
{
    const QuickestWay *first = &field->ways[(size_t)node * field->ways_a_node];
    const QuickestWay *last = first + field->ways_a_node - 1;
    if (first->target == target)
        return first;
    return last->target == target ? last : NULL;
}

// The direction at a point near `node`, which must have a way to the target.
Vec2 travel_field_direction(const TravelField *field, const FloorMesh *mesh, uint32_t node,
                            uint32_t target, Vec2 point);

#endif
