#include "synthesis/scan/object_kinds.h"

#include "base/memory.h"
#include "synthesis/placement/piece_words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

// Each also answers to its synonyms in piece_words.c.
static const ScannedKind KINDS[] = {
    {"floor", USE_FLOOR, "flooring"},
    {"wall", USE_BUILDING, "ceiling roof door doorway window opening skirting baseboard curtain"},
    {"chair", USE_SEAT, ""},
    {"stool", USE_SEAT, ""},
    {"bench", USE_SEAT, ""},
    {"toilet", USE_SEAT, ""},
    {"sofa", USE_SOFA, "futon"},
    {"bed", USE_BED, ""},
    {"cot", USE_BED, ""},
    {"lounger", USE_BED, ""},
    {"blanket", USE_BLANKET, ""},
    {"rug", USE_PLATFORM, ""},
    {"stage", USE_PLATFORM, ""},
    {"table", USE_TABLE, ""},
    {"desk", USE_TABLE, ""},
    {"nightstand", USE_TABLE, "bedside"},
    {"counter", USE_LEANING, "workbench"},
    {"bar", USE_LEANING, ""},
    {"kiosk", USE_LEANING, ""},
    {"tree", USE_LEANING, ""},
    {"pillar", USE_LEANING, ""},
    {"railing", USE_LEANING, ""},
    {"shelf", USE_LEANING_IF_FIRM, ""},
    {"cabinet", USE_LEANING_IF_FIRM, ""},
    {"wardrobe", USE_LEANING_IF_FIRM, ""},
    {"refrigerator", USE_LEANING_IF_FIRM, ""},
    {"lamp", USE_LEANING_IF_FIRM, ""},
    {"post", USE_LEANING_IF_FIRM, ""},
    {"tv", USE_OBSTACLE, ""},
    {"screen", USE_OBSTACLE, ""},
    {"partition", USE_OBSTACLE, ""},
    {"board", USE_OBSTACLE, ""},
    {"plant", USE_OBSTACLE, ""},
    {"planter", USE_OBSTACLE, ""},
    {"pond", USE_OBSTACLE, ""},
    {"fountain", USE_OBSTACLE, ""},
    {"printer", USE_OBSTACLE, ""},
    {"sink", USE_OBSTACLE, ""},
    {"bathtub", USE_OBSTACLE, ""},
    {"stove", USE_OBSTACLE, ""},
    {"appliance", USE_OBSTACLE, ""},
    {"fireplace", USE_OBSTACLE, ""},
    {"radiator", USE_OBSTACLE, ""},
    {"piano", USE_OBSTACLE, ""},
    {"stairs", USE_OBSTACLE, ""},
    {"bin", USE_OBSTACLE, ""},
    {"obstacle", USE_OBSTACLE, ""},
};

static const char PARTS[] = "leg back backrest seat arm armrest top base frame cushion pillow door "
                            "drawer handle headboard footboard mattress blanket board shelf foot";

enum { MOST_WORDS = 16, WORD_SIZE = 32 };

typedef struct {
    char words[MOST_WORDS][WORD_SIZE];
    size_t count;
} NameWords;

// In lower case. "diningTable_02" and "TVStand" are two words each.
static NameWords words_of(const char *name)
{
    NameWords found = {0};
    const unsigned char *at = (const unsigned char *)name;
    while (*at != '\0' && found.count < MOST_WORDS) {
        size_t length = 0;
        for (bool goes_on = isalpha(*at); goes_on; at++) {
            if (length + 1 < WORD_SIZE)
                found.words[found.count][length++] = (char)tolower(*at);
            goes_on = islower(at[1]) || (isupper(at[1]) && isupper(at[0]) && !islower(at[2]));
        }
        found.count += length > 0;
        at += length == 0;
    }
    return found;
}

static const ScannedKind *kind_of_word(const char *word)
{
    const UsualPiece *usual = usual_piece_called(word);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (word_is_among(usual != NULL ? usual->name : word, KINDS[i].name) ||
            word_is_among(word, KINDS[i].words))
            return &KINDS[i];
    }
    return NULL;
}

// The last known word decides, so that a "table lamp" is a lamp. The exceptions are the words for
// parts ("sofa_seat") and for places ("lampFloor", "cabinetBed").
const ScannedKind *object_kind_named(const char *name)
{
    const NameWords found = words_of(name);
    const ScannedKind *kind = NULL;
    for (size_t i = 0; i < found.count; i++) {
        const char *word = found.words[i];
        if (kind != NULL && word_is_among(word, "and with set"))
            return NULL;
        const ScannedKind *next = kind_of_word(word);
        if (i + 1 < found.count) {
            char pair[2 * WORD_SIZE];
            snprintf(pair, sizeof pair, "%s%s", word, found.words[i + 1]);
            i += kind_of_word(pair) != NULL;
            next = kind_of_word(pair) != NULL ? kind_of_word(pair) : next;
        }
        const bool follows_piece = kind != NULL && kind->use > USE_BUILDING;
        if (next == NULL ||
            (follows_piece && (next->use <= USE_BUILDING || word_is_among(word, PARTS) ||
                               (next->use == USE_BED && kind->use != USE_BED))))
            continue;
        kind = next;
    }
    return kind;
}

bool is_name_of_part(const char *name)
{
    const NameWords found = words_of(name);
    for (size_t i = 1; i < found.count; i++) {
        if (word_is_among(found.words[i], PARTS))
            return true;
    }
    return false;
}

const ScannedKind **object_kinds_of(const Scan *scan)
{
    const ScannedKind **kinds = NEW(const ScannedKind *, scan->name_count + 1);
    size_t *low = NEW(size_t, scan->name_count + 1);
    size_t *high = NEW(size_t, scan->name_count + 1);
    size_t all_low = 0;
    for (size_t i = 0; scan->objects != NULL && i < scan->count; i++) {
        const bool is_low = scan->points[i].z < 0.1F;
        all_low += is_low;
        if (scan->objects[i] != SCAN_NO_OBJECT)
            (is_low ? low : high)[scan->objects[i]]++;
    }
    for (uint32_t i = 0; i < scan->name_count; i++) {
        // An object with most of the floor and much else is the whole room, whatever its name.
        const bool is_everything = 10 * low[i] > 7 * all_low && 20 * high[i] > low[i];
        kinds[i] = is_everything ? NULL : object_kind_named(scan->names[i]);
    }
    free(low);
    free(high);
    return kinds;
}
