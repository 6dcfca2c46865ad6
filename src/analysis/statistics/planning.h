// Reports for planning a study: its size, and its orders of conditions.
#ifndef THRONG_ANALYSIS_STATISTICS_PLANNING_H
#define THRONG_ANALYSIS_STATISTICS_PLANNING_H

#include "analysis/statistics/report.h"
#include "math/stats/power.h"

typedef struct {
    PowerStudy study;
    double power;
} PowerRequest;

// In the order of PowerDesign; ends with NULL.
extern const char *const POWER_DESIGN_NAMES[];

MUST_USE bool planning_power(PowerRequest request, Report *report, Error *error);

// A row an order. Conditions are letters; with `graeco`, each has a second factor's number after
// it.
MUST_USE bool planning_orders(int size, bool graeco, OutputTable *output_table, Error *error);

#endif
