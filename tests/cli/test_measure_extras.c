// statsreport measure with --voronoi, --headways and --walls, on files worked out by hand.
#include "support/findings.h"

#define HEADER "# framerate: 1 fps\n# id frame x/m y/m\n"
#define LEFT_HALF " --area 'POLYGON ((0 0, 5 0, 5 10, 0 10, 0 0))'"
#define GATE " --line 'LINESTRING (5 0, 5 10)'"
#define IN_ROOM "measure a.txt --geometry plan.wkt"
#define MEASURE "statsreport " IN_ROOM

static void write_scene(const char *plan, const char *rows)
{
    write_file("plan.wkt", "%s", plan);
    write_file("a.txt", HEADER "%s", rows);
}

// The two stay opposite each other about x = 4, so their cells are 40 and 60 m², of which 40 and 10
// are in the area. Their speeds are 1, 1.5 and 2 m/s, the first and last from one side.
static void voronoi_values_weigh_people_by_their_cells(void **state)
{
    write_scene(ROOM, "1 0 3.5 5\n1 1 2.5 5\n1 2 0.5 5\n2 0 4.5 5\n2 1 5.5 5\n2 2 7.5 5\n");
    const Printed *printed = stats_ok(IN_ROOM LEFT_HALF " --voronoi");
    assert_near(number_of(printed, "voronoi_density"), (1 + 10.0 / 60) / 50, 1e-12);
    assert_near(number_of(printed, "voronoi_speed"), 1.5, 1e-12);
    assert_string_equal(printed->err, "");
    // A speed reaches beyond the window.
    printed = stats_ok(IN_ROOM LEFT_HALF " --voronoi --frames 1:2");
    assert_near(number_of(printed, "voronoi_speed"), 1.75, 1e-12);
}

static void one_person_has_the_whole_plan_and_an_empty_frame_counts_as_zero(void **state)
{
    write_scene(ROOM, "1 0 8 5\n1 1 9 5\n2 3 1 1\n2 4 1 3\n");
    const Printed *printed = stats_ok(IN_ROOM LEFT_HALF " --voronoi --series s.csv");
    assert_near(number_of(printed, "voronoi_density"), 0.008, 1e-12);
    assert_near(number_of(printed, "voronoi_speed"), 1.2, 1e-12);
    assert_mentions(printed->err, "too low in 1 of 5 frames");
    assert_string_equal(shell("cut -d, -f7- s.csv")->out,
                        "voronoi_density,voronoi_speed\n0.01,1\n0.01,1\n0,0\n0.01,2\n0.01,2\n");
}

// A wall from x = 4 to 5 rises to y = 8. Above y = 5 all is the second person's: 47 m², 20 in the
// area. Below, the wall cuts the first person's cell, which keeps only the 20 m² on their side.
static void a_cell_that_a_wall_cuts_keeps_the_piece_with_its_person(void **state)
{
    write_scene("POLYGON ((0 0, 4 0, 4 8, 5 8, 5 0, 10 0, 10 10, 0 10, 0 0))",
                "1 0 2 1\n2 0 2 9\n");
    const Printed *printed =
        stats_ok(IN_ROOM " --voronoi --area 'POLYGON ((0 0, 4 0, 4 10, 0 10, 0 0))'");
    assert_near(number_of(printed, "voronoi_density"), (1 + 20.0 / 47) / 40, 1e-12);
}

static void people_at_one_point_share_a_cell(void **state)
{
    write_scene(ROOM, "1 0 2 2\n2 0 2 2\n1 1 3 2\n2 1 2 5\n");
    const Printed *printed = stats_ok(IN_ROOM LEFT_HALF " --voronoi --frames 0:0");
    assert_near(number_of(printed, "voronoi_density"), 0.02, 1e-12);
    assert_near(number_of(printed, "voronoi_speed"), 2, 1e-12);
}

static void headways_are_the_times_between_crossings(void **state)
{
    write_scene(ROOM, "1 0 4 1\n1 1 6 1\n2 1 4 2\n2 2 6 2\n3 1 6 3\n3 2 4 3\n4 4 4 4\n4 5 6 4\n"
                      "5 12 4 4\n5 13 6 4\n");
    const Printed *printed = stats_ok(IN_ROOM GATE " --headways --crossings c.csv");
    assert_near(number_of(printed, "mean_headway"), 3, 1e-12);
    assert_near(number_of(printed, "sd_headway"), sqrt(38.0 / 3), 1e-12);
    assert_near(number_of(printed, "median_headway"), 2, 0);
    assert_near(number_of(printed, "max_headway"), 8, 0);
    assert_string_equal(shell("cat c.csv")->out, "id,frame,time,headway\n1,1,1,undefined\n2,2,2,1\n"
                                                 "3,2,2,0\n4,5,5,3\n5,13,13,8\n");
    assert_near(number_of(stats_ok(IN_ROOM GATE " --headways --trim 1"), "mean_headway"), 1.5, 0);
    assert_string_equal(words_of(stats_ok(IN_ROOM GATE " --headways --trim 2"), "max_headway"),
                        "undefined");
}

static void walls_are_measured_everywhere_or_near_the_line(void **state)
{
    write_scene(ROOM, "1 0 0.1 5\n1 1 4 0.2\n1 2 6 3\n1 3 9 5\n1 4 10.05 5\n");
    const Printed *printed = stats_ok(IN_ROOM " --walls");
    assert_near(number_of(printed, "wall_distance"), 4.3 / 5, 1e-12);
    assert_near(number_of(printed, "near_wall"), 0.6, 1e-12);
    assert_mentions(printed->err, "1 position lies outside the floor plan, by at most 0.050 m");
    assert_near(number_of(stats_ok(IN_ROOM GATE " --walls"), "wall_distance"), 1.6, 1e-12);
    assert_near(number_of(stats_ok(IN_ROOM GATE " --walls --wall-reach 4.5"), "near_wall"), 1.0 / 3,
                1e-12);
    assert_near(number_of(stats_ok(IN_ROOM " --walls --frames 2:3"), "near_wall"), 0, 0);
    printed = stats_ok(IN_ROOM GATE " --walls --wall-reach 0.5");
    assert_string_equal(words_of(printed, "near_wall"), "undefined");
    assert_mentions(printed->err, "larger --wall-reach");
}

static void extras_only_add_rows_and_a_second_file_may_borrow_the_plan(void **state)
{
    write_scene(ROOM, "1 0 4 5\n1 1 6 5\n1 2 7 5\n");
    assert_string_equal(
        shell(MEASURE LEFT_HALF GATE
              " --format csv >plain.csv && " MEASURE LEFT_HALF GATE
              " --format csv --walls --headways --voronoi >all.csv && head -n 23 all.csv"
              " | cmp - plain.csv && tail -n +24 all.csv | cut -d, -f1")
            ->out,
        "voronoi_density\nvoronoi_speed\nmean_headway\nsd_headway\nmedian_headway\n"
        "max_headway\nwall_distance\nnear_wall\n");
    write_file("b.txt", HEADER "1 0 2 5\n1 1 2 5\n");
    assert_mentions(stats_ok(IN_ROOM " --walls --frames 0:1 --compare b.txt")->out,
                    "\nwall_distance,4,2,-0.5\n");
}

static void mistakes_are_named_with_their_mend(void **state)
{
    write_scene(ROOM, "1 0 4 5\n7 0 400 5\n");
    assert_refused(64, "statsreport measure a.txt --voronoi" LEFT_HALF, "a.txt", "--geometry");
    assert_refused(64, "statsreport measure a.txt --walls", "--walls needs the floor plan");
    assert_refused(64, MEASURE " --voronoi", "--voronoi needs --area");
    assert_refused(64, MEASURE " --headways", "--headways needs --line");
    assert_refused(64, MEASURE " --walls --wall-reach 2", "needs --walls and --line");
    assert_refused(64, MEASURE GATE " --walls --wall-reach -1", "above 0");
    assert_refused(65, MEASURE LEFT_HALF " --voronoi", "outside the floor plan", "id 7 in frame 0",
                   "390.00 m", "--unit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voronoi_values_weigh_people_by_their_cells),
        cmocka_unit_test(one_person_has_the_whole_plan_and_an_empty_frame_counts_as_zero),
        cmocka_unit_test(a_cell_that_a_wall_cuts_keeps_the_piece_with_its_person),
        cmocka_unit_test(people_at_one_point_share_a_cell),
        cmocka_unit_test(headways_are_the_times_between_crossings),
        cmocka_unit_test(walls_are_measured_everywhere_or_near_the_line),
        cmocka_unit_test(extras_only_add_rows_and_a_second_file_may_borrow_the_plan),
        cmocka_unit_test(mistakes_are_named_with_their_mend),
    };
    return RUN_TESTS(tests);
}
