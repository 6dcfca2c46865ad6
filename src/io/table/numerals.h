// Numbers as spreadsheets write them: either decimal mark, and marks between thousands.
#ifndef THRONG_IO_TABLE_NUMERALS_H
#define THRONG_IO_TABLE_NUMERALS_H

#include "io/table/table.h"

// Reads a cell in which `mark` (a point or a comma) is the decimal mark.
MUST_USE bool numeral_parse(const char *cell, DecimalMark mark, double *value);

// Whether either mark makes the cell a number.
bool numeral_is_number(const char *cell);

// The mark shown by the first cell that only one mark can read; else DECIMAL_AUTO.
DecimalMark numeral_mark_in_column(const Table *table, size_t column);

// Where at least half of the cells that are filled hold numbers, a word is a slip and not a label.
bool column_holds_mostly_words(const Table *table, size_t column);

#endif
