// The rows of runs.csv.
#ifndef THRONG_EXPERIMENT_ROWS_H
#define THRONG_EXPERIMENT_ROWS_H

#include "experiment/experiment.h"

// A folder keeps its columns in two parts.
typedef struct {
    const char *fixed;        // a header of all but those of `named`
    const char *const *named; // the metrics whose names come from the inputs, and then NULL
} RunColumns;

// Each metric of any of the experiment's models has a column.
const char *rows_fixed_columns(const Experiment *experiment, Pool *pool);

// Without its line end.
const char *rows_header(RunColumns columns, Pool *pool);

// Adds a row under that header, with its line end. `summary` is NULL for a run that failed.
void rows_print(const Experiment *experiment, RunColumns columns, uint64_t run,
                const Summary *summary, const char *message, Text *out);

#endif
