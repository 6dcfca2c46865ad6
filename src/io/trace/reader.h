// Reads a trace a frame at a time. Every read checks the stored checksums, and that each index into
// a list of names is within it.
#ifndef THRONG_IO_TRACE_READER_H
#define THRONG_IO_TRACE_READER_H

#include "base/error.h"
#include "base/progress.h"
#include "io/trace/trace.h"

typedef struct Trace {
    TraceHeader header;
    Summary summary;
    int32_t format_version;
    const char *program_version;
    int32_t first_frame; // 0, except in an import
    uint64_t rows, frame_count, event_count;
    struct TraceFile *file;
} Trace;

// The trace needs trace_close even after a failure.
MUST_USE bool trace_open(Trace *trace, const char *path, Error *error);

// For the library, which must not fork. It reads through the file once, to check its string heaps.
MUST_USE bool trace_open_without_child(Trace *trace, const char *path, Error *error);
void trace_close(Trace *trace);

// `index` counts from 0. The frame may be empty. Its arrays last until the next call. Any order
// will do, though going forward is quickest.
MUST_USE bool trace_read_frame(Trace *trace, uint64_t index, Frame *frame, Error *error);

MUST_USE bool trace_read_events(const Trace *trace, uint64_t first, size_t count, Event *events,
                                Error *error);

// Reads all that trace_open left unread, so that damage anywhere is found.
MUST_USE bool trace_check(const Trace *trace, Error *error);
MUST_USE bool trace_check_with_progress(const Trace *trace, Progress progress, Error *error);

// The part of that check which is left to a caller that goes on to read every frame.
MUST_USE bool trace_check_events(const Trace *trace, Error *error);

// Each gives NULL if the trace holds none of that name.
const Channel *trace_channel(const TraceHeader *header, const char *name);
const AgentColumn *trace_column(const TraceHeader *header, const char *name);
const char *trace_input(const TraceHeader *header, const char *name);

#endif
