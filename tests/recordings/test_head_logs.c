// Head logs as recordings. All are synthetic, and have the columns that release 0.2.0 wrote.
#include "support/sources.h"

#define HEADER                                                                                     \
    "frame,real_time,unix_time,trace_time,x,y,z,heading,pitch,roll,facing,nearest,"                \
    "nearest_distance,riding,focused,paused,speed,action"

#define ROW(real, trace, x, heading, focused, paused, action)                                      \
    "0," #real ",1700000000," #trace "," #x ",2,1.6," #heading                                     \
    ",0,0,undefined,3,1.5,undefined," #focused "," #paused ",1," #action "\n"

static void uneven_rows_are_resampled_with_their_heading(void **state)
{
    write_file("h.csv",
               HEADER "\n" ROW(0, 0, 0, 170, 1, 0, none) ROW(0.4, 0.4, 0.4, -170, 1, 0, none)
                   ROW(0.9, 0.9, 0.9, 90, 1, 0, none) ROW(1.5, 1.5, 0.9, 45, 1, 0, none));
    assert_imports_as("h.csv --fps 2",
                      "2 fps, 4 from 0: 0@0(0 2) 0@1(0.5 2) 0@2(0.9 2) 0@3(0.9 2)");
    assert_int_equal(shell("echo 'sep=;' >saved.csv && tr , ';' <h.csv >>saved.csv")->status, 0);
    assert_imports_as("saved.csv --fps 2",
                      "2 fps, 4 from 0: 0@0(0 2) 0@1(0.5 2) 0@2(0.9 2) 0@3(0.9 2)");
    assert_string_equal(
        shell("crowdrun export t.h5 --to csv -o t.csv >/dev/null && cut -d, -f7 t.csv")->out,
        "heading\n170\n-170\n90\n45\n");
}

static void gaps_stay_open_and_real_time_runs_through_pauses_and_seeks(void **state)
{
    write_file("h.csv",
               HEADER "\n" ROW(0, 0, 0, 0, 1, 0, none) ROW(1, 1, undefined, 0, 1, 0, none)
                   ROW(2, 2, 2, 0, 1, 0, none) ROW(3, 2, 3, 0, 1, 1, pause)
                       ROW(4, 2, 9, 0, 0, 1, none) ROW(5, 2, undefined, undefined, 1, 1, none)
                           ROW(6, 0, 6, 0, 1, 0, play seek));
    const Printed *output =
        assert_imports_as("h.csv", "1 fps, 7 from 0: 0@0(0 2) 0@1(1 2) 0@2(2 2) 0@3(3 2) 0@6(6 2)");
    assert_mentions(output->err, "has 1 gap,");
    assert_mentions(output->err, "h.csv:5: trace_time parts");
}

// Two walks at 1 m/s, on either side of a line that a teleport passes.
static void a_teleport_is_no_speed_and_no_crossing(void **state)
{
    Text log = {0};
    text_print(&log, HEADER ",floor\n");
    for (int i = 0; i < 540; i++)
        text_print(&log, "%d,%.4f,0,%.4f,%.4f,2,1.6,0,0,0,,,,,1,0,1,%s,3\n", i, i / 90.0, i / 90.0,
                   i / 90.0 + (i < 270 ? 0 : 5), i == 270 ? "teleport" : "none");
    write_file("h.csv", "%s", log.bytes);
    text_free(&log);
    const Printed *output =
        shell("statsreport measure h.csv --line 'LINESTRING (5 0, 5 4)' --format csv");
    assert_near(number_of(output, "fps"), 90, 0);
    assert_near(number_of(output, "rows"), 540, 0);
    assert_near(number_of(output, "mean_speed"), 1, 1e-3);
    assert_near(number_of(output, "crossings"), 0, 0);
    assert_mentions(output->err, "the ids 0 to 1 are all the one participant");
    import_ok("h.csv");
    assert_mentions(shell("crowdrun export t.h5 --to csv -o t.csv && tail -1 t.csv")->out,
                    ",walk,0,3\n");
}

static void faulty_logs_are_refused(void **state)
{
    write_file("h.csv", HEADER "\n" ROW(1, 0, 0, 0, 1, 0, none) ROW(0, 0, 0, 0, 1, 0, none));
    assert_refused(65, "crowdrun import h.csv -o t.h5", "h.csv:3", "one session");
    write_file("h.csv", HEADER "\n" ROW(0, 0, undefined, 0, 1, 0, none));
    assert_refused(65, "crowdrun import h.csv -o t.h5", "never tracked");
    write_file("h.csv", HEADER "\n" ROW(0, 0, 0, 0, 1, 0, none) ROW(999, 0, 0, 0, 1, 0, none));
    assert_refused(65, "crowdrun import h.csv --fps 100000 -o t.h5", "lower --fps");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_rows_are_resampled_with_their_heading),
        cmocka_unit_test(gaps_stay_open_and_real_time_runs_through_pauses_and_seeks),
        cmocka_unit_test(a_teleport_is_no_speed_and_no_crossing),
        cmocka_unit_test(faulty_logs_are_refused),
    };
    return RUN_TESTS(tests);
}
