#include "synthesis/placement/piece_kind.h"

#include "synthesis/placement/piece_words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char VAGUE_WORDS[] =
    "object obstacle piece furniture item thing mesh cube box part unknown";

// Beyond those of piece_words.c. A scan does not take these, or takes them for something else.
static const struct {
    NamedKind kind;
    const char *words;
} FURTHER_WORDS[] = {
    {NAMED_DISPLAY, "smartboard noticeboard flipchart telly monitor display projection"},
    {NAMED_TABLE, "workbench worktable"},
    {NAMED_COUNTER, "reception stall checkout"},
    {NAMED_BED, "crib futon"},
    {NAMED_STORAGE, "drawer rack"},
    {NAMED_MACHINE, "machine"},
    {NAMED_COOKER, "hob grill barbecue"},
    {NAMED_WATER, "lake"},
    {NAMED_PLANT, "flowerbed"},
    {NAMED_PICTURE, "picture painting poster artwork statue sculpture exhibit"},
    {NAMED_STAGE, "lectern"},
    {NAMED_HEARTH, "hearth fire"},
    {NAMED_BATH, "bath"},
    {NAMED_HEADBOARD, "headboard bedhead"},
    {NAMED_WINDOW, "window"},
    {NAMED_DOOR, "door doorway"},
};

static const char PLACE_WORDS[] = "by near beside next at on under behind opposite with for of";

typedef struct {
    char letters[32];
} NameWord;

// Words end at anything but a letter, and before a capital that follows a small letter.
static bool next_word(const char **name, NameWord *word)
{
    const char *at = *name;
    while (*at != '\0' && !isalpha((unsigned char)*at))
        at++;
    size_t length = 0;
    for (; isalpha((unsigned char)*at); at++) {
        if (length > 0 && isupper((unsigned char)*at) && islower((unsigned char)at[-1]))
            break;
        if (length + 1 < sizeof word->letters)
            word->letters[length++] = (char)tolower((unsigned char)*at);
    }
    word->letters[length] = '\0';
    *name = at;
    return length > 0;
}

static NamedKind kind_of_word(const char *word)
{
    const UsualPiece *usual = usual_piece_called(word);
    if (usual != NULL)
        return usual->kind;
    for (size_t i = 0; i < COUNT_OF(FURTHER_WORDS); i++) {
        if (word_is_among(word, FURTHER_WORDS[i].words))
            return FURTHER_WORDS[i].kind;
    }
    return NAMED_NOTHING;
}

NamedKind piece_kind(const char *name)
{
    NamedKind found = NAMED_NOTHING;
    for (NameWord word; next_word(&name, &word);) {
        if (found != NAMED_NOTHING && word_is_among(word.letters, PLACE_WORDS))
            break;
        const NamedKind kind = kind_of_word(word.letters);
        if (found == NAMED_NOTHING || (kind != NAMED_NOTHING && kind < NAMED_WINDOW))
            found = kind;
    }
    return found;
}

bool piece_is_named_obstacle(const char *name)
{
    NameWord word;
    return next_word(&name, &word) && word_is_among(word.letters, "obstacle");
}

Slice piece_name_stem(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && strchr("0123456789 _-.#()", name[length - 1]) != NULL)
        length--;
    const Slice stem = text_trimmed(name, length);
    NameWord word;
    const bool says_nothing = next_word(&name, &word) && word_is_among(word.letters, VAGUE_WORDS) &&
                              !next_word(&name, &word);
    return says_nothing ? (Slice){name, 0} : stem;
}

static bool has_words(const char *name, Slice words)
{
    for (const char *at = name; words.length > 0 && *at != '\0'; at++) {
        if ((at == name || !isalpha((unsigned char)at[-1])) &&
            strncasecmp(at, words.start, words.length) == 0 &&
            !isalpha((unsigned char)at[words.length]))
            return true;
    }
    return false;
}

bool piece_names_overlap(const char *first, const char *second)
{
    return has_words(first, piece_name_stem(second)) || has_words(second, piece_name_stem(first));
}
