// What a piece's name says that it is.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PIECE_KIND_H
#define THRONG_SYNTHESIS_PLACEMENT_PIECE_KIND_H

#include "base/text.h"

typedef enum {
    NAMED_NOTHING,
    NAMED_DISPLAY,
    NAMED_TABLE,
    NAMED_COUNTER,
    NAMED_CHAIR,
    NAMED_SOFA,
    NAMED_BED,
    NAMED_STORAGE,
    NAMED_MACHINE,
    NAMED_COOKER,
    NAMED_BASIN,
    NAMED_WATER,
    NAMED_PLANT,
    NAMED_POST,
    NAMED_PICTURE,
    NAMED_STAGE,
    NAMED_HEARTH,
    NAMED_TOILET,
    NAMED_BATH,
    NAMED_RUG,
    NAMED_RAILING,
    NAMED_RADIATOR,
    NAMED_PIANO,
    NAMED_STAIRS,
    NAMED_BIN,
    NAMED_HEADBOARD,
    NAMED_WINDOW, // this and the rest also say where a piece is, as in "sofa_window"
    NAMED_DOOR,
    NAMED_KIND_COUNT
} NamedKind;

// By the last word that is known, so that a "desk chair" is a chair, as is a "chair by desk".
NamedKind piece_kind(const char *name);

// `affectopt room` gives this name to what it found to be no table, nor anything else that it
// knows.
bool piece_is_named_obstacle(const char *name);

// Without the number that tells one chair from the next. Empty for a name that says nothing.
Slice piece_name_stem(const char *name);

// Whether one name is the other with more words, as "big aquarium" is "aquarium 2".
bool piece_names_overlap(const char *first, const char *second);

#endif
