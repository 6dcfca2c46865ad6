// Plans of thousands of buildings, and the limits on a plan's size.
#include "support/loaded_trace.h"

static void write_scenario(const char *plan)
{
    write_file("s.ini", "[run]\nmodel = basic\nduration = 1\n[world]\ngeometry = %s\n", plan);
}

static long waypoints_made(const char *options)
{
    shell("rm -f t.h5");
    run_ok("s.ini -j 1 -o t.h5 %s", options);
    return strtol(shell("crowdrun info t.h5 --input waypoint_graph | wc -l")->out, NULL, 10) - 1;
}

static void the_number_of_made_waypoints_follows_the_site_in_new_scenarios(void **state)
{
    write_scenario("g.wkt");
    write_file("g.wkt", "POLYGON ((0 0, 1000 0, 1000 500, 0 500, 0 0))");
    assert_between(waypoints_made(""), 170, 200);
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    assert_between(waypoints_made("--set world.waypoint_count=1500"), 1300, 1500);
    assert_between(waypoints_made("--set run.edition=1"), 18, 25);
    assert_between(waypoints_made("--set motion.style=orca"), 18, 25);
    write_file("g.wkt", "POLYGON ((0 0, 100 0, 100 50, 0 50, 0 0))");
    assert_between(waypoints_made(""), 18, 25);
}

// Version 0.2.0 wrote the number into every folder.
static void an_old_sweep_over_styles_is_still_the_same_experiment(void **state)
{
    write_file("g.wkt", "POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0))");
    write_file("e.ini", "[run]\nmodel = basic\nduration = 1\n[world]\ngeometry = g.wkt\n"
                        "[sweep]\nmotion.style = orca, pedestrian\nseeds = 1\n");
    const Printed *printed =
        shell("crowdrun sweep e.ini -o d --set run.edition=1 --set world.waypoint_count=25 && "
              "crowdrun sweep e.ini -o d");
    require(printed->status == 0, "%s", printed->err);
}

// Most of 22,500 thin posts see one another, each pair along four tangents.
static void a_plan_with_too_many_lines_of_sight_is_refused(void **state)
{
    Random random = random_stream(1, 0, 0);
    Text wkt = {0};
    text_print(&wkt, "POLYGON ((0 0, 15000 0, 15000 15000, 0 15000, 0 0)");
    for (int row = 0; row < 150; row++) {
        for (int column = 0; column < 150; column++) {
            const double x = 100 * column + uniform_between(&random, 1, 98);
            const double y = 100 * row + uniform_between(&random, 1, 98);
            text_print(&wkt, ", (%.1f %.1f, %.1f %.1f, %.1f %.1f, %.1f %.1f)", x, y, x + 0.3, y, x,
                       y + 0.3, x, y);
        }
    }
    write_file("g.wkt", "%s)", wkt.bytes);
    text_free(&wkt);
    write_scenario("g.wkt");
    assert_refused(65, "crowdrun run s.ini", "g.wkt", "limit of 100000000 lines");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_made_waypoints_follows_the_site_in_new_scenarios),
        cmocka_unit_test(an_old_sweep_over_styles_is_still_the_same_experiment),
        cmocka_unit_test(a_plan_with_too_many_lines_of_sight_is_refused),
    };
    return RUN_TESTS(tests);
}
