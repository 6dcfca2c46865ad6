// JuPedSim's SQLite files. Version 2 added geometries that change during a run, and version 3
// dropped the orientations; the columns that are read here are the same in all.
#include "base/number.h"
#include "base/shared_library.h"
#include "io/recordings/format.h"

#include <optional_libraries.h>

#if HAS_SQLITE
#include <sqlite3.h>

#define SQLITE_FUNCTIONS(EACH)                                                                     \
    EACH(sqlite3_close)                                                                            \
    EACH(sqlite3_column_double)                                                                    \
    EACH(sqlite3_column_name)                                                                      \
    EACH(sqlite3_column_text)                                                                      \
    EACH(sqlite3_column_type)                                                                      \
    EACH(sqlite3_errmsg)                                                                           \
    EACH(sqlite3_finalize)                                                                         \
    EACH(sqlite3_open_v2)                                                                          \
    EACH(sqlite3_prepare_v2)                                                                       \
    EACH(sqlite3_step)                                                                             \
    EACH(sqlite3_table_column_metadata)
SHARED_LIBRARY(sqlite, SQLITE_FUNCTIONS, SQLITE3_LIBRARY, "libsqlite3-dev");

enum { LATEST_KNOWN_VERSION = 3 };

typedef struct {
    ImportBuffer *import_buffer;
    sqlite3 *connection;
} JupedsimFile;

typedef bool SqlRowTaker(ImportBuffer *import_buffer, sqlite3_stmt *row, uint32_t number,
                         Error *error);

static bool cannot_read(const JupedsimFile *file, Error *error)
{
    return FAIL(error, FAULT_DATA,
                "%s: the SQLite database cannot be read: %s; wait until its simulation has ended, "
                "or copy it again from its source",
                file->import_buffer->path, sqlite.sqlite3_errmsg(file->connection));
}

// SQLITE_ERROR if there is none. A view, whose rows might never end, counts as none.
static int find_column(const JupedsimFile *file, const char *table, const char *column)
{
    return sqlite.sqlite3_table_column_metadata(file->connection, "main", table, column, NULL, NULL,
                                                NULL, NULL, NULL);
}

static bool check_columns(const JupedsimFile *file, Error *error)
{
    static const char *const NEEDED[][2] = {
        {"trajectory_data", "id"},    {"trajectory_data", "frame"}, {"trajectory_data", "pos_x"},
        {"trajectory_data", "pos_y"}, {"metadata", "key"},          {"metadata", "value"}};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        const int status = find_column(file, NEEDED[i][0], NEEDED[i][1]);
        if (status == SQLITE_ERROR)
            return FAIL(error, FAULT_DATA,
                        "%s: this SQLite database has no table %s with a column %s, so it is not "
                        "JuPedSim's; save its rows as CSV, with id, frame or time, x and y",
                        file->import_buffer->path, NEEDED[i][0], NEEDED[i][1]);
        if (status != SQLITE_OK)
            return cannot_read(file, error);
    }
    return true;
}

static bool take_each(const JupedsimFile *file, const char *query, SqlRowTaker *take, Error *error)
{
    sqlite3_stmt *row = NULL;
    int status = sqlite.sqlite3_prepare_v2(file->connection, query, -1, &row, NULL);
    bool ok = true;
    for (uint32_t number = 1; ok && (status == SQLITE_OK || status == SQLITE_ROW); number++) {
        status = sqlite.sqlite3_step(row);
        ok = status != SQLITE_ROW || take(file->import_buffer, row, number, error);
    }
    ok = ok && (status == SQLITE_DONE || cannot_read(file, error));
    sqlite.sqlite3_finalize(row);
    return ok;
}

static const char *text_at(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite.sqlite3_column_text(row, column);
    return text != NULL ? (const char *)text : "";
}

static bool take_setting(ImportBuffer *import_buffer, sqlite3_stmt *row, uint32_t number,
                         Error *error)
{
    (void)number;
    double value = 0;
    if (!number_parse(text_at(row, 1), &value))
        return true;
    if (strcmp(text_at(row, 0), "version") == 0 && value > LATEST_KNOWN_VERSION)
        text_print(import_buffer->notes,
                   "%s: it has JuPedSim's format version %g, and is read as version %d\n",
                   import_buffer->path, value, LATEST_KNOWN_VERSION);
    return strcmp(text_at(row, 0), "fps") != 0 ||
           import_buffer_state_fps(import_buffer, value, error);
}

static bool take_position(ImportBuffer *import_buffer, sqlite3_stmt *row, uint32_t number,
                          Error *error)
{
    enum { ROWS_A_REPORT = 1 << 16 };
    double values[4];
    for (int i = 0; i < (int)COUNT_OF(values); i++) {
        const int type = sqlite.sqlite3_column_type(row, i);
        if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) {
            error_set(error, FAULT_DATA, "%s is '%.60s', which is not a number; remove the row",
                      sqlite.sqlite3_column_name(row, i),
                      type == SQLITE_NULL ? "NULL" : text_at(row, i));
            return import_buffer_fail_at(import_buffer, number, error);
        }
        values[i] = sqlite.sqlite3_column_double(row, i);
    }
    return import_buffer_add(import_buffer,
                             (ArchiveRow){values[0], values[1], values[2], values[3]}, number,
                             error) &&
           (number % ROWS_A_REPORT != 0 ||
            recording_progress(import_buffer->progress,
                               number / sqlite.sqlite3_column_double(row, 4), error));
}

static bool take_geometry(ImportBuffer *import_buffer, sqlite3_stmt *row, uint32_t number,
                          Error *error)
{
    (void)error;
    text_print(&import_buffer->wkt, "%s%s", number == 1 ? "GEOMETRYCOLLECTION (" : ", ",
               text_at(row, 0));
    if (number == 2)
        text_print(import_buffer->notes,
                   "%s: its geometry changes during the run, so the union of all is used\n",
                   import_buffer->path);
    return true;
}

static bool read_tables(const JupedsimFile *file, Error *error)
{
    ImportBuffer *import_buffer = file->import_buffer;
    const bool ok =
        check_columns(file, error) &&
        take_each(file, "SELECT key, value FROM metadata", take_setting, error) &&
        import_buffer_state_unit(import_buffer, UNIT_M, error) &&
        import_buffer_require_scale(import_buffer, error) &&
        take_each(file,
                  "SELECT id, frame, pos_x, pos_y, (SELECT count(*) FROM trajectory_data) "
                  "FROM trajectory_data",
                  take_position, error) &&
        (find_column(file, "geometry", "wkt") != SQLITE_OK ||
         take_each(file, "SELECT DISTINCT wkt FROM geometry", take_geometry, error));
    if (import_buffer->wkt.length > 0)
        text_print(&import_buffer->wkt, ")");
    return ok;
}

static bool read_jupedsim(ImportBuffer *import_buffer, RecordingText *text, Error *error)
{
    (void)text;
    if (!shared_library_load(&sqlite_library, "reading an SQLite database", error))
        return FAIL_AT(error, "%s", import_buffer->path);
    JupedsimFile file = {.import_buffer = import_buffer};
    Text path = {0};
    // SQLite would take a name that starts with "file:" for a URI.
    text_print(&path, "%s%s", import_buffer->path[0] == '/' ? "" : "./", import_buffer->path);
    const bool ok =
        sqlite.sqlite3_open_v2(path.bytes, &file.connection,
                               SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK
            ? read_tables(&file, error)
            : cannot_read(&file, error);
    sqlite.sqlite3_close(file.connection);
    text_free(&path);
    return ok;
}
#else
static bool read_jupedsim(ImportBuffer *import_buffer, RecordingText *text, Error *error)
{
    (void)text;
    return FAIL(error, FAULT_UNAVAILABLE,
                "%s: this is an SQLite database, and Throng was built without SQLite; install "
                "libsqlite3-dev and build it again",
                import_buffer->path);
}
#endif

const RecordingFormat JUPEDSIM_FORMAT = {
    .name = "jupedsim",
    .signature = "SQLite format 3",
    .container = "an SQLite database",
    .table = "trajectory_data",
    .read = read_jupedsim,
};
