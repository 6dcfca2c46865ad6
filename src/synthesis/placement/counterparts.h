// Which pieces of the new room can take the part of a piece of the old one.
#ifndef THRONG_SYNTHESIS_PLACEMENT_COUNTERPARTS_H
#define THRONG_SYNTHESIS_PLACEMENT_COUNTERPARTS_H

#include "synthesis/placement/room.h"

typedef struct {
    // By piece of the new room: 0 for the best, up to 1 for others that will do, or else INFINITY.
    const double *misfits;
    const Furniture *best; // NULL if none will do
    bool is_by_shape;      // no piece has its name or its kind
} Counterparts;

Counterparts counterparts_of(const Room *from, const Furniture *piece, const Room *to, Pool *pool);

#endif
