#include "synthesis/placement/piece_kind.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// Each word has a space on both sides. Every name that `affectopt room` writes must be here.
static const char *const KIND_WORDS[NAMED_KIND_COUNT] = {
    [NAMED_NOTHING] = " object obstacle piece furniture item thing mesh cube box part unknown ",
    [NAMED_DISPLAY] = (" board whiteboard blackboard chalkboard smartboard noticeboard flipchart "
                       "screen tv television telly monitor display projection easel tvstand "),
    [NAMED_TABLE] = (" table desk workbench workstation worktable coffeetable diningtable "
                     "sidetable "),
    [NAMED_COUNTER] = " counter countertop worktop bar kiosk reception stall checkout island ",
    [NAMED_CHAIR] = (" chair armchair stool barstool seat recliner ottoman pouf pouffe "
                     "footstool beanbag "),
    [NAMED_SOFA] = " sofa couch settee loveseat bench pew sectional divan ",
    [NAMED_BED] = (" bed cot crib bunk mattress lounger daybed futon stretcher bunkbed gurney "
                   "sunbed sunlounger chaise "),
    [NAMED_STORAGE] = (" shelf shelves shelving bookshelf bookshelves bookcase cabinet cupboard "
                       "wardrobe closet dresser drawer sideboard locker rack storage nightstand "
                       "nighttable bedsidetable chest "),
    [NAMED_MACHINE] = (" printer copier machine appliance fridge refrigerator dishwasher washer "
                       "freezer dryer "),
    [NAMED_COOKER] = " stove cooker oven hob grill barbecue ",
    [NAMED_BASIN] = " sink basin washbasin ",
    [NAMED_WATER] = " pond fountain pool lake ",
    [NAMED_PLANT] = " plant planter tree bush shrub hedge flowerbed houseplant ",
    [NAMED_POST] = " lamp lamppost post pole pillar column streetlight floorlamp ",
    [NAMED_PICTURE] = " picture painting poster artwork statue sculpture exhibit ",
    [NAMED_STAGE] = " stage podium lectern platform dais ",
    [NAMED_HEARTH] = " fireplace hearth fire ",
    [NAMED_TOILET] = " toilet ",
    [NAMED_BATH] = " bath bathtub tub shower ",
    [NAMED_RUG] = " rug carpet mat doormat blanket ",
    [NAMED_RAILING] = " railing fence partition divider ",
    [NAMED_RADIATOR] = " radiator heater ",
    [NAMED_PIANO] = " piano ",
    [NAMED_STAIRS] = " stair staircase ",
    [NAMED_BIN] = " bin trashcan wastebasket ",
    [NAMED_HEADBOARD] = " headboard bedhead ",
    [NAMED_WINDOW] = " window ",
    [NAMED_DOOR] = " door doorway "};

static const char PLACE_WORDS[] = " by near beside next at on under behind opposite with for of ";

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

static bool is_listed(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list + 1; *at != '\0'; at = strchr(at, ' ') + 1) {
        const size_t listed = strcspn(at, " ");
        if (length >= listed && strncmp(at, word, listed) == 0 &&
            (length == listed || strcmp(word + listed, "s") == 0 ||
             strcmp(word + listed, "es") == 0))
            return true;
    }
    return false;
}

NamedKind piece_kind(const char *name)
{
    NamedKind found = NAMED_NOTHING;
    for (NameWord word; next_word(&name, &word);) {
        if (found != NAMED_NOTHING && is_listed(PLACE_WORDS, word.letters))
            break;
        const NamedKind end = found == NAMED_NOTHING ? NAMED_KIND_COUNT : NAMED_WINDOW;
        for (NamedKind kind = NAMED_DISPLAY; kind < end; kind++)
            found = is_listed(KIND_WORDS[kind], word.letters) ? kind : found;
    }
    return found;
}

bool piece_is_named_obstacle(const char *name)
{
    NameWord word;
    return next_word(&name, &word) && is_listed(" obstacle ", word.letters);
}

Slice piece_name_stem(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && strchr("0123456789 _-.#()", name[length - 1]) != NULL)
        length--;
    const Slice stem = text_trimmed(name, length);
    NameWord word;
    const bool says_nothing = next_word(&name, &word) &&
                              is_listed(KIND_WORDS[NAMED_NOTHING], word.letters) &&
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
