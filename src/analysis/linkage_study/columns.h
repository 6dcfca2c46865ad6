// Decides which columns of a table are clustered, and which one names the rows.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_COLUMNS_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_COLUMNS_H

#include "analysis/statistics/request.h"

typedef struct {
    size_t id, truth; // each NO_COLUMN if there is none
    size_t *columns;
    uint32_t count;
} ColumnChoice;

// Those that the request names, or else every column of numbers that is no id. The column
// that `truth` names, unless it is NULL, is left out.
MUST_USE bool columns_choose(const Table *table, const TableRequest *request, const char *truth,
                             ColumnChoice *choice, Pool *pool, Report *report, Error *error);

#endif
