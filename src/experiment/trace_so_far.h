// Gives a recorder again what a run had recorded before it was saved.
#ifndef THRONG_EXPERIMENT_TRACE_SO_FAR_H
#define THRONG_EXPERIMENT_TRACE_SO_FAR_H

#include "experiment/run.h"

// The sampler is new, and its sim restored. The calls are those that the run made, in their order,
// since that decides where a trace's chunks lie in its file. The fault is FAULT_DATA if the trace
// at `path` is damaged, and FAULT_INCOMPLETE if the progress asks it to stop.
MUST_USE bool trace_so_far_record(const char *path, FrameSampler *sampler, const Recorder *recorder,
                                  Progress progress, Error *error);

#endif
