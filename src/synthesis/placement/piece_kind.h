// What a piece's name says that it is.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PIECE_KIND_H
#define THRONG_SYNTHESIS_PLACEMENT_PIECE_KIND_H

#include "base/text.h"

typedef enum {
    PIECE_UNKNOWN,
    PIECE_DISPLAY,
    PIECE_TABLE,
    PIECE_COUNTER,
    PIECE_CHAIR,
    PIECE_SOFA,
    PIECE_BED,
    PIECE_STORAGE,
    PIECE_MACHINE,
    PIECE_COOKER,
    PIECE_BASIN,
    PIECE_WATER,
    PIECE_PLANT,
    PIECE_POST,
    PIECE_PICTURE,
    PIECE_STAGE,
    PIECE_HEARTH
} PieceKind;

// By the last word that is known, so that a "desk chair" is a chair.
PieceKind piece_kind(const char *name);

// Without the number that tells one chair from the next. Empty for a name that says nothing.
Slice piece_name_stem(const char *name);

#endif
