// Turns the terms of --on into columns of numbers.
#ifndef THRONG_ANALYSIS_STATISTICS_RELATIONS_PREDICTORS_H
#define THRONG_ANALYSIS_STATISTICS_RELATIONS_PREDICTORS_H

#include "analysis/statistics/relations/listed_columns.h"

enum { MAX_PREDICTORS = 200 };

// A term is one column, or the product of several, as in a:b.
typedef struct {
    ListedColumns *items;
    size_t count;
} Terms;

// Sets `is_chosen` for the columns that the terms use.
MUST_USE bool terms_find(const Table *table, const char *list, Pool *pool, bool *is_chosen,
                         Terms *terms, Error *error);

typedef struct {
    const char *names[MAX_PREDICTORS];
    double *values[MAX_PREDICTORS]; // by row; NAN where a cell is missing
    size_t count;
} Predictors;

// A column of words gives a predictor of 0 and 1 for each level but the first, and a caution that
// names that one.
MUST_USE bool predictors_read(const Table *table, Terms terms, Pool *pool, Predictors *predictors,
                              Report *report, Error *error);

#endif
