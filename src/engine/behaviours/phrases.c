#include "engine/behaviours/phrases.h"

#include "base/number.h"
#include "base/suggest.h"

#include <math.h>
#include <string.h>

enum { MAX_PHRASE_WORDS = 8 * MAX_CONDITIONS };

typedef struct {
    const char **words;
    size_t count;
} Phrase;

// NAME and N stand for any word and any number. A number may be followed by its `unit`.
typedef struct {
    const char *wording;
    unsigned meaning;
    const char *unit;
} PhraseForm;

static const PhraseForm CONDITIONS[] = {{"at stop", IF_AT_STOP, NULL},
                                        {"at a stop", IF_AT_STOP, NULL},
                                        {"in group", IF_GROUPED, NULL},
                                        {"in a group", IF_GROUPED, NULL},
                                        {"in view", IF_IN_VIEW, NULL},
                                        {"in NAME", IF_IN_AREA, NULL},
                                        {"observer within N", IF_OBSERVER_WITHIN, "m"},
                                        {"cue NAME", IF_CUE, NULL},
                                        {"after N", IF_AFTER, "s"},
                                        {0}};

static const PhraseForm MOVEMENTS[] = {{"carry on", MOVE_CARRY_ON, NULL},
                                       {"stay", MOVE_STAY, NULL},
                                       {"face observer", MOVE_FACE_OBSERVER, NULL},
                                       {"step aside", MOVE_STEP_ASIDE, NULL},
                                       {"cross path", MOVE_CROSS_PATH, NULL},
                                       {"approach observer", MOVE_APPROACH_OBSERVER, NULL},
                                       {"go to NAME", MOVE_GO_TO, NULL},
                                       {0}};

static const struct {
    const char *sign;
    unsigned comparison;
} SIGNS[] = {{"<=", IS_LESS | IS_EQUAL},
             {">=", IS_GREATER | IS_EQUAL},
             {"==", IS_EQUAL},
             {"!=", IS_LESS | IS_GREATER},
             {"<>", IS_LESS | IS_GREATER},
             {"\u2264", IS_LESS | IS_EQUAL},
             {"\u2265", IS_GREATER | IS_EQUAL},
             {"\u2260", IS_LESS | IS_GREATER},
             {"<", IS_LESS},
             {">", IS_GREATER},
             {"=", IS_EQUAL}};

// COUNT_OF(SIGNS) if the text starts with none.
static size_t sign_at(const char *text)
{
    size_t i = 0;
    while (i < COUNT_OF(SIGNS) && strncmp(text, SIGNS[i].sign, strlen(SIGNS[i].sign)) != 0)
        i++;
    return i;
}

static size_t space_at(const char *text)
{
    return strncmp(text, "\u00a0", 2) == 0 ? 2 : strspn(text, " \t\r\n");
}

// A sign is a word of its own, with or without spaces. The word "the" is dropped.
static bool split(const char *text, Phrase *phrase, Pool *pool, Error *error)
{
    *phrase = (Phrase){POOL_NEW(pool, const char *, MAX_PHRASE_WORDS), 0};
    while (*text != '\0') {
        if (space_at(text) > 0) {
            text += space_at(text);
            continue;
        }
        size_t length = sign_at(text) < COUNT_OF(SIGNS) ? strlen(SIGNS[sign_at(text)].sign) : 0;
        while (sign_at(text) == COUNT_OF(SIGNS) && text[length] != '\0' &&
               space_at(text + length) == 0 && sign_at(text + length) == COUNT_OF(SIGNS))
            length++;
        if (phrase->count == MAX_PHRASE_WORDS)
            return FAIL(error, FAULT_DATA, "it has over %d words; shorten it", MAX_PHRASE_WORDS);
        const char *word = pool_print(pool, "%.*s", (int)length, text);
        if (!text_same_name(word, "the"))
            phrase->words[phrase->count++] = word;
        text += length;
    }
    return true;
}

static const char *joined(Phrase phrase, Pool *pool)
{
    Text text = {0};
    for (size_t i = 0; i < phrase.count; i++)
        text_print(&text, "%s%s", i > 0 ? " " : "", phrase.words[i]);
    const char *copy = pool_copy(pool, text_string(&text));
    text_free(&text);
    return copy;
}

// Sets `argument` to the word that stands for NAME or N.
static bool has_form(Phrase phrase, const PhraseForm *form, const char **argument, Pool *pool)
{
    size_t used = 0;
    for (char *rest = pool_copy(pool, form->wording); rest != NULL; used++) {
        const char *wanted = strsep(&rest, " ");
        if (used == phrase.count)
            return false;
        if (wanted[0] == 'N')
            *argument = phrase.words[used];
        else if (!text_same_name(wanted, phrase.words[used]))
            return false;
    }
    return used == phrase.count || (form->unit != NULL && used + 1 == phrase.count &&
                                    text_same_name(phrase.words[used], form->unit));
}

static const PhraseForm *find_form(Phrase phrase, const PhraseForm *forms, const char **argument,
                                   Pool *pool)
{
    while (forms->wording != NULL && !has_form(phrase, forms, argument, pool))
        forms++;
    return forms->wording != NULL ? forms : NULL;
}

static bool fail_unknown(Phrase phrase, const PhraseForm *forms, const char *advice, Pool *pool,
                         Error *error)
{
    Suggestion suggestion = {.typed = joined(phrase, pool)};
    for (; forms->wording != NULL; forms++)
        suggestion_offer(&suggestion, forms->wording);
    error_set(error, FAULT_DATA, "'%.80s' %s", suggestion.typed, advice);
    suggestion_append(&suggestion, error);
    return false;
}

// A decimal comma will do, unless it might part thousands. NAN if it is no number.
static double number_in(const char *word, const char *unit, Pool *pool)
{
    char *plain = pool_copy(pool, word);
    const size_t length = strlen(plain);
    if (unit != NULL && length > 1 && plain[length - 1] == unit[0])
        plain[length - 1] = '\0';
    char *comma = strchr(plain, ',');
    if (comma != NULL && (strlen(comma + 1) != 3 || plain[0] == '0'))
        *comma = '.';
    double number = 0;
    return number_parse(plain, &number) ? number : NAN;
}

static bool parse_condition(Phrase phrase, Condition *condition, Pool *pool, Error *error)
{
    *condition =
        (Condition){.is_negated = phrase.count > 1 && text_same_name(phrase.words[0], "not")};
    if (condition->is_negated)
        phrase = (Phrase){phrase.words + 1, phrase.count - 1};
    if (phrase.count == 0)
        return FAIL(error, FAULT_DATA,
                    "a condition is missing beside 'and'; add it, or take that out");
    if (phrase.count == 3 && sign_at(phrase.words[1]) < COUNT_OF(SIGNS)) {
        condition->name = phrase.words[0];
        condition->comparison = SIGNS[sign_at(phrase.words[1])].comparison;
        condition->word = phrase.words[2];
        condition->number = number_in(condition->word, NULL, pool);
        return true;
    }
    const PhraseForm *form = find_form(phrase, CONDITIONS, &condition->name, pool);
    if (form == NULL)
        return fail_unknown(
            phrase, CONDITIONS,
            "is no condition; write a comparison such as N > 0.7, at stop, in PLACE, "
            "in group, in view, observer within METRES, cue NAME or after SECONDS, "
            "and join them with 'and'",
            pool, error);
    condition->kind = form->meaning;
    if (form->unit == NULL)
        return true;
    condition->number = number_in(condition->name, form->unit, pool);
    return (condition->number >= 0 && condition->number <= 1e6) ||
           FAIL(error, FAULT_DATA, "in '%.80s', '%.60s' is not a number of %s from 0 to 1000000",
                joined(phrase, pool), condition->name, form->unit[0] == 'm' ? "metres" : "seconds");
}

bool conditions_parse(const char *text, Condition *conditions, uint32_t *count, Pool *pool,
                      Error *error)
{
    Phrase all;
    *count = 0;
    if (!split(text, &all, pool, error))
        return false;
    if (all.count == 0 || (all.count == 1 && text_same_name(all.words[0], "always")))
        return true;
    for (size_t start = 0, end = 0; end <= all.count; end++) {
        if (end < all.count && text_same_name(all.words[end], "or"))
            return FAIL(error, FAULT_DATA,
                        "'or' is not understood; give each case a row of its own");
        if (end < all.count && !text_same_name(all.words[end], "and"))
            continue;
        if (*count == MAX_CONDITIONS)
            return FAIL(error, FAULT_DATA, "it has over %d conditions, which is the limit",
                        MAX_CONDITIONS);
        if (!parse_condition((Phrase){all.words + start, end - start}, &conditions[(*count)++],
                             pool, error))
            return false;
        start = end + 1;
    }
    return true;
}

bool movement_parse(const char *text, Movement *movement, const char **goal, Pool *pool,
                    Error *error)
{
    Phrase phrase;
    *movement = MOVE_CARRY_ON;
    if (!split(text, &phrase, pool, error))
        return false;
    if (phrase.count == 0)
        return true;
    const PhraseForm *form = find_form(phrase, MOVEMENTS, goal, pool);
    if (form == NULL)
        return fail_unknown(phrase, MOVEMENTS,
                            "is no movement; write stay, carry on, go to NAME, face observer, "
                            "approach observer, step aside or cross path",
                            pool, error);
    *movement = form->meaning;
    return true;
}
