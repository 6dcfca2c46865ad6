// The shortest ways from the nodes of a mesh, and how long each would take through the crowd. A
// walker compares that with the quickest way, to see whether a detour is worth it.
#ifndef THRONG_ENGINE_NAVIGATION_SHORTEST_FIELD_H
#define THRONG_ENGINE_NAVIGATION_SHORTEST_FIELD_H

#include "engine/navigation/travel_field.h"

typedef struct {
    QuickestWay when_empty;
    uint32_t onward; // the neighbour that lies most nearly on the way; NO_NODE at its end
    float time;      // through the crowd
} ShortestWay;

typedef struct {
    ShortestWay *ways; // by node
    uint64_t *order;   // the nodes, in the low halves, from the nearest to the farthest
} ShortestField;

ShortestField shortest_field_create(const FloorMesh *mesh, Pool *pool);

// Takes the ways from a field that was marched over an empty floor.
void shortest_field_take(const ShortestField *field, const FloorMesh *mesh,
                         const TravelField *empty);

void shortest_field_time(const ShortestField *field, const FloorMesh *mesh, const float *slowness);

#endif
