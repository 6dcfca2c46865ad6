// One run of a scenario, from its start to its summary.
#ifndef THRONG_EXPERIMENT_RUN_H
#define THRONG_EXPERIMENT_RUN_H

#include "engine/sim/frame_sampler.h"
#include "io/trace/writer.h"

typedef struct {
    Kernel kernel;
    uint32_t threads;
    Progress progress;
} RunOptions;

// Receives what a trace would hold, in order. A call that returns false ends the run.
typedef struct {
    bool (*begin)(void *context, const TraceHeader *header, Error *error);
    bool (*frame)(void *context, const Frame *frame, Error *error);
    bool (*events)(void *context, const Event *events, size_t count, Error *error);
    bool (*end)(void *context, const Summary *summary, Error *error);
    void *context;
} Recorder;

// Starts zeroed.
typedef struct {
    Summary summary;
    Text message;  // about how the run ended, if that needs saying
    bool is_saved; // it was stopped, and can go on from a checkpoint
} RunResult;

// `recorder` may be NULL.
MUST_USE bool run_recorded(const Scenario *scenario, RunOptions options, const Recorder *recorder,
                           RunResult *result, Error *error);

// Refuses the settings of a sweep, which describe many runs.
MUST_USE bool run_check_settings(const Settings *settings, Error *error);

// Refuses a path that is one of the scenario's own files.
MUST_USE bool run_check_output(const Scenario *scenario, const char *path, Error *error);

// Writes a trace to `path`, unless that is NULL.
MUST_USE bool run_to_trace(const Scenario *scenario, RunOptions options, const char *path,
                           RunResult *result, Error *error);

void run_result_free(RunResult *result);

// The parts of those, for a run that is put together otherwise.

typedef struct {
    const char *path;
    bool compress;
    TraceWriter *writer;
} TraceRecorder;

// Fills in `writing`, whose writer needs trace_abandon afterwards.
Recorder trace_recorder(TraceRecorder *writing, const Scenario *scenario, const char *path);

// Passes on the frames that are due, and then the events of the tick.
MUST_USE bool run_record_tick(FrameSampler *sampler, const Recorder *recorder, Error *error);

// Takes the steps that are left, and ends the recorder, which may be NULL. If the progress asks it
// to stop, it fails with FAULT_INCOMPLETE, between two steps and with all so far recorded.
MUST_USE bool run_to_end(Sim *sim, FrameSampler *sampler, const Recorder *recorder,
                         Progress progress, RunResult *result, Error *error);

#endif
