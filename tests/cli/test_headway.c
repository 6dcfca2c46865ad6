// The headway style, and how a scenario comes by its style.
#include "support/loaded_trace.h"

#define CITY "\"$ROOT/configs/personality/city.ini\""
#define DOOR "\"$ROOT/configs/walk/door\""

static void set_scene(const char *plan, const char *people, const char *more)
{
    write_file("g.wkt", "%s", plan);
    write_file("p.csv", "%s", people);
    write_file(
        "s.ini",
        "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\npeople = p.csv\nspeed_sd = 0\n%s",
        more);
}

static const char *style_stored(const char *options)
{
    run_ok("s.ini -o t.h5 %s", options);
    return shell("grep -a '^style = ' t.h5")->out;
}

static void the_old_default_stays_for_those_who_set_its_keys(void **state)
{
    set_scene(ROOM, "x,y,goal_x,goal_y\n1,1,9,9\n", "");
    assert_string_equal(style_stored(""), "style = headway\n");
    assert_string_equal(style_stored("--set motion.max_speed=3"), "style = headway\n");
    assert_string_equal(style_stored("--set motion.time_gap=0.5"), "style = pedestrian\n");
    assert_string_equal(style_stored("--set motion.time_horizon=3"), "style = pedestrian\n");
    assert_string_equal(style_stored("--set run.edition=1"), "style = pedestrian\n");
    assert_mentions(run_ok("s.ini --set motion.noise=0 --set motion.style=headway")->err,
                    "motion.noise has no effect in this motion.style");
    assert_refused(65, "crowdrun sweep s.ini --set sweep.run.edition=1,2 -o d", "motion.style");
    const char *const sweeps[][2] = {{"sweep.crowd.speed=1,2", "headway"},
                                     {"sweep.motion.noise=0,0.2", "pedestrian"},
                                     {"motion.patience=3", "pedestrian"},
                                     {"run.edition=1", "pedestrian"}};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++)
        assert_mentions(
            shell("rm -rf d; crowdrun sweep s.ini --set %s -o d >log && crowdrun sweep s.ini "
                  "--set %s -o d >log && grep ^style d/experiment.ini",
                  sweeps[i][0], sweeps[i][0])
                ->out,
            sweeps[i][1]);
}

static void someone_alone_walks_straight_at_their_own_speed(void **state)
{
    set_scene(ROOM, "x,y,goal_x,goal_y,speed\n1,5,9.25,5,0.8\n", "");
    const Printed *run = run_ok("s.ini");
    assert_near(number_of(run, "distance"), 8, 1e-4);
    assert_near(number_of(run, "evacuation_time"), 10, 1e-9);
}

// With equal speeds the rule for the lane is v = (spacing - 2 radius - standstill_gap) /
// headway_time.
static void a_file_keeps_its_headway_at_any_time_step(void **state)
{
    Text people = {0};
    text_print(&people, "x,y,goal_x,goal_y,speed\n60,5,199,5,0.5\n");
    for (int i = 1; i <= 5; i++)
        text_print(&people, "%d,5,199,5,1.5\n", 60 - i);
    set_scene("POLYGON ((0 0, 200 0, 200 10, 0 10, 0 0))", people.bytes,
              "[motion]\nheadway_time = 1\nstandstill_gap = 0.1\novertaking = 0\ndodge_strength = "
              "0\nturn_strength = 0\n"
              "crowd_range = 0.1\neasing = 0.01\n");
    text_free(&people);
    const double steps[] = {0.02, 0.1, 0.25, 0.5};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        run_ok("s.ini -o t.h5 --set trace.fps=1 --set run.duration=150 --set run.dt=%g", steps[i]);
        LoadedTrace trace = loaded_trace_read("t.h5");
        for (uint32_t agent = 1; agent <= 5; agent++)
            assert_near(pose_at(&trace, 150, agent - 1)->at.x - pose_at(&trace, 150, agent)->at.x,
                        0.5 + 0.4 + 0.1, 0.01);
        loaded_trace_free(&trace);
    }
}

// Those who have left are at NAN, which fmin passes over.
static double closest_approach(const LoadedTrace *trace)
{
    double closest = INFINITY;
    for (size_t frame = 0; frame < trace->frames; frame++) {
        for (uint32_t a = 0; a < trace->agents; a++) {
            for (uint32_t b = 0; b < a; b++)
                closest = fmin(closest, distance_between(pose_at(trace, frame, a)->at,
                                                         pose_at(trace, frame, b)->at));
        }
    }
    return closest;
}

static void two_who_meet_keep_right_and_pass_clear_whatever_their_sizes(void **state)
{
    Random random = random_stream(17, 0, 0);
    for (int round = 0; round < 20; round++) {
        const double first = uniform_between(&random, 0.1, 0.6);
        const double second = uniform_between(&random, 0.1, 0.6);
        set_scene(ROOM, "", "");
        write_file("p.csv", "x,y,goal_x,goal_y,radius\n1,5,9,5,%.3f\n9,5,1,5,%.3f\n", first,
                   second);
        const Printed *run = run_ok("s.ini -o t.h5");
        assert_between(number_of(run, "evacuation_time"), 7.7 / 1.34, 10);
        assert_near(number_of(run, "overlaps"), 0, 0);
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_between(closest_approach(&trace), first + second - 0.001,
                       2.5 * (first + second) + 0.5);
        assert_true(pose_at(&trace, 30, 0)->at.y < 5 && pose_at(&trace, 30, 1)->at.y > 5);
        loaded_trace_free(&trace);
    }
    assert_int_equal(shell("crowdrun verify t.h5 --kernel scalar")->status, 0);
}

static void overlaps_go_by_each_pairs_sizes(void **state)
{
    set_scene(
        ROOM,
        "x,y,goal_x,goal_y,radius\n4,5,4,9,0.5\n4.6,5,4.6,9,\n7,5,7,9,0.1\n7.25,5,7.25,9,0.1\n",
        "");
    assert_near(number_of(run_ok("s.ini --set run.duration=0.1"), "overlaps"), 0.5, 0);
    assert_mentions(run_ok("s.ini --set motion.style=orca")->err, "radius");
    write_file("p.csv", "x,y,goal_x,goal_y,radius\n4,5,4,9,20\n");
    assert_refused(65, "crowdrun run s.ini", "p.csv:2", "radius");
    run_ok("s.ini --set run.edition=1");
}

static void someone_faster_overtakes(void **state)
{
    set_scene("POLYGON ((0 0, 60 0, 60 4, 0 4, 0 0))",
              "x,y,goal_x,goal_y,speed\n6,2,59,2,0.8\n1,2,59,2,1.6\n", "");
    // Alone they would need 52.7 / 0.8 and 57.7 / 1.6 s.
    assert_between(number_of(run_ok("s.ini"), "travel_time"), 50.9, 53);
}

static const Printed *through_door(const char *options)
{
    return run_ok("s.ini --set world.geometry=" DOOR "/thin-1.wkt --set measure.line=" DOOR
                  "/line-1.wkt "
                  "--set walk.spawn=" DOOR "/spawn.wkt --set walk.exit=" DOOR "/exit.wkt %s",
                  options);
}

static void a_door_passes_the_same_whatever_waits_and_urgency_packs_the_queue(void **state)
{
    write_file("a.wkt", "POLYGON ((-2 -1, -0.5 -1, -0.5 1, -2 1, -2 -1))");
    write_file("s.ini", "[run]\nmodel = walk\n[measure]\ntrim = 10\narea = a.wkt\n");
    const Printed *few = through_door("");
    const double flow = number_of(few, "specific_flow");
    const double density = number_of(few, "max_density");
    assert_between(flow, 1.6, 2.5);
    assert_near(number_of(through_door("--set crowd.agents=350"), "specific_flow"), flow,
                0.1 * flow);
    assert_between(number_of(through_door("--set motion.urgency=1"), "max_density"), 1.1 * density,
                   12);
}

static void people_do_not_merge_at_a_narrow_door_or_one_used_both_ways(void **state)
{
    const char *const doors[] = {"0.3", "0.5"};
    for (int is_two_way = 0; is_two_way < 2; is_two_way++) {
        const char *half = doors[is_two_way];
        Text people = {0};
        text_print(&people, "x,y,goal_x,goal_y\n");
        for (int i = 0; i < 40; i++) {
            const double side = is_two_way && i % 2 ? -1 : 1;
            const int row = i / 5;
            text_print(&people, "%g,%g,%g,0\n", -side * (1 + 0.5 * row), 0.6 * (i % 5 - 2),
                       side * 5);
        }
        set_scene("", people.bytes, "");
        text_free(&people);
        write_file("g.wkt",
                   "POLYGON ((-6 -3, 0 -3, 0 -%s, 0.2 -%s, 0.2 -3, 6 -3, 6 3, 0.2 3, 0.2 %s, 0 %s, "
                   "0 3, -6 3, -6 -3))",
                   half, half, half, half);
        for (int seed = 1; seed <= 5; seed++) {
            const Printed *run = run_ok("s.ini -o t.h5 --set crowd.speed_sd=0.26 --seed %d", seed);
            assert_string_equal(words_of(run, "status"), "finished");
            // Bodies 0.4 m wide are soft, and turn sideways, but a chest is about 0.2 m deep.
            LoadedTrace trace = loaded_trace_read("t.h5");
            assert_between(closest_approach(&trace), 0.2, 1);
            loaded_trace_free(&trace);
        }
    }
}

static void the_very_slow_get_past_each_other_too(void **state)
{
    set_scene("POLYGON ((0 0, 4 0, 4 0.5, 0 0.5, 0 0))",
              "x,y,goal_x,goal_y,speed\n1,0.25,3,0.25,0.06\n3,0.25,1,0.25,0.06\n", "");
    assert_string_equal(words_of(run_ok("s.ini"), "status"), "finished");
}

static void the_city_is_walked_smoothly_and_clear_of_walls(void **state)
{
    const Printed *run = run_ok(CITY " -o t.h5");
    assert_between(number_of(run, "overlaps"), 0, 0.01);
    LoadedTrace trace = loaded_trace_read("t.h5");
    double steps = 0, reversals = 0;
    for (uint32_t agent = 0; agent < trace.agents; agent++) {
        for (size_t frame = 2, since = 0; frame < trace.frames; frame++) {
            const Point a = pose_at(&trace, frame - 2, agent)->at,
                        b = pose_at(&trace, frame - 1, agent)->at;
            const AgentPose *now = pose_at(&trace, frame, agent);
            steps++;
            // Back and forth by over 5 mm would be seen as jitter.
            reversals +=
                (b.x - a.x) * (now->at.x - b.x) + (b.y - a.y) * (now->at.y - b.y) < -0.005 * 0.005;
            since = now->action == 0 ? frame : since;
            assert_between(distance_between(now->at, pose_at(&trace, since, agent)->at), 0, 4);
        }
    }
    assert_between(reversals / steps, 0, 0.002);
    assert_between(least_wall_distance(&trace), 0.198, INFINITY);
    loaded_trace_free(&trace);
}

static void the_delay_at_entry_and_the_time_for_most_are_reported(void **state)
{
    // Twenty lanes of 1 to 20 m at 1 m/s. The last 0.25 m or so are not walked.
    Text people = {0};
    text_print(&people, "x,y,goal_x,goal_y,speed\n");
    for (int i = 1; i <= 20; i++)
        text_print(&people, "1,%d,%d.25,%d,1\n", 6 * i, i + 1, 6 * i);
    set_scene("POLYGON ((0 0, 30 0, 30 130, 0 130, 0 0))", people.bytes, "");
    text_free(&people);
    assert_near(number_of(run_ok("s.ini"), "time_95"), 19, 1e-9);
    assert_near(number_of(run_ok("s.ini"), "entry_delay"), 0, 0);
    assert_string_equal(words_of(run_ok("s.ini --set run.duration=18.5"), "time_95"), "undefined");
    // The second enters once the first is 0.35 m on, which takes four steps.
    set_scene(ROOM, "x,y,goal_x,goal_y,speed,start_time\n1,5,9,5,1,1\n1,5,9,5,1,1\n", "");
    assert_near(number_of(run_ok("s.ini"), "entry_delay"), 0.2, 1e-9);
    assert_null(strstr(run_ok("s.ini --set run.edition=1")->out, "entry_delay"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_default_stays_for_those_who_set_its_keys),
        cmocka_unit_test(someone_alone_walks_straight_at_their_own_speed),
        cmocka_unit_test(a_file_keeps_its_headway_at_any_time_step),
        cmocka_unit_test(two_who_meet_keep_right_and_pass_clear_whatever_their_sizes),
        cmocka_unit_test(overlaps_go_by_each_pairs_sizes),
        cmocka_unit_test(someone_faster_overtakes),
        cmocka_unit_test(a_door_passes_the_same_whatever_waits_and_urgency_packs_the_queue),
        cmocka_unit_test(people_do_not_merge_at_a_narrow_door_or_one_used_both_ways),
        cmocka_unit_test(the_very_slow_get_past_each_other_too),
        cmocka_unit_test(the_city_is_walked_smoothly_and_clear_of_walls),
        cmocka_unit_test(the_delay_at_entry_and_the_time_for_most_are_reported),
    };
    return RUN_TESTS(tests);
}
