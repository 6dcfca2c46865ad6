// Which columns of a table of trajectories hold what, and in which units.
#ifndef THRONG_IO_RECORDINGS_FORMATS_CSV_COLUMNS_H
#define THRONG_IO_RECORDINGS_FORMATS_CSV_COLUMNS_H

#include "io/recordings/format.h"
#include "io/table/table.h"

// CSV_Z is no role of its own: where y is the height, the column z has the role CSV_Y.
typedef enum {
    CSV_ID,
    CSV_FRAME,
    CSV_TIME,
    CSV_X,
    CSV_Y,
    CSV_ROLE_COUNT,
    CSV_Z = CSV_ROLE_COUNT
} CsvRole;

typedef struct {
    ImportBuffer *import_buffer;
    Table table;
    size_t columns[CSV_ROLE_COUNT];
    Slice units[CSV_ROLE_COUNT]; // empty where none is stated
    double *values[CSV_ROLE_COUNT];
    Pool pool;
} CsvRecordingReader;

// Fills `columns` and `units`, and states the unit of length. A row of units leaves the table.
MUST_USE bool csv_find_columns(CsvRecordingReader *reader, Error *error);

// How many of the unit of the times make a second.
MUST_USE bool csv_time_unit(const CsvRecordingReader *reader, double *count, Error *error);

// As the column's heading states it.
LengthUnit csv_length_unit(const Table *table, size_t column);

// The first that could be z, or NO_COLUMN.
size_t csv_z_column(const Table *table);

// Whether `crowdrun export` wrote it; the second allows for what a spreadsheet may have done since.
bool csv_is_own_export(const Table *table);
bool csv_is_edited_export(const Table *table);

#endif
