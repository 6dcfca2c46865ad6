// The rows of another tool's file as they are read, and what its readers share.
#ifndef THRONG_IO_RECORDINGS_IMPORT_BUFFER_H
#define THRONG_IO_RECORDINGS_IMPORT_BUFFER_H

#include "io/recordings/given_channels.h"
#include "io/recordings/recording.h"
#include "io/trace/archive.h"

typedef struct {
    double x, y; // m
    int32_t id, frame;
    uint32_t line; // in a binary file, the row
    float z;
} ImportRow;

typedef LIST(ImportRow) ImportRows;

typedef struct {
    const char *path;
    RecordingOptions options; // readers fill in what the file states
    ImportRows rows;
    Text *notes;
    Progress progress;
    Text wkt;      // the geometry that the file holds, if any
    bool is_trace; // it then has no rows, since a trace is streamed
    bool is_resampled;
    bool has_heights; // of the ground. Another tool's z is that of a head, and is not kept
    const TraceHeader *original; // or NULL
    GivenChannels given;
    Pool *pool; // which outlasts the buffer
} ImportBuffer;

// UNIT_UNSTATED unless the word is a unit's symbol or name.
LengthUnit unit_named(Slice word);
double unit_per_metre(LengthUnit unit);

// Each takes what the file states, and fails if an option says otherwise.
MUST_USE bool import_buffer_state_fps(ImportBuffer *import_buffer, double fps, Error *error);
MUST_USE bool import_buffer_state_unit(ImportBuffer *import_buffer, LengthUnit unit, Error *error);

// Fails, naming the options to give, while the rate or the unit is unknown.
MUST_USE bool import_buffer_require_scale(const ImportBuffer *import_buffer, Error *error);
MUST_USE bool import_buffer_require_unit(const ImportBuffer *import_buffer, Error *error);

// Checks a row whose position is in the file's unit, which must be known by now.
MUST_USE bool import_buffer_add(ImportBuffer *import_buffer, ArchiveRow row, uint32_t line,
                                Error *error);

// The table needs table_free even after a failure.
MUST_USE bool import_buffer_parse_table(const ImportBuffer *import_buffer, const char *text,
                                        Table *table, Error *error);

// As table_numbers, but a missing value is an error too.
MUST_USE bool import_buffer_read_numbers(const Table *table, size_t column, double *values,
                                         Error *error);
MUST_USE bool import_buffer_require_values(const Table *table, size_t column, const double *values,
                                           Error *error);

// Puts the file and the line before an error's message, and returns false.
bool import_buffer_fail_at(const ImportBuffer *import_buffer, uint32_t line, Error *error);

// Indices of the rows by id and then by frame, and else as they were read. The caller frees them.
uint32_t *import_buffer_order_by_person(const ImportBuffer *import_buffer);

// Sorts such indices by frame, keeping the order of equals.
void import_buffer_sort_by_frame(const ImportBuffer *import_buffer, uint32_t *order);

// Fails if the user has asked the work to stop.
MUST_USE bool recording_progress(Progress progress, double share, Error *error);

#endif
