#include "io/trace/appender.h"

#include "base/maths.h"
#include "io/trace/chunk.h"

#include <stdlib.h>

Appender appender_start(hid_t parent, const char *name, hid_t type, bool compress)
{
    Appender appender = {parent, type,     H5I_INVALID_HID,
                         name,   compress, .row_size = max_size(H5Tget_size(type), 1)};
    appender.chunk_rows = chunk_rows_for(appender.row_size);
    LIST_RESERVE(appender.chunk, CHECKSUM_BYTES);
    return appender;
}

// Put off until the first write, so that a short dataset gets a chunk of its own size.
static bool create_dataset(Appender *appender)
{
    Handles handles = {0};
    const hsize_t rows = appender->held;
    const hsize_t unlimited = H5S_UNLIMITED;
    const hsize_t chunk_rows = max_size(appender->held, 1);
    const hid_t space = handles_keep(&handles, H5Screate_simple(1, &rows, &unlimited));
    const hid_t creation = handles_keep(&handles, H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_obj_track_times(creation, false);
    H5Pset_chunk(creation, 1, &chunk_rows);
    if (appender->compress) {
        H5Pset_shuffle(creation);
        H5Pset_deflate(creation, 1);
    }
    H5Pset_fletcher32(creation);
    appender->dataset = H5Dcreate2(appender->parent, appender->name, appender->type, space,
                                   H5P_DEFAULT, creation, H5P_DEFAULT);
    return handles_close(&handles) && appender->dataset >= 0;
}

// Adds the checksum itself, and so passes by HDF5's filters and cache. The last of several chunks
// is filled up with zeros.
static bool write_plain_chunk(Appender *appender)
{
    const size_t used = appender->held * appender->row_size;
    const size_t size = appender->written > 0 ? appender->chunk_rows * appender->row_size : used;
    memset(appender->chunk.items + used, 0, size - used);
    chunk_add_checksum(appender->chunk.items, size);
    return H5Dwrite_chunk(appender->dataset, H5P_DEFAULT, 0, &appender->written,
                          size + CHECKSUM_BYTES, appender->chunk.items) >= 0;
}

static bool write_held(Appender *appender)
{
    const hsize_t total = appender->written + appender->held;
    if (appender->dataset < 0 ? !create_dataset(appender)
                              : H5Dset_extent(appender->dataset, &total) < 0)
        return false;
    if (appender->held == 0)
        return true;
    if (!appender->compress)
        return write_plain_chunk(appender);
    Handles handles = {0};
    hid_t in_file = 0;
    hid_t in_memory = 0;
    const bool ok = hdf_select_rows(&handles, appender->dataset, appender->written, appender->held,
                                    &in_file, &in_memory) &&
                    H5Dwrite(appender->dataset, appender->type, in_memory, in_file, H5P_DEFAULT,
                             appender->chunk.items) >= 0;
    return handles_close(&handles) && ok;
}

static void flush(Appender *appender)
{
    hdf_lock();
    appender->failed = appender->failed || !write_held(appender);
    hdf_unlock();
    appender->written += appender->held;
    appender->held = 0;
}

void *appender_claim(Appender *appender, size_t *rows)
{
    if (appender->held == appender->chunk_rows)
        flush(appender);
    const size_t first = appender->held;
    *rows = min_size(*rows, appender->chunk_rows - first);
    appender->held += *rows;
    const size_t needed = appender->held * appender->row_size + CHECKSUM_BYTES;
    if (needed > appender->chunk.capacity)
        LIST_RESERVE(appender->chunk, needed);
    return appender->chunk.items + first * appender->row_size;
}

void appender_add(Appender *appender, const void *rows, size_t count)
{
    for (size_t done = 0, taken = 0; done < count; done += taken) {
        taken = count - done;
        void *space = appender_claim(appender, &taken);
        memcpy(space, (const unsigned char *)rows + done * appender->row_size,
               taken * appender->row_size);
    }
}

hid_t appender_finish(Appender *appender, Handles *handles)
{
    flush(appender);
    const hid_t dataset = handles_keep(handles, appender->dataset);
    appender->dataset = H5I_INVALID_HID;
    return appender->failed ? H5I_INVALID_HID : dataset;
}

void appender_free(Appender *appender)
{
    if (appender->chunk.items != NULL && appender->dataset >= 0)
        H5Dclose(appender->dataset);
    free(appender->chunk.items);
    *appender = (Appender){0};
}
