// What an imported trace holds, what export writes, and that the two undo each other.
#include "base/number.h"
#include "io/trace/reader.h"
#include "io/trace/writer.h"
#include "support/sources.h"

// Person 4 waits and then walks north; 2 walks west, and is lost for a frame.
#define WALK                                                                                       \
    "# framerate: 2\n# id frame x/m y/m\n4 3 1 1\n4 4 1 1\n4 5 1 1\n4 6 1 1.5\n2 4 3.1 0\n"        \
    "2 6 2 0\n"

static void export_ok(const char *arguments)
{
    const Printed *output = shell("crowdrun export %s", arguments);
    require(output->status == 0, "%s: %s", arguments, output->err);
}

static void an_import_is_an_ordinary_trace(void **state)
{
    write_file("f", WALK);
    const Printed imported = *import_ok("f");
    assert_mentions(imported.err, "box");
    assert_string_equal(shell("crowdrun info t.h5 --format csv")->out, imported.out);
    assert_string_equal(words_of(&imported, "status"), "imported");
    assert_near(number_of(&imported, "duration"), 1.5, 0);
    assert_near(number_of(&imported, "median_speed"), 0.5, 0); // of 0, 0, 1 and 1.1
    Trace trace;
    Error error;
    assert_true(trace_open(&trace, "t.h5", &error) && trace.header.is_wide);
    assert_string_equal(trace.header.wkt, "POLYGON ((0 -1, 5 -1, 5 3, 0 3, 0 -1))");
    trace_close(&trace);
    assert_refused(65, "crowdrun verify t.h5", "checksums hold", "cannot be run again");
    assert_int_equal(shell("crowdrun import \"$PWD/f\" -o u.h5 && cmp t.h5 u.h5")->status, 0);

    Text bytes = read_bytes("t.h5");
    char *position = memmem(bytes.bytes, bytes.length, &(double){3.1}, sizeof(double));
    require(position != NULL, "3.1 is not stored as a double");
    *position ^= 1;
    write_bytes("u.h5", bytes.bytes, bytes.length);
    text_free(&bytes);
    assert_refused(65, "crowdrun verify u.h5", "damaged");
    assert_refused(65, "crowdrun export u.h5 --to csv -o lost", "damaged");
    assert_refused(65, "crowdrun export u.h5 --to chaos -o lost", "damaged");
    assert_string_equal(shell("ls -A | grep lost")->out, "");

    write_file("f", "id,t,x/m,y/m\n1,0,0.5,9000.25\n1,1,1,9000.25\n");
    import_ok("f");
    assert_true(trace_open(&trace, "t.h5", &error) && !trace.header.is_wide);
    trace_close(&trace);
}

static void each_format_is_written_as_specified(void **state)
{
    write_file("f", WALK);
    import_ok("f");
    export_ok("t.h5 --to csv -o o");
    assert_file("o", "id,frame,time,x,y,action,heading\n4,3,1.5,1,1,idle,90\n2,4,2,3.1,0,walk,180\n"
                     "4,4,2,1,1,idle,90\n4,5,2.5,1,1,walk,90\n2,6,3,2,0,walk,180\n"
                     "4,6,3,1,1.5,walk,90\n");
    export_ok("f --to petrack -o o");
    assert_file("o", "# framerate: 2 fps\n# id frame x/m y/m z/m\n4\t3\t1\t1\t0.0\n"
                     "2\t4\t3.1\t0\t0.0\n4\t4\t1\t1\t0.0\n4\t5\t1\t1\t0.0\n2\t6\t2\t0\t0.0\n"
                     "4\t6\t1\t1.5\t0.0\n");
    export_ok("t.h5 --to people -o o");
    assert_file("o", "id,start_time,x,y,goal_x,goal_y\n2,2,3.1,0,2,0\n4,1.5,1,1,1,1.5\n");
    export_ok("t.h5 --to chaos -o folder/");
    assert_string_equal(shell("ls -A folder")->out, "2.csv\n4.csv\n");
    assert_file("folder/2.csv", "2,3.1,0,0.0\n3,2,0,0.0\n");
}

static void no_other_file_is_harmed(void **state)
{
    write_file("f", WALK);
    write_file("g.wkt", ROOM);
    assert_refused(64, "crowdrun import f -o ./f", "input");
    assert_refused(64, "crowdrun import f --geometry g.wkt -o g.wkt", "input");
    assert_refused(64, "ln -s f link && crowdrun export f --to csv -o link", "input");
    assert_refused(64, "crowdrun export f -o o", "--to");
    assert_refused(64, "crowdrun import f", "-o");
    assert_refused(74,
                   "mkdir used && echo mine > used/2.csv && crowdrun export f --to chaos -o used",
                   "new or empty");
    assert_refused(74, "crowdrun export f --to chaos -o g.wkt", "new or empty");
    assert_refused(74, "crowdrun export f --to csv -o absent/o", "absent/o");
    assert_file("f", WALK);
    assert_file("g.wkt", ROOM);
    assert_file("used/2.csv", "mine\n");
}

static void a_large_run_is_exported_whole_or_not_at_all(void **state)
{
    // Large enough that each agent's file is written in two parts.
    write_file("g.wkt", "POLYGON ((0 0, 60 0, 60 60, 0 60, 0 0))");
    write_file("s.ini", "[run]\nmodel = basic\nduration = 40\n[world]\ngeometry = g.wkt\n"
                        "[crowd]\nagents = 100\n[trace]\nfps = 150\n");
    run_ok("s.ini -o run.h5");
    assert_int_equal(
        shell("mkdir many && ulimit -n 20 && crowdrun export run.h5 --to chaos -o many")->status,
        0);
    assert_string_equal(shell("ls many | wc -l; cat many/* | wc -l; sort -cg many/99.csv && "
                              "tail -n 1 many/99.csv | cut -d, -f1")
                            ->out,
                        "100\n600100\n40\n");
    assert_refused(74, "ulimit -f 20; crowdrun export run.h5 --to chaos -o full", "full");
    assert_refused(74, "ulimit -f 20; crowdrun export run.h5 --to csv -o full", "full");
    assert_string_equal(shell("ls -A | grep full")->out, "");
    run_ok("s.ini --set trace.fps=0 -o run.h5");
    assert_refused(65, "crowdrun export run.h5 --to csv -o o", "trace.fps");
}

static void empty_frames_keep_their_numbers(void **state)
{
    static const char *const NAMES[] = {"=1+1", "a,b", NULL};
    const Channel channel = {"label", "", "", CHANNEL_NAMED, NAMES};
    const int32_t ids[] = {8, 5};
    const TraceHeader header = {"m", ROOM, 0, 4, false, &channel, 1, NAMES, NAMES, 2, .ids = ids};
    Error error;
    TraceWriter *writer = trace_begin("e.h5", &header, false, &error);
    assert_non_null(writer);
    for (int32_t number = -2; number < 3000; number++) {
        const uint8_t label = number > 0;
        const Frame frame = {
            number, number == 0 || number == 2046, ids + 1, &(double){1}, &(double){2}, {&label}};
        assert_true(trace_add_frame(writer, &frame, &error));
    }
    assert_true(trace_finish(writer, &(Summary){.status = "finished"}, &error));
    assert_imports_as("e.h5", "4 fps, 3002 from -2: 5@0(1 2) 5@2046(1 2)");
    assert_mentions(shell("crowdrun export e.h5 --to csv -o o")->err, "empty frames");
    assert_file("o", "id,frame,time,x,y,label\n5,0,0,1,2,'=1+1\n5,2046,511.5,1,2,\"a,b\"\n");
    export_ok("e.h5 --to people -o o");
    assert_file("o", "id,start_time,x,y,goal_x,goal_y\n5,0,1,2,1,2\n");
}

// Writes shuffled PeTrack rows with gaps, and returns their listing.
static Text write_random_tracks(Random *random)
{
    enum { PEOPLE = 6, FRAMES = 30 };
    const double rates[] = {25, 29.97, 25.0 / 6, 1 / 0.3, uniform_between(random, 0.1, 200)};
    const double fps = rates[random->entity % COUNT_OF(rates)];
    const int first = (int)random_below(random, 2000) - 500;
    const double origin = random->entity % 2 == 0 ? 0 : 5.6e6;
    Text listing = {0};
    text_print(&listing, "%s fps, %d from %d:", number_exact(fps).text, FRAMES, first);
    Pool pool = {0};
    const char *lines[PEOPLE * FRAMES] = {0};
    uint32_t count = 0;
    for (int row = 0; row < PEOPLE * FRAMES; row++) {
        if (row > 0 && row + 1 < PEOPLE * FRAMES && random_uniform(random) < 0.7)
            continue;
        const int id = (row % PEOPLE - 1) * 400000001;
        const int frame = first + row / PEOPLE;
        const NumberText x = number_exact(origin + random_gaussian(random));
        const NumberText y = number_exact((float)random_gaussian(random));
        text_print(&listing, " %d@%d(%s %s)", id, frame, x.text, y.text);
        const uint32_t place = random_below(random, count + 1);
        lines[count++] = lines[place];
        lines[place] = pool_print(&pool, "%d %d %s %s\n", id, frame, x.text, y.text);
    }
    Text file = {0};
    text_print(&file, "# framerate: %.17g\n# id frame x/m y/m\n", fps);
    for (uint32_t i = 0; i < count; i++)
        text_print(&file, "%s", lines[i]);
    write_file("f", "%s", file.bytes);
    text_free(&file);
    pool_free(&pool);
    return listing;
}

static void round_trips_keep_every_bit(void **state)
{
    for (uint32_t trial = 0; trial < 20; trial++) {
        Random random = random_stream(11, trial, 0);
        Text listing = write_random_tracks(&random);
        assert_imports_as("f", listing.bytes);
        export_ok("t.h5 --to csv -o o");
        assert_imports_as("o", listing.bytes);
        export_ok("t.h5 --to petrack -o o");
        assert_imports_as("o", listing.bytes);
        text_free(&listing);
    }
}

static void digits_read_back_exactly(void **state)
{
    Random random = random_stream(3, 0, 0);
    Text text = {0};
    for (int trial = 0; trial < 100000; trial++) {
        const double drawn = ldexp(random_gaussian(&random), (int)random_below(&random, 140) - 70);
        const double value = trial % 2 == 0 ? drawn : round(drawn * 1e4) / 1e4;
        text.length = 0;
        number_add_double(&text, value, ' ');
        number_add_float(&text, (float)value, ' ');
        char *rest = NULL;
        require(strtod(text.bytes, &rest) == value && strtof(rest, NULL) == (float)value,
                "%a is written as %s", value, text.bytes);
    }
    text.length = 0;
    number_add_whole(&text, INT32_MIN, ' ');
    number_add_double(&text, -0.05, ' ');
    number_add_float(&text, 0.1F, ' ');
    number_add_float(&text, NAN, '.');
    assert_string_equal(text.bytes, "-2147483648 -0.05 0.1 undefined.");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_is_an_ordinary_trace),
        cmocka_unit_test(each_format_is_written_as_specified),
        cmocka_unit_test(no_other_file_is_harmed),
        cmocka_unit_test(a_large_run_is_exported_whole_or_not_at_all),
        cmocka_unit_test(empty_frames_keep_their_numbers),
        cmocka_unit_test(round_trips_keep_every_bit),
        cmocka_unit_test(digits_read_back_exactly),
    };
    return RUN_TESTS(tests);
}
