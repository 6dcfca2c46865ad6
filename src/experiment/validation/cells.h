// What the tables of recordings and of criteria have in common.
#ifndef THRONG_EXPERIMENT_VALIDATION_CELLS_H
#define THRONG_EXPERIMENT_VALIDATION_CELLS_H

#include "io/table/fields.h"

// Reads a table that has from 1 to `most` rows. `things` says what they are. The table needs
// table_free either way.
MUST_USE bool cells_read_table(Table *table, const char *path, const char *things, size_t most,
                               Error *error);

// Splits "a.b=1 c.d=2". Spaces, commas or semicolons may part the assignments, spaces may stand
// round the equals sign, and a value may have spaces.
const char *const *cells_split_assignments(const char *cell, Pool *pool, size_t *count);

#endif
