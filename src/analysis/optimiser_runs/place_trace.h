// Placed people as a trace in which they keep still for a second.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_TRACE_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_TRACE_H

#include "analysis/optimiser_runs/trials.h"
#include "io/trace/trace.h"

typedef struct {
    const Trial *trial;            // whose solution is an Arrangement
    const char *const *quantities; // ends with NULL
    const TraceInput *inputs;
    size_t input_count;
    bool poses_everyone; // else only those who were seen in a pose get their joints
} PlaceTrace;

MUST_USE bool place_write_trace(const PlaceTrace *trace, const char *path, Text *notes,
                                Error *error);

#endif
