// What the tables of exits and of places share: a name and an area in each row.
#ifndef THRONG_ENGINE_SIM_AREA_ROWS_H
#define THRONG_ENGINE_SIM_AREA_ROWS_H

#include "engine/navigation/on_level.h"
#include "io/table/area_table.h"

enum { MAX_AREA_NAME = 60 }; // characters

// Refuses a table with more than `most` rows. `plural` says what the rows are.
MUST_USE bool area_rows_check_count(const Table *table, size_t most, const char *plural,
                                    Error *error);

// A name for each row. One that could not stand in a route or a column's heading is refused, and so
// is one that comes twice. With `numbers_blanks`, a row without a name gets its number from 1.
MUST_USE bool area_rows_names(const Table *table, const FieldValues *cells, bool numbers_blanks,
                              Pool *pool, const char ***names, Error *error);

// The row's area, in a building moved onto its level. NULL on failure.
MUST_USE Shape *area_rows_shape(const Table *table, const FieldValues *cells,
                                const FieldValues *levels, size_t row, const Sheets *sheets,
                                Text *notes, Error *error);

#endif
