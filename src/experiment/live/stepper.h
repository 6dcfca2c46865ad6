// The part of a live session that one thread owns: the simulation, and all that it records.
#ifndef THRONG_EXPERIMENT_LIVE_STEPPER_H
#define THRONG_EXPERIMENT_LIVE_STEPPER_H

#include "engine/sim/frame_sampler.h"
#include "experiment/live/cue_rows.h"
#include "experiment/live/journal.h"
#include "experiment/live/recent_frames.h"
#include "io/trace/writer.h"

// Starts zeroed, and must not move in memory.
typedef struct {
    Sim sim;
    FrameSampler traced, shown; // at the trace's rate, and at every step
    RecentFrames recent;
    const char *trace; // or NULL
    TraceWriter *writer;
    LiveJournal journal;
    Text path, cues; // the two tables that the trace will keep
    Pool pool;
} LiveStepper;

// It needs stepper_free even after a failure.
MUST_USE bool stepper_start(LiveStepper *stepper, const Scenario *scenario, const char *trace,
                            Text *notes, Error *error);

// `pose` is NULL for the scenario's own visitor. The rows must last as long as the stepper.
MUST_USE bool stepper_step(LiveStepper *stepper, const VisitorPose *pose, const CueRow *const *rows,
                           size_t count, bool is_last, Error *error);

// After the last step, or a failed one. It completes the trace, or else says how to recover it.
MUST_USE bool stepper_finish(LiveStepper *stepper, bool has_failed, RunResult *result,
                             Error *error);

void stepper_free(LiveStepper *stepper, bool keeps_journal);

#endif
