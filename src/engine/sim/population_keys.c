// The keys that change one cell of the table of populations. They also name its columns.
#include "engine/sim/keys.h"
#include "engine/sim/populations.h"

#define AT(field) offsetof(PopulationValues, field)

#define TRAIT_KEYS(letter, word)                                                                   \
    {ROW_KEY_PREFIX #letter,                                                                       \
     KEY_REAL,                                                                                     \
     AT(trait[TRAIT_##letter]),                                                                    \
     NULL,                                                                                         \
     -1000,                                                                                        \
     1000,                                                                                         \
     .label = "Mean " word,                                                                        \
     .help = "its mean " word ", on crowd.trait_scale"},                                           \
    {                                                                                              \
        ROW_KEY_PREFIX #letter "_sd", KEY_REAL, AT(trait_sd[TRAIT_##letter]), NULL, 0, 1000,       \
            .label = "SD of " word, .help = "the standard deviation of its " word                  \
    }

static const Key KEYS[] = {
    {ROW_KEY_PREFIX "count", KEY_COUNT, AT(count), NULL, 0, MAX_AGENTS, .label = "Number",
     .help =
         "the size of the population NAME, in place of its count or share in crowd.populations"},
    {ROW_KEY_PREFIX "share", KEY_REAL, AT(share), NULL, 0, 1, .label = "Share",
     .scale = "write a fraction, such as 0.3 for 30%",
     .help = "its share; the shares that are not set keep their proportions, and fill the rest"},
    {ROW_KEY_PREFIX "rate", KEY_REAL, AT(rate), NULL, 0, 1e5, "1/s", .label = "Arrival rate",
     .help = "its arrivals a second, at random times"},
    {ROW_KEY_PREFIX "route", KEY_WORD, AT(route), .label = "Route",
     .help = "the places that it visits and then its exit, with spaces between"},
    {ROW_KEY_PREFIX "speed", KEY_REAL, AT(speed), NULL, 0, 20, "m/s", .label = "Preferred speed",
     .help = "its mean preferred speed"},
    {ROW_KEY_PREFIX "speed_sd", KEY_REAL, AT(speed_sd), NULL, 0, 10, "m/s",
     .label = "SD of preferred speed", .help = "the standard deviation of its preferred speed"},
    {ROW_KEY_PREFIX "radius", KEY_REAL, AT(radius), NULL, 0.05, 2, "m", .label = "Body radius",
     .help = "the radius of its bodies, in the headway style"},
    {ROW_KEY_PREFIX "reaction_min", KEY_REAL, AT(reaction_min), NULL, 0, 1e6, "s",
     .label = "Shortest reaction time", .help = "its shortest reaction time"},
    {ROW_KEY_PREFIX "reaction_max", KEY_REAL, AT(reaction_max), NULL, 0, 1e6, "s",
     .label = "Longest reaction time", .help = "its longest reaction time"},
    TRAIT_KEYS(O, "openness"),
    TRAIT_KEYS(C, "conscientiousness"),
    TRAIT_KEYS(E, "extraversion"),
    TRAIT_KEYS(A, "agreeableness"),
    TRAIT_KEYS(N, "neuroticism"),
};

const Section POPULATION_SECTION = {"population", KEYS, COUNT_OF(KEYS), sizeof(PopulationValues)};

const Key *population_key_of(const Settings *settings, const Setting *setting)
{
    if (!text_same_name(setting->section, POPULATION_SECTION.name) ||
        settings_find(settings, setting->section, setting->key) != setting)
        return NULL;
    for (const Key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (key_is_named(key, setting->key))
            return key;
    }
    return NULL;
}

void population_keys_print(const Settings *settings, const char *gap,
                           bool (*skips)(const void *context, const char *key), const void *context,
                           Text *out)
{
    Pool pool = {0};
    bool has_heading = false;
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        const Key *key = population_key_of(settings, setting);
        PopulationValues values = {0};
        Error checked_before;
        if (key == NULL || (skips != NULL && skips(context, setting->key)) ||
            !key_parse(key, setting->value, &values, &checked_before))
            continue;
        if (!has_heading)
            text_print(out, "%s[%s]\n", gap, POPULATION_SECTION.name);
        has_heading = true;
        Key named = *key;
        named.name = key_spelling(key, setting->key, &pool);
        if (key->type == KEY_WORD)
            text_print(out, "%s = \"%s\"\n", named.name, setting->value);
        else
            key_print_line(&named, &values, out);
    }
    pool_free(&pool);
}
