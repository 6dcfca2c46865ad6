// Columns that an option lists by name.
#ifndef THRONG_ANALYSIS_STATISTICS_RELATIONS_LISTED_COLUMNS_H
#define THRONG_ANALYSIS_STATISTICS_RELATIONS_LISTED_COLUMNS_H

#include "analysis/statistics/report.h"
#include "io/table/table.h"

typedef struct {
    size_t *items;
    size_t count;
} ListedColumns;

// Each entry of `lists` has names with commas between. Sets `is_chosen` for those columns.
MUST_USE bool listed_columns_find(const Table *table, Words lists, const char *option, Pool *pool,
                                  bool *is_chosen, ListedColumns *columns, Error *error);

// For an axis or a sentence: the name, or in a sweep's table the label.
const char *listed_column_label(const char *name, Report *report);

#endif
