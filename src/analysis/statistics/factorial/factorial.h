// `statsreport factorial`: analysis of variance with up to four factors.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_FACTORIAL_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_FACTORIAL_H

#include "analysis/statistics/request.h"

// The request's file is a table or a sweep's folder. Fills the report, and its figure if a plot is
// asked for.
MUST_USE bool factorial_run(const TableRequest *request, Report *report, Error *error);

#endif
