// How columns of numbers go together: `statsreport correlate` and `statsreport regress`.
#ifndef THRONG_ANALYSIS_STATISTICS_RELATIONS_RELATIONS_H
#define THRONG_ANALYSIS_STATISTICS_RELATIONS_RELATIONS_H

#include "analysis/statistics/request.h"

// Each fills the report, and its figure if a plot is asked for.
MUST_USE bool correlate_run(const TableRequest *request, Report *report, Error *error);
MUST_USE bool regress_run(const TableRequest *request, Report *report, Error *error);

#endif
