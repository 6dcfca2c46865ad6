// A word that must be one of a few.
#ifndef THRONG_BASE_CHOICE_H
#define THRONG_BASE_CHOICE_H

#include "base/error.h"

#include <stdint.h>

// `choices` ends with NULL, and letter case does not matter. The error lists them and suggests the
// nearest; `index` is then left as it was.
MUST_USE bool choice_parse(const char *word, const char *const *choices, unsigned *index,
                           Error *error);

// How many come before the NULL.
uint32_t choice_count(const char *const *choices);

#endif
