// The measures in a sweep's runs.csv, by point and seed. Columns that a user has added or changed
// count like the sweep's own.
#ifndef THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SWEEP_RESULTS_H
#define THRONG_ANALYSIS_STATISTICS_SENSITIVITY_SWEEP_RESULTS_H

#include "analysis/statistics/report.h"
#include "base/progress.h"
#include "experiment/folder.h"
#include "math/stats/responses.h"

// Starts zeroed.
typedef struct {
    Words measures;      // the text of each --measure; none for all that vary
    bool keeps_timeouts; // and stalled runs
    bool asks_journal;   // for runs that runs.csv lacks
    Progress progress;
} SweepRequest;

typedef struct {
    const char *name;
    const double *values; // by row; NAN where undefined
} SweepMeasure;

typedef struct {
    const Experiment *experiment;
    LIST(uint64_t) runs; // by row
    LIST(SweepMeasure) measures;
    Pool pool;
} SweepResults;

// Cautions about each run, value and column that is left out. There may be no runs or measures. It
// needs sweep_results_free even after a failure.
MUST_USE bool sweep_results_read(SweepResults *results, const SweepFolder *folder,
                                 const SweepRequest *request, Report *report, Error *error);
void sweep_results_free(SweepResults *results);

// Fails, with the reason, unless there is a measure to analyse.
MUST_USE bool sweep_results_require(const SweepResults *results, const SweepFolder *folder,
                                    Error *error);

Responses sweep_responses(const SweepResults *results, const SweepMeasure *measure, Pool *pool);

// As runs.csv has it, which leaves out the folder of a file.
const char *swept_value(const Axis *axis, uint64_t point);

#endif
