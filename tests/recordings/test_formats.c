// What every format in the registry must do, and what is particular to Vadere's and JuPedSim's.
// All the files are synthetic.
#include "io/recordings/format.h"
#include "optional_libraries.h"
#include "support/sources.h"

#if HAS_SQLITE
#include <sqlite3.h>
#endif

#define IMPORT "crowdrun import f -o refused.h5 "
#define WALK "2.5 fps, 3 from 1: 7@1(1 2) 7@2(1.5 2) 7@3(2 2.25)"

#define POSITIONS                                                                                  \
    "CREATE TABLE trajectory_data (frame INTEGER, id INTEGER, pos_x REAL, pos_y REAL);"            \
    "INSERT INTO trajectory_data VALUES (1, 7, 1, 2), (2, 7, 1.5, 2), (3, 7, 2, 2.25);"
#define METADATA(version)                                                                          \
    "CREATE TABLE metadata (key TEXT, value TEXT);"                                                \
    "INSERT INTO metadata VALUES ('version', '" version "'), ('fps', '2.5');"

static void write_text(const char *text)
{
    write_file("f", "%s", text);
}

static void write_archive(const char *table)
{
    write_file("table", "%s", table);
    assert_int_equal(shell("crowdrun import table -o f")->status, 0);
}

// Without SQLite, only a database's first bytes.
static void write_database(const char *statements)
{
    remove("f");
#if HAS_SQLITE
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open("f", &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, statements, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
#else
    (void)statements;
    write_bytes("f", "SQLite format 3", 16);
#endif
}

// WALK, in each format that is read.
typedef struct {
    const char *format, *options;
    void (*write)(const char *content);
    const char *content;
    const char *listing; // WALK, unless the format has no ids
} FormatSample;

static const FormatSample SAMPLES[] = {
    {"archive", "", write_archive, "id,t,x/m,y/m\n7,0.4,1,2\n7,0.8,1.5,2\n7,1.2,2,2.25\n", WALK},
    {"jupedsim", "", write_database, POSITIONS METADATA("3"), WALK},
    {"vadere", "--fps 2.5", write_text,
     "pedestrianId simTime endTime startX startY endX endY\n7 0.4 0.8 1 2 1.5 2\n"
     "7 0.8 1.2 1.5 2 2 2.25\n",
     WALK},
    {"csv", "", write_text, "id,t,x/m,y/m\n7,0.4,1,2\n7,0.8,1.5,2\n7,1.2,2,2.25\n", WALK},
    {"petrack", "", write_text,
     "# framerate: 2.5\n# id frame x/m y/m\n7 1 1 2\n7 2 1.5 2\n7 3 2 2.25\n", WALK},
    {"eth", "--fps 15", write_text, "6 7 1 0 2 0 0 0\n12 7 1.5 0 2 0 0 0\n18 7 2 0 2.25 0 0 0\n",
     WALK},
    {"ucy", "--fps 25", write_text, "10 7 1 2\n20 7 1.5 2\n30 7 2 2.25\n", WALK},
    {"head", "", write_text,
     "real_time,trace_time,x,y\n0.4,0.4,1,2\n0.8,0.8,1.5,2\n1.2,1.2,2,2.25\n",
     "2.5 fps, 3 from 1: 0@1(1 2) 0@2(1.5 2) 0@3(2 2.25)"},
};

static const FormatSample *sample_of(const RecordingFormat *format)
{
    const FormatSample *sample = SAMPLES;
    while (sample < SAMPLES + COUNT_OF(SAMPLES) && strcmp(sample->format, format->name) != 0)
        sample++;
    require(sample < SAMPLES + COUNT_OF(SAMPLES), "add a sample of %s", format->name);
    return sample;
}

static void check_reading(const RecordingFormat *format, Pool *pool)
{
    const FormatSample *sample = sample_of(format);
    sample->write(sample->content);
    if (!HAS_SQLITE && sample->write == write_database) {
        assert_refused(69, IMPORT, "libsqlite3-dev");
        return;
    }
    const char *named = pool_print(pool, "--from %s %s", format->name, sample->options);
    assert_imports_as(pool_print(pool, "f %s", named), sample->listing);
    assert_refused(65, pool_print(pool, IMPORT "%s --up y", named), "f");
    if (format->signature == NULL && format->recognises == NULL) {
        assert_refused(65, pool_print(pool, IMPORT "%s", sample->options), "--from");
        return;
    }
    assert_imports_as(pool_print(pool, "f %s", sample->options), sample->listing);
    assert_mentions(shell("crowdrun info t.h5 --input source")->out,
                    pool_print(pool, "format = %s\n", format->name));
    if (format->signature != NULL) {
        assert_refused(65, IMPORT "--from csv", format->container);
        assert_refused(65, IMPORT "--sheet one", "--sheet");
        assert_refused(65, "truncate -s -2000 f && " IMPORT, "f: ");
    }
}

static void check_writing(const RecordingFormat *format)
{
    write_archive(SAMPLES[0].content);
    assert_int_equal(shell("rm -rf o && crowdrun export f --to %s -o o", format->name)->status, 0);
    assert_mentions(shell("cat %s", format->is_folder ? "o/7.csv" : "o")->out, "2.25");
    if (format->read != NULL)
        assert_imports_as("o", WALK);
}

static void each_format_conforms(void **state)
{
    Pool pool = {0};
    for (const RecordingFormat *const *at = RECORDING_FORMATS; *at != NULL; at++) {
        const RecordingFormat *format = *at;
        const bool is_read = recording_format_serves(format, FORMAT_USE_READ);
        const bool is_written = recording_format_serves(format, FORMAT_USE_WRITE);
        assert_true(is_read || is_written);
        assert_ptr_equal(recording_format_named(format->name), format);
        assert_true(format->signature == NULL ||
                    (format->container != NULL && format->table != NULL));
        assert_mentions(shell("crowdrun export --help")->out, format->name);
        assert_int_equal(
            shell("grep -q '^| `%s`' \"$ROOT/docs/trajectories.md\"", format->name)->status, 0);
        if (is_read)
            check_reading(format, &pool);
        else
            assert_refused(64, pool_print(&pool, IMPORT "--from %s", format->name), "--from");
        if (is_written)
            check_writing(format);
        else
            assert_refused(64, pool_print(&pool, "crowdrun export f -o o --to %s", format->name),
                           "--to");
    }
    pool_free(&pool);
}

#define FOOTSTEPS                                                                                  \
    "#IDXCOL=2,DATACOL=6,SEP=' '\npedestrianId simTime endTime-PID1 startX-PID1 startY-PID1 "      \
    "endX-PID1 endY-PID1 targetId-PID2\n"

static void someone_who_waits_between_footsteps_is_still_there(void **state)
{
    write_text(FOOTSTEPS "1 4.5 5.5 2 0 2 1 8\n1 0.5 1.5 0 0 1 0 8\n1 1.5 2 1 0 2 0 8\n");
    assert_imports_as("f --fps 1",
                      "1 fps, 5 from 1: 1@1(0.5 0) 1@2(2 0) 1@3(2 0) 1@4(2 0) 1@5(2 0.5)");
    const Printed *output = import_ok("f");
    assert_mentions(output->err, "resampled at 10 frames a second");
    assert_near(number_of(output, "rows"), 51, 0);
    assert_refused(65, IMPORT "--unit cm", "in m");
}

static void vadere_files_may_be_old_or_saved_again(void **state)
{
    const char *const files[] = {
        "timeStep pedestrianId x y targetId\n1 7 1 2 1\n2 7 1.5 2 1\n3 7 2 2.25 1\n",
        "timeStep pedestrianId x-PID1 y-PID1\r\n 1  7 1 2 \r\n2 7 1.5 2\r\n3 7 2 2.25\r\n",
        ("pedestrianId;simTime;endTime-PID1;startX-PID1;startY-PID1;endX-PID1;endY-PID1\n"
         "7;0,4;0,8;1;2;1,5;2\n7;0,8;1,2;1,5;2;2;2,25\n")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i]);
        assert_imports_as("f --fps 2.5", WALK);
    }
    write_text(files[0]);
    assert_refused(65, IMPORT, "--fps", "simTimeStepLength");
    const char *const bad[][2] = {
        {FOOTSTEPS "1 2 1 0 0 1 0 8\n", "f:3: the footstep ends before"},
        {FOOTSTEPS "1 1 2 0 0 1 0 8\n1 2 3 NaN 0 1 0 8\n", "f:4: column 'startX-PID1'"},
        {FOOTSTEPS "1 1 2 0 0 1 0 8\n1 1 2 5 5 6 5 8\n", "two places"},
        {FOOTSTEPS "1 1 1e12 0 0 1 0 8\n", "limit"},
        {"pedestrianId simTime endTime startX startY\n1 1 2 0 0\n", "no column 'endX'"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_text(bad[i][0]);
        assert_refused(65, IMPORT, bad[i][1]);
    }
}

static void jupedsim_files_of_each_version_give_their_geometry(void **state)
{
    if (!HAS_SQLITE)
        skip();
    write_database(POSITIONS METADATA(
        "1") "ALTER TABLE trajectory_data ADD ori_x REAL;"
             "CREATE TABLE geometry (wkt TEXT);"
             "INSERT INTO geometry VALUES ('POLYGON ((0 0, 1.7 0, 1.7 3, 0 3, 0 0))');");
    assert_near(number_of(assert_imports_as("f", WALK), "rows_outside"), 1, 0);
    write_database(POSITIONS METADATA(
        "2") "CREATE TABLE geometry (hash INTEGER, wkt TEXT);"
             "INSERT INTO geometry VALUES (1, 'POLYGON ((0 0, 1.7 0, 1.7 3, 0 3, 0 0))'),"
             "(2, 'GEOMETRYCOLLECTION (POLYGON ((1.2 0, 4 0, 4 3, 1.2 3, 1.2 0)))');");
    const Printed *output = assert_imports_as("f", WALK);
    assert_near(number_of(output, "rows_outside"), 0, 0);
    assert_mentions(output->err, "union");
    assert_refused(65, IMPORT "--fps 25", "2.5 frames a second");
    write_database(POSITIONS METADATA("4"));
    assert_mentions(assert_imports_as("f", WALK)->err, "format version 4");
    const char *const bad[][2] = {
        {METADATA("2"), "no table trajectory_data"},
        {METADATA("2") "CREATE VIEW trajectory_data AS SELECT 1 id, 1 frame, 1 pos_x, 1 pos_y;",
         "no table trajectory_data"},
        {POSITIONS METADATA("2") "DELETE FROM metadata;", "--fps"},
        {POSITIONS METADATA("2") "DELETE FROM trajectory_data;", "no rows"},
        {POSITIONS METADATA("2") "UPDATE trajectory_data SET pos_y = NULL WHERE frame = 2;",
         "row 2 of trajectory_data: pos_y"},
        {POSITIONS METADATA("2") "UPDATE trajectory_data SET frame = 1;", "twice"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_database(bad[i][0]);
        assert_refused(65, IMPORT, bad[i][1]);
    }
}

static void a_log_may_have_y_upward(void **state)
{
    write_text("id,t,position.x,position.y,position.z\n7,0.4,1,1.7,2\n7,0.8,1.5,1.71,2\n7,1.2,2,1."
               "7,2.25\n");
    assert_mentions(assert_imports_as("f --unit m --up y", WALK)->err, "right-handed");
    write_text("7 1 100 170 200\n7 2 150 171 200\n7 3 200 170 225\n");
    assert_imports_as("f --fps 2.5 --unit cm --up y", WALK);
    write_text("id,t,x/m,z/m\n7,0.4,1,2\n7,0.8,1.5,2\n7,1.2,2,2.25\n");
    assert_imports_as("f --up y", WALK);
    assert_refused(65, IMPORT, "--up y");

    const char *const suspect[] = {"id,frame,x,y,z\n1,0,0,1.7,0\n1,1,1,1.72,1\n1,2,2,1.7,2\n",
                                   "1 0 0 1.7 0\n1 1 1 1.72 1\n1 2 2 1.7 2\n"};
    for (size_t i = 0; i < COUNT_OF(suspect); i++) {
        write_text(suspect[i]);
        assert_mentions(shell("statsreport measure f --fps 1 --unit m")->err,
                        "y looks like a height");
        assert_null(strstr(import_ok("f --fps 1 --unit m --up z")->err, "height"));
    }
    // A queue along x, of a short and a tall person.
    write_text("id,t,x/m,y/m,z/cm\n1,0,0,0,160\n1,1,1,0,160\n2,0,1,0,190\n2,1,2,0,190\n");
    assert_null(strstr(import_ok("f")->err, "height"));
}

// Its sheets `slow` and `fast` are tables of a walk at 0.75 and 1.125 m/s, and `pt` is the second
// as PeTrack's rows.
static void a_recording_may_be_a_sheet_of_a_workbook(void **state)
{
    if (!HAS_XLSX)
        skip();
    assert_int_equal(shell("cp \"$ROOT/tests/recordings/walks.xlsx\" f")->status, 0);
    assert_near(number_of(import_ok("f --unit m --sheet slow"), "median_speed"), 0.75, 0);
    assert_near(number_of(import_ok("f --unit m --sheet fast"), "median_speed"), 1.125, 0);
    assert_near(number_of(import_ok("f --sheet pt"), "median_speed"), 1.125, 0);
    assert_refused(65, IMPORT "--unit m", "--sheet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_conforms),
        cmocka_unit_test(someone_who_waits_between_footsteps_is_still_there),
        cmocka_unit_test(vadere_files_may_be_old_or_saved_again),
        cmocka_unit_test(jupedsim_files_of_each_version_give_their_geometry),
        cmocka_unit_test(a_recording_may_be_a_sheet_of_a_workbook),
        cmocka_unit_test(a_log_may_have_y_upward),
    };
    return RUN_TESTS(tests);
}
