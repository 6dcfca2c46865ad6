#include "models/street/keys.h"

#define AT(field) offsetof(StreetSettings, field)
#define PAPER "Mazumdar 2021"

static const Key KEYS[] = {
    {"scene", KEY_FILE, AT(scene), .high = 16,
     .help = "a table of character, behaviour and affect; left out, the scene is synthesised"},
    {"way", KEY_FILE, AT(way), .high = 16, .label = "Observer's path",
     .help = "a table of x and y from the observer's start to its end; left out, the floor's ends"},
    {"spawn_points", KEY_FILE, AT(spawn_points), .high = 16,
     .help =
         "a table of x and y where characters may stand; left out, they are made along the way"},
    {"spawn_count", KEY_COUNT, AT(spawn_count), "70", 1, MAX_SPAWN_POINTS, .source = PAPER,
     .label = "Number of spawn points",
     .help = "the most spawn points to make, when there is no table"},
    {"visit", KEY_SWITCH, AT(visit), "true", .label = "Visits to characters",
     .help = "the observer bends its way to pass through every character's intimate zone"},
    {"watch", KEY_SWITCH, AT(watch), "true", .older_fallback = "false",
     .label = "Watching the characters",
     .help = "on its visits, the observer stops and turns to keep a behaviour in view; left out, "
             "false in the pedestrian and orca styles"},
    {"observer_speed", KEY_REAL, AT(observer_speed), "1.2", 0.05, 20, "m/s", .source = PAPER,
     .help = "the observer's preferred speed"},
    {"social_zone", KEY_REAL, AT(zone_radius[ZONE_SOCIAL]), "3.6", 0.1, 100, "m",
     .help = "the gap between two bodies within which the observer is in this zone"},
    {"personal_zone", KEY_REAL, AT(zone_radius[ZONE_PERSONAL]), "1.2", 0.1, 100, "m",
     .help = "the same for the personal zone"},
    {"intimate_zone", KEY_REAL, AT(zone_radius[ZONE_INTIMATE]), "0.45", 0.1, 100, "m",
     .help = "the same for the intimate zone"},
    {"act_time", KEY_REAL, AT(act_time), "3", 0.1, 600, "s", .label = "Shortest behaviour",
     .help = "the least time that a behaviour lasts, and how long walking toward goes on"},
    [FIRST_SYNTHESIS_KEY] = {"target", KEY_REAL, AT(goal.target), "0.5", 0, 1, .source = PAPER,
                             .label = "Target affect",
                             .help = "the mean affect of the synthesised scene"},
    {"table", KEY_FILE, AT(table), .high = 16, .label = "Table of behaviours",
     .help = "a table of behaviour and affect to synthesise from; left out, a placeholder"},
    {"characters", KEY_COUNT, AT(goal.characters), "10", 1, MAX_SPAWN_POINTS, .source = PAPER,
     .label = "Number of characters", .help = "how many the synthesised scene has"},
    {"variance", KEY_REAL, AT(goal.variance), "0.5", 0, 1, .source = PAPER,
     .label = "Target variance", .help = "the variance of its affects to aim for"},
    {"affect_weight", KEY_REAL, AT(goal.weights.affect), "1", 0, 1000, .source = PAPER,
     .help = "of the cost of missing the target"},
    {"variance_weight", KEY_REAL, AT(goal.weights.variance), "0.1", 0, 1000, .source = PAPER,
     .help = "of the cost of missing the variance"},
    {"duplicate_weight", KEY_REAL, AT(goal.weights.duplicates), "0.1", 0, 1000, .source = PAPER,
     .help = "of the cost of repeating behaviours"},
    {"method", KEY_CHOICE, AT(method), "anneal", .choices = SYNTHESIS_METHODS,
     .label = "Synthesis method", .help = "of synthesis, as in affectopt behaviours"},
    {"scene_seed", KEY_COUNT, AT(scene_seed), "1", 0, UINT32_MAX,
     .help = "the seed of synthesis; run.seed does not change the scene"},
};

const Section STREET_SECTION = {"street", KEYS, COUNT_OF(KEYS), sizeof(StreetSettings)};
