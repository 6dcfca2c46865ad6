// Reads the frames of ordinary and of small traces.
#include "io/trace/trace_file.h"
#include "io/trace/unpacker.h"
#include "io/trace/validation.h"

#include <stdlib.h>

struct FrameReader {
    RowWindow trajectory, frames, offsets, channels[MAX_CHANNELS];
    // Room for every agent.
    int32_t *ids;
    double *x, *y;
    float *headings;
    PackedState last;
    uint64_t unpacked; // the index after that of the frame in `last`; 0 if it holds none
    Pool pool;
};

typedef struct {
    uint64_t first, count;
} RowRange;

FrameReader *frame_reader_create(const Trace *trace)
{
    const TraceHeader *header = &trace->header;
    const TraceFile *file = trace->file;
    FrameReader *reader = NEW(FrameReader, 1);
    reader->trajectory = row_window_start(&file->trajectory);
    reader->frames = row_window_start(&file->frames);
    reader->x = POOL_NEW(&reader->pool, double, header->agent_count);
    reader->y = POOL_NEW(&reader->pool, double, header->agent_count);
    if (header->precision > 0) {
        reader->offsets = row_window_start(&file->offsets);
        reader->headings = POOL_NEW(&reader->pool, float, header->agent_count);
        packed_state_start(&reader->last, header, &reader->pool);
        return reader;
    }
    reader->ids = POOL_NEW(&reader->pool, int32_t, header->agent_count);
    for (size_t i = 0; i < header->channel_count; i++)
        reader->channels[i] = row_window_start(&file->channels[i]);
    return reader;
}

void frame_reader_free(FrameReader *reader)
{
    if (reader == NULL)
        return;
    row_window_free(&reader->trajectory);
    row_window_free(&reader->frames);
    row_window_free(&reader->offsets);
    for (size_t i = 0; i < MAX_CHANNELS; i++)
        row_window_free(&reader->channels[i]);
    pool_free(&reader->pool);
    free(reader);
}

// From a frame's start up to the next one's, or up to `end` for the last frame.
static bool read_range(RowWindow *starts, uint64_t index, uint64_t end, uint64_t most,
                       RowRange *range)
{
    const bool is_last = index + 1 == starts->stream->rows;
    const uint64_t *start = row_window_get(starts, index, is_last ? 1 : 2);
    if (start == NULL)
        return false;
    const uint64_t next = is_last ? end : start[1];
    *range = (RowRange){start[0], next - start[0]};
    return start[0] <= next && next <= end && range->count <= most;
}

static bool read_frame_rows(FrameReader *reader, const Trace *trace, uint64_t index, RowRange *rows,
                            Error *error)
{
    return read_range(&reader->frames, index, trace->rows, trace->header.agent_count, rows) ||
           trace_damaged(trace->file, "frames", error);
}

// Says whether all the rows are of this frame.
static bool take_rows(FrameReader *reader, const void *stored, bool is_wide, const Frame *frame)
{
    int32_t *restrict ids = reader->ids;
    double *restrict x = reader->x;
    double *restrict y = reader->y;
    const int32_t number = frame->number;
    const size_t count = frame->count;
    int32_t others = 0;
    for (size_t i = 0; is_wide && i < count; i++) {
        const WideRow *row = (const WideRow *)stored + i;
        others |= row->frame ^ number;
        ids[i] = row->id;
        x[i] = row->x;
        y[i] = row->y;
    }
    for (size_t i = 0; !is_wide && i < count; i++) {
        const NarrowRow *row = (const NarrowRow *)stored + i;
        others |= row->frame ^ number;
        ids[i] = row->id;
        x[i] = row->x;
        y[i] = row->y;
    }
    return others == 0;
}

static bool read_ordinary(FrameReader *reader, const Trace *trace, uint64_t index, int32_t number,
                          Frame *frame, Error *error)
{
    RowRange rows = {0};
    if (!read_frame_rows(reader, trace, index, &rows, error))
        return false;
    *frame = (Frame){number, (uint32_t)rows.count, reader->ids, reader->x, reader->y, {0}};
    const void *stored = row_window_get(&reader->trajectory, rows.first, rows.count);
    if (stored == NULL)
        return trace_damaged(trace->file, "trajectory", error);
    if (!take_rows(reader, stored, trace->header.is_wide, frame))
        return trace_damaged(trace->file, "frames", error);
    for (size_t i = 0; i < trace->header.channel_count; i++) {
        frame->channels[i] = row_window_get(&reader->channels[i], rows.first, rows.count);
        if (frame->channels[i] == NULL)
            return trace_damaged(trace->file, "channels", error);
    }
    return true;
}

static bool unpack(FrameReader *reader, const Trace *trace, uint64_t index, Error *error)
{
    RowRange rows = {0};
    RowRange bytes = {0};
    if (!read_frame_rows(reader, trace, index, &rows, error))
        return false;
    const uint32_t count = (uint32_t)rows.count;
    // With these two starts at 0, the frames account for every row and byte.
    if (!read_range(&reader->offsets, index, trace->file->trajectory.rows,
                    packed_state_most_bytes(&reader->last, count), &bytes) ||
        (index == 0 && (rows.first != 0 || bytes.first != 0)))
        return trace_damaged(trace->file, "frames", error);
    const BitReader bits = {row_window_get(&reader->trajectory, bytes.first, bytes.count),
                            .size = bytes.count};
    return (bits.bytes != NULL &&
            unpack_frame(&reader->last, bits, count, index % BLOCK_FRAMES == 0)) ||
           trace_damaged(trace->file, "trajectory", error);
}

static bool read_small(FrameReader *reader, const Trace *trace, uint64_t index, int32_t number,
                       Frame *frame, Error *error)
{
    const uint64_t block = index - index % BLOCK_FRAMES;
    const bool goes_on = reader->unpacked > block && reader->unpacked <= index + 1;
    uint64_t next = goes_on ? reader->unpacked : block;
    reader->unpacked = 0;
    for (; next <= index; next++) {
        if (!unpack(reader, trace, next, error))
            return false;
    }
    reader->unpacked = next;
    *frame = unpacked_frame(&reader->last, reader->x, reader->y, reader->headings);
    frame->number = number;
    return true;
}

bool frame_reader_read(FrameReader *reader, const Trace *trace, uint64_t index, Frame *frame,
                       Error *error)
{
    const TraceHeader *header = &trace->header;
    if (index >= trace->frame_count || trace->first_frame + (int64_t)index > INT32_MAX)
        return trace_damaged(trace->file, "frames", error);
    const int32_t number = (int32_t)(trace->first_frame + (int64_t)index);
    if (!(header->precision > 0 ? read_small : read_ordinary)(reader, trace, index, number, frame,
                                                              error))
        return false;
    for (size_t i = 0; i < header->channel_count; i++) {
        if (!validate_values(&header->channels[i], frame->channels[i], frame->count))
            return trace_damaged(trace->file, "channels", error);
    }
    return true;
}
