// `statsreport sensitivity` and `statsreport replications`.
#ifndef THRONG_ANALYSIS_STATISTICS_SENSITIVITY_REPORTS_H
#define THRONG_ANALYSIS_STATISTICS_SENSITIVITY_REPORTS_H

#include "analysis/statistics/sensitivity/sweep_results.h"

MUST_USE bool sensitivity_report(const SweepFolder *folder, const SweepRequest *request,
                                 Report *report, Error *error);

// `precision` is the half-width of a mean's 95% interval, over the mean.
MUST_USE bool replications_report(const SweepFolder *folder, const SweepRequest *request,
                                  double precision, Report *report, Error *error);

#endif
