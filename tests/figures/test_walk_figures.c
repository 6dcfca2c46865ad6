// The evacuation curves and the map of congestion.
#include "support/testing.h"

#define DOOR "POLYGON ((9.5 4.6, 10 4.6, 10 5.4, 9.5 5.4, 9.5 4.6))"

static void write_scene(const char *plan, const char *exits, int agents)
{
    write_file("plan.wkt", "%s", plan);
    write_file("exits.txt", "%s", exits);
    write_file("room.wkt", ROOM);
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\n[crowd]\nagents = %d\n"
               "[walk]\nexit = exits.txt\nspawn = room.wkt\n",
               agents);
}

static void draw(const char *options)
{
    const Printed *printed = shell("statsreport figures t.h5 -o out -j 1 %s", options);
    require(printed->status == 0, "%s", printed->err);
}

static void assert_page_says(const char *words)
{
    Text page = read_bytes("out/index.html");
    assert_mentions(page.bytes, words);
    text_free(&page);
}

static void the_curves_end_at_the_counts_and_the_jam_is_at_the_door(void **state)
{
    write_scene(
        ROOM, "name,wkt\nfront,\"" DOOR "\"\nback,\"POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))\"\n", 100);
    const Printed run = *run_ok("s.ini -o t.h5");
    draw("");
    Text last = {0};
    text_print(&last, "time_s,total,exit_front,exit_back\n0,0,0,0\n%g,100,%g,%g\n",
               number_of(&run, "evacuation_time"), number_of(&run, "exit_front"),
               number_of(&run, "exit_back"));
    assert_string_equal(shell("sed -n '1p;2p;$p' out/evacuation.csv")->out, last.bytes);
    text_free(&last);
    assert_near(
        printed_number("awk -F, 'NR > 1 && $2 >= 95 { print $1; exit }' out/evacuation.csv"),
        number_of(&run, "time_95"), 0);
    assert_between(printed_number("awk -F, 'NR > 1 && $1 > 5 && $3 > most { most = $3; x = $1 } "
                                  "END { print x }' out/congestion.csv"),
                   8, 10);
    assert_between(printed_number("cut -d, -f3 out/congestion.csv | sort -g | tail -1"), 3,
                   number_of(&run, "evacuation_time"));
    assert_int_equal(
        shell("grep -q '>front<' out/congestion.svg && grep -q '>back<' out/congestion.svg")
            ->status,
        0);
    // A name may lie on the darkest part of the map.
    assert_int_equal(shell("grep -q 'front.* boxed$' out/congestion.gp")->status, 0);
    assert_page_says("level of service F");
    draw("--congestion 12");
    assert_page_says("Nowhere was congested: the density never exceeded 12 ");
    assert_refused(64, "statsreport figures t.h5 -o out --congestion -1", "not a density");
}

// With one seed and style, the editions walk alike, but only the second records the exits.
static void an_older_trace_is_split_by_the_last_positions(void **state)
{
    Text exits = {0};
    for (int i = 1; i < 9; i++)
        text_print(&exits, "POLYGON ((%d 0, %d.6 0, %d.6 0.5, %d 0.5, %d 0))\n", i, i, i, i, i);
    write_scene(ROOM, exits.bytes, 24);
    text_free(&exits);
    run_ok("s.ini -o t.h5 --set motion.style=orca --set trace.fps=10");
    draw("");
    const Printed recorded = *shell("cat out/exits.csv");
    assert_string_equal(shell("head -1 out/evacuation-by-exit-1.csv | cut -d, -f10")->out,
                        "exit_8\n");
    run_ok("s.ini -o t.h5 --set motion.style=orca --set trace.fps=10 --set run.edition=1");
    draw("");
    assert_string_equal(shell("cat out/exits.csv")->out, recorded.out);
    assert_page_says("nearest to their last position");
    assert_int_equal(
        shell("cp '%s/tests/fixtures/release-0.2.0/walk.h5' t.h5", project_root())->status, 0);
    draw("");
    assert_page_says("Nowhere was congested");
}

static void a_small_crowd_on_a_large_plan_fills_the_map(void **state)
{
    write_scene("POLYGON ((0 0, 5000 0, 5000 4000, 0 4000, 0 0))", DOOR, 100);
    run_ok("s.ini -o t.h5 --set run.duration=10");
    draw("");
    assert_page_says("Only the part of the plan where people went");
    assert_page_says("still on their way");
    assert_between(printed_number("sed -n 's/^set xrange.*:\\(.*\\)]/\\1/p' out/congestion.gp"), 10,
                   20);
}

static void a_trace_without_positions_still_has_its_curves(void **state)
{
    write_scene(ROOM, DOOR, 5);
    run_ok("s.ini -o t.h5 --set trace.fps=0");
    draw("");
    assert_string_equal(shell("tail -1 out/evacuation.csv | cut -d, -f2-")->out, "5,5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curves_end_at_the_counts_and_the_jam_is_at_the_door),
        cmocka_unit_test(an_older_trace_is_split_by_the_last_positions),
        cmocka_unit_test(a_small_crowd_on_a_large_plan_fills_the_map),
        cmocka_unit_test(a_trace_without_positions_still_has_its_curves),
    };
    return RUN_TESTS(tests);
}
