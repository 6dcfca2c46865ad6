#include "io/models/byte_stream.h"

#include "base/memory.h"
#include "base/number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool byte_stream_open(ByteStream *stream, const char *path, uint64_t size, Progress progress)
{
    *stream = (ByteStream){.file = fopen(path, "rbe"), .size = size, .progress = progress};
    if (stream->file == NULL)
        return false;
    stream->buffer = NEW(char, BYTE_STREAM_BUFFER + 1);
    return true;
}

bool byte_stream_close(ByteStream *stream, Error *error)
{
    (void)fclose(stream->file);
    free(stream->buffer);
    if (stream->has_long_line)
        return FAIL(error, FAULT_DATA,
                    "line %zu is over 1 MiB long, so this is no scan; export it again",
                    stream->line + 1);
    return stream->failure == 0 || FAIL(error, FAULT_MISSING, "%s", strerror(stream->failure));
}

// Whether anything was added.
static bool refill(ByteStream *stream)
{
    stream->end -= stream->at;
    memmove(stream->buffer, stream->buffer + stream->at, stream->end);
    stream->at = 0;
    const size_t added =
        fread(stream->buffer + stream->end, 1, BYTE_STREAM_BUFFER - stream->end, stream->file);
    if (ferror(stream->file))
        stream->failure = errno;
    stream->end += added;
    stream->fetched += added;
    progress_report(stream->progress, (double)stream->fetched / (double)stream->size);
    return added > 0;
}

const uint8_t *byte_stream_take(ByteStream *stream, size_t count)
{
    if (stream->end - stream->at < count && (!refill(stream) || stream->end < count))
        return NULL;
    stream->at += count;
    return (const uint8_t *)stream->buffer + stream->at - count;
}

static size_t line_length(const ByteStream *stream)
{
    size_t at = stream->at;
    while (at < stream->end && stream->buffer[at] != '\n' && stream->buffer[at] != '\r')
        at++;
    return at - stream->at;
}

char *byte_stream_line(ByteStream *stream)
{
    size_t length = line_length(stream);
    if (stream->at + length + 1 >= stream->end && refill(stream))
        length = line_length(stream);
    stream->has_long_line |= length + 1 >= BYTE_STREAM_BUFFER;
    if (stream->at == stream->end || stream->has_long_line)
        return NULL;
    char *line = stream->buffer + stream->at;
    stream->at += length;
    if (stream->at < stream->end) {
        const bool is_crlf =
            stream->at + 1 < stream->end && line[length] == '\r' && line[length + 1] == '\n';
        stream->at += is_crlf ? 2 : 1;
    }
    line[length] = '\0';
    return stream->line++ == 0 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
}

char *line_next_word(char **rest)
{
    char *word = *rest;
    while (*word == ' ' || *word == '\t')
        word++;
    char *end = word;
    while (*end != ' ' && *end != '\t' && *end != '\0')
        end++;
    *rest = end + (*end != '\0');
    *end = '\0';
    return end > word ? word : NULL;
}

bool coordinate_parse(char *word, double *value)
{
    if (number_parse(word, value))
        return true;
    char *comma = strchr(word, ',');
    if (comma != NULL) {
        *comma = '.';
        const bool ok = number_parse(word, value);
        *comma = ',';
        return ok;
    }
    const char *size = word + (*word == '-' || *word == '+');
    *value = NAN;
    return strncasecmp(size, "nan", 3) == 0 || strncasecmp(size, "inf", 3) == 0 ||
           strncmp(size, "1.#", 3) == 0;
}
