#include "base/state_stream.h"

static void carry(StateStream *stream, void *bytes, size_t size)
{
    if (stream->failed || size == 0)
        return;
    if (stream->is_restoring) {
        stream->failed = size > stream->unread || fread(bytes, size, 1, stream->file) != 1;
        stream->unread -= stream->failed ? 0 : size;
    } else {
        stream->failed = fwrite(bytes, size, 1, stream->file) != 1;
    }
}

void state_bytes(StateStream *stream, void *bytes, size_t size)
{
    const size_t held = bytes != NULL ? size : 0;
    uint64_t stored = held;
    carry(stream, &stored, sizeof stored);
    stream->failed |= stored != held;
    carry(stream, bytes, held);
}

size_t state_count(StateStream *stream, size_t count, size_t item_size)
{
    uint64_t stored = count;
    carry(stream, &stored, sizeof stored);
    if (!stream->is_restoring)
        return count;
    stream->failed |= stored > stream->unread / item_size;
    return stream->failed ? 0 : stored;
}
