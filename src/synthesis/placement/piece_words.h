// The words for furniture that both a scan and a table of pieces may use.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PIECE_WORDS_H
#define THRONG_SYNTHESIS_PLACEMENT_PIECE_WORDS_H

#include "synthesis/placement/piece_kind.h"

typedef struct {
    const char *name; // as `affectopt room` writes it
    NamedKind kind;
    const char *synonyms;
} UsualPiece;

// By a word in lower case; NULL for an unknown one.
const UsualPiece *usual_piece_called(const char *word);

// Whether the word, or the one whose plural it is, is in a list with spaces between its words.
bool word_is_among(const char *word, const char *list);

#endif
