// Metrics whose names come from the inputs: of exits, places, populations, areas and lines.
#include "support/testing.h"

#define WEST_DOOR "\"POLYGON ((0 0, 1 0, 1 20, 0 20, 0 0))\""
#define EAST_DOOR "\"POLYGON ((29 0, 30 0, 30 20, 29 20, 29 0))\""
#define MEASURED " --set measure.area=areas.csv --set measure.line=lines.csv"

// In lanes 3 m apart and at 1 m/s, three walk west from x = 10, 11 and 12, and two east from 20
// and 24.
static void write_scene(void)
{
    write_file("hall.wkt", "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))");
    write_file("exits.csv", "name,wkt\nwest," WEST_DOOR "\nOst-Tür," EAST_DOOR "\n");
    write_file("people.csv", "x,y,speed\n10,2,1\n11,5,1\n12,8,1\n20,11,1\n24,14,1\n");
    write_file("areas.csv", "name,wkt\nall,\"POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))\"\n"
                            "lane,\"POLYGON ((4 1, 8 1, 8 3, 4 3, 4 1))\"\n");
    write_file("lines.csv", "name,wkt\nup,\"LINESTRING (5 0, 5 20)\"\n"
                            "down,\"LINESTRING (26 20, 26 0)\"\n");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\ngeometry = hall.wkt\n[crowd]\npeople = "
                        "people.csv\n[walk]\nexit = exits.csv\n");
}

static void each_exit_has_its_count_wherever_a_summary_is(void **state)
{
    write_scene();
    const Printed run = *run_ok("s.ini -o t.h5");
    assert_mentions(run.out, "\nexit_west,3\nexit_Ost-Tür,2\n");
    assert_mentions(shell("crowdrun info t.h5 --format csv")->out, run.out);
    assert_mentions(shell("crowdrun verify t.h5")->out, "identical");
    assert_mentions(shell("crowdrun run s.ini --format latex")->out, "exit\\_west & 3");
    write_file("exits.wkt",
               "POLYGON ((29 0, 30 0, 30 20, 29 20, 29 0))\nPOLYGON ((0 0, 1 0, 1 20, 0 20, 0 0))");
    assert_mentions(run_ok("s.ini --set walk.exit=exits.wkt")->out, "\nexit_1,2\nexit_2,3\n");
    assert_null(strstr(run_ok("s.ini --set run.edition=1" MEASURED)->out, "exit_"));
}

static void the_longest_names_are_kept_whole(void **state)
{
    write_scene();
    Text name = {0};
    for (int i = 0; i < 59; i++)
        text_print(&name, "𠮷"); // four bytes
    write_file("lines.csv",
               "name,wkt\n%sa,\"LINESTRING (5 0, 5 20)\"\n%sb,\"LINESTRING (26 0, 26 20)\"\n",
               name.bytes, name.bytes);
    run_ok("s.ini --set measure.line=lines.csv -o t.h5");
    Text row = {0};
    text_print(&row, "\ncrossings_rightward_%sb,2\n", name.bytes);
    assert_mentions(shell("crowdrun info t.h5 --format csv")->out, row.bytes);
    assert_mentions(shell("crowdrun verify t.h5")->out, "identical");
    text_free(&name);
    text_free(&row);
}

static void named_areas_and_lines_measure_what_the_lanes_imply(void **state)
{
    write_scene();
    const Printed run = *run_ok("s.ini -o t.h5 --set trace.fps=10 --set run.dt=0.1" MEASURED);
    assert_mentions(run.out, "\ncrossings_rightward_up,0\ncrossings_leftward_up,3\n");
    assert_mentions(run.out, "\ncrossings_rightward_down,0\ncrossings_leftward_down,2\n");
    assert_near(number_of(&run, "flow_leftward_up"), 1, 0.06);
    assert_near(number_of(&run, "specific_flow_down"), 0.25 / 20, 0.0005);
    assert_near(number_of(&run, "area_speed_lane"), 1, 0.01);
    assert_near(number_of(&run, "max_density_lane"), 1.0 / 8, 0);
    assert_near(number_of(&run, "max_density_all"), 5.0 / 600, 0);
    assert_mentions(run.err, "the flow at the line 'up' rests on only 3 crossings");
    assert_mentions(run_ok("s.ini --set measure.trim=1" MEASURED)->err,
                    "'down' is undefined, since too few people crossed it: 2");

    const Printed traced =
        *shell("statsreport measure t.h5 --area areas.csv --line lines.csv --format csv "
               "--voronoi --headways --walls --series series.csv --crossings crossings.csv");
    static const char *const SHARED[] = {
        "area_speed_lane", "density_lane",       "density_all",        "flow_up",
        "crossings_down",  "specific_flow_down", "flow_leftward_down", "crossings_rightward_up"};
    for (size_t i = 0; i < COUNT_OF(SHARED); i++)
        assert_near(number_of(&traced, SHARED[i]), number_of(&run, SHARED[i]), 1e-6);
    assert_near(number_of(&traced, "mean_headway_down"), 4, 0.11);
    assert_near(number_of(&traced, "voronoi_density_all"), number_of(&run, "density_all"), 1e-9);
    assert_string_equal(
        shell("head -1 series.csv | cut -d, -f7-9,17-; tail -1 series.csv | cut -d, -f17-")->out,
        "people_all,density_all,speed_all,crossings_up,crossings_down\n3,2\n");
    assert_string_equal(shell("cut -d, -f1,5,6 crossings.csv")->out,
                        "id,line,direction\n0,up,leftward\n1,up,leftward\n2,up,leftward\n4,down,"
                        "leftward\n3,down,leftward\n");

    char hash[17];
    snprintf(hash, sizeof hash, "%s", words_of(&run, "state_hash"));
    assert_string_equal(words_of(run_ok("s.ini --set run.dt=0.1"), "state_hash"), hash);
}

static void a_faulty_table_of_lines_is_refused_with_its_line(void **state)
{
    write_scene();
    const char *command = "crowdrun run s.ini --set measure.line=bad.csv";
    write_file("bad.csv", "name,wkt\na,\"LINESTRING (5 0, 5 20)\"\nA,\"LINESTRING (6 0, 6 20)\"\n");
    assert_refused(65, command, "bad.csv:3", "also on line 2");
    write_file("bad.csv", "name,wkt\na,\"LINESTRING (5 0, 5 20)\"\nb," WEST_DOOR "\n");
    assert_refused(65, command, "bad.csv:3", "LINESTRING");
    write_file("bad.csv", "name,wkt\na,\"LINESTRING (500 0, 500 20)\"\n");
    assert_refused(65, command, "bad.csv:2", "outside the walkable area");
    write_file("bad.csv",
               "name,wkt\na,\"LINESTRING (5 0, 5 20)\"\nleftward_a,\"LINESTRING (6 0, 6 20)\"\n");
    assert_refused(65, command, "measure.line", "a second metric called crossings_leftward_a");
    run_ok("s.ini -o t.h5");
    assert_refused(65, "statsreport measure t.h5 --line bad.csv", "bad.csv:3", "leftward_a");
}

static void a_sweep_has_the_names_of_all_its_points(void **state)
{
    write_scene();
    write_file("other.csv", "name,wkt\nside," EAST_DOOR "\nwest," WEST_DOOR "\n");
    assert_int_equal(shell("printf '[sweep]\\nwalk.exit = exits.csv, other.csv\\ncrowd.radius = "
                           "0.2, 0.25\\n' >>s.ini")
                         ->status,
                     0);
    const char *sweep = "crowdrun sweep s.ini -j 1";
    assert_int_equal(shell("%s -o whole --set sweep.seeds=1:2", sweep)->status, 0);
    assert_string_equal(shell("rev whole/runs.csv | cut -d, -f3-5 | rev | sed -n '2p;4p'")->out,
                        "3,2,undefined\n3,undefined,2\n");
    assert_mentions(shell("head -1 whole/runs.csv")->out,
                    ",exit_west,exit_Ost-Tür,exit_side,state_hash,message\n");
    assert_int_equal(shell("%s -o parts --shard 1/2 && %s -o parts --shard 0/2 && %s -o parts "
                           "--set sweep.seeds=1:2 "
                           "&& cmp parts/runs.csv whole/runs.csv",
                           sweep, sweep, sweep)
                         ->status,
                     0);
    // A folder without the names keeps its columns.
    assert_null(strstr(shell("%s -o old --shard 0/2 >/dev/null; rm -r old/journal; sed -i "
                             "/^named_columns/d old/folder.ini; "
                             "%s -o old >/dev/null; cat old/runs.csv",
                             sweep, sweep)
                           ->out,
                       "exit_west"));
    assert_string_equal(shell("wc -l <old/runs.csv")->out, "5\n");
}

static void a_name_that_only_one_model_has_is_found_and_labelled(void **state)
{
    write_scene();
    write_file("west.csv", "name,wkt\nwest," WEST_DOOR "\n");
    assert_int_equal(shell("printf '[sweep]\\nrun.model = basic, walk\\nwalk.exit = west.csv, "
                           "exits.csv\\n' >>s.ini; "
                           "crowdrun sweep s.ini -j 1 -o models --set run.duration=30 --set "
                           "measure.area=areas.csv")
                         ->status,
                     0);
    const Printed *header = shell("head -1 models/runs.csv");
    assert_mentions(header->out, ",exit_Ost-Tür,");
    assert_mentions(header->out, ",density_lane,");
    assert_null(strstr(header->out, ",density,"));
    const Printed *described =
        shell("statsreport describe models/runs.csv --measure exit_west,max_density_lane");
    assert_mentions(described->out, "Left by exit west");
    assert_mentions(described->out, "Peak density in lane");
}

static void a_criterion_may_divide_one_metric_by_another(void **state)
{
    write_scene();
    write_file("c.csv",
               "scene,experiment,quantity,low,high\nhall,s.ini,EXIT_west / exit_Ost-Tür,1.5,1.5\n"
               "hall,s.ini,exit_west/arrived * 100,60,60\n");
    const Printed *printed = shell("crowdrun validate --criteria c.csv -o checked -j 1");
    require(printed->status == 0, "%s%s", printed->out, printed->err);
    write_file("c.csv", "scene,experiment,quantity,low\nhall,s.ini,exit_west / exit_wets,1\n");
    assert_refused(65, "crowdrun validate --criteria c.csv -o checked", "c.csv:2",
                   "did you mean 'exit_west'");
}

static void places_and_populations_have_their_waits_and_times(void **state)
{
    write_scene();
    write_file("places.csv",
               "name,wkt,wait,servers\nbench,\"POLYGON ((7 0, 8 0, 8 9, 7 9, 7 0))\",4,\n"
               "desk,\"POLYGON ((25 12, 26 12, 26 13, 25 13, 25 12))\",20,1\n"
               "unused,\"POLYGON ((15 18, 16 18, 16 19, 15 19, 15 18))\",,\n");
    write_file("kinds.csv", "name,speed,speed_sd\nslow,0.5,0\nfast,1.5,0\n");
    write_file("people.csv", "x,y,population,route\n10,2,slow,\n13,5,fast,\n7,8,fast,\n");
    const Printed *run = run_ok("s.ini --set crowd.populations=kinds.csv");
    assert_near(number_of(run, "arrived_fast"), 2, 0);
    assert_near(number_of(run, "travel_time_slow"), 9 / 0.5, 0.7);
    assert_near(number_of(run, "travel_time_fast"), (12 + 6) / 1.5 / 2, 0.7);

    write_file("people.csv", "x,y,route\n10,2,bench\n10,6,bench\n24,12.5,desk\n23,12.5,desk\n");
    run = run_ok("s.ini --set world.places=places.csv");
    assert_mentions(run->out, "\nvisits_bench,2\nwaiting_time_bench,4\nvisits_desk,2\n");
    // One is served at once, and the other after the first one's 20 s.
    assert_between(number_of(run, "waiting_time_desk"), 9, 13);
    assert_mentions(run->out, "\nvisits_unused,0\nwaiting_time_unused,undefined\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_exit_has_its_count_wherever_a_summary_is),
        cmocka_unit_test(the_longest_names_are_kept_whole),
        cmocka_unit_test(named_areas_and_lines_measure_what_the_lanes_imply),
        cmocka_unit_test(a_faulty_table_of_lines_is_refused_with_its_line),
        cmocka_unit_test(a_sweep_has_the_names_of_all_its_points),
        cmocka_unit_test(a_name_that_only_one_model_has_is_found_and_labelled),
        cmocka_unit_test(a_criterion_may_divide_one_metric_by_another),
        cmocka_unit_test(places_and_populations_have_their_waits_and_times),
    };
    return RUN_TESTS(tests);
}
