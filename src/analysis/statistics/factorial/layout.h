// Sorts a table's rows into people and cells, and takes each measure's values from them.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_LAYOUT_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_LAYOUT_H

#include "analysis/statistics/factorial/factors.h"
#include "math/stats/factorial.h"

typedef struct {
    const Table *table;
    CrossedFactors factors;
    CrossedFactors shown;        // the same, as the tables of results name them
    const char *person, *people; // what to call them: "seed" and "seeds" in a sweep
    size_t groups, conditions;
    size_t unfinished;   // runs that do not count
    size_t incomplete;   // people who lack a row in some condition
    size_t count;        // of the other people
    bool *is_used;       // by row
    uint32_t *cell_of;   // by row
    uint32_t *person_of; // by row that is used
    Labels ids;          // none if each row is a person
    uint32_t *group_of;  // by person
    Pool pool;
} FactorialLayout;

// The layout needs its pool freed even after a failure.
MUST_USE bool layout_arrange(FactorialLayout *layout, const Table *table,
                             const TableRequest *request, Report *report, Error *error);

// Takes the people who have a value in every condition, from `cells`, which has one for each row.
// It names the others. Fails if those taken cannot be analysed.
MUST_USE bool layout_take(const FactorialLayout *layout, const char *measure, const double *cells,
                          FactorialData *data, Pool *pool, Report *report, Error *error);

#endif
