// The checkpoints in a sweep's folder. They are listed once, so that no run has to look for its
// own.
#ifndef THRONG_EXPERIMENT_SWEEP_CHECKPOINTS_H
#define THRONG_EXPERIMENT_SWEEP_CHECKPOINTS_H

#include "experiment/journal.h"

// In rising order. Release `items` with free().
typedef LIST(uint64_t) SavedRuns;

const char *folder_checkpoint(const SweepFolder *folder, uint64_t run, Pool *pool);

// The shard's runs that have a checkpoint. Removes the checkpoints of those that are done.
SavedRuns saved_runs_list(const Journal *journal, Shard shard);
bool saved_runs_have(const SavedRuns *saved, uint64_t run);

// For a sweep that has no run left to do.
void saved_runs_remove_folder(const SweepFolder *folder);

#endif
