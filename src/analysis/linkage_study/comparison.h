// The outcome of a comparison, and the parts that write it out.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_COMPARISON_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_COMPARISON_H

#include "analysis/linkage_study/candidates.h"
#include "math/linkage/tree.h"

typedef enum {
    SCORE_LARGEST_SHARE,
    SCORE_SILHOUETTE,
    SCORE_COPHENETIC,
    SCORE_BALANCE,
    SCORE_WITHIN_SIMILARITY,
    SCORE_CHANCE_SIMILARITY,
    SCORE_STABILITY,
    SCORE_ARI_WITH_PAPER,
    SCORE_COUNT
} ClusterScore;

extern const char *const SCORE_NAMES[SCORE_COUNT];

typedef struct {
    LinkageStudy study;
    ClusterCandidates candidates;
    uint32_t sample;   // rows in each
    CountRange counts; // of clusters, in the runs
    uint32_t count;    // the one of those that everything else is about
    // For each seed, method and count: the scores, the largest sizes, and the agreement with the
    // truth.
    double *runs;
    uint32_t run_sizes;
    // For each seed and method: the scores, the clusters' sizes, and the agreement with each
    // method.
    double *values;
    size_t method_stride, seed_stride;
    // Of the first seed.
    DataMatrix first_sample;
    uint32_t *first_labels; // method after method
} MethodComparison;

static inline uint32_t four_fifths(uint32_t rows)
{
    return rows - rows / 5;
}

static inline size_t run_length(const MethodComparison *comparison)
{
    return (size_t)SCORE_COUNT + comparison->run_sizes + 1;
}

static inline double *comparison_run(const MethodComparison *comparison, size_t seed,
                                     uint32_t method, uint32_t count)
{
    const size_t tree = seed * comparison->study.method_count + method;
    return comparison->runs +
           (tree * range_length(comparison->counts) + count - comparison->counts.low) *
               run_length(comparison);
}

// The first seed's value; the others follow at `seed_stride`.
static inline double *comparison_at(const MethodComparison *comparison, uint32_t method,
                                    size_t value)
{
    return comparison->values + method * comparison->method_stride + value;
}

static inline size_t agreement_with(const MethodComparison *comparison, uint32_t method)
{
    return (size_t)SCORE_COUNT + comparison->count + method;
}

static inline Moments comparison_moments(const MethodComparison *comparison, uint32_t method,
                                         size_t value)
{
    return study_moments(&comparison->study, comparison_at(comparison, method, value),
                         comparison->seed_stride);
}

// comparison_samples.c: fills the runs, the values and the first seed's.
void comparison_try_seeds(MethodComparison *comparison, Progress progress);

// comparison_tables.c
const char *comparison_value_name(size_t value, Pool *pool); // a score's, or a size's after those
MUST_USE bool comparison_write(MethodComparison *comparison, Report *report, Error *error);

// comparison_conclusions.c: a line a paragraph.
void comparison_conclude(const MethodComparison *comparison, Text *statement);

// comparison_figure.c: the paper's figure 2, with its data in components.csv and variance.csv.
MUST_USE bool comparison_draw(MethodComparison *comparison, Error *error);

#endif
