// A response by the levels of up to two factors. The seed is the unit of replication: the other
// keys are averaged out within each seed, so that an interval's n is never more than the seeds.
#ifndef THRONG_ANALYSIS_FIGURES_SWEEP_CELLS_H
#define THRONG_ANALYSIS_FIGURES_SWEEP_CELLS_H

#include "analysis/figures/sweep/runs.h"
#include "io/table/output_table.h"
#include "math/stats/t_tests.h"

typedef struct {
    double n, mean, sd, low, high; // the last two bound the mean's 95% interval
} Estimate;

Estimate estimate_of(Sample sample);

#define ESTIMATE_COLUMNS "n", "mean", "sd", "ci_low", "ci_high"
void style_add_estimate(OutputTable *output_table, Estimate estimate);

#define CONTRAST_COLUMNS "n", "mean_diff", "ci_low", "ci_high", "t", "df", "p", "p_holm", "d"
void style_add_contrast(OutputTable *output_table, size_t pairs, TTest test, double p_holm);

// A seed counts only if it has a value at each of the cell's points that any seed has one at.
typedef struct {
    uint32_t first, second; // levels
    Sample sample;          // a value a seed
    const uint64_t *seeds;  // their places in the list, rising
    Estimate estimate;
} DesignCell;

// By the second factor, and then the first. None is empty.
typedef struct {
    DesignCell *items;
    size_t count;
    bool is_narrowed; // some values of the other keys were left out, since a cell lacks them
} DesignCells;

// Every cell is a mean over the same values of the crossed keys that are averaged out, or their
// effects would pass for the factors'. Either factor may be NULL.
DesignCells cells_of(const SweepRuns *sweep, const Response *response, const Factor *first,
                     const Factor *second, Pool *pool);

// "n = 40 seeds", or "n = 38 to 40 seeds".
const char *phrase_seeds(double fewest, double most, Pool *pool);

// A sentence on the keys that are averaged out, or "" if there are none.
const char *phrase_pooling(const SweepRuns *sweep, const Factor *first, const Factor *second,
                           bool is_narrowed, Pool *pool);

#endif
