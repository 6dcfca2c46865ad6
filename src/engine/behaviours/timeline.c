#include "engine/behaviours/timeline.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

static bool read_fields(const Table *table, bool needs_time, FieldValues *values, Pool *pool,
                        Text *notes, Error *error)
{
    static const char *const ALIASES[TIMELINE_FIELDS][8] = {
        [TIMELINE_TIME] = {"t", "at", "when", "start", "time_s", "time (s)"},
        [TIMELINE_WHO] = {"target", "members", "member", "agents", "agent", "id"},
        [TIMELINE_WHAT] = {"parameter", "key", "setting", "set", "property"},
        [TIMELINE_VALUE] = {"to", "level"},
        [TIMELINE_SECONDS] = {"over", "duration", "ramp", "fade", "transition", "over (s)",
                              "duration (s)"}};
    Field fields[TIMELINE_FIELDS] = {
        [TIMELINE_TIME] = {"time", .is_words = !needs_time, .is_required = needs_time, .low = 0,
                           .high = 1e6},
        [TIMELINE_WHO] = {"who", .is_words = true, .is_required = true},
        [TIMELINE_WHAT] = {"what", .is_words = true, .is_required = true},
        [TIMELINE_VALUE] = {"value", .is_words = true, .is_required = true},
        [TIMELINE_SECONDS] = {"seconds", .low = 0, .high = 1e6}};
    for (size_t i = 0; i < TIMELINE_FIELDS; i++) {
        size_t column = NO_COLUMN;
        for (const char *const *alias = ALIASES[i]; *alias != NULL && column == NO_COLUMN;
             alias++) {
            fields[i].alias = *alias;
            if (!table_find(table, *alias, &column, error))
                return false;
        }
    }
    return fields_read(table, fields, TIMELINE_FIELDS, values, pool, notes, error);
}

bool timeline_fields_read(const Table *table, FieldValues *values, Pool *pool, Text *notes,
                          Error *error)
{
    return read_fields(table, true, values, pool, notes, error);
}

bool timeline_untimed_fields_read(const Table *table, FieldValues *values, Pool *pool, Text *notes,
                                  Error *error)
{
    return read_fields(table, false, values, pool, notes, error);
}

TimelineRowKind timeline_row_kind(const FieldValues *fields, size_t row)
{
    static const char *const NAMES[] = {
        [ROW_CUE] = "cue", [ROW_RULE] = "rule", [ROW_NOTE] = "note"};
    TimelineRowKind kind = ROW_CUE;
    while (kind < ROW_OF_MODEL &&
           !text_same_name(field_words(&fields[TIMELINE_WHAT], row), NAMES[kind]))
        kind++;
    return kind;
}

// No model's value reaches 1,000, so a comma never sets off thousands.
const char *timeline_value_with_point(const FieldValues *fields, size_t row, Pool *pool)
{
    const char *typed = field_words(&fields[TIMELINE_VALUE], row);
    char *copy = pool_copy(pool, typed);
    char *comma = strchr(copy, ',');
    if (comma == NULL || timeline_row_kind(fields, row) != ROW_OF_MODEL)
        return typed;
    *comma = '.';
    return copy[strspn(copy, "0123456789.+-eE% \u2212")] == '\0' ? copy : typed;
}

bool timeline_refuse_row(const Table *table, const FieldValues *fields, size_t row, Error *error)
{
    error_set(error, FAULT_DATA,
              "'%.60s' is not cue, rule or note; write cue here, and the cue's name under value",
              field_words(&fields[TIMELINE_WHAT], row));
    return table_fail_at(table, row, fields[TIMELINE_WHAT].column, error);
}

static int order_given(const void *left, const void *right)
{
    const GivenCue *a = left;
    const GivenCue *b = right;
    if (a->time != b->time)
        return a->time > b->time ? 1 : -1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool find_cue(const RuleBook *book, const char *name, uint32_t *cue, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (*cue = 0; *cue < book->cue_names.count; (*cue)++) {
        if (text_same_name(book->cue_names.items[*cue], name))
            return true;
        suggestion_offer(&suggestion, book->cue_names.items[*cue]);
    }
    error_set(error, FAULT_DATA, "no row of crowd.behaviours waits for the cue '%.60s'", name);
    suggestion_append(&suggestion, error);
    return false;
}

static bool find_rule(const RuleBook *book, const RuleSetting *setting, const char *name,
                      uint32_t *index, Error *error)
{
    *index = rules_find(book, name);
    if (*index != NO_RULE && rule_can_be_ordered(&book->rules.items[*index], setting->hooks))
        return setting->has_observer || !rule_moves_by_observer(&book->rules.items[*index]) ||
               FAIL(error, FAULT_DATA, "'%s' needs an observer; give the scenario a [visitor]",
                    name);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < book->user_count; i++)
        suggestion_offer(&suggestion, book->rules.items[i].name);
    error_set(error, FAULT_DATA, "crowd.behaviours has no rule '%.60s'", name);
    suggestion_append(&suggestion, error);
    return false;
}

bool timeline_read_given(const RuleBook *book, const Table *table, const FieldValues *fields,
                         size_t row, const RuleSetting *setting, GivenCue *given, Error *error)
{
    const char *name = field_words(&fields[TIMELINE_VALUE], row);
    const double seconds = field_number_or(&fields[TIMELINE_SECONDS], row, 0);
    *given = (GivenCue){.rule = NO_RULE,
                        .time = fields[TIMELINE_TIME].numbers[row],
                        .seconds = seconds > 0 ? seconds : NAN,
                        .order = (uint32_t)book->timeline.count};
    if (timeline_row_kind(fields, row) == ROW_RULE
            ? !find_rule(book, setting, name, &given->rule, error)
            : !find_cue(book, name, &given->cue, error))
        return table_fail_at(table, row, fields[TIMELINE_VALUE].column, error);
    return setting_select(setting, field_words(&fields[TIMELINE_WHO], row), &given->who, error) ||
           table_fail_at(table, row, fields[TIMELINE_WHO].column, error);
}

static bool learn_cue(RuleBook *book, const char *name, Pool *pool, Error *error)
{
    return rule_name_check(name, error) &&
           (words_index(&book->cue_names, pool_copy(pool, name)) < MAX_RULES ||
            FAIL(error, FAULT_DATA, "there are over %d different cues, which is the limit",
                 MAX_RULES));
}

static bool add_given(RuleBook *book, const Table *table, const FieldValues *fields, size_t row,
                      const RuleSetting *setting, Error *error)
{
    GivenCue given;
    if (timeline_row_kind(fields, row) == ROW_CUE &&
        !learn_cue(book, field_words(&fields[TIMELINE_VALUE], row), setting->pool, error))
        return table_fail_at(table, row, fields[TIMELINE_VALUE].column, error);
    if (!timeline_read_given(book, table, fields, row, setting, &given, error))
        return false;
    LIST_PUSH(book->timeline, given);
    return true;
}

bool timeline_read_cues(RuleBook *book, const Table *table, bool is_shared,
                        const RuleSetting *setting, Error *error)
{
    FieldValues fields[TIMELINE_FIELDS];
    Text told_by_the_model = {0};
    bool ok = timeline_fields_read(table, fields, setting->pool,
                                   is_shared ? &told_by_the_model : setting->notes, error);
    text_free(&told_by_the_model);
    for (size_t row = 0; ok && row < table_rows(table); row++) {
        const TimelineRowKind kind = timeline_row_kind(fields, row);
        if (kind == ROW_OF_MODEL)
            ok = is_shared || timeline_refuse_row(table, fields, row, error);
        else if (kind != ROW_NOTE)
            ok = add_given(book, table, fields, row, setting, error);
    }
    if (ok && book->timeline.count > 0)
        qsort(book->timeline.items, book->timeline.count, sizeof(GivenCue), order_given);
    return ok;
}
