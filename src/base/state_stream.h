// Carries the changing state of a run to a file, or back from it. Each part of a run lists its
// state once, in a function named `..._transfer`, which then serves both ways.
#ifndef THRONG_BASE_STATE_STREAM_H
#define THRONG_BASE_STATE_STREAM_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    bool is_restoring;
    bool failed;     // from then on, nothing is read or written
    uint64_t unread; // the bytes that the file still holds, when restoring
} StateStream;

// The bytes must hold no pointer. They are stored with their size, and restoring fails if that
// differs. `bytes` may be NULL for something that this run lacks.
void state_bytes(StateStream *stream, void *bytes, size_t size);

#define STATE_VALUE(stream, value) state_bytes(stream, &(value), sizeof(value))
#define STATE_ARRAY(stream, array, count) state_bytes(stream, array, (count) * sizeof *(array))

// Gives `count` back when saving, and the stored count when restoring. A count of more items than
// the file can hold fails, and gives 0.
size_t state_count(StateStream *stream, size_t count, size_t item_size);

#define STATE_LIST(stream, list)                                                                   \
    do {                                                                                           \
        (list).count = state_count(stream, (list).count, sizeof *(list).items);                    \
        if ((list).count > 0) {                                                                    \
            LIST_RESERVE(list, (list).count);                                                      \
            STATE_ARRAY(stream, (list).items, (list).count);                                       \
        }                                                                                          \
    } while (0)

#endif
