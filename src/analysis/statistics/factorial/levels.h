// --levels FACTOR=X,Y,...: which levels of a factor count, and their order.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_LEVELS_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_LEVELS_H

#include "analysis/statistics/request.h"

// Keeps only the rows of the levels named.
MUST_USE bool levels_keep(Table *table, const TableRequest *request, Error *error);

// A column's levels, in the order named or else sorted.
Labels factor_levels_read(const Table *table, size_t column, const TableRequest *request,
                          Pool *pool);

#endif
