// The things that world.objects lists. The viewer draws them, and a simulation ignores them.
#ifndef THRONG_IO_BUILDING_OBJECTS_H
#define THRONG_IO_BUILDING_OBJECTS_H

#include "io/building/building.h"
#include "math/geometry/box.h"
#include "math/geometry/drawing.h"

#define OBJECTS_INPUT "world.objects"

enum { MAX_OBJECTS = 200000, MAX_OBJECT_VERTICES = 2000000, MAX_OBJECTS_MEBIBYTES = 128 };

typedef enum {
    OBJECT_BUILDING,
    OBJECT_WALL,
    OBJECT_FENCE,
    OBJECT_HEDGE,
    OBJECT_PILLAR,
    OBJECT_WATER,
    OBJECT_GRASS,
    OBJECT_ROAD,
    OBJECT_TREE,
    OBJECT_LAMP,
    OBJECT_PLANTER,
    OBJECT_FOUNTAIN,
    OBJECT_BENCH,
    OBJECT_CHAIR,
    OBJECT_SOFA,
    OBJECT_BED,
    OBJECT_TABLE,
    OBJECT_COUNTER,
    OBJECT_SCREEN,
    OBJECT_PLATFORM,
    OBJECT_BLOCK, // also any kind that we do not know
    OBJECT_KIND_COUNT
} ObjectKind;

typedef struct {
    ObjectKind kind;
    float height;
    uint32_t level;    // NO_LEVEL if it names none
    size_t first, end; // of the drawing's parts
} SiteObject;

typedef struct {
    SiteObject *items;
    size_t count;
    Drawing drawing;
} SiteObjects;

// `plan` is the box round the walkable area. The objects need objects_free even after a failure.
MUST_USE bool objects_read(SiteObjects *objects, const Table *table, const Building *building,
                           Box plan, Text *notes, Error *error);
void objects_free(SiteObjects *objects);

// The kind's first name in the manual.
const char *object_kind_name(ObjectKind kind);

#endif
