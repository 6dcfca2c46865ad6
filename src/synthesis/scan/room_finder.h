// From an upright scan to the rows of a room's table: the floor's outline, and the furniture.
#ifndef THRONG_SYNTHESIS_SCAN_ROOM_FINDER_H
#define THRONG_SYNTHESIS_SCAN_ROOM_FINDER_H

#include "base/text.h"
#include "synthesis/placement/posture.h"
#include "synthesis/scan/scan.h"

typedef struct {
    const char *name; // "floor", or the kind of furniture
    const char *wkt;  // to the millimetre, with the scan's origin added
    double height;    // above the floor: of the seat if there is one, and otherwise of the top
    bool supports[POSTURE_COUNT];
    double head; // degrees toward a bed's head or a seat's front, or NAN if that does not show
} FoundPiece;

typedef struct {
    const FoundPiece *pieces; // the floor, and then the furniture
    size_t count;
    double floor_area; // m2
    double wall_share; // of the floor's outline, along which a wall was seen
} FoundRoom;

// The pool owns all that the room points to. Each note is a line. Fails if there is no floor.
MUST_USE bool room_find(const Scan *scan, FoundRoom *room, Pool *pool, Text *notes, Error *error);

#endif
