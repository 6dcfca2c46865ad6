#include "engine/behaviours/rules.h"

#include "io/table/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NAME, WHEN, MOVEMENT, POSE, SECONDS, CHANCE, AGAIN_AFTER, WHO, FIELD_COUNT };
enum { MAX_RULE_NAME = 60 };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"name", "behaviour", .is_words = true, .is_required = true},
    [WHEN] = {"when", "condition", .is_words = true},
    [MOVEMENT] = {"movement", "move", .is_words = true},
    [POSE] = {"pose", .is_words = true},
    [SECONDS] = {"seconds", "duration", .low = 0.001, .high = 1e6},
    [CHANCE] = {"chance", "probability", .low = 0, .high = 1},
    [AGAIN_AFTER] = {"again_after", "again after", .low = 0, .high = 1e6},
    [WHO] = {"who", "population", .is_words = true},
};

uint32_t rules_find(const RuleBook *book, const char *name)
{
    for (uint32_t i = 0; i < book->rules.count; i++) {
        if (text_same_name(book->rules.items[i].name, name))
            return i;
    }
    return NO_RULE;
}

bool rule_name_check(const char *name, Error *error)
{
    if (*name == '\0')
        return FAIL(error, FAULT_DATA, "the name is blank; give one, such as film_with_phone");
    if (text_width(name) > MAX_RULE_NAME)
        return FAIL(error, FAULT_DATA, "the name is longer than %d characters; shorten it",
                    MAX_RULE_NAME);
    for (const char *at = name; *at != '\0'; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte < 0x80 && !isalnum(byte) && (at == name || strchr("_-.", byte) == NULL))
            return FAIL(error, FAULT_DATA,
                        "the name '%s' cannot be used in a column's heading; start with a letter, "
                        "and use letters, digits and _",
                        name);
    }
    return true;
}

static bool check_is_new(const RuleBook *book, const char *name, Error *error)
{
    const uint32_t earlier = rules_find(book, name);
    return earlier == NO_RULE ||
           FAIL(error, FAULT_DATA,
                "the name '%s' is also at %s; give each row its own, and the same pose if you like",
                name, book->rules.items[earlier].source);
}

static const char *words_or_blank(const FieldValues *field, size_t row, Pool *pool)
{
    const char *cell = field_words(field, row);
    return table_is_missing(cell) ? "" : pool_copy(pool, cell);
}

static bool read_rule(const RuleBook *book, const Table *table, const FieldValues *fields,
                      size_t row, Rule *rule, Pool *pool, Error *error)
{
    *rule = (Rule){.name = pool_copy(pool, field_words(&fields[NAME], row)),
                   .pose = words_or_blank(&fields[POSE], row, pool),
                   .usual_pose = "",
                   .conditions = POOL_NEW(pool, Condition, MAX_CONDITIONS),
                   .source = pool_print(pool, "%s:%u", table->name, table->lines.items[row]),
                   .seconds = field_number_or(&fields[SECONDS], row, NAN),
                   .chance = field_number_or(&fields[CHANCE], row, 1),
                   .again_after = field_number_or(&fields[AGAIN_AFTER], row, NAN),
                   .who_text = words_or_blank(&fields[WHO], row, pool)};
    if (!rule_name_check(rule->name, error) || !check_is_new(book, rule->name, error))
        return table_fail_at(table, row, fields[NAME].column, error);
    if (!conditions_parse(words_or_blank(&fields[WHEN], row, pool), rule->conditions,
                          &rule->condition_count, pool, error))
        return table_fail_at(table, row, fields[WHEN].column, error);
    return movement_parse(words_or_blank(&fields[MOVEMENT], row, pool), &rule->movement,
                          &rule->goal_name, pool, error) ||
           table_fail_at(table, row, fields[MOVEMENT].column, error);
}

bool rules_read(RuleBook *book, const Table *table, bool are_own, Pool *pool, Text *notes,
                Error *error)
{
    if (table_rows(table) > MAX_RULES)
        return FAIL(error, FAULT_DATA, "%s: %zu behaviours are over the limit of %d", table->name,
                    table_rows(table), MAX_RULES);
    FieldValues fields[FIELD_COUNT];
    if (!fields_read(table, FIELDS, FIELD_COUNT, fields, pool, notes, error))
        return false;
    for (size_t row = 0; row < table_rows(table); row++) {
        const uint32_t replacement = rules_find(book, field_words(&fields[NAME], row));
        if (are_own && replacement != NO_RULE) {
            book->rules.items[replacement].is_cast = true;
            continue;
        }
        Rule rule;
        if (!read_rule(book, table, fields, row, &rule, pool, error))
            return false;
        rule.is_own = rule.is_cast = are_own;
        book->user_count += !are_own;
        LIST_PUSH(book->rules, rule);
    }
    return true;
}

uint32_t rules_add_action(RuleBook *book, const char *name, const char *pose,
                          const char *usual_pose, const char *source)
{
    const uint32_t known = rules_find(book, name);
    if (known != NO_RULE || book->rules.count >= MAX_RULES)
        return known;
    LIST_PUSH(book->rules, (Rule){name, pose, usual_pose, source, .who_text = "", .is_own = true,
                                  .is_cast = true});
    return (uint32_t)book->rules.count - 1;
}

const Condition *rule_condition(const Rule *rule, ConditionKind kind)
{
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        if (rule->conditions[i].kind == kind && !rule->conditions[i].is_negated)
            return &rule->conditions[i];
    }
    return NULL;
}

bool rule_moves_by_observer(const Rule *rule)
{
    return rule->movement >= MOVE_FACE_OBSERVER && rule->movement <= MOVE_APPROACH_OBSERVER;
}

bool rule_can_be_ordered(const Rule *rule, const BehaviourHooks *hooks)
{
    return !rule->is_own || hooks->own_rules != NULL;
}

bool rule_needs_observer(const Rule *rule)
{
    return rule_moves_by_observer(rule) || rule_condition(rule, IF_OBSERVER_WITHIN) != NULL ||
           rule_condition(rule, IF_IN_VIEW) != NULL;
}

uint32_t words_index(Words *words, const char *name)
{
    uint32_t index = 0;
    while (index < words->count && !text_same_name(words->items[index], name))
        index++;
    if (index == words->count)
        LIST_PUSH(*words, name);
    return index;
}

void rules_free(RuleBook *book)
{
    free(book->rules.items);
    free(book->timeline.items);
    free((void *)book->cue_names.items);
    free((void *)book->constant_names.items);
    *book = (RuleBook){0};
}
