#include "experiment/study/design.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/order.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Ends a line, whose own line breaks are written as they were typed.
static void add_line(const char *line, Text *out)
{
    for (; *line != '\0'; line++)
        text_add(out, *line == '\n' ? "\\n" : line, *line == '\n' ? 2 : 1);
    text_add(out, "\n", 1);
}

// What the files hold is printed apart. A default is left out, so that a new key changes nothing.
static void print_keys(const Section *section, const void *values, Text *out)
{
    for (const Key *key = section->keys; key < section->keys + section->key_count; key++) {
        Text value = {0};
        if (key->type == KEY_WORD && key_string(key, values) != NULL)
            text_print(&value, "%s", key_string(key, values));
        else
            key_print_value(key, values, &value);
        if (key->type != KEY_FILE && value.length > 0 &&
            (key->fallback == NULL || strcmp(value.bytes, key->fallback) != 0)) {
            text_print(out, "%s = ", key->name);
            add_line(value.bytes, out);
        }
        text_free(&value);
    }
}

void design_print_protocol(const Protocol *protocol, Text *out)
{
    Pool pool = {0};
    text_print(out, "[protocol]\n");
    print_keys(&PROTOCOL_SECTION, &protocol->settings, out);
    for (size_t i = 0; i < protocol->item_count; i++) {
        const RatingItem *item = &protocol->items[i];
        add_line(pool_print(&pool, "item %s = %s | %d %s | %d %s | %s", item->name, item->question,
                            item->low, item->low_label, item->high, item->high_label, item->score),
                 out);
    }
    pool_free(&pool);
}

static void print_scenario(const Scenario *scenario, bool has_own_seed, Text *out)
{
    const Settings *settings = scenario->settings;
    Pool pool = {0};
    Words lines = {0};
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        char *name = pool_copy(&pool, pool_print(&pool, "%s.%s", setting->section, setting->key));
        for (char *c = name; *c != '\0'; c++)
            *c = (char)tolower((unsigned char)*c);
        bool is_left_out = settings_find(settings, setting->section, setting->key) != setting ||
                           (!has_own_seed && text_same_name(name, "run.seed"));
        for (size_t k = 0; k < scenario->inputs.count; k++)
            is_left_out |= text_same_name(scenario->inputs.items[k].name, name);
        if (!is_left_out)
            LIST_PUSH(lines, pool_print(&pool, "%s = %s", name, setting->value));
    }
    for (size_t i = 0; i < scenario->inputs.count; i++) {
        const TraceInput input = scenario->inputs.items[i];
        if (strchr(input.name, '.') != NULL)
            LIST_PUSH(lines, pool_print(&pool, "%s = a file with the hash %016" PRIx64, input.name,
                                        hash_add(HASH_START, input.text, strlen(input.text))));
    }
    if (lines.count > 0)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, order_strings);
    for (size_t i = 0; i < lines.count; i++)
        add_line(lines.items[i], out);
    free((void *)lines.items);
    pool_free(&pool);
}

void design_print_condition(const TrialCondition *condition, const Scenario *scenario,
                            bool has_own_seed, Text *out)
{
    text_print(out, "[%s]\n", condition->name);
    print_keys(&TRIAL_SECTION, &condition->settings, out);
    for (size_t i = 0; i < condition->point_count; i++) {
        const ObservationPoint *point = &condition->points[i];
        text_print(out, "point %s = %s %s %s, radius %g, wait %g\n", point->name,
                   number_exact(point->at.x).text, number_exact(point->at.y).text, point->level,
                   point->radius, point->wait);
    }
    print_scenario(scenario, has_own_seed, out);
}

static int shown_length(const char *line)
{
    const size_t length = strcspn(line, "\n");
    return length < 200 ? (int)length : 200;
}

bool design_compare(const char *stored, const char *design, Text *difference)
{
    const char *section = design;
    while (*stored != '\0' || *design != '\0') {
        const size_t length = strcspn(design, "\n");
        if (strcspn(stored, "\n") != length || strncmp(stored, design, length) != 0) {
            text_print(difference, "under %.*s, it has '%.*s' where this one has '%.*s'",
                       shown_length(section), section, shown_length(stored), stored,
                       shown_length(design), design);
            return false;
        }
        section = *design == '[' ? design : section;
        stored += length + (stored[length] != '\0');
        design += length + (design[length] != '\0');
    }
    return true;
}
