#include "io/trace/row_window.h"

#include "base/maths.h"
#include "io/trace/chunk.h"

#include <stdlib.h>

_Static_assert((int)WINDOW_SLACK >= (int)CHECKSUM_BYTES, "a chunk is read with its checksum");

bool stream_read(const RowDataset *stream, uint64_t first, uint64_t count, void *rows)
{
    if (first > stream->rows || count > stream->rows - first)
        return false;
    Handles handles = {0};
    hid_t in_file = 0;
    hid_t in_memory = 0;
    const bool ok =
        count == 0 ||
        (hdf_select_rows(&handles, stream->dataset, first, count, &in_file, &in_memory) &&
         H5Dread(stream->dataset, stream->type, in_memory, in_file, H5P_DEFAULT, rows) >= 0);
    return handles_close(&handles) && ok;
}

static bool is_plain(const RowWindow *window)
{
    Handles handles = {0};
    const hid_t dataset = window->stream->dataset;
    const hid_t creation = handles_keep(&handles, H5Dget_create_plist(dataset));
    hsize_t chunk_rows = 0;
    const bool is =
        H5Tequal(handles_keep(&handles, H5Dget_type(dataset)), window->stream->type) > 0 &&
        H5Pget_layout(creation) == H5D_CHUNKED && H5Pget_chunk(creation, 1, &chunk_rows) == 1 &&
        chunk_rows == window->chunk_rows && H5Pget_nfilters(creation) == 1 &&
        H5Pget_filter2(creation, 0, NULL, NULL, NULL, 0, NULL, NULL) == H5Z_FILTER_FLETCHER32;
    return handles_close(&handles) && is;
}

RowWindow row_window_start(const RowDataset *stream)
{
    RowWindow window = {stream, .row_size = max_size(H5Tget_size(stream->type), 1)};
    window.chunk_rows = chunk_rows_for(window.row_size);
    window.is_plain = is_plain(&window);
    return window;
}

static bool read_stored_chunk(hid_t dataset, hsize_t first, size_t size, unsigned char *chunk)
{
    hsize_t stored = 0;
    uint32_t skipped_filters = 0;
    if (H5Dget_chunk_storage_size(dataset, &first, &stored) < 0 || stored != size)
        return false;
#if H5_VERS_MAJOR >= 2
    const herr_t status =
        H5Dread_chunk2(dataset, H5P_DEFAULT, &first, &skipped_filters, chunk, &size);
#else
    const herr_t status = H5Dread_chunk(dataset, H5P_DEFAULT, &first, &skipped_filters, chunk);
#endif
    return status >= 0 && skipped_filters == 0;
}

// This spares HDF5's slow checksum and a copy. Whatever is unusual is left for HDF5 to judge.
static bool read_plain_chunk(const RowWindow *window, hsize_t first, unsigned char *chunk)
{
    const size_t size = window->chunk_rows * window->row_size;
    return window->is_plain &&
           read_stored_chunk(window->stream->dataset, first, size + CHECKSUM_BYTES, chunk) &&
           chunk_is_sound(chunk, size);
}

// Keeps what it holds from `first` on, and reads up to the end of the last row's chunk.
static bool move_window(RowWindow *window, uint64_t first, uint64_t end)
{
    const size_t row_size = window->row_size;
    const uint64_t held_end = window->first + window->count;
    if (first >= window->first && first < held_end) {
        window->count = held_end - first;
        memmove(window->bytes.items, window->bytes.items + (first - window->first) * row_size,
                window->count * row_size);
        window->first = first;
    } else {
        window->first = first - first % window->chunk_rows;
        window->count = 0;
    }
    for (uint64_t at = window->first + window->count; at < end; at += window->chunk_rows) {
        const uint64_t count = min_size(window->chunk_rows, window->stream->rows - at);
        const uint64_t room = window->is_plain ? window->chunk_rows : count;
        LIST_RESERVE(window->bytes, (window->count + room) * row_size + WINDOW_SLACK);
        unsigned char *chunk = window->bytes.items + window->count * row_size;
        if (!read_plain_chunk(window, at, chunk) && !stream_read(window->stream, at, count, chunk))
            return false;
        memset(chunk + count * row_size, 0, WINDOW_SLACK);
        window->count += count;
    }
    return true;
}

const void *row_window_get(RowWindow *window, uint64_t first, uint64_t count)
{
    static const uint64_t NO_ROWS[WINDOW_SLACK / sizeof(uint64_t)] = {0};
    if (first > window->stream->rows || count > window->stream->rows - first)
        return NULL;
    if (count == 0)
        return NO_ROWS;
    const bool is_held = first >= window->first && first + count <= window->first + window->count;
    return is_held || move_window(window, first, first + count)
               ? window->bytes.items + (first - window->first) * window->row_size
               : NULL;
}

void row_window_free(RowWindow *window)
{
    free(window->bytes.items);
    *window = (RowWindow){0};
}
