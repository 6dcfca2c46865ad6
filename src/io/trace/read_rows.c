#include "base/maths.h"
#include "io/trace/trace_file.h"
#include "io/trace/validation.h"

bool trace_damaged(const TraceFile *file, const char *part, Error *error)
{
    return FAIL(error, FAULT_DATA,
                "%s: the trace is damaged in its %s; copy it again from its source, or run its "
                "scenario again",
                file->path, part);
}

bool trace_read_frame(Trace *trace, uint64_t index, Frame *frame, Error *error)
{
    TraceFile *file = trace->file;
    if (file->frame_reader == NULL)
        file->frame_reader = frame_reader_create(trace);
    return frame_reader_read(file->frame_reader, trace, index, frame, error);
}

bool trace_read_events(const Trace *trace, uint64_t first, size_t count, Event *events,
                       Error *error)
{
    return (stream_read(&trace->file->events, first, count, events) &&
            validate_events(&trace->header, events, count)) ||
           trace_damaged(trace->file, "events", error);
}

typedef struct {
    const Trace *trace;
    Progress progress;
    uint64_t rows_done, rows_in_all;
} TraceCheck;

static bool report_rows(TraceCheck *check, uint64_t rows, Error *error)
{
    check->rows_done += rows;
    return progress_report(check->progress,
                           (double)check->rows_done / (double)check->rows_in_all) ||
           FAIL(error, FAULT_INCOMPLETE, "interrupted");
}

// `channel` is the stream's, or NULL.
static bool check_stream(TraceCheck *check, const RowDataset *stream, const Channel *channel,
                         const char *part, Error *error)
{
    const Trace *trace = check->trace;
    RowWindow window = row_window_start(stream);
    bool ok = true;
    for (uint64_t first = 0; ok && first < stream->rows; first += window.chunk_rows) {
        const size_t count = min_size(window.chunk_rows, stream->rows - first);
        const void *rows = row_window_get(&window, first, count);
        ok = ((rows != NULL && (channel == NULL || validate_values(channel, rows, count)) &&
               (stream != &trace->file->events || validate_events(&trace->header, rows, count))) ||
              trace_damaged(trace->file, part, error)) &&
             report_rows(check, count, error);
    }
    row_window_free(&window);
    return ok;
}

// Only unpacking shows whether a small trace's bytes are frames.
static bool check_packed(TraceCheck *check, Error *error)
{
    enum { ROWS_IN_A_REPORT = 1 << 16 };
    const Trace *trace = check->trace;
    FrameReader *reader = frame_reader_create(trace);
    bool ok = true;
    for (uint64_t index = 0, rows = 0; ok && index < trace->frame_count; index++) {
        Frame frame = {0};
        ok = frame_reader_read(reader, trace, index, &frame, error);
        rows += 1 + frame.count * (1 + trace->header.channel_count);
        if (ok && (rows >= ROWS_IN_A_REPORT || index + 1 == trace->frame_count)) {
            ok = report_rows(check, rows, error);
            rows = 0;
        }
    }
    frame_reader_free(reader);
    return ok;
}

bool trace_check_with_progress(const Trace *trace, Progress progress, Error *error)
{
    const TraceFile *file = trace->file;
    TraceCheck check = {trace, progress,
                        .rows_in_all = trace->rows * (1 + trace->header.channel_count) +
                                       trace->frame_count + trace->event_count};
    if (trace->header.precision > 0)
        return check_packed(&check, error) &&
               check_stream(&check, &file->events, NULL, "events", error);
    bool ok = check_stream(&check, &file->trajectory, NULL, "trajectory", error) &&
              check_stream(&check, &file->frames, NULL, "frames", error) &&
              check_stream(&check, &file->events, NULL, "events", error);
    for (size_t i = 0; ok && i < trace->header.channel_count; i++)
        ok =
            check_stream(&check, &file->channels[i], &trace->header.channels[i], "channels", error);
    return ok;
}

bool trace_check(const Trace *trace, Error *error)
{
    return trace_check_with_progress(trace, (Progress){0}, error);
}

bool trace_check_events(const Trace *trace, Error *error)
{
    TraceCheck check = {trace, .rows_in_all = trace->event_count};
    return check_stream(&check, &trace->file->events, NULL, "events", error);
}
