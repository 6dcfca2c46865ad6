// Finds places where everyone is admissible and nobody overlaps, whatever they cost.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PACKING_H
#define THRONG_SYNTHESIS_PLACEMENT_PACKING_H

#include "base/random.h"
#include "synthesis/placement/arrangement.h"

typedef struct {
    const Stance *stances;
    const bool *must_sit_well; // who is well seated, and must stay so
} PackedPeople;

// Packs people closely, as proof that they fit. No seed is involved, so either every run of a
// problem is refused, with the person who has no place, or none is.
MUST_USE bool packing_find(const Placement *placement, PackedPeople *packing, Pool *pool,
                           Text *notes, Error *error);

// Whether the pose is admissible, and well seated if `must_sit_well` asks it of this person.
bool pose_is_allowed(const Placement *placement, const bool *must_sit_well, uint32_t person,
                     const PlacedPerson *posed);

// Anywhere in the box round a footprint, facing any way.
Stance stance_within(const Footprint *footprint, Random *random);

// On or beside some piece that supports the person's posture. It may well not be admissible.
Stance stance_on_support(const Placement *placement, uint32_t person, Random *random);

#endif
