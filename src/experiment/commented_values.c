#include "experiment/commented_values.h"

#include "engine/sim/scenario.h"
#include "experiment/sampling.h"
#include "models/registry.h"

#include <unistd.h>

static bool is_number_or_range(const char *item)
{
    return strpbrk(item, "0123456789") != NULL && item[strspn(item, "0123456789.:+-eE ")] == '\0';
}

static bool is_value_of(const Settings *settings, const Setting *setting, const char *item,
                        Pool *pool)
{
    char *key_name = pool_copy(pool, setting->key);
    const char *section_name = strsep(&key_name, ".");
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    const Section *section = NULL;
    const Key *key = NULL;
    const Model *model = NULL;
    Error is_not;
    if (key_name == NULL ||
        !sections_find(sections, count, section_name, key_name, &section, &key, &is_not))
        return is_number_or_range(item);
    switch (key->type) {
    case KEY_FILE:
        return access(settings_locate(settings, &(Setting){.value = item}, pool), F_OK) == 0;
    case KEY_WORD:
        return section == &RUN_SECTION ? model_find(MODELS, item, &model, &is_not)
                                       : strchr(item, ' ') == NULL;
    case KEY_SWITCH:
    case KEY_CHOICE:
        return key_parse(key, item, pool_adopt(pool, memory_new(1, section->size)), &is_not);
    default:
        return is_number_or_range(item);
    }
}

void note_commented_values(const Settings *settings, Text *notes)
{
    Pool pool = {0};
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        if (setting->comment == NULL || !text_same_name(setting->section, "sweep") ||
            sampling_has_key(setting->key) ||
            settings_find(settings, "sweep", setting->key) != setting)
            continue;
        char *rest = pool_copy(&pool, setting->comment + strspn(setting->comment, " \t\""));
        const char *first = text_trim_in_place(strsep(&rest, ",;#\""));
        if (*first != '\0' && is_value_of(settings, setting, first, &pool))
            text_print(
                notes,
                "%s: a semicolon starts a comment, so %s takes only '%.60s', and not '%.60s'; "
                "part values with commas, and write decimals with points\n",
                setting->place, setting->key, setting->value,
                text_trim_in_place(pool_copy(&pool, setting->comment)));
    }
    pool_free(&pool);
}
