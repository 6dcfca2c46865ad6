// Measures, exports and maps of one level. Two corridors lie above one another. Three people walk
// east along the upper one, down two flights, and west along the lower one; two start below.
#include "support/findings.h"
#include "support/grids.h"

#define ACROSS "--line 'LINESTRING (10 0, 10 4)'"
#define CORRIDOR "POLYGON ((0 0, 20 0, 20 4, 0 4, 0 0))"

static int record_building(void **state)
{
    const int status = enter_scratch(state);
    write_file("floor.wkt", CORRIDOR);
    write_file("landing.wkt", "POLYGON ((24 0, 26 0, 26 4, 24 4, 24 0))");
    write_file("levels.csv", "level,elevation,geometry\nground,0,floor.wkt\nhalf,2,landing.wkt\n"
                             "upper,4,floor.wkt\nattic,8,floor.wkt\n");
    write_file(
        "stairs.csv",
        "name,from,to,bottom,top,kind\n"
        "low,ground,half,\"LINESTRING (20 0, 20 1.8)\",\"LINESTRING (24 0, 24 1.8)\",stairs\n"
        "high,half,upper,\"LINESTRING (24 2.2, 24 4)\",\"LINESTRING (20 2.2, 20 4)\",stairs\n");
    write_file("people.csv",
               "x,y,level\n1,1,upper\n3,2,upper\n5,3,upper\n16,1,ground\n18,3,ground\n");
    write_file("exit.csv", "name,wkt,level\ndoor,\"POLYGON ((0 0, 2 0, 2 4, 0 4, 0 0))\",ground\n");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\nlevels = levels.csv\nstairs = stairs.csv\n"
                        "[crowd]\npeople = people.csv\nspeed_sd = 0\n[walk]\nexit = exit.csv\n");
    run_ok("s.ini -o t.h5");
    return status;
}

static void a_line_counts_only_those_on_its_level(void **state)
{
    assert_true(number_of(stats_ok("measure t.h5 --level upper " ACROSS), "crossings") == 3);
    assert_true(number_of(stats_ok("measure t.h5 --level Ground " ACROSS), "crossings") == 5);
}

static void rows_and_people_are_those_of_the_level(void **state)
{
    const Printed *upper = stats_ok("measure t.h5 --level upper " ACROSS);
    assert_true(number_of(upper, "people") == 3);
    const double rows = number_of(upper, "rows");
    const Printed *exported =
        shell("crowdrun export t.h5 --to csv -o all.csv >/dev/null && grep -c ,upper, all.csv");
    assert_true(rows == strtod(exported->out, NULL));
}

static void a_flight_counts_those_on_it(void **state)
{
    const char *const both = "--area 'POLYGON ((21 0, 23 0, 23 4, 21 4, 21 0))' --line "
                             "'LINESTRING (22 0, 22 4)' --frame-step 1";
    const Printed *printed = stats_ok("measure t.h5 --level high %s --voronoi --walls", both);
    assert_true(number_of(printed, "crossings") == 3);
    // Weidmann's speed down stairs, and at most half the flight's width.
    assert_near(number_of(printed, "area_speed"), 0.69, 0.04);
    assert_between(number_of(printed, "wall_distance"), 0.2, 0.9);
}

static void floors_are_never_added_together(void **state)
{
    assert_refused(64, "statsreport measure t.h5 " ACROSS, "--level", "ground, half, upper, attic");
    assert_refused(65, "statsreport measure t.h5 --level roof " ACROSS, "no level 'roof'");
    assert_refused(65, "statsreport measure t.h5 --level attic " ACROSS,
                   "nobody is ever on 'attic'");
    write_file("line.wkt", "LINESTRING (10 0, 10 4)");
    run_ok("s.ini --set measure.line=line.wkt --set measure.level=upper -o m.h5");
    const Printed *printed = stats_ok("measure m.h5 " ACROSS);
    assert_true(number_of(printed, "crossings") == 3);
    assert_mentions(printed->err, "measure.level");
    assert_true(number_of(stats_ok("measure m.h5 --level ground " ACROSS), "crossings") == 5);
    assert_int_equal(shell("crowdrun import t.h5 -o copy.h5")->status, 0);
    assert_refused(64, "statsreport measure copy.h5 " ACROSS, "--level");
    assert_mentions(
        shell("crowdrun export t.h5 --to csv -o t.csv && statsreport measure t.csv")->err,
        "all its rows count as one floor");
}

static void a_table_of_lines_may_name_their_levels(void **state)
{
    write_file("lines.csv", "name,wkt,level\na,\"LINESTRING (10 0, 10 4)\",upper\n");
    assert_true(number_of(stats_ok("measure t.h5 --line lines.csv"), "crossings_a") == 3);
    assert_refused(65, "statsreport measure t.h5 --line lines.csv --level ground",
                   "none of its rows");
    write_file("lines.csv", "name,wkt,level\na,\"LINESTRING (10 0, 10 4)\",upper\n"
                            "b,\"LINESTRING (10 0, 10 4)\",ground\n");
    assert_refused(64, "statsreport measure t.h5 --line lines.csv", "--level");
    const Printed *printed = stats_ok("measure t.h5 --line lines.csv --level ground");
    assert_true(number_of(printed, "crossings_b") == 5);
    assert_mentions(printed->err, "'a' is left out");
}

static void voronoi_cells_and_walls_are_those_of_the_level(void **state)
{
    // At first the upper level holds three people on 80 m2, and on half a flight of 1.8 by 4 m.
    const Printed *printed =
        stats_ok("measure t.h5 --level upper --frames 0:0 --voronoi --walls --area '" CORRIDOR "'");
    assert_near(number_of(printed, "density"), 3 / 80.0, 1e-9);
    // The cell of the one at (5, 3) has the 63 m2 of the corridor beyond 2 x + y = 10.5, and the
    // half flight.
    assert_near(number_of(printed, "voronoi_density"), (2 + 63 / 66.6) / 80, 1e-5);
    assert_near(number_of(printed, "wall_distance"), (1 + 2 + 1) / 3.0, 1e-6);
}

static void exports_keep_or_pick_the_level(void **state)
{
    const Printed *printed =
        shell("crowdrun export t.h5 --to people -o p.csv >log && cut -d, -f7- p.csv");
    assert_string_equal(printed->out, "level,goal_level\nupper,ground\nupper,ground\nupper,ground\n"
                                      "ground,ground\nground,ground\n");
    assert_true(number_of(run_ok("s.ini --set crowd.people=p.csv"), "arrived") == 5);
    assert_mentions(shell("crowdrun export t.h5 --to petrack -o all.txt")->err,
                    "--level exports one");
    printed = shell("crowdrun export t.h5 --to petrack --level upper -o one.txt --format csv");
    assert_true(number_of(printed, "agents") == 3);
    const double rows = number_of(printed, "rows");
    assert_true(strtod(shell("grep -vc '^#' one.txt")->out, NULL) == rows);
    assert_true(number_of(stats_ok("measure one.txt " ACROSS), "crossings") == 3);
}

static void each_level_has_its_own_maps(void **state)
{
    require(shell("statsreport figures t.h5 -o all && statsreport figures t.h5 --level half -o one")
                    ->status == 0,
            "the figures failed");
    assert_string_equal(shell("for level in upper ground attic; do tail -n +2 "
                              "all/tracks-$level.csv | cut -d, -f1 | uniq | wc -l; done")
                            ->out,
                        "3\n5\n0\n");
    assert_string_equal(shell("cd all && grep -l door congestion-*.gp")->out,
                        "congestion-ground.gp\n");
    assert_string_equal(shell("cd all && grep -l 'Flight down' tracks-*.gp")->out,
                        "tracks-half.gp\ntracks-upper.gp\n");
    assert_string_equal(shell("cd one && ls *.svg | xargs")->out,
                        "congestion-half.svg evacuation.svg occupancy-half.svg presence.svg "
                        "tracks-half.svg\n");
    assert_refused(65, "statsreport figures t.h5 --level roof -o none", "no level 'roof'");
}

static void stacked_flights_are_tinted_where_they_leave_the_level(void **state)
{
    write_file("well.wkt", "POLYGON ((0 0, 20 0, 20 9, 0 9, 0 0), (7 4, 13 4, 13 6, 7 6, 7 4))");
    write_file("wells.csv", "level,elevation,geometry\n0,0,well.wkt\n1,3,well.wkt\n2,6,well.wkt\n");
    const char *const edges = "\"LINESTRING (7 4, 7 6)\",\"LINESTRING (13 4, 13 6)\"";
    write_file("stacked.csv", "from,to,bottom,top\n0,1,%s\n1,2,%s\n", edges, edges);
    run_ok("s.ini --set world.levels=wells.csv --set world.stairs=stacked.csv --set "
           "walk.exit=well.wkt "
           "--set crowd.people= --set crowd.agents=3 --set run.duration=1 -o well.h5");
    // The x of each corner of the green tint, which is that of the flight up.
    const Printed *printed = shell(
        "statsreport figures well.h5 --level 1 -o well >/dev/null && cd well && "
        "block=$(grep -m1 'filledcurves.*009E73' tracks-1.gp | grep -o 'panel[0-9_]*') && "
        "sed -n \"/$block <</,/^END/p\" tracks-1.gp | grep -o '^[0-9][0-9.]*' | sort -nu | xargs");
    assert_string_equal(printed->out, "7 10\n");
}

static void every_model_has_its_map_for_each_level(void **state)
{
    const char *const maps[][2] = {
        {"personality", "waypoints"}, {"village", "sites"}, {"street", "street"}};
    write_file("roam.ini",
               "[run]\nduration = 5\n[world]\nlevels = levels.csv\nstairs = stairs.csv\n"
               "[crowd]\nagents = 6\n");
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        run_ok("roam.ini --set run.model=%s -o roam.h5", maps[i][0]);
        const Printed *printed =
            shell("statsreport figures roam.h5 --level upper -o roam && grep -c 'Level upper' "
                  "roam/%s-upper.gp",
                  maps[i][1]);
        require(printed->status == 0, "%s: %s", maps[i][0], printed->err);
    }
}

static double slope_with_a_step(Point at)
{
    return 0.5 * at.y + (at.x > 18 ? 3 : 0);
}

static void a_terrain_has_contours_and_no_levels(void **state)
{
    write_grid("g.asc", slope_with_a_step, (Point){20, 4}, 1);
    write_file("hill.ini", "[run]\nmodel = basic\nduration = 5\n[world]\ngeometry = floor.wkt\n"
                           "terrain = g.asc\n[crowd]\nagents = 3\n");
    run_ok("hill.ini -o hill.h5");
    const Printed *printed = shell("statsreport figures hill.h5 -o hill >log && grep -o "
                                   "'Contours, every 0.5 m\\|Too steep to walk' hill/tracks.gp");
    assert_string_equal(printed->out, "Contours, every 0.5 m\nToo steep to walk\n");
    assert_refused(64, "statsreport measure hill.h5 --level ground", "this has no levels");
    assert_refused(64, "statsreport figures hill.h5 --level ground -o none", "this has no levels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_counts_only_those_on_its_level),
        cmocka_unit_test(rows_and_people_are_those_of_the_level),
        cmocka_unit_test(a_flight_counts_those_on_it),
        cmocka_unit_test(floors_are_never_added_together),
        cmocka_unit_test(a_table_of_lines_may_name_their_levels),
        cmocka_unit_test(voronoi_cells_and_walls_are_those_of_the_level),
        cmocka_unit_test(exports_keep_or_pick_the_level),
        cmocka_unit_test(each_level_has_its_own_maps),
        cmocka_unit_test(stacked_flights_are_tinted_where_they_leave_the_level),
        cmocka_unit_test(every_model_has_its_map_for_each_level),
        cmocka_unit_test(a_terrain_has_contours_and_no_levels),
    };
    return cmocka_run_group_tests(tests, record_building, leave_scratch);
}
