// A sweep's runs as the rows of a factorial design.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_RUNS_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_RUNS_H

#include "analysis/statistics/request.h"

// As request_load, for a sweep's folder. It cautions if runs are missing.
MUST_USE bool runs_load_folder(const TableRequest *request, Table *table, Report *report,
                               Error *error);

// Marks the runs that count, and names every run that did not finish, whether it counts or not.
// `unfinished` is how many do not count.
MUST_USE bool runs_choose(const Table *table, const TableRequest *request, bool *is_used,
                          size_t *unfinished, Report *report, Error *error);

#endif
