#include "engine/sim/visitor_keys.h"

#define AT(field) offsetof(VisitorSettings, field)

static const Key KEYS[] = {
    {"path", KEY_FILE, AT(path), .high = MAX_PATH_MEBIBYTES, .label = "Visitor's path",
     .help = "a recorded visitor: a table of time, x, y and heading, or a head log"},
    {"start", KEY_WORD, AT(start), .label = "Visitor's start",
     .help = "where a visitor without a path stands at first, as X Y HEADING; left out, the "
             "speaker's or the observer's place, or else open floor near the middle"},
    {"level", KEY_WORD, AT(level), .label = "Visitor's level",
     .help = "the level on which the visitor starts; left out, the one nearest to elevation 0"},
    {"glances", KEY_SWITCH, AT(glances), "true", .label = "Glances at the visitor",
     .help = "walkers look at a visitor who is near and in front of them"},
    {"live", KEY_SWITCH, AT(live), "false",
     .help =
         "set by `crowdview --live`, whose trace holds the visitor's path and the tutor's cues"},
};

const Section VISITOR_SECTION = {"visitor", KEYS, COUNT_OF(KEYS), sizeof(VisitorSettings)};

bool settings_name_visitor(const Settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (settings_find(settings, VISITOR_SECTION.name, KEYS[i].name) != NULL)
            return true;
    }
    return false;
}
