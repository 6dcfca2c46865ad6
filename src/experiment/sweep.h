// Runs the runs that a folder lacks.
#ifndef THRONG_EXPERIMENT_SWEEP_H
#define THRONG_EXPERIMENT_SWEEP_H

#include "experiment/point.h"
#include "experiment/resumable_run.h"
#include "experiment/status.h"

// `donor` lends its map to the points that can use it. Ends by describing the folder in `sheet`. A
// shard writes runs.csv only if it is the last, and succeeds once its own share is done.
MUST_USE bool sweep_run(const SweepFolder *folder, Shard shard, const Scenario *donor,
                        RunOptions options, OutputTable *output_table, Text *notes, Error *error);

// Runs one run of a folder again into `path` (or nowhere, if NULL), and checks it against its row.
// `assignment` may change a key of [trace], or be NULL; a sweep that kept no frames gets the
// default rate. `checkpointing` may be NULL.
MUST_USE bool sweep_run_again(const SweepFolder *folder, uint64_t run, const char *assignment,
                              const char *path, RunOptions options,
                              const Checkpointing *checkpointing, OutputTable *output_table,
                              Text *notes, Error *error);

#endif
