#include "engine/behaviours/selection.h"

#include "base/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *past_spaces(const char *text)
{
    return text_trimmed(text, strlen(text)).start;
}

// Moves past the first of `words` that the text starts with, and the spaces after it.
static bool skip_word(const char **text, const char *const *words)
{
    for (; *words != NULL; words++) {
        if (strncasecmp(*text, *words, strlen(*words)) == 0) {
            *text = past_spaces(*text + strlen(*words));
            return true;
        }
    }
    return false;
}

// A spreadsheet may give a whole number a fraction of zeros.
static bool take_number(const char **text, uint64_t *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end = NULL;
    *number = strtoull(*text, &end, 10);
    if (end[0] == '.' && end[1] == '0')
        end += 1 + strspn(end + 1, "0");
    *text = past_spaces(end);
    return true;
}

static bool take_range(const char *text, SelectionKind *kind, uint64_t *first, uint64_t *last)
{
    static const char *const ROWS[] = {"rows", "row", NULL};
    static const char *const MEMBERS[] = {"members", "member", "agents", "agent",
                                          "ids",     "id",     NULL};
    static const char *const JOINS[] = {":", "=", "_", "#", NULL};
    static const char *const DASHES[] = {"-", "\u2013", ":", "..", "to", NULL};
    *kind = skip_word(&text, ROWS) ? WHO_ROWS : WHO_IDS;
    if (*kind == WHO_ROWS || skip_word(&text, MEMBERS))
        skip_word(&text, JOINS);
    if (!take_number(&text, first))
        return false;
    *last = *first;
    return (!skip_word(&text, DASHES) || take_number(&text, last)) && *text == '\0';
}

bool selection_parse(const char *text, const char *const *populations, Selection *who, Error *error)
{
    static const char *const EVERYONE[] = {"everyone", "all", "everybody", "*"};
    Suggestion suggestion = {.typed = text};
    for (size_t i = 0; populations != NULL && populations[i] != NULL; i++) {
        *who = (Selection){WHO_POPULATION, i, i};
        if (text_same_name(text, populations[i]))
            return true;
        suggestion_offer(&suggestion, populations[i]);
    }
    *who = (Selection){WHO_EVERYONE, 0, 0};
    for (size_t i = 0; i < COUNT_OF(EVERYONE); i++) {
        if (text_same_name(text, EVERYONE[i]))
            return true;
    }
    if (!take_range(text, &who->kind, &who->first, &who->last)) {
        error_set(
            error, FAULT_DATA,
            "'%.60s' names nobody; write everyone, %san id such as 7, a range such as 3-9, or "
            "row 2",
            text, populations != NULL ? "a population, " : "");
        suggestion_offer(&suggestion, EVERYONE[0]);
        suggestion_append(&suggestion, error);
        return false;
    }
    return who->first <= who->last ||
           FAIL(error, FAULT_DATA, "'%.60s' runs backward; put the lower number first", text);
}
