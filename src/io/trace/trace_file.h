// An open trace's insides, shared by the code that opens it and the code that reads its rows.
#ifndef THRONG_IO_TRACE_TRACE_FILE_H
#define THRONG_IO_TRACE_TRACE_FILE_H

#include "io/trace/reader.h"
#include "io/trace/row_window.h"

typedef struct FrameReader FrameReader;

typedef struct TraceFile {
    const char *path;
    hid_t file;
    // A small trace has its packed bytes as `trajectory`, and it alone has `offsets`.
    RowDataset trajectory, frames, offsets, events, channels[MAX_CHANNELS];
    uint64_t strings_hash;
    Handles handles;
    Pool pool;
    FrameReader *frame_reader; // NULL until a frame is read
} TraceFile;

// Sets the error, and returns false.
bool trace_damaged(const TraceFile *file, const char *part, Error *error);

// Each reader has its own place in the trace, and its own arrays.
FrameReader *frame_reader_create(const Trace *trace);
MUST_USE bool frame_reader_read(FrameReader *reader, const Trace *trace, uint64_t index,
                                Frame *frame, Error *error);
void frame_reader_free(FrameReader *reader); // takes NULL too

#endif
