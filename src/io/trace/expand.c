#include "io/trace/expand.h"

#include "base/maths.h"
#include "io/trace/writer.h"

static bool copy_frames(Trace *small, TraceWriter *writer, Progress progress, Error *error)
{
    for (uint64_t index = 0; index < small->frame_count; index++) {
        Frame frame;
        if (!trace_read_frame(small, index, &frame, error) ||
            !trace_add_frame(writer, &frame, error))
            return false;
        if (!progress_report(progress, (double)index / (double)small->frame_count))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
    }
    return true;
}

static bool copy_events(const Trace *small, TraceWriter *writer, Error *error)
{
    Event events[1024];
    for (uint64_t first = 0; first < small->event_count; first += COUNT_OF(events)) {
        const size_t count = min_size(COUNT_OF(events), small->event_count - first);
        if (!trace_read_events(small, first, count, events, error) ||
            !trace_add_events(writer, events, count, error))
            return false;
    }
    return true;
}

bool trace_expand(Trace *small, const char *path, Progress progress, Error *error)
{
    TraceHeader header = small->header;
    header.precision = 0;
    TraceWriter *writer = trace_begin(path, &header, false, error);
    if (writer != NULL && copy_frames(small, writer, progress, error) &&
        copy_events(small, writer, error))
        return trace_finish(writer, &small->summary, error);
    trace_abandon(writer);
    return false;
}
