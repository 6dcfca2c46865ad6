#include "experiment/verify.h"

#include "base/number.h"
#include "base/version.h"
#include "engine/sim/scenario_load.h"
#include "io/trace/rounding.h"
#include "models/registry.h"
#include "synthesis/placement/problem.h"

#include <inttypes.h>

typedef struct {
    Trace *trace;
    const TraceHeader *fresh;
    uint64_t frames, events; // compared so far
} TraceComparison;

#define DIFFERS(error, ...) FAIL(error, FAULT_DATA, "a fresh run differs " __VA_ARGS__)

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool compare_agents(const TraceHeader *fresh, const TraceHeader *stored, Error *error)
{
    for (uint32_t agent = 0; agent < fresh->agent_count; agent++) {
        bool same = fresh->ids[agent] == stored->ids[agent];
        for (size_t c = 0; c < fresh->column_count; c++)
            same &= same_number(agent_value(&fresh->columns[c], agent),
                                agent_value(&stored->columns[c], agent));
        if (!same)
            return DIFFERS(error, "in the constants of agent %d", stored->ids[agent]);
    }
    return true;
}

static bool compare_header(void *context, const TraceHeader *fresh, Error *error)
{
    TraceComparison *comparison = context;
    const TraceHeader *stored = &comparison->trace->header;
    comparison->fresh = fresh;
    if (strcmp(fresh->model, stored->model) != 0 || fresh->seed != stored->seed ||
        fresh->fps != stored->fps)
        return DIFFERS(error, "in its model, seed or frame rate");
    // A small trace that was expanded has no precision of its own.
    if (stored->precision > 0 && stored->precision != fresh->precision)
        return DIFFERS(error, "in the precision of its positions");
    if (fresh->agent_count != stored->agent_count || fresh->column_count != stored->column_count)
        return DIFFERS(error, "in its agents");
    bool same_channels = fresh->channel_count == stored->channel_count;
    for (size_t i = 0; same_channels && i < fresh->channel_count; i++)
        same_channels =
            trace_channel(stored, fresh->channels[i].name) != NULL &&
            trace_channel(stored, fresh->channels[i].name)->type == fresh->channels[i].type;
    return (same_channels || DIFFERS(error, "in its channels")) &&
           compare_agents(fresh, stored, error);
}

static bool same_values(const Channel *channel, const void *stored, const void *fresh,
                        uint32_t count, bool is_small)
{
    if (!is_small || !channel_is_rounded(channel))
        return memcmp(stored, fresh, count * channel_size(channel)) == 0;
    bool same = true;
    for (uint32_t i = 0; i < count; i++)
        same &= same_number(((const float *)stored)[i],
                            heading_degrees(heading_steps(((const float *)fresh)[i])));
    return same;
}

static bool compare_frame(void *context, const Frame *fresh, Error *error)
{
    TraceComparison *comparison = context;
    const TraceHeader *header = &comparison->trace->header;
    const bool is_small = comparison->fresh->precision > 0;
    const TraceHeader *rounding = is_small ? comparison->fresh : header;
    Frame stored;
    if (comparison->frames == comparison->trace->frame_count)
        return DIFFERS(error, "by going on past frame %" PRIu64, comparison->frames);
    if (!trace_read_frame(comparison->trace, comparison->frames++, &stored, error))
        return false;
    if (stored.count != fresh->count || stored.number != fresh->number)
        return DIFFERS(error, "in who is present in frame %d", fresh->number);
    for (uint32_t i = 0; i < fresh->count; i++) {
        const double x = position_as_stored(rounding, fresh->x[i]);
        const double y = position_as_stored(rounding, fresh->y[i]);
        if (stored.ids[i] != fresh->ids[i] || stored.x[i] != x || stored.y[i] != y)
            return DIFFERS(error, "from frame %d: agent %d is at (%.9g, %.9g), not (%.9g, %.9g)",
                           fresh->number, fresh->ids[i], x, y, stored.x[i], stored.y[i]);
    }
    for (size_t c = 0; c < comparison->fresh->channel_count; c++) {
        const Channel *channel = trace_channel(header, comparison->fresh->channels[c].name);
        if (!same_values(channel, stored.channels[channel - header->channels], fresh->channels[c],
                         fresh->count, is_small))
            return DIFFERS(error, "from frame %d, in the channel %s", fresh->number, channel->name);
    }
    return true;
}

static bool same_event(const Event *a, const Event *b)
{
    return a->time == b->time && a->kind == b->kind && a->detail == b->detail &&
           a->place == b->place && memcmp(a->agents, b->agents, sizeof a->agents) == 0 &&
           same_number(a->value, b->value);
}

static bool compare_events(void *context, const Event *fresh, size_t count, Error *error)
{
    enum { BATCH = 256 };
    TraceComparison *comparison = context;
    if (comparison->events + count > comparison->trace->event_count)
        return DIFFERS(error, "by having more events, from %g s", fresh->time);
    Event stored[BATCH];
    for (size_t i = 0; i < count; i++) {
        if (i % BATCH == 0 && !trace_read_events(comparison->trace, comparison->events + i,
                                                 min_size(BATCH, count - i), stored, error))
            return false;
        if (!same_event(&stored[i % BATCH], &fresh[i]))
            return DIFFERS(error, "in an event at %g s", fresh->time);
    }
    comparison->events += count;
    return true;
}

static bool compare_summary(void *context, const Summary *fresh, Error *error)
{
    const TraceComparison *comparison = context;
    const Summary *stored = &comparison->trace->summary;
    if (comparison->frames != comparison->trace->frame_count ||
        comparison->events != comparison->trace->event_count)
        return DIFFERS(error, "by ending sooner");
    if (fresh->metrics.count != stored->metrics.count)
        return DIFFERS(error, "in which metrics it has");
    for (size_t i = 0; i < fresh->metrics.count; i++) {
        const Metric *a = &fresh->metrics.items[i];
        const Metric *b = &stored->metrics.items[i];
        if (strcmp(a->name, b->name) != 0 || !same_number(a->value, b->value))
            return DIFFERS(error, "in %s: it is %s, not %s", a->name, number_exact(a->value).text,
                           number_exact(b->value).text);
    }
    return (strcmp(fresh->status, stored->status) == 0 &&
            strcmp(fresh->state_hash, stored->state_hash) == 0) ||
           DIFFERS(error, "in its status or state hash");
}

bool verify_trace(Trace *trace, const char *path, RunOptions options, Error *error)
{
    if (!trace_check(trace, error))
        return false;
    if (strcmp(trace->header.model, IMPORT_MODEL) == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: its checksums hold, but it was imported and not simulated, so it cannot "
                    "be run again; `crowdrun info` checks and describes it",
                    path);
    if (strcmp(trace->header.model, PLACEMENT_MODEL) == 0)
        return FAIL(
            error, FAULT_DATA,
            "%s: its checksums hold, but it shows people placed by `affectopt place` and "
            "not a simulation, so it cannot be run again; `crowdrun info` checks and describes it",
            path);
    if (strcmp(trace->summary.status, STATUS_NAMES[STATUS_RUNNING]) == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: its checksums hold, but its run has not finished; let the run go on to "
                    "its end, and verify the trace that it then writes",
                    path);
    const char *text = trace_input(&trace->header, SETTINGS_INPUT);
    if (text == NULL)
        return FAIL(error, FAULT_DATA, "%s: the trace holds no settings to run again", path);
    Settings settings = {0};
    Scenario scenario = {0};
    RunResult result = {0};
    TraceComparison comparison = {.trace = trace};
    const Recorder recorder = {compare_header, compare_frame, compare_events, compare_summary,
                               &comparison};
    bool ok = settings_read_text(&settings, SETTINGS_INPUT, text, error);
    scenario_assume_edition(&settings, EDITION_0_2);
    ok = ok &&
         scenario_load(&scenario,
                       (ScenarioSource){&settings, MODELS, &trace->header, options.threads,
                                        .progress = options.progress},
                       error) &&
         run_recorded(&scenario, options, &recorder, &result, error);
    run_result_free(&result);
    scenario_free(&scenario);
    settings_free(&settings);
    if (!ok && error->fault == FAULT_DATA && strcmp(trace->program_version, THRONG_VERSION) != 0)
        error_append(error, "; the trace was made by version %s, and this is %s",
                     trace->program_version, THRONG_VERSION);
    return ok || FAIL_AT(error, "%s", path);
}
