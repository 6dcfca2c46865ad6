// Walking on a terrain. The expected times come from Tobler's formula and the terrain's own.
#include "engine/locomotion/registry.h"
#include "support/grids.h"
#include "support/loaded_trace.h"

#define FIELD "POLYGON ((0 0, 120 0, 120 100, 0 100, 0 0))"

static const Point FIELD_SIZE = {120, 100};
static const double SPEED = 1.25;

static double ramp_slope;

static double ramp(Point at)
{
    return 100 + ramp_slope * at.x;
}

// Its sides are up to 28 degrees steep.
static double hill(Point at)
{
    return 10 * exp(-(pow(at.x - 60, 2) + pow(at.y - 50, 2)) / 250);
}

// A wall of rock across x = 60, but for a gentle way where y is over 80.
static double cliff(Point at)
{
    return at.x < 60 ? 0 : 10 * fmin(fmax((85 - at.y) / 40, 0), 1);
}

static double whole_cliff(Point at)
{
    return at.x < 60 ? 0 : 10;
}

static void write_scenario(HeightFormula *height, const char *more)
{
    write_grid("ground.asc", height, FIELD_SIZE, 2);
    write_file("plan.wkt", FIELD);
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\nterrain = ground.asc\n"
               "[crowd]\nspeed = %g\nspeed_sd = 0\n%s",
               SPEED, more);
}

static double time_to_goal(Point from, Point to, const char *options)
{
    write_file("people.csv", "x,y,goal_x,goal_y\n%g,%g,%g,%g\n", from.x, from.y, to.x, to.y);
    return number_of(
        run_ok("s.ini --set crowd.people=people.csv --set walk.goal_radius=0.05 %s", options),
        "evacuation_time");
}

static void every_style_walks_a_ramp_at_toblers_speed(void **state)
{
    const double slopes[] = {0, 0.1, 0.25, -0.05, -0.2};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        ramp_slope = slopes[i];
        write_scenario(ramp, "");
        for (const char *const *style = MOTION_SECTION.keys[0].choices; *style != NULL; style++) {
            char options[64];
            snprintf(options, sizeof options, "--set motion.style=%s", *style);
            const double expected = 100 / (SPEED * tobler_share(slopes[i]));
            assert_near(time_to_goal((Point){10, 50}, (Point){110, 50}, options), expected,
                        0.6 + 0.005 * expected);
        }
    }
}

static void only_the_slope_along_the_way_counts(void **state)
{
    ramp_slope = 0.25;
    write_scenario(ramp, "");
    assert_near(time_to_goal((Point){60, 10}, (Point){60, 90}, ""), 80 / SPEED, 0.7);
    // 60 m east and 80 m north rise 15 m in 100 m.
    assert_near(time_to_goal((Point){10, 10}, (Point){70, 90}, ""),
                100 / (SPEED * tobler_share(0.15)), 1);
}

static void a_steep_ramp_is_climbed_in_zigzags(void **state)
{
    ramp_slope = 0.6;
    write_scenario(ramp, "");
    // Height is gained fastest at a slope of 1 / 3.5. The straight way takes 261 s.
    const double least = 40 * 0.6 * 3.5 / (SPEED * tobler_share(1 / 3.5));
    assert_between(time_to_goal((Point){40, 50}, (Point){80, 50}, ""), 0.995 * least, 1.04 * least);
}

// The best of the arches y = 50 + a sin(t) + b sin(3t), from x = 10 to x = 110.
static double quickest_arch(void)
{
    double least = INFINITY;
    for (int a = 0; a <= 40; a++) {
        for (int b = -4; b <= 2; b++) {
            double time = 0;
            Point last = {10, 50};
            for (int i = 1; i <= 25; i++) {
                const Point next = {10 + 4.0 * i,
                                    50 + a * sin(M_PI * i / 25) + b * sin(3 * M_PI * i / 25)};
                time += tobler_time(hill, last, next);
                last = next;
            }
            least = fmin(least, time);
        }
    }
    return least / SPEED;
}

static void people_go_round_a_hill_on_open_ground(void **state)
{
    const double least = quickest_arch();
    assert_true(tobler_time(hill, (Point){10, 50}, (Point){110, 50}) / SPEED > 1.4 * least);
    write_scenario(hill, "");
    assert_between(time_to_goal((Point){10, 50}, (Point){110, 50}, ""), 0.98 * least, 1.03 * least);
    write_file("people.csv", "x,y\n10,50\n");
    write_file("exit.wkt", "POLYGON ((110 49.5, 111 49.5, 111 50.5, 110 50.5, 110 49.5))");
    const char *const routings[] = {"shortest", "quickest"};
    for (size_t i = 0; i < COUNT_OF(routings); i++)
        assert_between(number_of(run_ok("s.ini --set crowd.people=people.csv --set "
                                        "walk.exit=exit.wkt --set walk.routing=%s",
                                        routings[i]),
                                 "evacuation_time"),
                       0.97 * least, 1.03 * least);
}

// The mean of the heights, which must be those of the formula.
static double mean_height(const char *path, HeightFormula *height, double *highest)
{
    Trace trace;
    Error error;
    require(trace_open(&trace, path, &error), "%s", error.message);
    double sum = 0;
    *highest = -INFINITY;
    for (uint64_t index = 0; index < trace.frame_count; index++) {
        Frame frame;
        require(trace_read_frame(&trace, index, &frame, &error), "%s", error.message);
        for (uint32_t row = 0; row < frame.count; row++) {
            const double z = channel_at(&trace.header, &frame, "z", row);
            assert_near(z, height((Point){frame.x[row], frame.y[row]}), 0.09);
            sum += z;
            *highest = fmax(*highest, z);
        }
    }
    const double mean = sum / (double)trace.rows;
    trace_close(&trace);
    return mean;
}

static void a_crowd_keeps_off_the_hill_and_is_the_same_on_any_threads(void **state)
{
    write_scenario(hill, "agents = 300\n[walk]\nspawn = spawn.wkt\nexit = exit.wkt\n"
                         "[trace]\nfps = 1\n");
    write_file("spawn.wkt", "POLYGON ((5 43, 15 43, 15 57, 5 57, 5 43))");
    write_file("exit.wkt", "POLYGON ((110 45, 114 45, 114 55, 110 55, 110 45))");
    const double alone = quickest_arch();
    const char *const routings[] = {"shortest", "quickest"};
    for (size_t i = 0; i < COUNT_OF(routings); i++) {
        const Printed *run = run_ok("s.ini -j 1 -o t.h5 --set walk.routing=%s", routings[i]);
        assert_between(number_of(run, "travel_time"), 0.95 * alone, 1.3 * alone);
        char hash[32];
        snprintf(hash, sizeof hash, "%s", words_of(run, "state_hash"));
        double highest = 0;
        mean_height("t.h5", hill, &highest);
        assert_between(highest, 0, 3);
        assert_string_equal(
            words_of(run_ok("s.ini -j 3 --set walk.routing=%s", routings[i]), "state_hash"), hash);
    }
}

static void the_exit_that_is_soonest_reached_is_chosen(void **state)
{
    ramp_slope = 0.2;
    write_scenario(ramp, "people = people.csv\n[walk]\nexit = exits.csv\n");
    // 35 m uphill take as long as 70 m on the level, and 42 m downhill as long as 60 m.
    write_file("people.csv", "x,y\n60,50\n");
    write_file("exits.csv", "name,wkt\nup,\"POLYGON ((95 48, 97 48, 97 52, 95 52, 95 48))\"\n"
                            "down,\"POLYGON ((16 48, 18 48, 18 52, 16 52, 16 48))\"\n");
    assert_true(number_of(run_ok("s.ini --set walk.routing=shortest"), "exit_down") == 1);
    assert_true(number_of(run_ok("s.ini --set walk.routing=quickest"), "exit_down") == 1);
}

static void waypoints_are_not_joined_over_a_hill(void **state)
{
    write_scenario(hill, "agents = 2\n[world]\nwaypoints = points.csv\n");
    // On the level, the two at the sides lie outside the circle through the other two.
    write_file("points.csv", "id,x,y\nw,35,50\ne,85,50\nn,60,80\ns,60,20\n");
    const char *const command = "crowdrun run s.ini --set run.model=basic --set run.duration=1 -o "
                                "t.h5 >log && crowdrun info t.h5 --input waypoint_graph | grep ^w,";
    assert_mentions(shell("%s", command)->out, ",n|s\n");
    ramp_slope = 0;
    write_grid("ground.asc", ramp, FIELD_SIZE, 2);
    assert_mentions(shell("%s", command)->out, ",e|n|s\n");
}

static void every_model_that_walks_is_slowed_and_keeps_z(void **state)
{
    const char *const models[] = {"basic", "personality", "village", "street"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        double speeds[2];
        for (int is_steep = 0; is_steep < 2; is_steep++) {
            ramp_slope = 0.3 * is_steep;
            write_scenario(ramp, "agents = 20\n[trace]\nfps = 1\n");
            write_file("plan.wkt", "POLYGON ((0 47, 120 47, 120 53, 0 53, 0 47))");
            speeds[is_steep] = number_of(
                run_ok("s.ini --set run.model=%s --set run.duration=60 -o t.h5", models[i]),
                "mean_speed");
            double highest = 0;
            assert_between(mean_height("t.h5", ramp, &highest), 100, 136);
        }
        // Uphill the share is 0.35, and downhill 0.50. Less time is then spent at stops.
        assert_between(speeds[1] / speeds[0], 0.3, 0.75);
    }
}

static void steep_ground_is_taken_out_and_walked_round(void **state)
{
    write_scenario(cliff, "");
    write_file("people.csv", "x,y,goal_x,goal_y\n50,10,70,10\n");
    const Printed *run = run_ok("s.ini --set crowd.people=people.csv -o t.h5");
    // The step rises 1.4 m in 2 m, which is 35 degrees, up to y = 79.4. That makes a strip of
    // 2 by 79 m, less two corners.
    assert_mentions(run->err, "ground.asc: 157 m2 of the plan (1.3");
    assert_mentions(run->err, "world.steepest_slope is 35 degrees");
    assert_true(number_of(run, "arrived") == 1);
    LoadedTrace walk = loaded_trace_read("t.h5");
    for (size_t frame = 0; frame < walk.frames; frame++) {
        const Point at = pose_at(&walk, frame, 0)->at;
        assert_false(fabs(at.x - 60) < 1 && at.y < 78);
    }
    loaded_trace_free(&walk);
    assert_null(
        strstr(run_ok("s.ini --set crowd.people=people.csv --set world.steepest_slope=80")->err,
               "too steep"));
}

static void what_is_on_steep_ground_or_cut_off_by_it_is_explained(void **state)
{
    write_scenario(whole_cliff, "people = people.csv\n");
    const char *const blame = "Steep ground may be the cause, since 200 m2 of the plan";
    write_file("people.csv", "x,y,goal_x,goal_y\n60,10,70,10\n");
    assert_refused(65, "crowdrun run s.ini", "people.csv:2", "is on ground that is too steep");
    write_file("people.csv", "x,y,goal_x,goal_y\n50,10,70,10\n");
    assert_refused(65, "crowdrun run s.ini", "the goal is unreachable", blame);
    write_file("people.csv", "x,y\n50,10\n");
    write_file("exit.wkt", "POLYGON ((59.8 5, 60.2 5, 60.2 7, 59.8 7, 59.8 5))");
    assert_refused(65, "crowdrun run s.ini --set walk.exit=exit.wkt", "the exit at (59.8, 5)",
                   blame);
    const char *const roam = "crowdrun run s.ini --set run.model=basic --set world.waypoints=w.csv";
    write_file("w.csv", "x,y\n50,20\n60,20\n");
    assert_refused(65, roam, "w.csv:3", "is on ground that is too steep");
    write_file("w.csv", "x,y\n50,20\n70,20\n");
    assert_refused(65, roam, "w.csv:3", "unreachable", blame);
    ramp_slope = 1;
    write_scenario(ramp, "");
    assert_refused(65, "crowdrun run s.ini", "the whole walkable area is steeper");
}

static double ground_with_a_gap(Point at)
{
    return at.x > 30 && at.x < 32 && at.y > 70 && at.y < 72 ? NAN : 5;
}

static void a_grid_must_have_data_under_the_whole_floor(void **state)
{
    write_scenario(ground_with_a_gap, "agents = 1\n[run]\nduration = 1\n");
    const char *const command = "crowdrun run s.ini --set run.model=basic";
    assert_refused(65, command, "ground.asc: the grid has no data", "(31.00, 71.00)",
                   "row 15 and column 16");
    write_file("plan.wkt", "POLYGON ((0 0, 120 0, 120 100, 0 100, 0 0), "
                           "(30 70, 32 70, 32 72, 30 72, 30 70))");
    assert_int_equal(shell("%s", command)->status, 0);
    write_file("plan.wkt", "POLYGON ((100 0, 130 0, 130 10, 100 10, 100 0))");
    assert_refused(65, command, "does not cover", "(125.00, 5.00)", "(0, 0) to (120, 100)");
    write_file("plan.wkt", "POLYGON ((500 0, 530 0, 530 10, 500 10, 500 0))");
    assert_refused(65, command, "does not cover", "in the plan's coordinates");
}

static void traces_and_sweeps_keep_the_terrain(void **state)
{
    write_scenario(hill, "people = people.csv\n[trace]\nfps = 1\n");
    const double gentle = time_to_goal((Point){20, 50}, (Point){100, 50}, "-o t.h5");
    const double steep =
        time_to_goal((Point){20, 50}, (Point){100, 50}, "--set world.steepest_slope=1");
    assert_true(steep > gentle);
    const Printed *printed = shell(
        "printf '[walk]\\ngoal_radius = 0.05\\n[sweep]\\nworld.steepest_slope = 35, 1\\nseeds = "
        "1\\n' "
        ">>s.ini && crowdrun sweep s.ini -o sweep >log && rm ground.asc && crowdrun verify t.h5 && "
        "crowdrun sweep sweep/experiment.ini -o again >log && cmp sweep/runs.csv again/runs.csv && "
        "for trace in again/traces/*.h5; do crowdrun verify $trace || exit 1; done");
    require(printed->status == 0, "%s", printed->err);
    Table runs = read_table("sweep/runs.csv");
    size_t column = 0;
    double times[2];
    Error error;
    require(table_rows(&runs) == 2 && table_require(&runs, "evacuation_time", &column, &error) &&
                table_numbers(&runs, column, times, &error),
            "the sweep lacks its two times");
    assert_true(times[0] == gentle && times[1] == steep);
    table_free(&runs);
}

static void level_ground_changes_nothing_and_a_flat_run_has_no_trace_of_terrain(void **state)
{
    ramp_slope = 0;
    write_scenario(ramp, "agents = 30\n[walk]\nexit = exit.wkt\nrouting = shortest\n");
    write_file("plan.wkt",
               "POLYGON ((0 0, 40 0, 40 30, 0 30, 0 0), (10 5, 20 5, 20 25, 10 25, 10 5))");
    write_file("exit.wkt", "POLYGON ((38 14, 40 14, 40 16, 38 16, 38 14))");
    const double level = number_of(run_ok("s.ini"), "travel_time");
    assert_int_equal(shell("sed -i /terrain/d s.ini")->status, 0);
    assert_true(number_of(run_ok("s.ini -o t.h5"), "travel_time") == level);
    assert_null(strstr(shell("crowdrun info t.h5 --input settings")->out, "steepest_slope"));
    assert_mentions(run_ok("s.ini --set world.steepest_slope=20")->err, "has no effect");
}

static void exports_and_imports_keep_z(void **state)
{
    ramp_slope = 0.1;
    write_scenario(ramp, "");
    time_to_goal((Point){10, 50}, (Point){30, 50}, "-o t.h5");
    const Printed *printed = shell(
        "crowdrun export t.h5 --to petrack -o p.txt >log && sed -n 3p p.txt && "
        "crowdrun export t.h5 --to chaos -o chaos >log && head -qn 1 chaos/*.csv && "
        "crowdrun export t.h5 --to csv -o t.csv >log && crowdrun import t.csv -o a.h5 >log && "
        "crowdrun import t.h5 -o b.h5 >log && crowdrun info b.h5 --input world.terrain | head -1");
    assert_mentions(printed->out, "\t10\t50\t101\n0,10,50,101\nncols 60\n");
    assert_null(strstr(printed->err, "height"));
    double highest[3];
    const double mean = mean_height("t.h5", ramp, &highest[0]);
    assert_true(mean_height("a.h5", ramp, &highest[1]) == mean);
    assert_true(mean_height("b.h5", ramp, &highest[2]) == mean);
    assert_near(highest[1], 103, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_walks_a_ramp_at_toblers_speed),
        cmocka_unit_test(only_the_slope_along_the_way_counts),
        cmocka_unit_test(a_steep_ramp_is_climbed_in_zigzags),
        cmocka_unit_test(people_go_round_a_hill_on_open_ground),
        cmocka_unit_test(a_crowd_keeps_off_the_hill_and_is_the_same_on_any_threads),
        cmocka_unit_test(the_exit_that_is_soonest_reached_is_chosen),
        cmocka_unit_test(waypoints_are_not_joined_over_a_hill),
        cmocka_unit_test(every_model_that_walks_is_slowed_and_keeps_z),
        cmocka_unit_test(steep_ground_is_taken_out_and_walked_round),
        cmocka_unit_test(what_is_on_steep_ground_or_cut_off_by_it_is_explained),
        cmocka_unit_test(a_grid_must_have_data_under_the_whole_floor),
        cmocka_unit_test(traces_and_sweeps_keep_the_terrain),
        cmocka_unit_test(exports_and_imports_keep_z),
        cmocka_unit_test(level_ground_changes_nothing_and_a_flat_run_has_no_trace_of_terrain),
    };
    return RUN_TESTS(tests);
}
