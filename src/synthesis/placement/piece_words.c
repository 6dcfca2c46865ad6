#include "synthesis/placement/piece_words.h"

#include <string.h>

static const UsualPiece USUAL_PIECES[] = {
    {"chair", NAMED_CHAIR, "armchair seat recliner"},
    {"stool", NAMED_CHAIR, "barstool ottoman pouf pouffe footstool beanbag"},
    {"bench", NAMED_SOFA, "pew"},
    {"toilet", NAMED_TOILET, ""},
    {"sofa", NAMED_SOFA, "couch settee loveseat sectional divan"},
    {"bed", NAMED_BED, "mattress bunk bunkbed daybed stretcher gurney"},
    {"cot", NAMED_BED, ""},
    {"lounger", NAMED_BED, "sunbed sunlounger chaise"},
    {"blanket", NAMED_RUG, ""},
    {"rug", NAMED_RUG, "carpet mat doormat"},
    {"stage", NAMED_STAGE, "platform podium dais"},
    {"table", NAMED_TABLE, "coffeetable diningtable sidetable"},
    {"desk", NAMED_TABLE, "workstation"},
    {"nightstand", NAMED_STORAGE, "nighttable bedsidetable"},
    {"counter", NAMED_COUNTER, "countertop worktop island"},
    {"bar", NAMED_COUNTER, ""},
    {"kiosk", NAMED_COUNTER, ""},
    {"tree", NAMED_PLANT, ""},
    {"pillar", NAMED_POST, "column"},
    {"railing", NAMED_RAILING, "fence"},
    {"shelf", NAMED_STORAGE, "shelves shelving bookshelf bookshelves bookcase"},
    {"cabinet", NAMED_STORAGE, "cupboard storage sideboard dresser chest locker"},
    {"wardrobe", NAMED_STORAGE, "closet"},
    {"refrigerator", NAMED_MACHINE, "fridge freezer"},
    {"lamp", NAMED_POST, "lamppost streetlight floorlamp"},
    {"post", NAMED_POST, "pole"},
    {"tv", NAMED_DISPLAY, "television tvstand"},
    {"screen", NAMED_DISPLAY, ""},
    {"partition", NAMED_RAILING, "divider"},
    {"board", NAMED_DISPLAY, "whiteboard blackboard chalkboard easel"},
    {"plant", NAMED_PLANT, "houseplant bush shrub hedge"},
    {"planter", NAMED_PLANT, ""},
    {"pond", NAMED_WATER, "pool"},
    {"fountain", NAMED_WATER, ""},
    {"printer", NAMED_MACHINE, "copier"},
    {"sink", NAMED_BASIN, "basin washbasin"},
    {"bathtub", NAMED_BATH, "tub shower"},
    {"stove", NAMED_COOKER, "oven cooker"},
    {"appliance", NAMED_MACHINE, "washer dryer dishwasher"},
    {"fireplace", NAMED_HEARTH, ""},
    {"radiator", NAMED_RADIATOR, "heater"},
    {"piano", NAMED_PIANO, ""},
    {"stairs", NAMED_STAIRS, "stair staircase"},
    {"bin", NAMED_BIN, "trashcan wastebasket"},
};

bool word_is_among(const char *word, const char *list)
{
    for (size_t size; *list != '\0'; list += size + strspn(list + size, " ")) {
        size = strcspn(list, " ");
        if (strncmp(word, list, size) == 0 &&
            (word[size] == '\0' || strcmp(word + size, "s") == 0 || strcmp(word + size, "es") == 0))
            return true;
    }
    return false;
}

const UsualPiece *usual_piece_called(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(USUAL_PIECES); i++) {
        if (word_is_among(word, USUAL_PIECES[i].name) ||
            word_is_among(word, USUAL_PIECES[i].synonyms))
            return &USUAL_PIECES[i];
    }
    return NULL;
}
