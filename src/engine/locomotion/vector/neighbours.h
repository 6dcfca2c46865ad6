// The nearest neighbours of the agents in the lanes, who should be near each other.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_NEIGHBOURS_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_NEIGHBOURS_H

#include "engine/locomotion/vector/lanes.h"

enum { MOST_CANDIDATES = RANK_STEP };

typedef struct {
    uint32_t count;              // the most that any lane has
    Mask exists[MAX_NEIGHBOURS]; // the lanes that have a k-th neighbour
    Floats reach_sq;
    Integers chosen[MAX_NEIGHBOURS]; // from `candidates`; some valid one where there is none
    uint32_t candidates[MOST_CANDIDATES + 2 * LANES]; // slots, times RECORD_BYTES
} LaneNeighbours;

// Where the lanes' k-th neighbours lie in any array of records by slot.
ALWAYS_INLINE RecordOffsets offsets_of_neighbours(const LaneNeighbours *neighbours, uint32_t k)
{
    const uint32_t *chosen = (const uint32_t *)&neighbours->chosen[k];
    RecordOffsets offsets;
    for (uint32_t lane = 0; lane < LANES; lane++)
        offsets.bytes[lane] = neighbours->candidates[chosen[lane]];
    return offsets;
}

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
        found->chosen[k] = (Integers){(int32_t)k};
        found->candidates[k] = near.slot[k] * RECORD_BYTES;
    }
    found->reach_sq = splat(scalar_reach_sq(input, &near));
    return true;
}
#endif

#endif
