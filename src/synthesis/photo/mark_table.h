// The table of marks: pixels of the floor, and their places in the room.
#ifndef THRONG_SYNTHESIS_PHOTO_MARK_TABLE_H
#define THRONG_SYNTHESIS_PHOTO_MARK_TABLE_H

#include "synthesis/photo/lifting.h"

enum { MAX_FLOOR_MARKS = 1000 };

typedef struct {
    const char *name; // of the file
    FloorMark *marks;
    const char **photos; // for each mark; "" if it serves every photograph
    size_t count;
} MarkTable;

// The pool owns all that the table points to.
MUST_USE bool mark_table_read(const char *path, MarkTable *marks, Pool *pool, Text *notes,
                              Error *error);

// Gives `options` the marks of one picture. `is_alone` says that no other picture's name matches
// this one's, so that a mark need not spell out its folder and ending.
MUST_USE bool mark_table_choose(const MarkTable *marks, const char *picture, bool is_alone,
                                LiftingOptions *options, Pool *pool, Error *error);

#endif
