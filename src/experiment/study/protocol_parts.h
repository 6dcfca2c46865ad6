// What the files that read a protocol share.
#ifndef THRONG_EXPERIMENT_STUDY_PROTOCOL_PARTS_H
#define THRONG_EXPERIMENT_STUDY_PROTOCOL_PARTS_H

#include "experiment/study/protocol.h"
#include "io/table/table.h"

// How much text each part of a panel holds at a size that can be read in a headset.
typedef struct {
    size_t lines, columns;
} TextRoom;

#define ROOM_FOR_PAGE ((TextRoom){12, 56})
#define ROOM_FOR_QUESTION ((TextRoom){4, 48})
#define ROOM_FOR_LABEL ((TextRoom){2, 28})
#define ROOM_FOR_TITLE ((TextRoom){1, 48})
#define ROOM_FOR_WORD ((TextRoom){1, 16})
#define ROOM_FOR_REMINDER ((TextRoom){1, 32})

// protocol_text.c
// Turns each \n into a line break, and refuses what a panel cannot show. It takes a NULL text.
MUST_USE bool protocol_fit_text(const char **text, TextRoom room, Pool *pool, Error *error);

// protocol_tables.c
// The table needs table_free even after a failure.
MUST_USE bool protocol_read_table(const char *path, size_t most_rows, Table *table, Error *error);
MUST_USE bool protocol_read_points(TrialCondition *condition, Pool *pool, Text *notes,
                                   Error *error);
MUST_USE bool protocol_read_ratings(Protocol *protocol, Text *notes, Error *error);

// protocol_condition.c
typedef struct {
    const char *key; // a trial's, or a scenario's as SECTION.KEY
    const char *value, *place;
    const char *file; // that its paths are relative to; "" for the command line
} ConditionEntry;

typedef LIST(ConditionEntry) ConditionEntries;

// Of two entries for one key the later counts, and an empty one restores the default.
MUST_USE bool protocol_fill_condition(TrialCondition *condition, const ConditionEntries *entries,
                                      Pool *pool, Text *notes, Error *error);

#endif
