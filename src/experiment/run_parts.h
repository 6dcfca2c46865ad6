// The parts of a run, which run.c shares with resumable_run.c.
#ifndef THRONG_EXPERIMENT_RUN_PARTS_H
#define THRONG_EXPERIMENT_RUN_PARTS_H

#include "engine/sim/frame_sampler.h"
#include "experiment/run.h"
#include "io/trace/writer.h"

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
