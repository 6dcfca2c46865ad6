// What the writer and the reader share: HDF5's set-up, the stored types, and attributes.
#ifndef THRONG_IO_TRACE_HDF_H
#define THRONG_IO_TRACE_HDF_H

#include "io/trace/lock.h"
#include "io/trace/trace.h"

#include <hdf5.h>

typedef struct {
    int32_t id, frame;
    float x, y;
} NarrowRow;

typedef struct {
    int32_t id, frame;
    double x, y;
} WideRow;

// Owns HDF5 identifiers that are closed together. Starts zeroed.
typedef LIST(hid_t) Handles;

// Returns `handle`, which may be a failure's negative one.
hid_t handles_keep(Handles *handles, hid_t handle);

// Closes the newest first, and says whether all went well.
bool handles_close(Handles *handles);

// Call before anything else in HDF5. Returns the access properties to open files with.
hid_t hdf_start(Handles *handles);

hid_t hdf_row_type(Handles *handles, bool is_wide);
hid_t hdf_channel_type(Handles *handles, const Channel *channel);
hid_t hdf_event_type(Handles *handles, const TraceHeader *header);
hid_t hdf_metric_type(Handles *handles, size_t name_size); // a Metric, at METRIC_NAME_SIZE

// `size` is H5T_VARIABLE, or a number of bytes that NULs fill up.
hid_t hdf_string_type(Handles *handles, size_t size);

bool hdf_write_attribute(hid_t object, const char *name, hid_t type, const void *value);
bool hdf_read_attribute(hid_t object, const char *name, hid_t type, void *value);

// Selects `count` rows of a dataset from `first`, in the file and in memory.
bool hdf_select_rows(Handles *handles, hid_t dataset, hsize_t first, hsize_t count, hid_t *in_file,
                     hid_t *in_memory);

// HDF5 keeps no checksum of variable-length strings, so a trace stores a hash of them. This adds
// one string; the order in which they are added does not matter.
uint64_t hdf_hash_string(uint64_t hash, const char *name, const char *string);

#endif
