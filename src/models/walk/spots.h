// Points to stand at, spread over an area, which are given out from the back.
#ifndef THRONG_MODELS_WALK_SPOTS_H
#define THRONG_MODELS_WALK_SPOTS_H

#include "engine/navigation/target.h"

#define NO_SPOT UINT32_MAX

typedef struct {
    Vec2 at;
    uint32_t piece; // equal for spots in one stretch of the area
    bool is_taken;
} Spot;

typedef struct {
    Spot *items;
    uint32_t count, free_count;
} Spots;

// They are a metre apart, or as near as `least_spacing` if so many people need that.
Spots *spots_create(const Target *target, const Roadmap *map, uint32_t people, float least_spacing,
                    Pool *pool);

// Spots before an exit for so many people, in the order of the lengths of their ways to it, which
// `lengths` gets. None lies in any exit.
Spots *spots_create_before(const Target *exit, const Target *all_exits, PathSearch *search,
                           uint32_t people, float spacing, float **lengths, Pool *pool);

// Takes a free spot far enough from the entry to leave nearer ones for those still to come. NO_SPOT
// if there is none.
uint32_t spots_take(Spots *spots, Vec2 entry, uint32_t to_come);

static inline void spots_release(Spots *spots, uint32_t spot)
{
    spots->items[spot].is_taken = false;
    spots->free_count++;
}

#endif
