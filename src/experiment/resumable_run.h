// A run that saves its state when it is stopped, and later goes on from there to the same result.
#ifndef THRONG_EXPERIMENT_RESUMABLE_RUN_H
#define THRONG_EXPERIMENT_RESUMABLE_RUN_H

#include "experiment/run.h"

typedef struct {
    const char *path; // of the checkpoint, which the caller removes once the result is safe
    bool is_there;
    // Asked once the progress has stopped the run.
    bool (*should_save)(void *context);
    // Told at once where the run goes on from, or why it starts again.
    void (*note)(void *context, const char *words);
    void *context;
} Checkpointing;

// As run_to_trace. A run that is stopped fails with FAULT_INCOMPLETE, whether or not it is saved.
// A checkpoint that cannot be used stays as it is, until this run is saved in its place.
MUST_USE bool run_resumable(const Scenario *scenario, RunOptions options, const char *trace,
                            const Checkpointing *checkpointing, RunResult *result, Error *error);

#endif
