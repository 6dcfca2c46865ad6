#include "models/personality/keys.h"

#include "base/memory.h"

#define AT(field) offsetof(PersonalitySettings, field)
#define PAPER "Pascoli 2025"
#define GROUP_STUDY "Moussaid 2010"

static const Key KEYS[] = {
    {"formations", KEY_SWITCH, AT(formations), "true", .source = PAPER,
     .help = "similar agents at a stop form groups; off in basic"},
    {"exploration", KEY_SWITCH, AT(exploration), "true", .source = PAPER,
     .help = "openness is the chance of choosing among all waypoints; off in basic"},
    {"expression", KEY_SWITCH, AT(expression), "true", .source = PAPER,
     .help = "agents at a stop act out their traits; off in basic"},
    {"memory", KEY_SWITCH, AT(memory), "false", .label = "Memory of companions",
     .help = "agents remember whom they grouped with, and group with them again before strangers"},
    {"stop_min", KEY_REAL, AT(stop.min), "10", 0, 1e6, "s", .source = PAPER,
     .label = "Shortest stay", .help = "the shortest stay at a stop"},
    {"stop_max", KEY_REAL, AT(stop.max), "60", 0, 1e6, "s", .source = PAPER,
     .label = "Longest stay", .help = "stays are shorter than this"},
    {"grouping_min", KEY_REAL, AT(grouping.min), "10", 0, 1e6, "s", .source = PAPER,
     .label = "Least grouping interval",
     .help = "the least time between a stop's attempts to form a group"},
    {"grouping_max", KEY_REAL, AT(grouping.max), "30", 0, 1e6, "s", .source = PAPER,
     .label = "Greatest grouping interval", .help = "the most time between those attempts"},
    {"linkage", KEY_CHOICE, AT(clustering.linkage), "complete", .choices = LINKAGE_NAMES,
     .source = PAPER, .help = "how clusters of waiting agents are compared when a group is formed"},
    {"similarity", KEY_CHOICE, AT(clustering.distance), "cosine", .choices = DISTANCE_NAMES,
     .source = PAPER, .label = "Similarity measure",
     .help = "how their traits are compared for that; a group's life always follows the cosine"},
    {"cohesion_min", KEY_REAL, AT(cohesion.min), "90", 0, 1e6, "s", .source = PAPER,
     .label = "Shortest group life", .help = "the life of a group with similarity 0"},
    {"cohesion_max", KEY_REAL, AT(cohesion.max), "300", 0, 1e6, "s", .source = PAPER,
     .label = "Longest group life", .help = "the life of a group with similarity 1"},
    {"expression_min", KEY_REAL, AT(expressing.min), "5", 0, 1e6, "s", .source = PAPER,
     .label = "Least expression interval",
     .help = "the least time before an agent's next expression"},
    {"expression_max", KEY_REAL, AT(expressing.max), "15", 0, 1e6, "s", .source = PAPER,
     .label = "Greatest expression interval", .help = "the most time before it"},
    {"history", KEY_COUNT, AT(history), "8", 0, MAX_HISTORY, .label = "Visits remembered",
     .help = "how many of its last visits make a waypoint less attractive to an agent"},
    {"decay_rate", KEY_REAL, AT(decay_rate), "3", 0, 100,
     .help = "k in the decay (exp(-k l) - exp(-k)) / (1 - exp(-k)); 0 is a straight line"},
    {"group_speed", KEY_REAL, AT(group_speed), "1.26", 0.05, 20, "m/s", .source = GROUP_STUDY,
     .help = "a group's speed before slowing for its size"},
    {"group_slowing", KEY_REAL, AT(group_slowing), "0.04", 0, 5, "m/s", .source = GROUP_STUDY,
     .label = "Slowing per member", .help = "taken off for each member"},
    {"give_up_time", KEY_REAL, AT(give_up_time), "45", 1, 1e6, "s", .label = "Time to give up",
     .help = "an agent or group blocked for this long chooses another waypoint"},
};

const Section PERSONALITY_SECTION = {"personality", KEYS, COUNT_OF(KEYS),
                                     sizeof(PersonalitySettings)};
