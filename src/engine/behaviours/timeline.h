// A timeline: rows of time, who, what, value and seconds. Those whose `what` is cue or rule
// serve the rules, and a note does nothing.
#ifndef THRONG_ENGINE_BEHAVIOURS_TIMELINE_H
#define THRONG_ENGINE_BEHAVIOURS_TIMELINE_H

#include "engine/behaviours/linking.h"
#include "io/table/fields.h"

enum {
    TIMELINE_TIME,
    TIMELINE_WHO,
    TIMELINE_WHAT,
    TIMELINE_VALUE,
    TIMELINE_SECONDS,
    TIMELINE_FIELDS
};

MUST_USE bool timeline_fields_read(const Table *table, FieldValues *values, Pool *pool, Text *notes,
                                   Error *error);

// The same for rows that need no time. A column of times is found, and left as words.
MUST_USE bool timeline_untimed_fields_read(const Table *table, FieldValues *values, Pool *pool,
                                           Text *notes, Error *error);

typedef enum { ROW_CUE, ROW_RULE, ROW_NOTE, ROW_OF_MODEL } TimelineRowKind;

TimelineRowKind timeline_row_kind(const FieldValues *fields, size_t row);

// A row's value as typed, but for a number's decimal comma. Rows from several sources can then
// share a table, which must keep to one mark.
const char *timeline_value_with_point(const FieldValues *fields, size_t row, Pool *pool);

// For a ROW_OF_MODEL that no model takes. Returns false.
bool timeline_refuse_row(const Table *table, const FieldValues *fields, size_t row, Error *error);

// Reads a row that names one of the book's cues or rules.
MUST_USE bool timeline_read_given(const RuleBook *book, const Table *table,
                                  const FieldValues *fields, size_t row, const RuleSetting *setting,
                                  GivenCue *given, Error *error);

// Adds the table's cues to the book. With `is_shared`, its other rows are the model's.
MUST_USE bool timeline_read_cues(RuleBook *book, const Table *table, bool is_shared,
                                 const RuleSetting *setting, Error *error);

#endif
