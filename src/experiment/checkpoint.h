// The file from which a run that was stopped goes on. It holds the trace so far, if there is one,
// then the state of the run, and last a footer. HDF5 ignores what follows a trace, so the one file
// can be read as a trace, and is replaced in one step.
#ifndef THRONG_EXPERIMENT_CHECKPOINT_H
#define THRONG_EXPERIMENT_CHECKPOINT_H

#include "engine/sim/sim.h"

#define CHECKPOINT_ENDING ".checkpoint"

// `trace` names the finished trace of the run so far, or is NULL. That file may be moved away,
// even by a failure, which leaves an earlier checkpoint as it was.
MUST_USE bool checkpoint_save(const char *path, Sim *sim, const char *trace, Error *error);

// Restores a sim that has just been started. If that fails, the error says why in words that can
// follow the file's name, and the sim is good only for sim_free. The state is checked whole before
// it is read, while the trace has checksums of its own.
MUST_USE bool checkpoint_restore(const char *path, Sim *sim, bool has_trace, Error *error);

#endif
