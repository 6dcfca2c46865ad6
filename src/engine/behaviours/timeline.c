#include "engine/behaviours/timeline.h"

#include <stdlib.h>

bool timeline_fields_read(const Table *table, FieldValues *values, Pool *pool, Text *notes,
                          Error *error)
{
    static const char *const ALIASES[TIMELINE_FIELDS][8] = {
        [TIMELINE_TIME] = {"t", "at", "when", "start", "time_s", "time (s)"},
        [TIMELINE_WHO] = {"target", "members", "member", "agents", "agent", "id"},
        [TIMELINE_WHAT] = {"parameter", "key", "setting", "set", "property"},
        [TIMELINE_VALUE] = {"to", "level"},
        [TIMELINE_SECONDS] = {"over", "duration", "ramp", "fade", "transition", "over (s)",
                              "duration (s)"}};
    Field fields[TIMELINE_FIELDS] = {
        [TIMELINE_TIME] = {"time", .is_required = true, .low = 0, .high = 1e6},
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

bool timeline_is_cue(const FieldValues *fields, size_t row)
{
    return text_same_name(field_words(&fields[TIMELINE_WHAT], row), "cue");
}

static int order_given(const void *left, const void *right)
{
    const GivenCue *a = left;
    const GivenCue *b = right;
    if (a->time != b->time)
        return a->time > b->time ? 1 : -1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool read_given(RuleBook *book, const Table *table, const FieldValues *fields, size_t row,
                       const RuleSetting *setting, Error *error)
{
    const char *name = field_words(&fields[TIMELINE_VALUE], row);
    const double seconds = field_number_or(&fields[TIMELINE_SECONDS], row, 0);
    GivenCue given = {.time = fields[TIMELINE_TIME].numbers[row],
                      .seconds = seconds > 0 ? seconds : NAN,
                      .order = (uint32_t)book->timeline.count};
    if (!rule_name_check(name, error))
        return table_fail_at(table, row, fields[TIMELINE_VALUE].column, error);
    if (!setting_select(setting, field_words(&fields[TIMELINE_WHO], row), &given.who, error))
        return table_fail_at(table, row, fields[TIMELINE_WHO].column, error);
    given.cue = words_index(&book->cue_names, pool_copy(setting->pool, name));
    if (given.cue >= MAX_RULES) {
        error_set(error, FAULT_DATA, "there are over %d different cues, which is the limit",
                  MAX_RULES);
        return table_fail_at(table, row, fields[TIMELINE_VALUE].column, error);
    }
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
        if (timeline_is_cue(fields, row)) {
            ok = read_given(book, table, fields, row, setting, error);
        } else if (!is_shared) {
            error_set(error, FAULT_DATA,
                      "'%.60s' is not cue; write cue here, and the cue's name under value",
                      field_words(&fields[TIMELINE_WHAT], row));
            ok = table_fail_at(table, row, fields[TIMELINE_WHAT].column, error);
        }
    }
    if (ok && book->timeline.count > 0)
        qsort(book->timeline.items, book->timeline.count, sizeof(GivenCue), order_given);
    return ok;
}
