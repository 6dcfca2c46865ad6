// Every method at every k, judged on all the rows, or on a few thousand of them.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_CANDIDATES_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_CANDIDATES_H

#include "analysis/linkage_study/study.h"
#include "math/linkage/separation.h"

enum { MOST_JUDGED_ROWS = 3000 };

// Numbers of clusters, from `low` to `high`.
typedef struct {
    uint32_t low, high;
} CountRange;

static inline uint32_t range_length(CountRange range)
{
    return range.high - range.low + 1;
}

typedef struct {
    ClusterMethod method;
    uint32_t count; // of clusters
    Separation separation;
    double stability, balance;
    double adjusted_rand; // with the truth; NAN without one
} ClusterCandidate;

typedef struct {
    ClusterCandidate *items; // method after method
    size_t count;
    CountRange range;
    uint32_t rows; // that were judged
} ClusterCandidates;

// `rows` is at least the range's high end, and at most the study's people.
ClusterCandidates candidates_judge(LinkageStudy *study, CountRange range, uint32_t rows,
                                   Progress progress);

OutputTable candidates_tabulate(const LinkageStudy *study, const ClusterCandidates *candidates);

// recommendation.c. Adds a line that starts with "Recommended:", and a line for each paragraph of
// reasons. Returns the k that it recommends, which is 1 for data without clusters.
uint32_t candidates_recommend(const LinkageStudy *study, const ClusterCandidates *candidates,
                              Text *statement);

#endif
