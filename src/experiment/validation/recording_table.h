// A table of recordings, as `crowdrun validate` and `crowdrun calibrate` take it.
#ifndef THRONG_EXPERIMENT_VALIDATION_RECORDING_TABLE_H
#define THRONG_EXPERIMENT_VALIDATION_RECORDING_TABLE_H

#include "experiment/validation/simulated_run.h"

enum { MAX_RECORDINGS = 1000 };

typedef struct {
    RecordedRun *runs;
    size_t count;
    Words input_paths; // the table, and the files that its cells name
    Text notes;        // a line each
    Pool pool;
} RecordingTable;

// Checks every row, then measures each recording and checks that it can be simulated with these
// settings, which are those of --set. It needs recording_table_free either way.
MUST_USE bool recording_table_load(RecordingTable *recordings, const char *path,
                                   const char *const *settings, size_t count, Progress progress,
                                   Error *error);
void recording_table_free(RecordingTable *recordings);

#endif
