#include "experiment/study/protocol_read.h"

#include "base/input.h"
#include "base/number.h"
#include "base/suggest.h"
#include "experiment/study/protocol_parts.h"
#include "math/stats/latin_square.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// inih keeps 49 bytes of a section's heading, and "condition " takes ten of them.
enum { LONGEST_NAME = 38 };

static const char CONDITION[] = "condition ";

typedef struct {
    Protocol *protocol;
    Table table; // of conditions, if there is one
    size_t name_column;
    Text *notes;
} ProtocolReader;

static bool has_section(const Settings *settings, const char *section)
{
    for (size_t i = 0; i < settings->list.count; i++) {
        if (text_same_name(settings->list.items[i].section, section))
            return true;
    }
    return false;
}

bool protocol_is_in(const char *path)
{
    Settings settings = {0};
    Error ignored;
    const bool is_in = path_has_ending(path, ".ini") &&
                       settings_read_file(&settings, path, &ignored) &&
                       has_section(&settings, PROTOCOL_SECTION.name);
    settings_free(&settings);
    return is_in;
}

// The NAME of [condition NAME], or NULL.
static const char *condition_of(const Setting *setting)
{
    return strncasecmp(setting->section, CONDITION, strlen(CONDITION)) == 0
               ? setting->section + strlen(CONDITION)
               : NULL;
}

static bool is_in_section(const Setting *setting, const char *section)
{
    return text_same_name(setting->section, section);
}

// With --set, any other section is a scenario's.
static bool is_scenario_setting(const Setting *setting)
{
    return condition_of(setting) == NULL && !is_in_section(setting, "protocol") &&
           !is_in_section(setting, "trial") && !is_in_section(setting, "practice");
}

static bool check_protocol_key(const Setting *setting, Error *error)
{
    Suggestion near = {.typed = setting->key};
    for (size_t k = 0; k < PROTOCOL_SECTION.key_count; k++) {
        if (key_is_named(&PROTOCOL_SECTION.keys[k], setting->key))
            return true;
        suggestion_offer(&near, PROTOCOL_SECTION.keys[k].name);
    }
    error_set(error, FAULT_DATA, "%s: unknown key '%.60s' in [protocol]", setting->place,
              setting->key);
    if (!suggestion_append(&near, error))
        error_append(error, "; `man throng-protocol` lists the keys");
    return false;
}

static bool is_text_key(const char *key)
{
    static const char *const KEYS[] = {"title", "welcome", "farewell", "instructions", "reminder"};
    bool is_text = false;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        is_text |= text_same_name(key, KEYS[i]);
    return is_text;
}

static bool check_sections(const Settings *source, Text *notes, Error *error)
{
    if (!has_section(source, "protocol"))
        return FAIL(error, FAULT_DATA,
                    "%s has no [protocol] section, so it is no study's protocol; to stand in a "
                    "scenario, use --live",
                    source->file);
    for (size_t i = 0; i < source->list.count; i++) {
        const Setting *setting = &source->list.items[i];
        if (is_scenario_setting(setting) && !setting->overrides)
            return FAIL(error, FAULT_DATA,
                        "%s: unknown section [%.60s]; a protocol has [protocol], [trial], "
                        "[practice] and [condition NAME], and the last three take a scenario's "
                        "settings as SECTION.KEY",
                        setting->place, setting->section);
        if (is_in_section(setting, "protocol") && !check_protocol_key(setting, error))
            return false;
        if (setting->comment != NULL && is_text_key(setting->key))
            text_print(notes,
                       "%s: what follows the semicolon is a comment, and is not shown; to show "
                       "it, put the whole text in double quotes\n",
                       setting->place);
    }
    return true;
}

static bool check_name(const Protocol *protocol, uint32_t index, Error *error)
{
    const char *name = protocol->conditions[index].name;
    bool is_plain = !table_is_missing(name) && strlen(name) <= LONGEST_NAME && *name != '-';
    for (const char *c = name; *c != '\0'; c++)
        is_plain &= isalnum((unsigned char)*c) || (unsigned char)*c > 127 || strchr(" _-.", *c);
    if (!is_plain)
        return FAIL(error, FAULT_DATA,
                    "'%.60s' cannot name a condition; use up to %d letters, digits, spaces, _, - "
                    "and points, with no - first, and no word for a missing value",
                    name, LONGEST_NAME);
    for (uint32_t other = 0; other < index; other++) {
        if (text_same_name(protocol->conditions[other].name, name))
            return FAIL(error, FAULT_DATA, "the condition '%s' is named twice; keep one", name);
    }
    return true;
}

static bool list_names(ProtocolReader *reader, Words *names, Error *error)
{
    Protocol *protocol = reader->protocol;
    const ProtocolSettings *settings = &protocol->settings;
    if ((settings->conditions == NULL) == (settings->table == NULL))
        return FAIL(error, FAULT_DATA,
                    "%s: [protocol] needs either `conditions`, a list of names, or `table`",
                    protocol->file);
    if (settings->conditions != NULL) {
        words_split(settings->conditions, names, &protocol->pool);
        return true;
    }
    if (!protocol_read_table(settings->table, MAX_TRIAL_CONDITIONS, &reader->table, error) ||
        !table_require(&reader->table, "name", &reader->name_column, error))
        return false;
    text_print(reader->notes, "%s", text_string(&reader->table.notes));
    names->items = table_strings(&reader->table, reader->name_column);
    names->count = table_rows(&reader->table);
    return true;
}

static bool name_conditions(ProtocolReader *reader, Error *error)
{
    Protocol *protocol = reader->protocol;
    const char *place = settings_place(&protocol->source, "protocol", "conditions");
    Words names = {0};
    const bool ok = list_names(reader, &names, error);
    pool_adopt(&protocol->pool, (void *)names.items);
    if (!ok)
        return false;
    if (names.count == 0 || names.count > MAX_TRIAL_CONDITIONS)
        return FAIL(error, FAULT_DATA, "%s: there are %zu conditions; name from 1 to %d", place,
                    names.count, MAX_TRIAL_CONDITIONS);
    if (protocol->settings.order == ORDER_BALANCED && names.count > MAX_LATIN)
        return FAIL(error, FAULT_DATA,
                    "%s: a balanced order takes at most %d conditions; set order = shuffled",
                    protocol->file, MAX_LATIN);
    protocol->condition_count = (uint32_t)names.count;
    protocol->conditions = POOL_NEW(&protocol->pool, TrialCondition, names.count);
    for (uint32_t i = 0; i < protocol->condition_count; i++) {
        TrialCondition *condition = &protocol->conditions[i];
        condition->name = pool_copy(&protocol->pool, names.items[i]);
        condition->place =
            pool_print(&protocol->pool, "%s, condition %.60s", protocol->file, condition->name);
        if (!check_name(protocol, i, error))
            return protocol->settings.table != NULL
                       ? table_fail_at(&reader->table, i, reader->name_column, error)
                       : FAIL_AT(error, "%s", place);
    }
    return true;
}

static bool check_condition_sections(const Protocol *protocol, Error *error)
{
    for (size_t i = 0; i < protocol->source.list.count; i++) {
        const Setting *setting = &protocol->source.list.items[i];
        Suggestion near = {.typed = condition_of(setting)};
        bool is_known = near.typed == NULL;
        for (uint32_t c = 0; !is_known && c < protocol->condition_count; c++) {
            is_known = text_same_name(near.typed, protocol->conditions[c].name);
            suggestion_offer(&near, protocol->conditions[c].name);
        }
        if (is_known)
            continue;
        error_set(error, FAULT_DATA, "%s: '%.60s' is not among the protocol's conditions",
                  setting->place, near.typed);
        if (!suggestion_append(&near, error))
            error_append(error, "; add it to them, or remove its section");
        return false;
    }
    return true;
}

// Adds what the file, or else --set, has in one section. NULL stands for the scenario's sections.
static void add_section(Protocol *protocol, const char *section, bool are_overrides,
                        ConditionEntries *entries)
{
    for (size_t i = 0; i < protocol->source.list.count; i++) {
        const Setting *setting = &protocol->source.list.items[i];
        const char *name = condition_of(setting);
        const char *own =
            name == NULL ? setting->section
                         : pool_print(&protocol->pool, "%s%s", CONDITION, name + strspn(name, " "));
        if (setting->overrides != are_overrides ||
            !(section != NULL ? text_same_name(own, section) : is_scenario_setting(setting)))
            continue;
        const char *key = section != NULL ? setting->key
                                          : pool_print(&protocol->pool, "%s.%s", own, setting->key);
        LIST_PUSH(*entries, (ConditionEntry){key, setting->value, setting->place,
                                             are_overrides ? "" : protocol->file});
    }
}

// A number with a decimal comma is given its point.
static const char *cell_value(const Table *table, size_t row, size_t column, const char *cell,
                              Pool *pool)
{
    double numbers[MAX_TRIAL_CONDITIONS];
    Error words;
    const bool has_comma =
        strchr(cell, ',') != NULL && table_numbers(table, column, numbers, &words);
    return pool_copy(pool, has_comma ? number_exact(numbers[row]).text : cell);
}

static void add_row(const ProtocolReader *reader, size_t row, ConditionEntries *entries)
{
    const Table *table = &reader->table;
    Pool *pool = &reader->protocol->pool;
    for (size_t column = 0; column < table->column_count; column++) {
        const char **cells = table_strings(table, column);
        if (column != reader->name_column && *cells[row] != '\0')
            LIST_PUSH(*entries, (ConditionEntry){
                                    pool_copy(pool, table->columns[column].name),
                                    cell_value(table, row, column, cells[row], pool),
                                    pool_print(pool, "%s:%u", table->name, table->lines.items[row]),
                                    reader->protocol->settings.table});
        free((void *)cells);
    }
}

static bool fill(const ProtocolReader *reader, TrialCondition *condition, Error *error)
{
    Protocol *protocol = reader->protocol;
    const bool is_practice = condition == protocol->practice;
    const char *own =
        is_practice ? "practice" : pool_print(&protocol->pool, "%s%s", CONDITION, condition->name);
    ConditionEntries entries = {0};
    for (int are_overrides = 0; are_overrides <= 1; are_overrides++) {
        add_section(protocol, NULL, are_overrides, &entries);
        if (!is_practice)
            add_section(protocol, "trial", are_overrides, &entries);
        if (!is_practice && !are_overrides)
            add_row(reader, (size_t)(condition - protocol->conditions), &entries);
        add_section(protocol, own, are_overrides, &entries);
    }
    const bool ok =
        protocol_fill_condition(condition, &entries, &protocol->pool, reader->notes, error);
    free(entries.items);
    return ok;
}

static bool fit_texts(Protocol *protocol, Error *error)
{
    ProtocolSettings *settings = &protocol->settings;
    const struct {
        const char *key, **text;
        TextRoom room;
    } texts[] = {{"title", &settings->title, ROOM_FOR_TITLE},
                 {"welcome", &settings->welcome, ROOM_FOR_PAGE},
                 {"farewell", &settings->farewell, ROOM_FOR_PAGE},
                 {"next_word", &settings->next_word, ROOM_FOR_WORD},
                 {"start_word", &settings->start_word, ROOM_FOR_WORD},
                 {"finish_word", &settings->finish_word, ROOM_FOR_WORD},
                 {"practice_word", &settings->practice_word, ROOM_FOR_WORD},
                 {"scene_word", &settings->scene_word, ROOM_FOR_WORD},
                 {"question_word", &settings->question_word, ROOM_FOR_WORD}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!protocol_fit_text(texts[i].text, texts[i].room, &protocol->pool, error))
            return FAIL_AT(error, "%s: %s",
                           settings_place(&protocol->source, "protocol", texts[i].key),
                           texts[i].key);
    }
    return true;
}

bool protocol_read(Protocol *protocol, const char *path, const Words *assignments, Text *notes,
                   Error *error)
{
    *protocol = (Protocol){0};
    protocol->file = pool_copy(&protocol->pool, path);
    ProtocolSettings *settings = &protocol->settings;
    ProtocolReader reader = {protocol, .notes = notes};
    bool ok = settings_read_file(&protocol->source, path, error);
    for (size_t i = 0; ok && assignments != NULL && i < assignments->count; i++)
        ok = settings_override(&protocol->source, assignments->items[i], "--set", error);
    ok = ok && check_sections(&protocol->source, notes, error) &&
         settings_fill(&protocol->source, &PROTOCOL_SECTION, settings, &protocol->pool, error) &&
         fit_texts(protocol, error) && name_conditions(&reader, error) &&
         check_condition_sections(protocol, error) &&
         (settings->ratings == NULL || protocol_read_ratings(protocol, notes, error));
    for (uint32_t i = 0; ok && i < protocol->condition_count; i++)
        ok = fill(&reader, &protocol->conditions[i], error);
    if (ok && has_section(&protocol->source, "practice")) {
        protocol->practice = POOL_NEW(&protocol->pool, TrialCondition, 1);
        protocol->practice->name = "practice";
        protocol->practice->place = pool_print(&protocol->pool, "%s, practice", path);
        ok = fill(&reader, protocol->practice, error);
    }
    table_free(&reader.table);
    return ok;
}
