// How much the crowd would slow a walker at each node of a mesh.
#ifndef THRONG_ENGINE_NAVIGATION_CONGESTION_H
#define THRONG_ENGINE_NAVIGATION_CONGESTION_H

#include "engine/navigation/floor_mesh.h"

// Each array is by node.
typedef struct {
    const FloorMesh *mesh;
    float *on_empty_floor; // the slowness with nobody there; 1 unless the caller changes it
    float *slowness;
    float *density; // people a m2, over the last few counts
    float *people;  // at the last count
    float *area;    // m2, of the node and its neighbours
} Congestion;

Congestion congestion_create(const FloorMesh *mesh, Pool *pool);

// Takes in the node of each person, or NO_NODE. Returns whether the slowness differs from 1
// anywhere.
bool congestion_update(const Congestion *congestion, const uint32_t *nodes, uint32_t count,
                       bool is_first);

#endif
