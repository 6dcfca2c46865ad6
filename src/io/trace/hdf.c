#include "io/trace/hdf.h"

#include "base/hash.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Locks fail on some cluster file systems, and a trace is never seen until it is whole.
#if H5_VERSION_GE(1, 12, 1) || (H5_VERSION_GE(1, 10, 7) && H5_VERS_MINOR == 10)
static void forgo_file_locks(hid_t access)
{
    H5Pset_file_locking(access, false, true);
}
#else
// Older versions ask only the environment, which can be changed safely only before threads start.
__attribute__((constructor)) static void forgo_all_file_locks(void)
{
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", true);
}

static void forgo_file_locks(hid_t access)
{
    (void)access;
}
#endif

static pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// A thread-safe HDF5 prints errors on each thread that has not told it otherwise.
static void silence(void)
{
    H5dont_atexit(); // its exit handler crashes after a failed write
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

static atomic_bool has_failed_to_close;

static void close_unless_failed(void)
{
    if (!has_failed_to_close)
        H5close();
}

void hdf_close_at_exit(void)
{
    if (H5dont_atexit() >= 0) // it fails if the host has already arranged either way
        atexit(close_unless_failed);
}

void hdf_lock(void)
{
    pthread_mutex_lock(&turn);
    silence();
}

void hdf_unlock_all(void)
{
    while (pthread_mutex_unlock(&turn) == 0)
        continue;
}

void hdf_unlock(void)
{
    pthread_mutex_unlock(&turn);
}

hid_t handles_keep(Handles *handles, hid_t handle)
{
    if (handle >= 0)
        LIST_PUSH(*handles, handle);
    return handle;
}

bool handles_close(Handles *handles)
{
    bool ok = true;
    for (size_t i = handles->count; i-- > 0;) {
        const hid_t handle = handles->items[i];
        ok &= (H5Iget_type(handle) == H5I_FILE ? H5Fclose(handle) : H5Idec_ref(handle)) >= 0;
    }
    if (!ok)
        has_failed_to_close = true;
    free(handles->items);
    *handles = (Handles){0};
    return ok;
}

hid_t hdf_start(Handles *handles)
{
    // By default HDF5 hands each file's cache of half a megabyte back, and malloc hands it on to
    // the system, which must then map and clear its pages for the next file.
    enum { KEPT_IN_ALL = 16 << 20, KEPT_OF_A_KIND = 1 << 20 };
    silence();
    H5set_free_list_limits(KEPT_IN_ALL, KEPT_OF_A_KIND, KEPT_IN_ALL, KEPT_OF_A_KIND, KEPT_IN_ALL,
                           KEPT_OF_A_KIND);
    const hid_t access = handles_keep(handles, H5Pcreate(H5P_FILE_ACCESS));
    forgo_file_locks(access);
    return access;
}

hid_t hdf_row_type(Handles *handles, bool is_wide)
{
    const hid_t real = is_wide ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT;
    const hid_t type = H5Tcreate(H5T_COMPOUND, is_wide ? sizeof(WideRow) : sizeof(NarrowRow));
    H5Tinsert(type, "id", offsetof(WideRow, id), H5T_NATIVE_INT32);
    H5Tinsert(type, "frame", offsetof(WideRow, frame), H5T_NATIVE_INT32);
    H5Tinsert(type, "x", offsetof(WideRow, x), real);
    H5Tinsert(type, "y", is_wide ? offsetof(WideRow, y) : offsetof(NarrowRow, y), real);
    return handles_keep(handles, type);
}

static hid_t enum_type(Handles *handles, const char *const *names, bool is_byte)
{
    const hid_t type = H5Tenum_create(is_byte ? H5T_NATIVE_UINT8 : H5T_NATIVE_UINT16);
    for (uint16_t value = 0; names[value] != NULL; value++) {
        const uint8_t byte = (uint8_t)value;
        H5Tenum_insert(type, names[value], is_byte ? (const void *)&byte : &value);
    }
    return handles_keep(handles, type);
}

hid_t hdf_channel_type(Handles *handles, const Channel *channel)
{
    if (channel->type == CHANNEL_NAMED)
        return enum_type(handles, channel->names, true);
    return channel->type == CHANNEL_REAL ? H5T_NATIVE_FLOAT : H5T_NATIVE_INT32;
}

hid_t hdf_event_type(Handles *handles, const TraceHeader *header)
{
    const hsize_t agents = EVENT_AGENTS;
    const hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(Event));
    H5Tinsert(type, "time", offsetof(Event, time), H5T_NATIVE_DOUBLE);
    H5Tinsert(type, "kind", offsetof(Event, kind), enum_type(handles, header->event_kinds, false));
    H5Tinsert(type, "detail", offsetof(Event, detail),
              enum_type(handles, header->event_details, false));
    H5Tinsert(type, "place", offsetof(Event, place), H5T_NATIVE_INT32);
    H5Tinsert(type, "agents", offsetof(Event, agents),
              handles_keep(handles, H5Tarray_create2(H5T_NATIVE_INT32, 1, &agents)));
    H5Tinsert(type, "value", offsetof(Event, value), H5T_NATIVE_DOUBLE);
    return handles_keep(handles, type);
}

hid_t hdf_metric_type(Handles *handles, size_t name_size)
{
    const hid_t type = H5Tcreate(H5T_COMPOUND, name_size + sizeof(double));
    H5Tinsert(type, "quantity", 0, hdf_string_type(handles, name_size));
    H5Tinsert(type, "value", name_size, H5T_NATIVE_DOUBLE);
    return handles_keep(handles, type);
}

hid_t hdf_string_type(Handles *handles, size_t size)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, size);
    H5Tset_cset(type, H5T_CSET_UTF8);
    if (size != H5T_VARIABLE)
        H5Tset_strpad(type, H5T_STR_NULLPAD);
    return handles_keep(handles, type);
}

bool hdf_write_attribute(hid_t object, const char *name, hid_t type, const void *value)
{
    Handles handles = {0};
    const hid_t space = handles_keep(&handles, H5Screate(H5S_SCALAR));
    const hid_t attribute =
        handles_keep(&handles, H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    const bool ok = H5Awrite(attribute, type, value) >= 0;
    return handles_close(&handles) && ok;
}

bool hdf_read_attribute(hid_t object, const char *name, hid_t type, void *value)
{
    Handles handles = {0};
    const hid_t attribute = handles_keep(&handles, H5Aopen(object, name, H5P_DEFAULT));
    const hid_t space = handles_keep(&handles, H5Aget_space(attribute));
    const bool ok =
        H5Sget_simple_extent_npoints(space) == 1 && H5Aread(attribute, type, value) >= 0;
    return handles_close(&handles) && ok;
}

bool hdf_select_rows(Handles *handles, hid_t dataset, hsize_t first, hsize_t count, hid_t *in_file,
                     hid_t *in_memory)
{
    *in_file = handles_keep(handles, H5Dget_space(dataset));
    *in_memory = handles_keep(handles, H5Screate_simple(1, &count, NULL));
    return H5Sget_simple_extent_ndims(*in_file) == 1 &&
           H5Sselect_hyperslab(*in_file, H5S_SELECT_SET, &first, NULL, &count, NULL) >= 0;
}

uint64_t hdf_hash_string(uint64_t hash, const char *name, const char *string)
{
    return hash + hash_add(hash_add(HASH_START, name, strlen(name) + 1), string, strlen(string));
}
