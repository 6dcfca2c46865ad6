#include "base/config/settings.h"

#include "base/input.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

const Setting *settings_find(const Settings *settings, const char *section, const char *key)
{
    for (size_t i = settings->list.count; i-- > 0;) {
        const Setting *setting = &settings->list.items[i];
        if (text_same_name(setting->key, key) && text_same_name(setting->section, section))
            return setting->overrides && *setting->value == '\0' ? NULL : setting;
    }
    return NULL;
}

const char *settings_place(const Settings *settings, const char *section, const char *key)
{
    const Setting *setting = settings_find(settings, section, key);
    return setting != NULL ? setting->place : settings->file;
}

bool settings_override(Settings *settings, const char *assignment, const char *place, Error *error)
{
    char *copy = pool_copy(&settings->pool, assignment);
    char *equals = strchr(copy, '=');
    char *dot = strchr(copy, '.');
    if (equals == NULL || dot == NULL || dot > equals)
        return FAIL(error, FAULT_USAGE,
                    "%s '%.100s': write SECTION.KEY=VALUE, as in crowd.agents=50", place,
                    assignment);
    *dot = '\0';
    *equals = '\0';
    LIST_PUSH(settings->list, (Setting){.section = text_trim_in_place(copy),
                                        .key = text_trim_in_place(dot + 1),
                                        .value = text_trim_in_place(equals + 1),
                                        .place = pool_copy(&settings->pool, place),
                                        .overrides = true});
    return true;
}

static void refuse_row_key(const Section *section, const char *key_name, Error *error)
{
    error_set(error, FAULT_DATA,
              "unknown key '%.60s' in [%s]; write %s.NAME.COLUMN, with no punctuation in NAME and "
              "one of the columns",
              key_name, section->name, section->name);
    for (size_t k = 0; k < section->key_count; k++)
        error_append(error, "%s %s", k > 0 ? "," : "", key_row_column(&section->keys[k]));
}

bool sections_find(const Section *const *sections, size_t count, const char *section_name,
                   const char *key_name, const Section **section, const Key **key, Error *error)
{
    Suggestion near_section = {.typed = section_name};
    Suggestion near_key = {.typed = key_name};
    for (size_t s = 0; s < count; s++) {
        for (size_t k = 0;
             k < sections[s]->key_count && text_same_name(sections[s]->name, section_name); k++) {
            *section = sections[s];
            *key = &sections[s]->keys[k];
            if (key_is_named(*key, key_name))
                return true;
        }
    }
    for (size_t s = 0; s < count; s++) {
        if (text_same_name(sections[s]->name, section_name) &&
            key_row_column(sections[s]->keys) != NULL) {
            refuse_row_key(sections[s], key_name, error);
            return false;
        }
    }
    const char *near_key_section = NULL;
    for (size_t s = 0; s < count; s++) {
        suggestion_offer(&near_section, sections[s]->name);
        for (size_t k = 0; k < sections[s]->key_count; k++) {
            if (suggestion_offer(&near_key, sections[s]->keys[k].name))
                near_key_section = sections[s]->name;
        }
    }
    if (near_section.best != NULL && near_section.distance == 0)
        error_set(error, FAULT_DATA, "unknown key '%.60s' in [%s]", key_name, near_section.best);
    else
        error_set(error, FAULT_DATA, "unknown section [%.60s]", section_name);
    if (near_section.distance > 0)
        suggestion_append(&near_section, error);
    else if (near_key.best != NULL)
        error_append(error, "; did you mean '%s.%s'?", near_key_section, near_key.best);
    else
        error_append(error, "; `crowdrun keys` lists the settings");
    return false;
}

static bool is_wkt_itself(const char *value)
{
    return value[strlen(value) - 1] == ')' &&
           (strcasestr(value, "POLYGON") != NULL || strcasestr(value, "LINESTRING") != NULL);
}

static bool parse_setting(const Setting *setting, const Section *section, const Key *key,
                          const char *value, void *values, Error *error)
{
    if (*value == '\0')
        return FAIL(error, FAULT_DATA, "%s: %s.%s has no value; give one, or remove the line",
                    setting->place, section->name, key->name);
    if (key->type == KEY_FILE && is_wkt_itself(setting->value))
        return FAIL(error, FAULT_DATA,
                    "%s: %s.%s takes the name of a file; save this WKT in one, and name that",
                    setting->place, section->name, key->name);
    return key_parse(key, value, values, error) ||
           FAIL_AT(error, "%s: %s.%s", setting->place, section->name,
                   key_row_column(key) != NULL ? setting->key : key->name);
}

static bool check_one(const Settings *settings, const Setting *setting,
                      const Section *const *sections, size_t count, Error *error)
{
    const Section *section = NULL;
    const Key *key = NULL;
    if (!sections_find(sections, count, setting->section, setting->key, &section, &key, error))
        return FAIL_AT(error, "%s", setting->place);
    if (settings_find(settings, setting->section, setting->key) != setting)
        return true;
    void *scratch = memory_new(1, section->size);
    const bool ok = parse_setting(setting, section, key, setting->value, scratch, error);
    free(scratch);
    return ok;
}

bool settings_check(const Settings *settings, const Section *const *sections, size_t count,
                    Error *error)
{
    for (size_t i = 0; i < settings->list.count; i++) {
        if (!check_one(settings, &settings->list.items[i], sections, count, error))
            return false;
    }
    return true;
}

const char *settings_locate(const Settings *settings, const Setting *setting, Pool *pool)
{
    const char *beside = pool_adopt(pool, path_beside(settings->file, setting->value));
    if (setting->overrides && (path_exists(setting->value) || !path_exists(beside)))
        return setting->value;
    return beside;
}

bool settings_fill(const Settings *settings, const Section *section, void *values, Pool *pool,
                   Error *error)
{
    for (size_t k = 0; k < section->key_count; k++) {
        const Key *key = &section->keys[k];
        const Setting *setting = settings_find(settings, section->name, key->name);
        if (setting == NULL) {
            if (!key_parse_default(key, values, error))
                return FAIL_AT(error, "the default of %s.%s", section->name, key->name);
            continue;
        }
        const bool is_path = key->type == KEY_FILE && *setting->value != '\0';
        const char *value = is_path ? settings_locate(settings, setting, pool) : setting->value;
        if (!parse_setting(setting, section, key, value, values, error))
            return false;
    }
    return true;
}

void section_print(const Section *section, const void *values, Text *out)
{
    section_print_heading(section, NULL, "", out);
    section_print_keys(section, values, out);
}

void section_print_heading(const Section *section, const Section *previous, const char *gap,
                           Text *out)
{
    if (previous == NULL || strcmp(previous->name, section->name) != 0)
        text_print(out, "%s[%s]\n", previous != NULL ? gap : "", section->name);
}

void section_print_keys(const Section *section, const void *values, Text *out)
{
    for (size_t k = 0; k < section->key_count; k++)
        key_print_line(&section->keys[k], values, out);
}

void settings_free(Settings *settings)
{
    free(settings->list.items);
    pool_free(&settings->pool);
    *settings = (Settings){0};
}
