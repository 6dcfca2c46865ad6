// What affectopt's optimisers share: one run or many seeds, their curves, and the folder of runs.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_TRIALS_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_TRIALS_H

#include "analysis/statistics/report.h"
#include "analysis/statistics/results_writer.h"
#include "math/anneal/anneal.h"

#include "base/progress.h"

enum { MAX_QUANTITIES = 16, MAX_TRIED_METHODS = 3, MAX_TRIAL_SEEDS = 10000 };

typedef struct {
    uint32_t methods[MAX_TRIED_METHODS]; // indices into the optimiser's names; several need `seeds`
    uint32_t method_count;
    uint64_t seed;
    const char *seeds;  // a list, which makes `output` a folder; NULL for one run
    const char *output; // each of these three may be NULL
    const char *curve_path, *plot_path;
    uint32_t threads;
    Progress progress;
} TrialsRequest;

// Starts zeroed.
typedef struct {
    uint32_t method;
    uint64_t seed;
    double values[MAX_QUANTITIES]; // one for each of the optimiser's quantities
    ConvergenceCurve curve;        // empty for a method that has none
    bool is_preferred; // its cost has more terms, so it is better than any trial that is not
    void *solution;    // the optimiser's own, in the pool
    Pool pool;
} Trial;

// An input as the folder of runs keeps it, so that the folder alone can be drawn.
typedef struct {
    const char *name, *text;
} KeptInput;

// One problem, loaded and checked.
typedef struct {
    const char *command;             // "affectopt place"
    const char *const *method_names; // each of these three ends with NULL
    const char *const *quantities;   // the first is `cost`
    const char *const *inputs;       // paths, which no output may replace
    const char *const *settings;     // a name and a value in turn, for the folder; ends with NULL
    double optimum;                  // the proven lowest cost; NAN if it is not known
    const void *problem;

    // Fills the trial from its method and seed. Runs in parallel.
    bool (*solve)(const void *problem, Trial *trial, Error *error);
    // The table that -o writes.
    OutputTable (*tabulate)(const void *problem, const Trial *trial);
    // Adds panels of the solution to the figure of one run, before those of its curve. May be NULL.
    void (*draw)(const void *problem, const Trial *trial, Figure *figure);
    const KeptInput *kept; // ends with one that has no name
} Optimiser;

// One run prints `quantity,value`. Many seeds print a summary, and fill the folder. Either way the
// report gets its figure if a plot is asked for, and `best` the trial with the lowest cost, which
// needs trial_free even after a failure.
MUST_USE bool trials_run(const Optimiser *optimiser, const TrialsRequest *request, Trial *best,
                         Report *report, Error *error);
void trial_free(Trial *trial);

#endif
