// The columns of a table of people that say how someone looks. They change no result, and a
// survey's export has them in any form, so a cell that cannot be used gets a note and counts as
// unknown.
#ifndef THRONG_ENGINE_SIM_APPEARANCE_COLUMNS_H
#define THRONG_ENGINE_SIM_APPEARANCE_COLUMNS_H

#include "io/table/fields.h"

enum { SEX_FEMALE, SEX_MALE };

// Each takes a field of words. It returns a value a row, with NAN for unknown, or NULL without the
// column.
double *appearance_read_sexes(const Table *table, const FieldValues *field, Pool *pool,
                              Text *notes);
double *appearance_read_ages(const Table *table, const FieldValues *field, Pool *pool, Text *notes);
double *appearance_read_heights(const Table *table, const FieldValues *field, Pool *pool,
                                Text *notes);

#endif
