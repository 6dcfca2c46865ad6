// Writes a trace as it happens, in constant memory. It appears under its name only when finished.
#ifndef THRONG_IO_TRACE_WRITER_H
#define THRONG_IO_TRACE_WRITER_H

#include "base/output.h"
#include "io/trace/trace.h"

typedef struct TraceWriter TraceWriter;

// NULL on failure. What `header` points to must outlast the writer. With a precision in the header
// the trace is a small one, and writing the frames that were read from it gives the same bytes.
MUST_USE TraceWriter *trace_begin(const char *path, const TraceHeader *header, bool compress,
                                  Error *error);

// Frames must come in order, with no number left out. Any of them may be empty.
MUST_USE bool trace_add_frame(TraceWriter *writer, const Frame *frame, Error *error);
MUST_USE bool trace_add_events(TraceWriter *writer, const Event *events, size_t count,
                               Error *error);

// For an input that the header could not hold, since the run made it.
MUST_USE bool trace_add_input(TraceWriter *writer, TraceInput input, Error *error);

// Each of these three releases the writer; `trace_abandon` takes NULL too. The second leaves the
// trace under its temporary name, and on success hands over the output to commit or discard.
MUST_USE bool trace_finish(TraceWriter *writer, const Summary *summary, Error *error);
MUST_USE bool trace_finish_aside(TraceWriter *writer, const Summary *summary, Output *output,
                                 Error *error);
void trace_abandon(TraceWriter *writer);

#endif
