// The channels of a table that `crowdrun export` wrote, and that someone may have edited since.
#ifndef THRONG_IO_RECORDINGS_GIVEN_CHANNELS_H
#define THRONG_IO_RECORDINGS_GIVEN_CHANNELS_H

#include "io/table/table.h"
#include "io/trace/trace.h"

// Stands for a blank action, as NAN does for a blank heading.
enum { ACTION_NOT_GIVEN = UINT8_MAX };

// Starts zeroed. Unless it is empty, the first two channels are `heading` and `action`, whose
// first names are those that follow from the motion.
typedef struct {
    size_t count;
    Channel channels[MAX_CHANNELS];
    size_t columns[MAX_CHANNELS]; // of the table; NO_COLUMN for a heading that it lacks
    void *values[MAX_CHANNELS];   // by row of the table
    const uint32_t *lines;        // of those rows, rising
    size_t rows;
} GivenChannels;

enum { GIVEN_HEADING, GIVEN_ACTION };

// Those of the id, the time and the position.
typedef struct {
    const size_t *columns;
    size_t count;
} TakenColumns;

// Reads the other columns, or none if there is no `action` among them. `original` is the
// trace that was exported, or NULL. A column that cannot be a channel is left out.
MUST_USE bool given_channels_read(GivenChannels *given, const Table *table, TakenColumns taken,
                                  const TraceHeader *original, Pool *pool, Error *error);

// The row that starts on this line.
size_t given_channels_row(const GivenChannels *given, uint32_t line);

#endif
