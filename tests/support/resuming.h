// Runs that are stopped at a chosen moment, with no signal and no clock.
#ifndef THRONG_TESTS_SUPPORT_RESUMING_H
#define THRONG_TESTS_SUPPORT_RESUMING_H

#include "experiment/resumable_run.h"
#include "support/testing.h"

#define TO_THE_END 2.0

typedef struct {
    const Scenario *scenario;
    const char *trace, *checkpoint; // the trace may be NULL
    double stop_share;              // of the duration
    Kernel kernel;
    uint32_t threads; // 0 stands for 1
    Text notes;
    RunResult result;
    Error error;
} StoppedRun;

// Goes on from the checkpoint if there is one, and leaves it. The notes and result are this part's.
bool stopped_run_play(StoppedRun *run, double stop_share);
void stopped_run_free(StoppedRun *run);

// `assignments` ends with NULL. Both start zeroed, and need freeing.
void stopped_run_load(const char *path, const char *const *assignments, Settings *settings,
                      Scenario *scenario);

bool files_are_equal(const char *a, const char *b);

#endif
