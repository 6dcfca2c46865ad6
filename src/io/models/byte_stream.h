// Reads a file of any size through a small buffer, by lines or by bytes.
#ifndef THRONG_IO_MODELS_BYTE_STREAM_H
#define THRONG_IO_MODELS_BYTE_STREAM_H

#include "base/error.h"
#include "base/progress.h"

#include <stdint.h>
#include <stdio.h>

enum { BYTE_STREAM_BUFFER = 1 << 20 };

typedef struct {
    FILE *file;
    char *buffer;
    size_t at, end;
    uint64_t size, fetched;
    size_t line;        // the number of the last one taken
    bool has_long_line; // one outgrew the buffer, and ended the reading
    int failure;        // errno, if reading failed
    Progress progress;
} ByteStream;

// False sets errno.
MUST_USE bool byte_stream_open(ByteStream *stream, const char *path, uint64_t size,
                               Progress progress);

// Fails if the stream ended early for a reason of its own.
MUST_USE bool byte_stream_close(ByteStream *stream, Error *error);

// These give NULL at the end, and what they give lasts until the next call. A line comes without
// its end, which may be LF, CRLF or CR, and without a byte-order mark.
char *byte_stream_line(ByteStream *stream);
const uint8_t *byte_stream_take(ByteStream *stream, size_t count);

// Cuts the next word off a line. NULL if there is none.
char *line_next_word(char **rest);

// As number_parse, but it also takes a decimal comma, and C's and Windows' words for what is not
// finite, which give NAN.
MUST_USE bool coordinate_parse(char *word, double *value);

#endif
