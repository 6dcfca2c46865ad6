// statsreport measure, on files small enough to work out by hand.
#include "support/findings.h"

#include <sys/resource.h>
#include <unistd.h>

#define GATE "--line 'LINESTRING (0 -1, 0 1)'"
#define SQUARE "--area 'POLYGON ((-1 -1, 1 -1, 1 1, -1 1, -1 -1))'"
#define MEASURE "statsreport measure a.txt "
#define HEADER "# framerate: %g fps\n# id frame x/m y/m z/m\n"

// One person along y = 0, a frame a second. `places` lists x.
static void write_walk(const char *places)
{
    Text text = {0};
    text_print(&text, HEADER, 1.0);
    char *rest = NULL;
    for (int frame = 0; *places != '\0'; frame++, places = rest)
        text_print(&text, "7 %d %g 0 1.7\n", frame, strtod(places, &rest));
    write_file("a.txt", "%s", text.bytes);
    text_free(&text);
}

// Person i is at x = -2.05 at 2i s, and walks along y = 0 for 4 s.
static void write_stream(const char *path, double fps, double speed)
{
    Text text = {0};
    text_print(&text, HEADER, fps);
    for (int person = 0; person < 10; person++) {
        for (int row = 0; row <= 4 * fps; row++)
            text_print(&text, "%d %g %.6f 0 1.7\n", person, 2 * person * fps + row,
                       -2.05 + speed * row / fps);
    }
    write_file(path, "%s", text.bytes);
    text_free(&text);
}

static void each_person_crosses_once_even_on_a_last_step(void **state)
{
    const char *const cases[][2] = {{"2 1 0 0 0 -1 -2", "id,frame,time\n7,5,5\n"},
                                    {"2 1 -1 1 -1 -2", "id,frame,time\n7,2,2\n"},
                                    {"3 2 1 -1", "id,frame,time\n7,3,3\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_walk(cases[i][0]);
        const Printed *printed = stats_ok("measure a.txt " GATE " --crossings c.csv");
        assert_near(number_of(printed, "crossings"), 1, 0);
        assert_string_equal(words_of(printed, "flow"), "undefined");
        assert_mentions(printed->err, "two different frames");
        assert_string_equal(shell("cat c.csv")->out, cases[i][1]);
    }
}

static void far_apart_ids_in_shuffled_rows_cost_no_memory(void **state)
{
    write_file("a.txt",
               HEADER "2000000000 2 5 5 0\n1 1 0 0 0\n2000000000 0 5 5 0\n1 2 0 0 0\n"
                      "1 0 0 0 0\n2000000000 1 5 5 0\n",
               1.0);
    const Printed *printed = stats_ok("measure a.txt " SQUARE);
    assert_near(number_of(printed, "people"), 2, 0);
    assert_near(number_of(printed, "mean_speed"), 0, 0);
    assert_near(number_of(printed, "area_speed"), 0, 0);
    assert_near(number_of(printed, "density"), 0.25, 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    assert_between(usage.ru_maxrss, 1, 150000); // KiB
}

static void the_series_has_a_row_for_each_frame_of_the_window(void **state)
{
    write_walk("-3 -2 -0.5 0.5 1 2");
    stats_ok("measure a.txt " GATE " " SQUARE " --frames 1:4 --series s.csv");
    assert_string_equal(shell("cat s.csv")->out, "frame,time,people,density,speed,crossings\n"
                                                 "1,1,0,0,undefined,0\n2,2,1,0.25,1.25,0\n"
                                                 "3,3,1,0.25,0.75,1\n4,4,0,0,undefined,1\n");
    stats_ok("measure a.txt " GATE " --frames 5: --series s.csv");
    assert_string_equal(shell("tail -n +2 s.csv")->out, "5,5,undefined,undefined,undefined,0\n");
}

static void a_steady_stream_gives_its_own_speed_and_flow(void **state)
{
    write_stream("a.txt", 10, 1);
    write_file("gate (1).wkt", "SRID=25832;linestring z (0 -1 0,\n 0 0 0, 0 0 0, 0 1 0)\n");
    const Printed *printed =
        stats_ok("measure a.txt " SQUARE " --line 'gate (1).wkt' --frames 20:179 --trim 2");
    const struct {
        const char *quantity;
        double value;
    } expected[] = {{"rows", 410},           {"people", 10},          {"mean_speed", 1},
                    {"area_speed", 1},       {"density", 0.25},       {"max_density", 0.25},
                    {"crossings", 8},        {"flow", 0.5},           {"specific_flow", 0.25},
                    {"first_crossing", 2.1}, {"last_crossing", 16.1}, {"frame_step", 5}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(number_of(printed, expected[i].quantity), expected[i].value, 1e-6);
    assert_mentions(printed->err, "rests on only 4 crossings after trimming");
    assert_mentions(shell(MEASURE GATE " --format markdown")->out, "| flow | 0.5 | 1/s |");
    assert_mentions(shell(MEASURE GATE " --format latex")->out, "specific\\_flow & 0.25 & 1/(m s)");
    assert_null(strstr(shell(MEASURE GATE)->out, "density"));
}

static void a_comparison_covers_the_same_seconds_at_another_rate(void **state)
{
    write_stream("a.txt", 10, 1);
    write_stream("=b,.txt", 4, 1.25);
    const Printed *printed = stats_ok(
        "measure a.txt --compare =b,.txt --frames 21:179 --frame-step 10 --crossings c.csv " GATE);
    assert_mentions(printed->out, "quantity,value,other,relative_difference\n");
    assert_mentions(printed->out, "\nfirst_frame,21,9,undefined\nlast_frame,179,71,undefined\n");
    assert_mentions(printed->out, "\nframe_step,10,4,undefined\n");
    assert_mentions(printed->out, "\nflow,0.5,0.5,0\n");
    assert_mentions(printed->err, "rests on only 8 crossings");
    assert_mentions(shell("cat c.csv")->out, "\n7,161,16.1,a.txt\n1,15,3.75,\"'=b,.txt\"\n");
    printed = shell(MEASURE "--compare =b,.txt --frame-step 3 --format markdown");
    assert_mentions(printed->out, "| mean\\_speed | 1 | 1.25 | +25.0% | m/s |");
    assert_mentions(printed->err, "0.6 s in a.txt and 0.5 s in =b,.txt");
    write_file("bare.txt", "1 0 0 0 0\n1 1 1 0 0\n");
    assert_mentions(shell(MEASURE "--fps 10 --unit m --compare bare.txt")->err,
                    "only to the first file");
}

static void tracks_that_end_just_short_of_the_line_get_a_note(void **state)
{
    write_stream("a.txt", 2, 0.5);
    const Printed *printed = stats_ok("measure a.txt " GATE);
    assert_near(number_of(printed, "crossings"), 0, 0);
    assert_mentions(printed->err, "leaves out 9 people whose tracks end");
    assert_mentions(printed->err, "move the line back");
    printed = stats_ok("measure a.txt --line 'LINESTRING (-0.5 -1, -0.5 1)'");
    assert_near(number_of(printed, "crossings"), 10, 0);
    assert_string_equal(printed->err, "");
}

static void results_that_would_mislead_get_a_note(void **state)
{
    write_walk("-3 -2 -0.5 0.5 1 2");
    const char *const cases[][2] = {
        {"--area 'POLYGON ((100 0, 200 0, 200 100, 100 0))'", "WKT is in metres"},
        {"--line 'LINESTRING (5 0, 5 1)'", "the people x -3.00 to 2.00"},
        {"--frames 2:99", "only frames 2 to 5"},
        {"--frame-step 3", "smaller --frame-step"},
        {GATE " --trim 1", "--trim"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_mentions(stats_ok("measure a.txt %s", cases[i][0])->err, cases[i][1]);
    assert_mentions(shell("sed -i '/^7 3 /d' a.txt && " MEASURE GATE)->err, "leaves out 1 person");
}

static void mistakes_are_named_with_their_mend(void **state)
{
    write_walk("-3 -2 -0.5 0.5 1 2");
    assert_refused(64, MEASURE "--frames 5", "FIRST:LAST");
    assert_refused(64, MEASURE "--frames 5:2", "in order");
    assert_refused(64, MEASURE "--frames 0.5:2", "frame numbers");
    assert_refused(64, MEASURE "--frame-step 0", "from 1 to 1000");
    assert_refused(64, MEASURE "--crossings c.csv", "needs --line");
    assert_refused(64, MEASURE "--series s.csv", "needs --area or --line");
    assert_refused(64, MEASURE "--plot p.gif", ".svg, .png or .pdf");
    assert_refused(65, MEASURE "--frames 10:20", "frames 0 to 5", "not seconds");
    assert_refused(65, MEASURE "--area 'LINESTRING (0 0, 1 1)'", "--area", "POLYGON");
    assert_refused(65, MEASURE "--line '" ROOM "'", "--line", "LINESTRING (0 0, 2 0)");
    assert_refused(65, MEASURE "--line 'LINESTRING (1 1, 1 1)'", "two different vertices");
    assert_refused(65, MEASURE "--line 'LINESTRING (0 0 1 1, 2 2)'", "comma");
    assert_refused(65, MEASURE "--line 'LINESTRING (0 0, 1,5 1)'", "decimal points");
    assert_refused(65, MEASURE "--line 'LINESTRING (0 0, nan 1)'", "--line:1:18", "'nan'");
    assert_refused(65, MEASURE "--line 'LINESTRING (0 0, 1 1'", "')' is missing");
    assert_refused(65, MEASURE "--line 'LINESTRING (0 0, 1 1) 2 2'", "nothing may follow");
    assert_refused(66, MEASURE "--area 'none (1).wkt'", "none (1).wkt", "WKT in quotes");
    assert_refused(66, MEASURE "--compare none.h5", "none.h5");
    assert_int_equal(shell(MEASURE GATE " --series no/s.csv")->status, 74);
}

static void no_input_is_overwritten(void **state)
{
    write_walk("1 -1");
    write_file("l.wkt", "LINESTRING (0 -1, 0 1)");
    const Printed before = *shell("cp a.txt b.txt; ln -s a.txt link.svg; cksum a.txt b.txt l.wkt");
    assert_refused(64, MEASURE GATE " --series ./a.txt", "is an input");
    assert_refused(64, MEASURE "--plot link.svg", "is an input");
    assert_refused(64, MEASURE "--line l.wkt --crossings l.wkt", "is an input");
    assert_refused(64, MEASURE GATE " --compare b.txt --series b.txt", "is an input");
    assert_refused(64, MEASURE GATE " --series new.csv --crossings ./new.csv", "two outputs");
    assert_string_equal(shell("cksum a.txt b.txt l.wkt")->out, before.out);
}

static const char *words_in_plot(const char *options)
{
    stats_ok("measure a.txt --plot p.svg %s", options);
    return shell("grep '<text\\|<tspan' p.svg | sed 's/<[^>]*>//g'")->out;
}

static void a_plot_has_the_panels_that_its_options_allow(void **state)
{
    write_stream("a.txt", 10, 1);
    assert_mentions(words_in_plot(""), "Mean density");
    assert_null(strstr(words_in_plot(GATE), "Weidmann"));
    assert_mentions(words_in_plot(GATE), "N (people)");
    assert_null(strstr(words_in_plot(SQUARE), "N (people)"));
    assert_mentions(words_in_plot(SQUARE), "Weidmann");
    write_stream("`touch ran`\"@x_1.txt", 4, 1.25);
    assert_mentions(words_in_plot("--compare '`touch ran`\"@x_1.txt'"), "B: `touch ran`\"@x_1.txt");
    assert_true(access("ran", F_OK) != 0);
    write_walk("0");
    stats_ok("measure a.txt --plot p.png " GATE " " SQUARE);
    stats_ok("measure a.txt --plot p.pdf");
    assert_string_equal(shell("head -qc 4 p.png p.pdf")->out, "\x89PNG%PDF");
}

static void a_large_trace_gives_a_small_plot(void **state)
{
    write_file("plan.wkt", "POLYGON ((0 0, 60 0, 60 60, 0 60, 0 0), (9 9, 20 9, 9 20, 9 9))");
    write_file("exit.wkt", "POLYGON ((59 0, 60 0, 60 60, 59 60, 59 0))");
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\n[crowd]\nagents = 1000\n"
               "[walk]\nexit = exit.wkt\n");
    assert_near(number_of(run_ok("s.ini -o t.h5"), "arrived"), 1000, 0);
    const Printed *printed =
        stats_ok("measure t.h5 --plot p.svg --line 'LINESTRING (58 0, 58 60)'");
    assert_between(number_of(printed, "rows"), 1e5, INFINITY);
    assert_between(number_of(printed, "crossings"), 950, 1000);
    assert_between(strtod(shell("wc -c < p.svg")->out, NULL), 1e4, 5e5);
    assert_mentions(shell("grep Tracks p.svg")->out, " of 1000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_person_crosses_once_even_on_a_last_step),
        cmocka_unit_test(far_apart_ids_in_shuffled_rows_cost_no_memory),
        cmocka_unit_test(the_series_has_a_row_for_each_frame_of_the_window),
        cmocka_unit_test(a_steady_stream_gives_its_own_speed_and_flow),
        cmocka_unit_test(a_comparison_covers_the_same_seconds_at_another_rate),
        cmocka_unit_test(tracks_that_end_just_short_of_the_line_get_a_note),
        cmocka_unit_test(results_that_would_mislead_get_a_note),
        cmocka_unit_test(mistakes_are_named_with_their_mend),
        cmocka_unit_test(no_input_is_overwritten),
        cmocka_unit_test(a_plot_has_the_panels_that_its_options_allow),
        cmocka_unit_test(a_large_trace_gives_a_small_plot),
    };
    return RUN_TESTS(tests);
}
