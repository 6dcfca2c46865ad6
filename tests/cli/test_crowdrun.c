// The command line: help, exit statuses, and what happens to files when things go wrong.
#include "io/trace/hdf.h"
#include "support/testing.h"

#define RUN "crowdrun run s.ini"

static void write_scenario(void)
{
    write_file("g.wkt", ROOM);
    write_file("s.ini", "[run]\nmodel = personality\nduration = 20\n[world]\ngeometry = "
                        "g.wkt\n[crowd]\nagents = 10\n");
}

static void every_command_has_help_with_an_example(void **state)
{
    const char *const commands[] = {"", "run", "sweep", "status", "info", "verify", "keys"};
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        const Printed *output = shell("crowdrun %s %s", commands[i / 2], i % 2 ? "-h" : "--help");
        assert_int_equal(output->status, 0);
        assert_mentions(output->out, "Example");
    }
    assert_mentions(shell("crowdrun --version")->out, "crowdrun (Throng) ");
    assert_mentions(shell("crowdrun keys --format csv")->out,
                    "\npersonality.stop_min,10,0 to 1000000,s,Pascoli 2025,");
}

static void misuse_exits_with_64(void **state)
{
    write_scenario();
    assert_refused(64, "crowdrun", "Usage");
    assert_refused(64, "crowdrun rnu", "did you mean 'run'?");
    assert_refused(64, "crowdrun run", "SCENARIO.ini is missing");
    assert_refused(64, RUN " extra", "too many");
    assert_refused(64, RUN " --nonsense", "nonsense");
    assert_refused(64, RUN " -j 0", "-j");
    assert_refused(64, RUN " --seed 1.5", "--seed");
    assert_refused(64, RUN " --format cvs", "did you mean 'csv'?");
    assert_refused(64, RUN " --set agents", "SECTION.KEY=VALUE");
    assert_refused(64, "crowdrun keys wlak", "did you mean 'walk'?");
}

static void bad_settings_exit_with_65_and_missing_files_with_66(void **state)
{
    write_scenario();
    assert_refused(65, RUN " --set crowd.agnets=5", "--set", "did you mean 'crowd.agents'?");
    assert_refused(65, RUN " --set run.model=basci", "did you mean 'basic'?");
    assert_refused(65, RUN " --set run.dt=0", "run.dt", "limits");
    assert_refused(65, RUN " --set crowd.agents=2000001", "limits of 1 to 2000000");
    assert_refused(65, RUN " --set crowd.agents=100000", "100000 agents were asked for");
    assert_refused(65, RUN " --set personality.stop_min=70", "stop_min", "maximum of 60");
    assert_refused(65, RUN " --set motion.neighbour_distance=0.3", "twice crowd.radius");
    assert_refused(65, RUN " --set world.geometry=", "world.geometry is not set");
    assert_refused(65, "truncate -s 65M big.wkt; " RUN " --set world.geometry=big.wkt", "big.wkt",
                   "limit of 64 MiB");
    assert_refused(66, "crowdrun run none.ini", "none.ini", "No such file");
    assert_refused(66, "rm g.wkt; " RUN, "s.ini:5", "g.wkt", "No such file");
    assert_refused(66, "crowdrun info none.h5", "none.h5");
    assert_refused(66, "crowdrun verify .", "directory");
}

static void bad_tables_name_the_cell(void **state)
{
    const char *const cases[][3] = {
        {"crowd.people", "id,O\n1,0.5\n2,3.5",
         "t.csv:3: column 'O': 3.5 is outside the range of 0 to 1"},
        {"crowd.people", "id,O\n1,0.5\n1,0.5", "t.csv:3: person 1: this id is also on line 2"},
        {"crowd.people", "id,x\n1,2", "no column 'y'"},
        {"crowd.people", "x,y\n1,", "t.csv:2: column 'y': the value is missing"},
        {"crowd.people", "u,v\n1,2", "none of the columns"},
        {"world.waypoints", "id,x,y\na,1,1\nb,12,1", "t.csv:3: waypoint 'b' at (12, 1) is outside"},
        {"world.waypoints", "id,x,y\na,1,1\nA,2,1",
         "t.csv:3: column 'id': the id 'A' is also on line 2"},
        {"world.waypoints", "id,x,y,kind\na,1,1,halt", "neither stop nor normal"},
        {"world.waypoints", "id,x,y,neighbours\ngate,1,1,park\npark,2,1,gaet",
         "did you mean 'gate'?"},
        {"world.waypoints", "id,x,y,neighbours\na,1,1,b\nb,2,1,\nc,3,3,",
         "t.csv:4: column 'neighbours': waypoint 'c' has no neighbour"},
    };
    write_scenario();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[128];
        snprintf(command, sizeof command, RUN " --set %s=t.csv", cases[i][0]);
        write_file("t.csv", "%s", cases[i][1]);
        assert_refused(65, command, cases[i][2]);
    }
    write_file("t.csv", "O\n0.5\n");
    assert_refused(65, RUN " --set crowd.people=t.csv --set crowd.agents=3",
                   "leave crowd.agents out");
}

static void a_waypoint_graph_in_pieces_is_noted(void **state)
{
    write_scenario();
    write_file("w.csv",
               "id,x,y,kind,neighbours\na,1,1,stop,b\nb,3,3,NA,NA\nc,6,6,,d\nd,9,9,Normal,\n");
    assert_mentions(run_ok("s.ini --set world.waypoints=w.csv")->err, "from 'a' to 'c'");
}

static void paths_are_relative_to_their_file_and_stay_out_of_the_trace(void **state)
{
    write_scenario();
    run_ok("s.ini -o a.h5");
    assert_int_equal(shell("mkdir \"it's far\" && mv s.ini g.wkt \"it's far\" && crowdrun run "
                           "\"$PWD/it's far/s.ini\" -o b.h5 && cmp a.h5 b.h5")
                         ->status,
                     0);
}

static void made_waypoints_can_be_saved_and_used(void **state)
{
    write_scenario();
    run_ok("s.ini -o t.h5");
    const Printed made = *shell("crowdrun info t.h5 --input waypoint_graph | tee w.csv");
    assert_string_equal(run_ok("s.ini --set world.waypoints=w.csv -o t.h5")->err, "");
    assert_string_equal(shell("crowdrun info t.h5 --input waypoint_graph")->out, made.out);
}

static void assert_old_output_is_whole(void)
{
    assert_string_equal(shell("ls -A out; cat out/t.h5")->out, "t.h5\nold");
}

static void a_signal_leaves_the_old_output(void **state)
{
    write_scenario();
    assert_int_equal(shell("mkdir -p out && printf old > out/t.h5")->status, 0);
    const char *const signals[] = {"TERM", "INT"};
    for (int i = 0; i < 2; i++) {
        char command[400];
        snprintf(command, sizeof command,
                 RUN " --set run.duration=1000000 -o out/t.h5 & for i in $(seq 2000); do "
                     "[ -s out/.t.h5.*.part ] && break; sleep 0.01; done; kill -%s $!; wait $!",
                 signals[i]);
        assert_refused(75, command, "interrupted");
        // Only SIGTERM saves the run.
        assert_int_equal(shell("rm out/t.h5.checkpoint")->status == 0, i == 0);
        assert_old_output_is_whole();
    }
}

// The file size limit stands in for a disk that fills at each stage of the writing.
static void a_full_disk_leaves_the_old_output(void **state)
{
    write_scenario();
    assert_int_equal(shell("mkdir -p out && printf old > out/t.h5")->status, 0);
    run_ok("s.ini --set run.duration=400 -o whole.h5");
    Text whole = read_bytes("whole.h5");
    const size_t blocks[] = {1, 8, 100, whole.length / 1024, (whole.length - 1) / 512};
    text_free(&whole);
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        char command[200];
        snprintf(command, sizeof command,
                 "ulimit -f %zu; " RUN " --set run.duration=400 -o out/t.h5", blocks[i]);
        assert_refused(74, command, "t.h5", "File too large");
        assert_old_output_is_whole();
    }
    assert_refused(74, RUN " >/dev/full", "standard output");
    assert_refused(74, "crowdrun run --help >/dev/full", "standard output");
    assert_refused(74, RUN " -o none/t.h5", "none/t.h5", "No such file");
    assert_refused(74, RUN " -o out", "ordinary file");
    assert_refused(74, "mkfifo pipe; " RUN " -o pipe", "ordinary file");
}

static void no_input_is_overwritten(void **state)
{
    write_scenario();
    assert_refused(64, RUN " -o s.ini", "is an input");
    assert_refused(64, "ln -s g.wkt link.h5; " RUN " -o link.h5", "is an input");
    assert_string_equal(shell("cat g.wkt")->out, ROOM);
}

static void a_damaged_trace_is_refused_and_never_misread(void **state)
{
    write_scenario();
    run_ok("s.ini -o t.h5");
    const Printed sound = *shell("crowdrun info t.h5");
    Text bytes = read_bytes("t.h5");
    write_bytes("cut.h5", bytes.bytes, bytes.length - 100);
    assert_refused(65, "crowdrun info cut.h5", "cut.h5", "cut short");
    assert_refused(65, "crowdrun info s.ini", "not a trace");

    // The heap of strings has no checksum of HDF5's, so it gets the closest attention.
    const char *heap = memmem(bytes.bytes, bytes.length, "GCOL", 4);
    require(heap != NULL, "no heap");
    const char *geometry = memmem(heap, bytes.length - (size_t)(heap - bytes.bytes), "POLYGON", 7);
    require(geometry != NULL, "no geometry");
    // HDF5 loses a few bytes of its own when it refuses a damaged object.
    write_file("leaks.txt", "leak:libhdf5\n");
    setenv("LSAN_OPTIONS", "suppressions=leaks.txt", 1);
    Random random = random_stream(1, 0, 0);
    int refused = 0;
    for (size_t trial = 0; trial < 100; trial++) {
        size_t at = trial < 48 ? (size_t)(heap - bytes.bytes) + trial
                               : random_below(&random, (uint32_t)bytes.length);
        at = trial == 0 ? (size_t)(geometry - bytes.bytes) + 10 : at;
        bytes.bytes[at] ^= 0x11;
        write_bytes("bad.h5", bytes.bytes, bytes.length);
        bytes.bytes[at] ^= 0x11;
        const Printed *output =
            shell("crowdrun %s bad.h5", trial % 10 == 1 && trial > 48 ? "verify" : "info");
        refused += output->status == 65;
        if (output->status == 0) // the byte was unused
            assert_true(trial > 0 && (strcmp(output->out, sound.out) == 0 ||
                                      strstr(output->out, "identical") != NULL));
        else
            require(output->status == 65 && strstr(output->err, "bad.h5") != NULL,
                    "byte %zu gave %d: %s", at, output->status, output->err);
    }
    unsetenv("LSAN_OPTIONS");
    assert_between(refused, 70, 100);
    text_free(&bytes);
}

// Changes one position through HDF5, so that every checksum still holds.
static void verify_finds_an_edited_position(void **state)
{
    write_scenario();
    run_ok("s.ini -o t.h5");
    Handles handles = {0};
    const hid_t file = handles_keep(&handles, H5Fopen("t.h5", H5F_ACC_RDWR, hdf_start(&handles)));
    const hid_t dataset = handles_keep(&handles, H5Dopen2(file, "trajectory", H5P_DEFAULT));
    const NarrowRow row = {3, 50, 5, 5};
    hid_t in_file = 0;
    hid_t in_memory = 0;
    assert_true(hdf_select_rows(&handles, dataset, 503, 1, &in_file, &in_memory));
    assert_true(H5Dwrite(dataset, hdf_row_type(&handles, false), in_memory, in_file, H5P_DEFAULT,
                         &row) >= 0);
    assert_true(handles_close(&handles));
    assert_int_equal(shell("crowdrun info t.h5")->status, 0);
    assert_refused(65, "crowdrun verify t.h5", "from frame 50: agent 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(misuse_exits_with_64),
        cmocka_unit_test(bad_settings_exit_with_65_and_missing_files_with_66),
        cmocka_unit_test(bad_tables_name_the_cell),
        cmocka_unit_test(a_waypoint_graph_in_pieces_is_noted),
        cmocka_unit_test(paths_are_relative_to_their_file_and_stay_out_of_the_trace),
        cmocka_unit_test(made_waypoints_can_be_saved_and_used),
        cmocka_unit_test(a_signal_leaves_the_old_output),
        cmocka_unit_test(a_full_disk_leaves_the_old_output),
        cmocka_unit_test(no_input_is_overwritten),
        cmocka_unit_test(a_damaged_trace_is_refused_and_never_misread),
        cmocka_unit_test(verify_finds_an_edited_position),
    };
    return RUN_TESTS(tests);
}
