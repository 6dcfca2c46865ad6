// Whom a rule or a cue is for: everyone, a population, or a range of ids or of rows of seats.
#ifndef THRONG_ENGINE_BEHAVIOURS_SELECTION_H
#define THRONG_ENGINE_BEHAVIOURS_SELECTION_H

#include "base/text.h"

typedef enum { WHO_EVERYONE, WHO_IDS, WHO_ROWS, WHO_POPULATION } SelectionKind;

// Zeroed, it is everyone.
typedef struct {
    SelectionKind kind;
    uint64_t first, last; // for a population, both are its index
} Selection;

// `populations` ends with NULL, or is NULL.
MUST_USE bool selection_parse(const char *text, const char *const *populations, Selection *who,
                              Error *error);

#endif
