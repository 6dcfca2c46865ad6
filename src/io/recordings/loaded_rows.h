// A whole file's rows in frame order. Memory follows the rows, whatever their ids and frames.
#ifndef THRONG_IO_RECORDINGS_LOADED_ROWS_H
#define THRONG_IO_RECORDINGS_LOADED_ROWS_H

#include "io/recordings/import_buffer.h"

typedef struct {
    uint32_t rows, people;
    int32_t *person_ids; // rising
    // For each row, by frame and then by id.
    int32_t *frames, *ids;
    uint32_t *persons;
    double *x, *y;
    float *z;            // NULL on a flat floor
    uint32_t *by_person; // the rows by person, and then by frame
    // Also for each row, and NULL until loaded_derive_channels.
    float *headings;
    uint8_t *actions;
    GivenChannels given; // with its values in the order of these rows
} LoadedRows;

// Fails if there are no rows, if someone is twice in a frame, or if the frames span too much.
MUST_USE bool loaded_arrange(LoadedRows *loaded, const ImportBuffer *import_buffer, Pool *pool,
                             Error *error);

Frame loaded_frame(const LoadedRows *loaded, int32_t number, const uint32_t **people);

// The last, z, is only for rows that have it.
enum { DERIVED_CHANNEL_COUNT = 3 };
extern const Channel DERIVED_CHANNELS[DERIVED_CHANNEL_COUNT];

void loaded_derive_channels(LoadedRows *loaded, double fps, Pool *pool);

#endif
