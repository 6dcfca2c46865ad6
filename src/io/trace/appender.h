// Streams rows into a one-dimensional dataset, a checksummed chunk at a time.
#ifndef THRONG_IO_TRACE_APPENDER_H
#define THRONG_IO_TRACE_APPENDER_H

#include "io/trace/hdf.h"

typedef struct {
    hid_t parent, type, dataset;
    const char *name;
    bool compress;
    size_t row_size;
    size_t chunk_rows;         // may be lowered before the first row
    size_t held;               // rows in `chunk`
    hsize_t written;           // rows in the file
    LIST(unsigned char) chunk; // grows as needed, since most datasets are far shorter than one
    bool failed;
} Appender;

Appender appender_start(hid_t parent, const char *name, hid_t type, bool compress);

// Space for at least one and at most `*rows` rows, which the caller must fill; sets `*rows`.
void *appender_claim(Appender *appender, size_t *rows);

void appender_add(Appender *appender, const void *rows, size_t count);

// Writes the remaining rows and hands the dataset to `handles`. Negative if any write failed.
hid_t appender_finish(Appender *appender, Handles *handles);

// Releases an appender, finished or not, without writing.
void appender_free(Appender *appender);

#endif
