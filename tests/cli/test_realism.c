// The pedestrian style in one seed of the scenes of `make validate`, against the references that it
// was fitted to. test_headway.c has the default style.
#include "support/loaded_trace.h"

// Each run of the experiment is a line of the result: the named columns, parted by spaces.
static char *sweep_columns(const char *scene, const char *first, const char *second)
{
    static Printed printed;
    printed =
        *shell("crowdrun sweep \"$ROOT/configs/walk/%s/%s.ini\" --set sweep.seeds=77 -o %s "
               "--set motion.style=pedestrian "
               ">/dev/null && awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } "
               "{ print $at[\"%s\"], $at[\"%s\"] }' %s/runs.csv",
               scene, scene, scene, first, second, scene);
    assert_int_equal(printed.status, 0);
    return printed.out;
}

static void speed_follows_weidmanns_curve(void **state)
{
    char *rest = sweep_columns("corridor", "density", "area_speed");
    for (int run = 0; run < 27; run++) {
        const double density = strtod(rest, &rest);
        assert_near(strtod(rest, &rest), 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4))), 0.15);
    }
}

static void doors_pass_what_real_ones_do(void **state)
{
    char *rest = sweep_columns("door", "specific_flow", "overlaps");
    for (int run = 0; run < 8; run++) {
        assert_between(strtod(rest, &rest), 1.4, 2.1);
        assert_between(strtod(rest, &rest), 0, 0.005);
    }
}

static void counterflow_does_not_jam(void **state)
{
    char *rest = sweep_columns("counterflow", "evacuation_time", "overlaps");
    for (int run = 0; run < 4; run++) {
        assert_between(strtod(rest, &rest), 15, 90);
        assert_between(strtod(rest, &rest), 0, 0.005);
    }
}

// The flow of 200 people from west of x = 0, over a line at the given place.
static const Printed *flow_in(const char *plan, const char *exit, const char *line)
{
    write_file("g.wkt", "POLYGON ((%s))", plan);
    write_file("e.wkt", "POLYGON ((%s))", exit);
    write_file("l.wkt", "LINESTRING (%s)", line);
    write_file("a.wkt", "POLYGON ((-30 -9, 0 -9, 0 9, -30 9, -30 -9))");
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\nagents = 200\n[walk]\n"
               "spawn = a.wkt\nexit = e.wkt\n[measure]\nline = l.wkt\ntrim = 10\n"
               "[motion]\nstyle = pedestrian\n");
    return run_ok("s.ini -o t.h5 --set trace.fps=1");
}

static void an_exit_right_behind_a_door_changes_nothing_and_loses_nobody(void **state)
{
    const char *plan = "-10 -5, 0 -5, 0 -0.75, 0.1 -0.75, 0.1 -5, 6 -5, 6 5, 0.1 5, 0.1 0.75, 0 "
                       "0.75, 0 5, -10 5, -10 -5";
    const double far = number_of(flow_in(plan, "5 -5, 6 -5, 6 5, 5 5, 5 -5", "0.1 -0.75, 0.1 0.75"),
                                 "specific_flow");
    const Printed *near = flow_in(plan, "0.1 -5, 6 -5, 6 5, 0.1 5, 0.1 -5", "0.1 -0.75, 0.1 0.75");
    assert_between(number_of(near, "specific_flow"), 1.4, 2.1);
    assert_near(number_of(near, "specific_flow"), far, 0.2);
    assert_near(number_of(near, "crossings"), 200, 0);
}

static void a_wider_bend_passes_more(void **state)
{
    const char *exit = "0 19, 9 19, 9 20, 0 20, 0 19";
    const double narrow = number_of(
        flow_in("-30 -2, 2 -2, 2 20, 0 20, 0 0, -30 0, -30 -2", exit, "0 5, 9 5"), "flow");
    const double wide = number_of(
        flow_in("-30 -4, 4 -4, 4 20, 0 20, 0 0, -30 0, -30 -4", exit, "0 5, 9 5"), "flow");
    assert_between(wide / narrow, 1.4, 2.2);
}

static void those_who_stand_are_not_swept_along(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --seed 2 --set trace.fps=1 -o t.h5 --set "
           "motion.style=pedestrian");
    LoadedTrace recording = loaded_trace_read("t.h5");
    for (uint32_t agent = 0; agent < recording.agents; agent++) {
        for (size_t frame = 0, since = 0; frame < recording.frames; frame++) {
            const AgentPose *pose = pose_at(&recording, frame, agent);
            since = pose->action == 0 ? frame : since;
            assert_between(distance_between(pose->at, pose_at(&recording, since, agent)->at), 0, 4);
        }
    }
    loaded_trace_free(&recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_weidmanns_curve),
        cmocka_unit_test(doors_pass_what_real_ones_do),
        cmocka_unit_test(counterflow_does_not_jam),
        cmocka_unit_test(an_exit_right_behind_a_door_changes_nothing_and_loses_nobody),
        cmocka_unit_test(a_wider_bend_passes_more),
        cmocka_unit_test(those_who_stand_are_not_swept_along),
    };
    return RUN_TESTS(tests);
}
