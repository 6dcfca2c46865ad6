#include "engine/locomotion/registry.h"

#define AT(field) offsetof(MotionSettings, field)

#define FOR_EACH_STYLE(STYLE)                                                                      \
    STYLE("pedestrian", PEDESTRIAN_LOCOMOTION)                                                     \
    STYLE("orca", ORCA_LOCOMOTION)                                                                 \
    STYLE("headway", HEADWAY_LOCOMOTION)

#define DECLARE(name, style) extern const Locomotion style;
FOR_EACH_STYLE(DECLARE)

#define ADDRESS(name, style) &(style),
const Locomotion *const LOCOMOTIONS[] = {FOR_EACH_STYLE(ADDRESS) NULL};

#define NAME(name, style) name,
static const char *const STYLES[] = {FOR_EACH_STYLE(NAME) NULL};

static const Key KEYS[] = {
    {"style", KEY_CHOICE, AT(style), "headway", .choices = STYLES, .label = "Locomotion style",
     .help = "headway was fitted to recorded crowds; orca is the published algorithm alone, and "
             "pedestrian adds steering to it"},
    {"neighbours", KEY_COUNT, AT(neighbours), "10", 1, MAX_NEIGHBOURS,
     .label = "Neighbours avoided", .help = "how many of the nearest others an agent avoids"},
    {"neighbour_distance", KEY_REAL, AT(neighbour_distance), "5", 0.1, 100, "m",
     .help = "others farther away are ignored"},
    {"time_horizon", KEY_REAL, AT(time_horizon), "2", 0.05, 100, "s",
     .help = "pedestrian and orca: how far ahead collisions with others are avoided"},
    {"max_speed", KEY_REAL, AT(max_speed), "2", 0.05, 20, "m/s", .label = "Maximum speed",
     .help = "nobody moves faster"},
    {"wall_horizon", KEY_REAL, AT(wall_horizon), "0.25", 0.01, 10, "s",
     .help = "how far ahead walls are avoided; never less than run.dt"},
};

const Section MOTION_SECTION = {"motion", KEYS, COUNT_OF(KEYS), sizeof(MotionSettings)};

bool motion_key_keeps_first_style(const char *key)
{
    const Section *own = LOCOMOTIONS[FIRST_STYLE]->section;
    bool keeps = text_same_name(key, "time_horizon");
    for (size_t i = 0; i < own->key_count; i++)
        keeps |= text_same_name(key, own->keys[i].name);
    return keeps;
}
