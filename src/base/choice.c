#include "base/choice.h"

#include "base/suggest.h"
#include "base/text.h"

bool choice_parse(const char *word, const char *const *choices, unsigned *index, Error *error)
{
    for (unsigned i = 0; choices[i] != NULL; i++) {
        if (text_same_name(word, choices[i])) {
            *index = i;
            return true;
        }
    }
    Suggestion suggestion = {.typed = word};
    error_set(error, FAULT_DATA, "'%.60s' is not one of", word);
    for (size_t i = 0; choices[i] != NULL; i++) {
        error_append(error, "%s %s", i > 0 ? "," : "", choices[i]);
        suggestion_offer(&suggestion, choices[i]);
    }
    suggestion_append(&suggestion, error);
    return false;
}

uint32_t choice_count(const char *const *choices)
{
    uint32_t count = 0;
    while (choices[count] != NULL)
        count++;
    return count;
}
