// Naming what a design lacks.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_GAPS_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_GAPS_H

#include "analysis/statistics/factorial/factors.h"

enum { ROSTER_NAMES = 10 };

// Names the first few of something. Starts zeroed.
typedef struct {
    Text names;
    size_t count;
} Roster;

// Counts one more. If true, the caller then adds its name.
bool roster_add(Roster *roster);

// The pool takes the names.
const char *roster_close(Roster *roster, Pool *pool);

// Fails with "LACK in the cells ...", unless the first `count` cells of `set` are all filled.
MUST_USE bool gaps_check(const CrossedFactors *factors, FactorSet set, const bool *is_filled,
                         size_t count, const char *lack, Error *error);

// Adds to that error the first level that only one row has, which is often a slip.
void gaps_name_lone_level(const CrossedFactors *factors, const Table *table, Error *error);

#endif
