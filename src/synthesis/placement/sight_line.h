// What a straight line across the plan meets first.
#ifndef THRONG_SYNTHESIS_PLACEMENT_SIGHT_LINE_H
#define THRONG_SYNTHESIS_PLACEMENT_SIGHT_LINE_H

#include "synthesis/placement/room.h"

// Furniture up to this many metres above the floor does not hide a screen.
#define LOW_FURNITURE 1.0

typedef struct {
    Point from, way; // `way` has length 1
    double reach;
    double above; // it passes over pieces that are no higher
} SightLine;

typedef struct {
    const Furniture *piece; // the floor for a wall; NULL if nothing is within reach
    double distance;
} SightHit;

// Passes over rugs, small low pieces of no known kind, and over whatever it starts on.
SightHit sight_first_hit(const Room *room, SightLine line);

// Whether a wall or a tall piece stands between two people.
bool sight_is_barred(const Room *room, Point from, Point to);

#endif
