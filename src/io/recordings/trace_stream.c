#include "io/recordings/trace_stream.h"

#include <math.h>
#include <stdlib.h>

typedef struct PersonById {
    int32_t id;
    uint32_t person;
    uint64_t last_read; // in which they were met
} PersonById;

static int compare_members(const void *first, const void *second)
{
    const PersonById *a = first;
    const PersonById *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void trace_stream_index(TraceStream *trace_stream, Pool *pool)
{
    const TraceHeader *header = &trace_stream->trace.header;
    trace_stream->members = POOL_NEW(pool, PersonById, header->agent_count);
    trace_stream->people = POOL_NEW(pool, uint32_t, header->agent_count);
    for (uint32_t person = 0; person < header->agent_count; person++)
        trace_stream->members[person] = (PersonById){.id = header->ids[person], .person = person};
    qsort(trace_stream->members, header->agent_count, sizeof(PersonById), compare_members);
}

bool trace_stream_open(TraceStream *trace_stream, const char *path, Pool *pool, Error *error)
{
    *trace_stream = (TraceStream){.path = path};
    if (!trace_open(&trace_stream->trace, path, error))
        return false;
    if (trace_stream->trace.frame_count == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: the trace holds no frames; run its scenario again with trace.fps above 0",
                    path);
    trace_stream_index(trace_stream, pool);
    return true;
}

bool trace_stream_read_frame(TraceStream *trace_stream, uint64_t index, Frame *frame, Error *error)
{
    if (!trace_read_frame(&trace_stream->trace, index, frame, error))
        return false;
    const uint64_t read = ++trace_stream->reads;
    const uint32_t count = trace_stream->trace.header.agent_count;
    PersonById *next = trace_stream->members; // rows are mostly in order of id
    for (uint32_t i = 0; i < frame->count; i++) {
        PersonById *member =
            next < trace_stream->members + count && next->id == frame->ids[i]
                ? next
                : bsearch(&(PersonById){.id = frame->ids[i]}, trace_stream->members, count,
                          sizeof(PersonById), compare_members);
        if (member == NULL || member->last_read == read || !isfinite(frame->x[i]) ||
            !isfinite(frame->y[i]))
            return FAIL(error, FAULT_DATA,
                        "%s: the trace is damaged: in frame %d, agent %d is unknown, is there "
                        "twice, or has no position",
                        trace_stream->path, frame->number, frame->ids[i]);
        member->last_read = read;
        trace_stream->people[i] = member->person;
        next = member + 1;
    }
    return true;
}
