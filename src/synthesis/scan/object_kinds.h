// The kinds of thing in a room, and the words by which the objects of a file name them.
#ifndef THRONG_SYNTHESIS_SCAN_OBJECT_KINDS_H
#define THRONG_SYNTHESIS_SCAN_OBJECT_KINDS_H

#include "synthesis/scan/scan.h"

typedef enum {
    USE_FLOOR,
    USE_BUILDING, // walls, ceilings, doors and windows
    USE_OBSTACLE,
    USE_TABLE,
    USE_SEAT,
    USE_SOFA, // a seat on which one may also lie, if it is large enough
    USE_BED,
    USE_BLANKET,
    USE_PLATFORM,
    USE_LEANING,
    USE_LEANING_IF_FIRM, // if it has the shape of a counter, a tall shelf or a post
} PieceUse;

typedef struct {
    const char *name;
    PieceUse use;
    const char *words; // others that mean the same in a scan alone
} ScannedKind;

// NULL if the name says nothing, as "Cube.003" does, or is that of a small thing such as a cushion.
const ScannedKind *object_kind_named(const char *name);

// Whether it names a part of a piece, as "Chair_leg2" does.
bool is_name_of_part(const char *name);

// By object, and NULL for one whose name says nothing or cannot be true. The caller frees it.
const ScannedKind **object_kinds_of(const Scan *scan);

static inline const ScannedKind *kind_of_object(const ScannedKind *const *kinds, uint32_t object)
{
    return object != SCAN_NO_OBJECT ? kinds[object] : NULL;
}

#endif
