// What both of affectopt's folders give: convergence, the final costs, and their summary.
#ifndef THRONG_ANALYSIS_FIGURES_RESULTS_SEARCHES_H
#define THRONG_ANALYSIS_FIGURES_RESULTS_SEARCHES_H

#include "analysis/figures/results/results_folder.h"

typedef struct {
    const char *const *methods, *const *quantities; // each ends with NULL; the first is `cost`
    const char *curveless;                          // a method that has no curve; may be NULL
    const char *incomparable;                       // one whose cost has an extra term; may be NULL
    const char *tally, *tally_label;                // a count to show beside the cost; may be NULL
    double optimum;                                 // NAN if it is not proven
    const char *caveat;                             // ends each caption
} OptimiserResults;

MUST_USE bool figures_of_searches(ResultsFolder *results_folder, const OptimiserResults *searches,
                                  Error *error);

// convergence.c. `runs` is by method.
MUST_USE bool figure_of_convergence(ResultsFolder *results_folder, const OptimiserResults *searches,
                                    const size_t *runs, Error *error);

#endif
