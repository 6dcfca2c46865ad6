// Tests that two conditions differ by less than a bound, by two one-sided t tests.
#ifndef THRONG_ANALYSIS_STATISTICS_EQUIVALENCE_H
#define THRONG_ANALYSIS_STATISTICS_EQUIVALENCE_H

#include "analysis/statistics/analysis.h"
#include "math/stats/t_tests.h"

// Adds nothing unless the measures have a bound. `kind` names the t test.
void equivalence_report(const Measure *measures, size_t count, TTest (*test_of)(const Measure *),
                        const char *kind, Report *report);

#endif
