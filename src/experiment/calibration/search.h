// Looks for the values of the keys that cost least, when each trial is slow and its results noisy.
// The trials follow from their results alone, so a larger budget repeats those of a smaller one.
#ifndef THRONG_EXPERIMENT_CALIBRATION_SEARCH_H
#define THRONG_EXPERIMENT_CALIBRATION_SEARCH_H

#include "experiment/calibration/linear_model.h"

// Fills in the results of trials that are independent of each other, and makes the cost infinite
// for any that cannot be simulated. Failing ends the search.
typedef bool TrialRunner(void *context, SearchTrial *trials, size_t count, Error *error);

typedef struct {
    FittedKeys keys;
    FitTargets targets;
    const double *start;
    bool is_global;
    size_t budget; // of trials, the start included
    TrialRunner *run;
    void *context;
} SearchProblem;

typedef struct {
    LIST(SearchTrial) trials; // no two alike; the first is the start
    size_t best;              // the cheapest
    size_t chosen; // the one to use, which never costs more than the start; `best` may be a fluke
    bool has_converged; // or else the budget ran out
    Pool pool;
} FitSearch;

// The search needs fit_search_free either way.
MUST_USE bool fit_search_run(FitSearch *search, const SearchProblem *problem, Error *error);
void fit_search_free(FitSearch *search);

#endif
