// The factors of a design: the columns that the user names, or the keys that a sweep varied.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_FACTORS_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_FACTORS_H

#include "analysis/statistics/request.h"
#include "math/stats/crossing.h"

typedef struct {
    const char *name;
    size_t column; // NO_COLUMN for keys that a table of points ties together
    Labels levels;
} CrossedFactor;

typedef struct {
    FactorCrossing crossing;
    CrossedFactor items[MAX_FACTORS];
    size_t id; // the column of people; NO_COLUMN if each row is one
} CrossedFactors;

MUST_USE bool factors_choose(CrossedFactors *factors, const Table *table,
                             const TableRequest *request, Pool *pool, Report *report, Error *error);

// Swept keys without their sections, where whole names would not fit a table.
CrossedFactors factors_shortened(const CrossedFactors *factors);

// "dose:sex"
const char *factors_effect_name(const CrossedFactors *factors, FactorSet set, const char *joint,
                                Pool *pool);

// "dose=2, sex=f"
const char *factors_cell_name(const CrossedFactors *factors, FactorSet set, size_t cell,
                              Pool *pool);

#endif
