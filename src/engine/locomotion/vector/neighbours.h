// The nearest neighbours of the agents in the lanes, who should be near each other.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_NEIGHBOURS_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_NEIGHBOURS_H

#include "engine/locomotion/vector/lanes.h"

typedef struct {
    uint32_t count;                        // the most that any lane has
    Mask exists[MAX_NEIGHBOURS];           // the lanes that have a k-th neighbour
    uint32_t slots[MAX_NEIGHBOURS][LANES]; // some valid slot where there is none
    Floats reach_sq;
} LaneNeighbours;

// `reach_sq` is a guess at how far to look, which affects only the time taken. Returns false if
// the crowd round about is too dense for this method.
#if LANES > 1
#define lanes_find_neighbours IN_KERNEL(lanes_find_neighbours)
bool lanes_find_neighbours(const SolverInput *input, Vectors position, Floats reach_sq,
                           LaneNeighbours *found);
#else
// One lane uses the scalar search, which never fails.
static inline bool lanes_find_neighbours(const SolverInput *input, Vectors position,
                                         Floats reach_sq, LaneNeighbours *found)
{
    (void)reach_sq;
    Neighbours near;
    scalar_find_near(input, (Vec2){position.x[0], position.y[0]}, input->neighbours,
                     input->neighbour_distance, &near);
    found->count = near.count;
    for (uint32_t k = 0; k < near.count; k++) {
        found->exists[k] = all_lanes();
        found->slots[k][0] = near.slot[k];
    }
    found->reach_sq = splat(scalar_reach_sq(input, &near));
    return true;
}
#endif

#endif
