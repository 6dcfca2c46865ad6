// What the tables of recordings and of criteria have in common.
#ifndef THRONG_EXPERIMENT_VALIDATION_CELLS_H
#define THRONG_EXPERIMENT_VALIDATION_CELLS_H

#include "io/table/fields.h"

// Reads a table that has from 1 to `most` rows, and its fields. `things` says what a row is, in
// the plural. The table needs table_free either way, and owns the values.
MUST_USE bool cells_read_table(Table *table, const char *path, const char *things, size_t most,
                               const Field *fields, size_t count, FieldValues *values, Text *notes,
                               Error *error);

// Splits "a.b=1 c.d=2". Spaces, commas or semicolons may part the assignments, spaces may stand
// round the equals sign, and a value may have spaces.
const char *const *cells_split_assignments(const char *cell, Pool *pool, size_t *count);

#endif
