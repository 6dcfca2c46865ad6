// Reads the rows of a dataset. A window holds whole chunks, since a call to HDF5 costs as much as
// copying thousands of rows.
#ifndef THRONG_IO_TRACE_ROW_WINDOW_H
#define THRONG_IO_TRACE_ROW_WINDOW_H

#include "base/error.h"
#include "io/trace/hdf.h"

typedef struct {
    hid_t dataset, type; // the type in memory
    uint64_t rows;
    const char *name;
} RowDataset;

MUST_USE bool stream_read(const RowDataset *stream, uint64_t first, uint64_t count, void *rows);

// So many bytes may be read beyond the rows that a window gives. They mean nothing.
enum { WINDOW_SLACK = 8 };

typedef struct {
    const RowDataset *stream;
    size_t row_size, chunk_rows;
    bool is_plain;         // its chunks are the rows as they are in memory, and a checksum
    uint64_t first, count; // the rows held
    LIST(unsigned char) bytes;
} RowWindow;

RowWindow row_window_start(const RowDataset *stream);

// NULL if the rows are damaged or not all there. They last until the next call.
const void *row_window_get(RowWindow *window, uint64_t first, uint64_t count);

// Takes a zeroed window too.
void row_window_free(RowWindow *window);

#endif
