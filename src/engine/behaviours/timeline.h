// A timeline: rows of time, who, what, value and seconds. Those whose `what` is cue serve the
// rules.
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

bool timeline_is_cue(const FieldValues *fields, size_t row);

// Adds the table's cues to the book. With `is_shared`, its other rows are the model's.
MUST_USE bool timeline_read_cues(RuleBook *book, const Table *table, bool is_shared,
                                 const RuleSetting *setting, Error *error);

#endif
