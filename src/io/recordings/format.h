// One format of recordings: how it is recognised, read and written. Each is a constant in formats/,
// with a line in registry.c; tests/recordings/test_formats.c checks them all alike.
#ifndef THRONG_IO_RECORDINGS_FORMAT_H
#define THRONG_IO_RECORDINGS_FORMAT_H

#include "io/recordings/comments.h"
#include "io/recordings/exporter.h"

typedef struct {
    Text text; // a reader may cut it up
    Comments comments;
} RecordingText;

struct RecordingFormat {
    const char *name; // as --from and --to spell it

    // A binary format is known by its first bytes, and reads the file itself.
    const char *signature;
    const char *container; // what those bytes stand for, as in "an HDF5 file"
    const char *table;     // what holds its rows, for messages

    // For a text format. The first in the registry that recognises a file reads it; NULL if it
    // always needs --from.
    bool (*recognises)(const ImportBuffer *import_buffer, const Comments *comments);
    ColumnOrder order; // if the columns are fixed

    // Leaves the import buffer with its rows, rate and unit. `text` is NULL for a binary format.
    // NULL if the format is only written.
    bool (*read)(ImportBuffer *import_buffer, RecordingText *text, Error *error);
    const char *fps_meaning;      // follows "give --fps F", where that is not simply the frame rate
    bool is_rate_easily_mistaken; // so that the median speed is always noted
    bool is_of_one_person; // who may well stand still, so that a speed says nothing of the unit
    bool takes_up_axis;    // its files may have y upward

    // For writing; each may be NULL. `compose_row` fills the exporter's line.
    void (*write_start)(Exporter *exporter);
    void (*compose_row)(Exporter *exporter, const Frame *frame, uint32_t row);
    void (*write_end)(Exporter *exporter);
    bool keeps_levels;  // in a column
    bool omits_visitor; // unless the user says otherwise
    bool is_folder;     // of a file for each person, which holds only rows
};

// Ends with NULL.
extern const RecordingFormat *const RECORDING_FORMATS[];

// NULL if there is none.
const RecordingFormat *recording_format_named(const char *name);

typedef enum { FORMAT_USE_READ, FORMAT_USE_WRITE } FormatUse;

bool recording_format_serves(const RecordingFormat *format, FormatUse use);

// Finds the file's format, unless the options give it, and reads the file with it.
MUST_USE bool recording_read(ImportBuffer *import_buffer, Error *error);

#endif
