#include "io/trace/archive.h"

#include "base/input.h"
#include "base/maths.h"
#include "base/number.h"
#include "io/trace/row_window.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { FIELD_COUNT = 4, TEXT_COUNT = 3, MOST_TEXT_BYTES = 256 * MEBIBYTE };

static const char *const FIELDS[FIELD_COUNT] = {"id", "frame", "x", "y"};

typedef enum {
    FOUND_DAMAGE,
    FOUND_TRACE,
    FOUND_NO_DATASET,
    FOUND_NO_FIELD,
    FOUND_ROWS
} ArchiveStatus;

// What the child sends first. The texts follow, and then the rows.
typedef struct {
    ArchiveStatus finding;
    uint32_t missing_field;
    uint64_t rows, text_lengths[TEXT_COUNT];
} Preamble;

// From here to `send_archive` the code runs in the child, which ends without tidying up.

static bool read_string(hid_t attribute, hid_t type, Text *text)
{
    if (H5Tis_variable_str(type) > 0) {
        char *stored = NULL;
        const bool ok = H5Aread(attribute, type, (void *)&stored) >= 0;
        text_print(text, "%s", ok && stored != NULL ? stored : "");
        return ok;
    }
    const size_t size = H5Tget_size(type);
    if (size > MOST_TEXT_BYTES)
        return false;
    char *stored = NEW(char, size + 1);
    const bool ok = H5Aread(attribute, type, stored) >= 0;
    text_print(text, "%s", stored);
    free(stored);
    return ok;
}

// A float32 rate of 29.97 means 29.97, and not 29.969999.
static void print_number(double number, bool is_narrow, Text *text)
{
    NumberText shortest;
    snprintf(shortest.text, sizeof shortest.text, "%.7g", number);
    const bool is_enough = is_narrow && strtof(shortest.text, NULL) == number;
    text_print(text, "%s", is_enough ? shortest.text : number_exact(number).text);
}

static bool read_as_text(hid_t object, const char *name, Text *text)
{
    const htri_t exists = H5Aexists(object, name);
    if (exists <= 0)
        return exists == 0;
    const hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    const hid_t type = H5Aget_type(attribute);
    const hssize_t count = H5Sget_simple_extent_npoints(H5Aget_space(attribute));
    double number = 0;
    if (count == 1 && H5Tget_class(type) == H5T_STRING)
        return read_string(attribute, type, text);
    if (count == 1 && H5Aread(attribute, H5T_NATIVE_DOUBLE, &number) >= 0)
        print_number(number, H5Tget_size(type) == sizeof(float), text);
    else if (count > 0)
        text_print(text, "(a list or a record)");
    return count >= 0;
}

static bool insert_field(hid_t stored, uint32_t field, hid_t wanted)
{
    const int count = H5Tget_nmembers(stored);
    bool is_found = false;
    for (int i = 0; i < count && !is_found; i++) {
        char *name = H5Tget_member_name(stored, (unsigned)i);
        const H5T_class_t class = H5Tget_member_class(stored, (unsigned)i);
        is_found = name != NULL && text_same_name(name, FIELDS[field]) &&
                   (class == H5T_INTEGER || class == H5T_FLOAT) &&
                   H5Tinsert(wanted, name, field * sizeof(double), H5T_NATIVE_DOUBLE) >= 0;
        H5free_memory(name);
    }
    return is_found;
}

static ArchiveStatus open_rows(hid_t file, RowDataset *stream, uint32_t *missing_field)
{
    enum { BEST_COMPRESSION = 2000 };
    // Any two mark a trace, so that one which has lost a name is not read as a foreign file.
    static const char *const TRACE_MARKS[] = {"format_version", "program_version", "strings_hash"};
    int marks = 0;
    for (size_t i = 0; i < COUNT_OF(TRACE_MARKS); i++) {
        const htri_t exists = H5Aexists(file, TRACE_MARKS[i]);
        if (exists < 0)
            return FOUND_DAMAGE;
        marks += exists > 0;
    }
    if (marks >= 2)
        return FOUND_TRACE;
    if (H5Lexists(file, "trajectory", H5P_DEFAULT) == 0)
        return FOUND_NO_DATASET;
    stream->dataset = H5Dopen2(file, "trajectory", H5P_DEFAULT);
    const hid_t stored = H5Dget_type(stream->dataset);
    const hid_t space = H5Dget_space(stream->dataset);
    if (stored < 0 || space < 0)
        return FOUND_DAMAGE;
    hsize_t rows = 0;
    if (H5Tget_class(stored) != H5T_COMPOUND || H5Sget_simple_extent_ndims(space) != 1 ||
        H5Sget_simple_extent_dims(space, &rows, NULL) != 1)
        return FOUND_NO_DATASET;
    stream->rows = rows;
    stream->type = H5Tcreate(H5T_COMPOUND, sizeof(ArchiveRow));
    for (*missing_field = 0; *missing_field < FIELD_COUNT; ++*missing_field) {
        if (!insert_field(stored, *missing_field, stream->type))
            return FOUND_NO_FIELD;
    }
    // A dataset can claim rows that were never stored.
    const double claimed = (double)rows * (double)H5Tget_size(stored);
    return claimed <= BEST_COMPRESSION * (double)H5Dget_storage_size(stream->dataset)
               ? FOUND_ROWS
               : FOUND_DAMAGE;
}

static void send_rows(const RowDataset *stream, FILE *out)
{
    enum { BATCH = 1 << 18 };
    ArchiveRow *rows = NEW(ArchiveRow, BATCH);
    for (uint64_t first = 0; first < stream->rows; first += BATCH) {
        const size_t count = min_size(BATCH, stream->rows - first);
        if (!stream_read(stream, first, count, rows) ||
            fwrite(rows, sizeof *rows, count, out) != count)
            break;
    }
    free(rows);
}

static void send_archive(const char *path, FILE *out)
{
    Handles handles = {0};
    const hid_t access = hdf_start(&handles);
    // A compressed chunk that does not fit the cache is unpacked again for each batch.
    H5Pset_cache(access, 0, 521, (size_t)256 * MEBIBYTE, 1);
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, access);
    RowDataset stream = {0};
    Text texts[TEXT_COUNT] = {0};
    Preamble preamble = {0};
    preamble.finding = file < 0 ? FOUND_DAMAGE : open_rows(file, &stream, &preamble.missing_field);
    if (preamble.finding == FOUND_ROWS && !(read_as_text(stream.dataset, "fps", &texts[0]) &&
                                            read_as_text(file, "wkt_geometry", &texts[1]) &&
                                            read_as_text(stream.dataset, "x", &texts[2])))
        preamble.finding = FOUND_DAMAGE;
    preamble.rows = stream.rows;
    for (size_t i = 0; i < TEXT_COUNT; i++)
        preamble.text_lengths[i] = texts[i].length;
    fwrite(&preamble, sizeof preamble, 1, out);
    for (size_t i = 0; i < TEXT_COUNT; i++)
        fputs(text_string(&texts[i]), out);
    if (preamble.finding == FOUND_ROWS)
        send_rows(&stream, out);
}

static bool damaged(const Archive *archive, Error *error)
{
    return FAIL(error, FAULT_DATA,
                "%s: the HDF5 file is damaged or cut short, or needs a filter that is not "
                "installed; copy it again from its source",
                archive->path);
}

static bool receive_texts(Archive *archive, const Preamble *preamble)
{
    Text *const texts[TEXT_COUNT] = {&archive->fps, &archive->wkt, &archive->x_description};
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        const size_t length = preamble->text_lengths[i];
        if (length > MOST_TEXT_BYTES)
            return false;
        *texts[i] = (Text){NEW(char, length + 1), length, length + 1};
        if (fread(texts[i]->bytes, 1, length, archive->child_reader.findings) != length)
            return false;
    }
    return true;
}

bool archive_has_signature(const char *path)
{
    struct stat status;
    // A look into a pipe would use up its start.
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (file == NULL)
        return false;
    char start[4];
    const bool is_read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_read && memcmp(start, "\x89HDF", sizeof start) == 0;
}

bool archive_open(Archive *archive, const char *path, Error *error)
{
    enum { LEAST_CPU_SECONDS = 3 };
    *archive = (Archive){.path = path};
    struct stat status;
    if (stat(path, &status) != 0 ||
        !child_reader_start(&archive->child_reader, send_archive, path,
                            LEAST_CPU_SECONDS + status.st_size / MEBIBYTE))
        return FAIL(error, FAULT_MISSING, "%s: cannot read it: %s", path, strerror(errno));
    Preamble preamble;
    if (fread(&preamble, sizeof preamble, 1, archive->child_reader.findings) != 1)
        return damaged(archive, error);
    archive->rows = preamble.rows;
    archive->is_trace = preamble.finding == FOUND_TRACE;
    if (preamble.finding == FOUND_NO_DATASET)
        return FAIL(error, FAULT_DATA,
                    "%s: this HDF5 file has no table /trajectory with the fields id, frame, x and "
                    "y, so it is neither a trace nor a file of the pedestrian data archive",
                    path);
    if (preamble.finding == FOUND_NO_FIELD)
        return FAIL(error, FAULT_DATA,
                    "%s: /trajectory has no numeric field '%s'; it needs id, frame, x and y", path,
                    FIELDS[preamble.missing_field % FIELD_COUNT]);
    return archive->is_trace ||
           (preamble.finding == FOUND_ROWS && receive_texts(archive, &preamble)) ||
           damaged(archive, error);
}

bool archive_read_row(Archive *archive, ArchiveRow *row, Error *error)
{
    return fread_unlocked(row, sizeof *row, 1, archive->child_reader.findings) == 1 ||
           damaged(archive, error);
}

void archive_close(Archive *archive)
{
    if (archive->child_reader.findings != NULL)
        child_reader_finish(&archive->child_reader);
    text_free(&archive->fps);
    text_free(&archive->wkt);
    text_free(&archive->x_description);
    *archive = (Archive){0};
}
