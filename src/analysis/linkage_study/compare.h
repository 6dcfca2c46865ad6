// crowdcluster compare: every valid method on many samples, and which of them to use.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_COMPARE_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_COMPARE_H

#include "analysis/linkage_study/candidates.h"

enum { MAX_COMPARED_COUNTS = 1000 }; // in a range

typedef struct {
    StudyRequest study; // its seeds may be NULL, for the usual
    CountRange counts;  // of clusters; zeros for the usual
    uint32_t sample;    // rows that each seed draws from a file; 0 for the usual
} CompareRequest;

// The report gets a table and a statement, or as CSV the summary. The statement ends with the
// lines of the recommendation.
MUST_USE bool compare_run(const CompareRequest *request, Report *report, Text *recommendation,
                          Error *error);

#endif
