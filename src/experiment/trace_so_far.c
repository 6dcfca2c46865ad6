#include "experiment/trace_so_far.h"

#include "io/trace/lock.h"
#include "io/trace/reader.h"

#include <stdlib.h>

enum { EVENTS_AT_ONCE = 4096 };

// A sweep's other threads use HDF5 meanwhile, so each reading holds the lock.
typedef struct {
    Trace trace;
    FrameSampler *sampler;
    const Recorder *recorder;
    size_t stored_channels[MAX_CHANNELS]; // where each of the run's is in the trace
    LIST(Event) events;                   // read; those from `next_event` on are yet to be recorded
    size_t next_event;
    uint64_t events_read;
} TraceSoFar;

static bool does_not_fit(Error *error)
{
    return FAIL(error, FAULT_DATA, "the trace does not fit the run");
}

// Without a child, which a signal to the whole job would end, and the trace would seem damaged.
static bool open_trace(TraceSoFar *so_far, const char *path, Error *error)
{
    hdf_lock();
    const bool is_open = trace_open_without_child(&so_far->trace, path, error);
    hdf_unlock();
    if (!is_open) {
        error->fault = FAULT_DATA;
        return false;
    }
    const TraceHeader *fresh = &so_far->sampler->header;
    const TraceHeader *stored = &so_far->trace.header;
    for (size_t i = 0; i < fresh->channel_count; i++) {
        const Channel *channel = trace_channel(stored, fresh->channels[i].name);
        if (channel == NULL || channel->type != fresh->channels[i].type)
            return does_not_fit(error);
        so_far->stored_channels[i] = (size_t)(channel - stored->channels);
    }
    return stored->agent_count == fresh->agent_count || does_not_fit(error);
}

static bool record_frames(TraceSoFar *so_far, uint32_t tick, Error *error)
{
    FrameSampler *sampler = so_far->sampler;
    for (; sampler_is_due(sampler, tick); sampler->next_frame++) {
        if ((uint64_t)sampler->next_frame == so_far->trace.frame_count)
            return does_not_fit(error);
        Frame stored;
        hdf_lock();
        const bool is_read =
            trace_read_frame(&so_far->trace, (uint64_t)sampler->next_frame, &stored, error);
        hdf_unlock();
        if (!is_read)
            return false;
        Frame frame = stored;
        for (size_t i = 0; i < sampler->header.channel_count; i++)
            frame.channels[i] = stored.channels[so_far->stored_channels[i]];
        if (!so_far->recorder->frame(so_far->recorder->context, &frame, error))
            return false;
    }
    return true;
}

// Drops the events that have been recorded, and adds some more.
static bool read_events(TraceSoFar *so_far, Error *error)
{
    const size_t kept = so_far->events.count - so_far->next_event;
    const size_t more = min_size(EVENTS_AT_ONCE, so_far->trace.event_count - so_far->events_read);
    LIST_RESERVE(so_far->events, kept + more);
    Event *events = so_far->events.items;
    memmove(events, events + so_far->next_event, kept * sizeof *events);
    hdf_lock();
    const bool ok =
        trace_read_events(&so_far->trace, so_far->events_read, more, events + kept, error);
    hdf_unlock();
    so_far->next_event = 0;
    so_far->events.count = kept + more;
    so_far->events_read += more;
    return ok;
}

static bool record_events(TraceSoFar *so_far, uint32_t tick, Error *error)
{
    const double time = sim_seconds(so_far->sampler->sim, tick);
    size_t count = 0;
    for (;; count++) {
        if (so_far->next_event + count == so_far->events.count &&
            so_far->events_read < so_far->trace.event_count && !read_events(so_far, error))
            return false;
        const size_t at = so_far->next_event + count;
        if (at == so_far->events.count || so_far->events.items[at].time > time)
            break;
    }
    so_far->next_event += count;
    return count == 0 || so_far->recorder->events(so_far->recorder->context,
                                                  so_far->events.items + so_far->next_event - count,
                                                  count, error);
}

static bool record_ticks(TraceSoFar *so_far, Progress progress, Error *error)
{
    const Sim *sim = so_far->sampler->sim;
    for (uint32_t tick = 0; tick <= sim->tick; tick++) {
        if (!record_frames(so_far, tick, error) || !record_events(so_far, tick, error))
            return false;
        if (!progress_report(progress, (double)tick / sim->last_tick))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted");
    }
    return ((uint64_t)so_far->sampler->next_frame == so_far->trace.frame_count &&
            so_far->next_event == so_far->events.count) ||
           does_not_fit(error);
}

bool trace_so_far_record(const char *path, FrameSampler *sampler, const Recorder *recorder,
                         Progress progress, Error *error)
{
    TraceSoFar so_far = {.sampler = sampler, .recorder = recorder};
    const bool ok = open_trace(&so_far, path, error) && record_ticks(&so_far, progress, error);
    hdf_lock();
    trace_close(&so_far.trace);
    hdf_unlock();
    free(so_far.events.items);
    return ok;
}
