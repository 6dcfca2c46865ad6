// One run of a scenario, from its start to its summary.
#ifndef THRONG_EXPERIMENT_RUN_H
#define THRONG_EXPERIMENT_RUN_H

#include "engine/sim/sim.h"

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

#endif
