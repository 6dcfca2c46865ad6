#include "base/choice.h"
#include "base/input.h"
#include "base/shipped.h"
#include "base/suggest.h"
#include "engine/sim/scenario.h"
#include "experiment/study/protocol_parts.h"
#include "models/registry.h"

#include <stdlib.h>
#include <string.h>

static const char *located(const ConditionEntry *entry, const Key *key, Pool *pool)
{
    return key->type == KEY_FILE && *entry->value != '\0'
               ? pool_adopt(pool, path_beside(entry->file, entry->value))
               : entry->value;
}

static bool take_trial_key(TrialCondition *condition, const ConditionEntry *entry, Pool *pool,
                           Error *error)
{
    Suggestion near = {.typed = entry->key};
    for (const Key *key = TRIAL_SECTION.keys; key < TRIAL_SECTION.keys + TRIAL_SECTION.key_count;
         key++) {
        suggestion_offer(&near, key->name);
        if (!key_is_named(key, entry->key))
            continue;
        const char *value = located(entry, key, pool);
        if (*value == '\0' && key->fallback == NULL)
            return key_parse(key, NULL, &condition->settings, error);
        const char *shipped = NULL;
        if (key->offset == offsetof(TrialSettings, scenario) && !path_exists(value) &&
            !shipped_stand_in(entry->value, ".ini", &shipped, pool, error))
            return false;
        value = shipped != NULL ? shipped : *value == '\0' ? key->fallback : value;
        if (key->type == KEY_FILE && !path_exists(value))
            return FAIL(error, FAULT_MISSING,
                        "there is no file %s; a path is relative to the file that holds it", value);
        return key_parse(key, value, &condition->settings, error);
    }
    error_set(error, FAULT_DATA, "a trial has no such key");
    if (!suggestion_append(&near, error))
        error_append(error, "; write a scenario's setting as SECTION.KEY, such as run.duration");
    return false;
}

// Checked here as well as in loading, so that the error has the protocol's line.
static bool take_scenario_key(TrialCondition *condition, const ConditionEntry *entry, Pool *pool,
                              Error *error)
{
    char *section_name = pool_copy(pool, entry->key);
    char *key_name = strchr(section_name, '.');
    *key_name++ = '\0';
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    const Section *section = NULL;
    const Key *key = NULL;
    if (!sections_find(sections, count, section_name, key_name, &section, &key, error))
        return false;
    const char *value = *entry->file != '\0' ? located(entry, key, pool) : entry->value;
    if (key->type == KEY_FILE && *entry->file != '\0' && *value != '\0' && !path_exists(value))
        return FAIL(error, FAULT_MISSING,
                    "there is no file %s; a path is relative to the file that holds it", value);
    LIST_PUSH(condition->assignments, pool_print(pool, "%s=%s", entry->key, value));
    return *value == '\0' ||
           key_parse(key, value, pool_adopt(pool, memory_new(1, section->size)), error);
}

static bool read_controls(TrialCondition *condition, Pool *pool, Error *error)
{
    static const char *const NAMES[] = {"walk", "teleport", "turn", "none", NULL};
    const TrialSettings *settings = &condition->settings;
    const char *usual = settings->carried ? "turn" : "walk, teleport, turn";
    bool is_allowed[COUNT_OF(NAMES)] = {false};
    Words words = {0};
    words_split(settings->controls != NULL ? settings->controls : usual, &words, pool);
    pool_adopt(pool, (void *)words.items);
    for (size_t i = 0; i < words.count; i++) {
        unsigned index = 0;
        if (!choice_parse(words.items[i], NAMES, &index, error))
            return false;
        is_allowed[index] = true;
    }
    condition->allows_walking = is_allowed[0];
    condition->allows_teleport = is_allowed[1];
    condition->allows_turn = is_allowed[2];
    if (is_allowed[3] && words.count > 1)
        return FAIL(error, FAULT_DATA, "`none` does not go with other controls");
    return !settings->carried || !(is_allowed[0] || is_allowed[1]) ||
           FAIL(error, FAULT_DATA,
                "a carried participant cannot walk or teleport; write turn or none");
}

// The place of the entry that set a key, or else the condition's.
static bool fail_at_key(const TrialCondition *condition, const ConditionEntries *entries,
                        const char *key, Error *error)
{
    const char *place = condition->place;
    for (size_t i = 0; i < entries->count; i++)
        place = text_same_name(entries->items[i].key, key) ? entries->items[i].place : place;
    return FAIL_AT(error, "%s: %s", place, key);
}

// Returns the key that is at fault, or NULL.
static const char *check_keys(TrialCondition *condition, Pool *pool, Error *error)
{
    TrialSettings *settings = &condition->settings;
    if (settings->scenario == NULL) {
        error_set(error, FAULT_DATA, "it is missing; name the .ini file here or under [trial]");
        return "scenario";
    }
    if (!protocol_fit_text(&settings->instructions, ROOM_FOR_PAGE, pool, error))
        return "instructions";
    if (!protocol_fit_text(&settings->reminder, ROOM_FOR_REMINDER, pool, error))
        return "reminder";
    if (!read_controls(condition, pool, error))
        return "controls";
    if (settings->points == NULL && (settings->ends == ENDS_AT_POINTS || settings->reverse)) {
        error_set(error, FAULT_DATA,
                  "there are no observation points; name their table in `points`");
        return settings->reverse ? "reverse" : "ends";
    }
    if ((settings->points != NULL || settings->ends == ENDS_AT_STREET) && !settings->carried &&
        !condition->allows_walking && !condition->allows_teleport) {
        error_set(error, FAULT_DATA,
                  "the participant has somewhere to go; allow walk or teleport, or set carried");
        return "controls";
    }
    return NULL;
}

bool protocol_fill_condition(TrialCondition *condition, const ConditionEntries *entries, Pool *pool,
                             Text *notes, Error *error)
{
    bool ok = settings_fill(&(Settings){0}, &TRIAL_SECTION, &condition->settings, pool, error);
    for (size_t i = 0; ok && i < entries->count; i++) {
        const ConditionEntry *entry = &entries->items[i];
        ok = (strchr(entry->key, '.') != NULL ? take_scenario_key
                                              : take_trial_key)(condition, entry, pool, error) ||
             FAIL_AT(error, "%s: %.60s", entry->place, entry->key);
    }
    pool_adopt(pool, (void *)condition->assignments.items);
    if (!ok)
        return false;
    const char *faulty = check_keys(condition, pool, error);
    if (faulty != NULL)
        return fail_at_key(condition, entries, faulty, error);
    return condition->settings.points == NULL ||
           protocol_read_points(condition, pool, notes, error);
}
