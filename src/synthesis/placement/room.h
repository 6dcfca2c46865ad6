// A floor and its furniture, from a table of `name,wkt,height,supports`.
#ifndef THRONG_SYNTHESIS_PLACEMENT_ROOM_H
#define THRONG_SYNTHESIS_PLACEMENT_ROOM_H

#include "base/text.h"
#include "synthesis/placement/box_index.h"
#include "synthesis/placement/piece_kind.h"
#include "synthesis/placement/posture.h"

typedef struct {
    const char *name;
    Footprint footprint;
    double height; // of its top
    bool supports[POSTURE_COUNT];
    bool has_heading;
    double heading; // degrees, toward a seat's front or a bed's head end
    NamedKind kind;
    bool is_solid; // not to be taken for a table, whatever its height
} Furniture;

typedef struct {
    const char *name, *floor_wkt;
    Point origin;            // footprints are relative to it
    const Furniture *pieces; // the floor, and then the furniture
    size_t count;
    BoxIndex box_index; // of the pieces
} Room;

// The pool owns all that the room points to.
MUST_USE bool room_parse(Room *room, const char *name, const char *text, Pool *pool, Text *notes,
                         Error *error);

static inline const Furniture *room_floor(const Room *room)
{
    return &room->pieces[0];
}

// The highest piece at the point, which is the floor if there is no other; NULL outside the room.
const Furniture *room_top(const Room *room, Point point);

#endif
