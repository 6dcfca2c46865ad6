// Tells the measures of a table from its ids, text and bookkeeping.
#ifndef THRONG_REPORT_COLUMN_KINDS_H
#define THRONG_REPORT_COLUMN_KINDS_H

#include "table/table.h"

typedef enum { KIND_NUMBERS, KIND_WORDS, KIND_EMPTY, KIND_ID, KIND_BOOKKEEPING, KIND_SKIPPED } Kind;

// One for each column; none is KIND_SKIPPED.
Kind *column_kinds(const Table *table, Pool *pool);

// The first id, or else the first text that differs in every row; NO_COLUMN if there is neither.
size_t column_naming_rows(const Table *table, const Kind *kinds, Pool *pool);

#endif
