#include "fuzz/support/forge.h"
#include "io/trace/hdf.h"

#include <stdlib.h>
#include <string.h>

static const char *const DATASETS[] = {
    "trajectory",      "frames",      "events",          "agents",         "summary",
    "inputs/settings", "inputs/more", "channels/action", "channels/group", "channels/heading",
    "channels",        "inputs",      "packed",          "offsets"};

static const struct {
    const char *object, *name;
} ATTRIBUTES[] = {{".", "format_version"},
                  {".", "seed"},
                  {".", "model"},
                  {".", "wkt_geometry"},
                  {".", "strings_hash"},
                  {"trajectory", "fps"},
                  {"frames", "first_frame"},
                  {"channels/action", "unit"},
                  {"packed", "fps"},
                  {"packed", "precision"},
                  {"packed", "rows"}};

static hid_t enum_of(Handles *handles, Bytes *bytes)
{
    static const int COUNTS[] = {1, 2, 256, 300};
    const hid_t bases[] = {H5T_STD_U8LE, H5T_STD_U16LE, H5T_STD_U16BE, H5T_STD_I8LE, H5T_STD_I64LE};
    const hid_t base = bases[bytes_choose(bytes, COUNT_OF(bases))];
    const hid_t type = handles_keep(handles, H5Tenum_create(base));
    const int count = COUNTS[bytes_choose(bytes, COUNT_OF(COUNTS))];
    const int first = bytes_choose(bytes, 2);
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%d", i);
        int64_t value = first + i;
        H5Tconvert(H5T_NATIVE_INT64, base, 1, &value, NULL, H5P_DEFAULT);
        H5Tenum_insert(type, i == 0 ? "id" : name, &value);
    }
    return type;
}

static hid_t plain_type(Handles *handles, Bytes *bytes)
{
    const hid_t numbers[] = {H5T_STD_I32LE,  H5T_STD_U8LE,   H5T_STD_I64BE,     H5T_STD_U64LE,
                             H5T_IEEE_F32LE, H5T_IEEE_F64BE, H5T_NATIVE_LDOUBLE};
    static const size_t SIZES[] = {1, 48, 3000, H5T_VARIABLE};
    switch (bytes_choose(bytes, 5)) {
    case 0:
        return hdf_string_type(handles, SIZES[bytes_choose(bytes, COUNT_OF(SIZES))]);
    case 1:
        return enum_of(handles, bytes);
    case 2:
        return handles_keep(
            handles, H5Tarray_create2(H5T_STD_I32LE, 1, &(hsize_t){1 + bytes_choose(bytes, 5)}));
    default:
        return numbers[bytes_choose(bytes, COUNT_OF(numbers))];
    }
}

// The same fields, but with one of them left out or of another type.
static hid_t altered_compound(Handles *handles, hid_t old, Bytes *bytes)
{
    const unsigned count = (unsigned)H5Tget_nmembers(old);
    const unsigned odd = bytes_choose(bytes, count);
    const hid_t other = bytes_choose(bytes, 3) > 0 ? plain_type(handles, bytes) : H5I_INVALID_HID;
    const hid_t type = handles_keep(handles, H5Tcreate(H5T_COMPOUND, 1));
    size_t size = 0;
    for (unsigned i = 0; i < count; i++) {
        const hid_t field = i == odd ? other : handles_keep(handles, H5Tget_member_type(old, i));
        if (field < 0)
            continue;
        char *name = H5Tget_member_name(old, i);
        const size_t offset = size;
        size += H5Tget_size(field);
        H5Tset_size(type, size);
        H5Tinsert(type, name, offset, field);
        H5free_memory(name);
    }
    return type;
}

static hid_t choose_type(Handles *handles, hid_t old, Bytes *bytes)
{
    const uint8_t choice = bytes_choose(bytes, 3);
    if (old >= 0 && choice == 0)
        return old;
    if (choice == 1 && H5Tget_class(old) == H5T_COMPOUND)
        return altered_compound(handles, old, bytes);
    return plain_type(handles, bytes);
}

// The rows in the file's bytes; NULL for a type that holds pointers, or too many to hold.
static void *make_rows(hid_t type, hsize_t rows, Bytes *bytes)
{
    if (rows > 100 || H5Tdetect_class(type, H5T_VLEN) != 0 || H5Tis_variable_str(type) != 0)
        return NULL;
    const size_t size = rows * H5Tget_size(type);
    uint8_t *values = NEW(uint8_t, size);
    for (size_t i = 0, count = bytes_choose(bytes, 64); i < count && i < size; i++)
        values[i] = bytes_choose(bytes, 256);
    return values;
}

static herr_t copy_attribute(hid_t from, const char *name, const H5A_info_t *info, void *to)
{
    Handles handles = {0};
    const hid_t attribute = handles_keep(&handles, H5Aopen(from, name, H5P_DEFAULT));
    const hid_t type = handles_keep(&handles, H5Aget_type(attribute));
    const char *const blank = ""; // the hash of the strings then fails only for `heading`
    double number = 0;
    if (H5Tis_variable_str(type) > 0)
        hdf_write_attribute(*(const hid_t *)to, name, type, (const void *)&blank);
    else if (hdf_read_attribute(from, name, H5T_NATIVE_DOUBLE, &number))
        hdf_write_attribute(*(const hid_t *)to, name, H5T_NATIVE_DOUBLE, &number);
    handles_close(&handles);
    return 0;
}

// A chunk that is never written takes no room, so a small file can claim any number of rows.
static void replace_dataset(Handles *handles, hid_t file, const char *name, Bytes *bytes)
{
    const hid_t old = handles_keep(handles, H5Dopen2(file, name, H5P_DEFAULT));
    const hid_t type = choose_type(handles, handles_keep(handles, H5Dget_type(old)), bytes);
    const hssize_t had = H5Sget_simple_extent_npoints(handles_keep(handles, H5Dget_space(old)));
    const hsize_t counts[] = {
        had > 0 ? (hsize_t)had : 1, 0, 1, 13, 100000, 1 << 27, 1ULL << 32, 1ULL << 50};
    const hsize_t shape[] = {counts[bytes_choose(bytes, COUNT_OF(counts))], 1};
    const int rank = bytes_choose(bytes, 8) < 7 ? 1 : 2 * bytes_choose(bytes, 2);
    const hid_t space =
        handles_keep(handles, H5Screate_simple(rank, shape, (hsize_t[]){H5S_UNLIMITED, 1}));
    const hid_t creation = handles_keep(handles, H5Pcreate(H5P_DATASET_CREATE));
    if (rank > 0)
        H5Pset_chunk(creation, rank, (hsize_t[]){1024, 1});
    H5Ldelete(file, name, H5P_DEFAULT);
    hid_t made = handles_keep(
        handles, H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    H5Aiterate2(old, H5_INDEX_NAME, H5_ITER_INC, NULL, copy_attribute, &made);
    void *rows = make_rows(type, rank > 0 ? shape[0] : 1, bytes);
    if (rows != NULL && H5Tdetect_class(type, H5T_STRING) == (H5Tget_class(type) == H5T_STRING))
        H5Dwrite(made, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows);
    free(rows);
}

static void replace_attribute(Handles *handles, hid_t file, Bytes *bytes)
{
    const size_t index = bytes_choose(bytes, COUNT_OF(ATTRIBUTES));
    const hid_t object =
        handles_keep(handles, H5Oopen(file, ATTRIBUTES[index].object, H5P_DEFAULT));
    H5Adelete(object, ATTRIBUTES[index].name);
    const hsize_t count = bytes_choose(bytes, 3);
    const hid_t type = plain_type(handles, bytes);
    const hid_t space = handles_keep(handles, H5Screate_simple(1, &count, NULL));
    const hid_t attribute = handles_keep(
        handles, H5Acreate2(object, ATTRIBUTES[index].name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    void *values = make_rows(type, count, bytes);
    if (values != NULL)
        H5Awrite(attribute, type, values);
    free(values);
}

// Only a dataset of plain numbers takes them, such as the bytes or the offsets of packed frames.
static void overwrite_rows(Handles *handles, hid_t file, const char *name, Bytes *bytes)
{
    static const uint64_t LARGE[] = {UINT32_MAX, UINT64_C(1) << 32, INT64_MAX, UINT64_MAX};
    const hid_t dataset = handles_keep(handles, H5Dopen2(file, name, H5P_DEFAULT));
    const hsize_t first = bytes_choose(bytes, 64);
    for (hsize_t row = first, end = first + 1 + bytes_choose(bytes, 8); row < end; row++) {
        const uint64_t value = bytes_choose(bytes, FORGE_ODD + 1) == FORGE_ODD
                                   ? LARGE[bytes_choose(bytes, COUNT_OF(LARGE))]
                                   : bytes_choose(bytes, 256);
        hid_t in_file = 0;
        hid_t in_memory = 0;
        if (hdf_select_rows(handles, dataset, row, 1, &in_file, &in_memory))
            H5Dwrite(dataset, H5T_NATIVE_UINT64, in_memory, in_file, H5P_DEFAULT, &value);
    }
}

void forge_tamper(const char *path, Bytes *bytes)
{
    enum { REPLACE, ATTRIBUTE, REMOVE, LINK, OVERWRITE, WAYS };
    Handles handles = {0};
    const hid_t file = handles_keep(&handles, H5Fopen(path, H5F_ACC_RDWR, hdf_start(&handles)));
    const uint8_t way = bytes_choose(bytes, WAYS);
    const char *name = DATASETS[bytes_choose(bytes, COUNT_OF(DATASETS))];
    if (way == REPLACE)
        replace_dataset(&handles, file, name, bytes);
    else if (way == ATTRIBUTE)
        replace_attribute(&handles, file, bytes);
    else if (way == OVERWRITE)
        overwrite_rows(&handles, file, name, bytes);
    else
        H5Ldelete(file, name, H5P_DEFAULT);
    if (way == LINK)
        H5Lcreate_soft(DATASETS[bytes_choose(bytes, COUNT_OF(DATASETS))], file, name, H5P_DEFAULT,
                       H5P_DEFAULT);
    handles_close(&handles);
}
