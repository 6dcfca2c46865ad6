// Buildings with levels and flights, through the real tools.
#include "support/loaded_trace.h"
#include "support/oracle.h"

#define FLIGHTS "name,from,to,bottom,top,kind\n"
#define EDGES "\"LINESTRING (10 4, 10 6)\",\"LINESTRING (20 4, 20 6)\""
#define EAST_ROOM "POLYGON ((20 0, 30 0, 30 10, 20 10, 20 0))"

// Two rooms of 10 m, the eastern one higher, and between them a flight of 2 by 10 m.
static void write_building(double rise, const char *kind)
{
    write_file("low.wkt", ROOM);
    write_file("high.wkt", EAST_ROOM);
    write_file("levels.csv", "level,elevation,geometry\nlow,0,low.wkt\nhigh,%g,high.wkt\n", rise);
    write_file("stairs.csv", FLIGHTS "main,low,high," EDGES ",%s\n", kind);
    write_file("s.ini", "[run]\nmodel = walk\n[world]\nlevels = levels.csv\nstairs = stairs.csv\n");
}

#define ON_FLIGHT "s.ini --set crowd.people=p.csv --set measure.area=a.wkt"

static double speed_on_flight(bool is_up, double speed, const char *more)
{
    write_file("a.wkt", "POLYGON ((13 4, 17 4, 17 6, 13 6, 13 4))");
    write_file("p.csv", "x,y,goal_x,goal_y,speed\n%d,5,%d,5,%g\n", is_up ? 5 : 25, is_up ? 25 : 5,
               speed);
    return number_of(run_ok(ON_FLIGHT " %s", more), "area_speed");
}

static void stairs_are_walked_at_weidmanns_speeds_in_every_style(void **state)
{
    write_building(6, "stairs");
    const char *const styles[] = {"", "--set motion.style=orca", "--set motion.style=pedestrian"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        assert_near(speed_on_flight(true, 1.34, styles[i]), 0.61, 0.015);
        assert_near(speed_on_flight(false, 1.34, styles[i]), 0.69, 0.015);
    }
    assert_near(speed_on_flight(true, 0.67, ""), 0.305, 0.005);
    assert_near(speed_on_flight(true, 1.34, "--set world.stairs_up_speed=0.4"), 0.4, 0.005);
}

static void ramps_follow_tobler_and_escalators_carry_everyone_alike(void **state)
{
    write_building(2, "ramp");
    assert_near(speed_on_flight(true, 1.2, ""), 1.2 * exp(-3.5 * 0.25) / exp(-3.5 * 0.05), 0.01);
    assert_near(speed_on_flight(false, 1.2, ""), 1.2 * exp(-3.5 * 0.15) / exp(-3.5 * 0.05), 0.01);
    write_building(10 * tan(M_PI / 6), "escalator");
    assert_near(speed_on_flight(true, 1.8, ""), 0.5 * cos(M_PI / 6), 0.005);
    assert_near(speed_on_flight(true, 0.3, ""), 0.5 * cos(M_PI / 6), 0.01);
    write_file("p.csv", "x,y,goal_x,goal_y\n25,5,5,5\n");
    assert_refused(65, "crowdrun run " ON_FLIGHT, "unreachable", "on level 'high'");
    write_file("stairs.csv", FLIGHTS "main,high,low," EDGES ",escalator\n");
    assert_near(speed_on_flight(false, 1.8, ""), 0.5 * cos(M_PI / 6), 0.005);
}

static void the_trace_has_the_height_and_the_level_of_each_position(void **state)
{
    write_building(6, "stairs");
    write_file("p.csv", "x,y,goal_x,goal_y\n5,5,25,5\n15,4.5,5,2\n");
    run_ok("s.ini --set crowd.people=p.csv --set trace.fps=7 -o t.h5");
    Trace trace;
    Error error;
    require(trace_open(&trace, "t.h5", &error), "%s", error.message);
    assert_string_equal(trace_channel(&trace.header, "level")->names[1], "high");
    size_t on_flight = 0;
    for (size_t number = 0; number < trace.frame_count; number++) {
        Frame frame;
        assert_true(trace_read_frame(&trace, number, &frame, &error));
        for (uint32_t row = 0; row < frame.count; row++) {
            const double x = frame.x[row];
            assert_near(channel_at(&trace.header, &frame, "z", row),
                        fmin(fmax(0.6 * (x - 10), 0), 6), 1e-3);
            if (fabs(x - 15) > 1e-3)
                assert_near(channel_at(&trace.header, &frame, "level", row), x > 15, 0);
            on_flight += x > 10 && x < 20;
        }
    }
    assert_true(on_flight > 100);
    trace_close(&trace);
    assert_int_equal(shell("rm *.wkt *.csv && crowdrun verify t.h5")->status, 0);
}

static void write_stacked(void)
{
    write_building(3, "stairs");
    write_file("levels.csv", "level,elevation,geometry\n1,3,low.wkt\n0,0,low.wkt\n");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\nlevels = levels.csv\n");
}

static void people_on_different_levels_never_meet(void **state)
{
    write_stacked();
    write_file("p.csv", "x,y,goal_x,goal_y,level\n1,5,9,5,0\n9,5,1,5,1\n");
    const Printed *run = run_ok("s.ini --set crowd.people=p.csv -o t.h5");
    assert_string_equal(words_of(run, "nearest_neighbour_distance"), "undefined");
    LoadedTrace walked = loaded_trace_read("t.h5");
    for (size_t i = 0; i < walked.frames * walked.agents; i++)
        assert_false(fabs(walked.poses[i].at.y - 5) > 1e-3);
    loaded_trace_free(&walked);
}

static void exits_populations_and_measures_take_a_level(void **state)
{
    write_stacked();
    write_file("e.csv", "name,level,wkt\nup,1,\"POLYGON ((8 0, 10 0, 10 10, 8 10, 8 0))\"\n"
                        "down,,\"POLYGON ((8 0, 10 0, 10 10, 8 10, 8 0))\"\n");
    write_file("g.csv", "name,count,level,spawn\na,7,0,\"POLYGON ((0 0, 4 0, 4 9, 0 9, 0 0))\"\n"
                        "b,12,1.0,\"POLYGON ((0 0, 4 0, 4 9, 0 9, 0 0))\"\n");
    write_file("l.csv", "name,level,wkt\nabove,1,\"LINESTRING (6 0, 6 10)\"\n"
                        "below,0,\"LINESTRING (6 0, 6 10)\"\n");
    const char *const scene = "s.ini --set walk.exit=e.csv --set crowd.populations=g.csv";
    const Printed *run = run_ok("%s --set measure.line=l.csv", scene);
    assert_mentions(run->err, "e.csv: something in it lies on several levels");
    assert_mentions(run->err, "put on level '0'");
    assert_near(number_of(run, "exit_up"), 12, 0);
    assert_near(number_of(run, "exit_down"), 7, 0);
    assert_near(number_of(run, "crossings_above"), 12, 0);
    assert_near(number_of(run, "crossings_below"), 7, 0);
    write_file("l.wkt", "LINESTRING (6 0, 6 10)");
    run = run_ok("%s --set measure.line=l.wkt --set measure.level=1", scene);
    assert_near(number_of(run, "crossings"), 12, 0);

    write_file("p.csv", "level\n1\n1\n0\n1\n");
    run = run_ok("s.ini --set walk.exit=e.csv --set crowd.people=p.csv");
    assert_near(number_of(run, "exit_up"), 3, 0);
    write_file("g.csv", "name,count,level\na,9,1\n");
    assert_near(number_of(run_ok("%s", scene), "exit_up"), 9, 0);
}

// From the top of the flight, the exit below is 12 m away but 21 s, and the other 15 m and 11 s.
static void an_exit_is_chosen_by_the_time_across_levels(void **state)
{
    write_building(6, "stairs");
    write_file("high.wkt", "POLYGON ((20 0, 60 0, 60 10, 20 10, 20 0))");
    write_file("p.csv", "x,y\n21,5\n");
    const char *const routings[] = {"quickest", "shortest"};
    for (int i = 0; i < 4; i++) {
        const int far = i < 2 ? 36 : 50;
        write_file("e.csv",
                   "name,wkt\nbelow,\"POLYGON ((5 0, 9 0, 9 10, 5 10, 5 0))\"\n"
                   "above,\"POLYGON ((%d 0, 60 0, 60 10, %d 10, %d 0))\"\n",
                   far, far, far);
        const Printed *run =
            run_ok("s.ini --set crowd.people=p.csv --set walk.exit=e.csv --set walk.routing=%s",
                   routings[i % 2]);
        assert_near(number_of(run, "exit_below"), i >= 2, 0);
    }
}

// So a queue passes from a flight onto its landing as it does along a corridor.
static void a_ramp_that_does_not_rise_acts_as_a_corridor(void **state)
{
    write_building(0, "ramp");
    write_file("flat.wkt", ROOM EAST_ROOM "POLYGON ((10 4, 20 4, 20 6, 10 6, 10 4))");
    write_file("flat.ini", "[run]\nmodel = walk\n[world]\ngeometry = flat.wkt\n");
    write_file("e.wkt", "POLYGON ((27 0, 30 0, 30 10, 27 10, 27 0))");
    write_file("a.wkt", "POLYGON ((8 4, 12 4, 12 6, 8 6, 8 4))");
    double times[2] = {0}, densities[2] = {0};
    for (int i = 0; i < 6; i++) {
        const Printed *run =
            run_ok("%s.ini --seed %d --set crowd.agents=150 --set walk.spawn=low.wkt --set "
                   "walk.exit=e.wkt --set measure.area=a.wkt --set measure.start=10 --set "
                   "measure.end=30",
                   i % 2 == 0 ? "flat" : "s", i / 2);
        times[i % 2] += number_of(run, "evacuation_time");
        densities[i % 2] += number_of(run, "density");
    }
    assert_near(times[1] / times[0], 1, 0.06);
    assert_near(densities[1] / densities[0], 1, 0.06);
}

typedef struct {
    double turn, length, width;
    Point origin;
    int floors;
} RandomBuilding;

static void print_point(const RandomBuilding *b, double x, double y, const char *after, Text *out)
{
    text_print(out, "%.3f %.3f%s", b->origin.x + x * cos(b->turn) - y * sin(b->turn),
               b->origin.y + x * sin(b->turn) + y * cos(b->turn), after);
}

static void print_box(const RandomBuilding *b, Point low, Point high, Text *out)
{
    text_print(out, "(");
    for (int i = 0; i < 5; i++)
        print_point(b, i == 1 || i == 2 ? high.x : low.x, i == 2 || i == 3 ? high.y : low.y,
                    i < 4 ? "," : ")", out);
}

static void print_edge(const RandomBuilding *b, double x, double y, Text *out)
{
    text_print(out, "\"LINESTRING (");
    print_point(b, x, y, ",", out);
    print_point(b, x, y + b->width, ")\",", out);
}

// Floors with one stairwell, in which the flights go to and fro side by side. Returns a floor.
static Text write_random(const RandomBuilding *b, Random *random, bool is_one_way)
{
    const char *const kinds[] = {"stairs", "ramp", "escalator"};
    Text floor = {0}, levels = {0}, flights = {0}, exit = {0};
    text_print(&floor, "POLYGON (");
    print_box(b, (Point){0, 0}, (Point){12 + b->length, 14}, &floor);
    text_print(&floor, ",");
    print_box(b, (Point){6, 3}, (Point){6 + b->length, 3 + 2 * b->width}, &floor);
    text_print(&floor, ")");
    for (int k = 0; k < b->floors; k++) {
        text_print(&levels, "%d,%.17g,floor.wkt\n", k, k * b->length / 2);
        if (k == 0)
            continue;
        text_print(&flights, "f%d,%d,%d,", k, k, k - 1);
        print_edge(b, 6 + b->length * (k % 2), 3 + b->width * (k % 2), &flights);
        print_edge(b, 6 + b->length * (1 - k % 2), 3 + b->width * (k % 2), &flights);
        text_print(&flights, "%s\n", kinds[random_below(random, is_one_way ? 3 : 2)]);
    }
    print_box(b, (Point){0, 0}, (Point){2, 2}, &exit);
    write_file("floor.wkt", "%s", floor.bytes);
    write_file("e.wkt", "POLYGON (%s)", exit.bytes);
    write_file("levels.csv", "level,elevation,geometry\n%s", levels.bytes);
    write_file("stairs.csv", FLIGHTS "%s", flights.bytes);
    text_free(&levels);
    text_free(&flights);
    text_free(&exit);
    return floor;
}

// Everyone is on a floor at its elevation, or in the stairwell, and never climbs more steeply than
// the flights do. Returns the metres climbed and descended.
static double check_heights(const RandomBuilding *b, const char *floor)
{
    enum { MOST_AGENTS = 100 };
    Oracle *oracle = oracle_create(floor);
    Trace trace;
    Error error;
    require(trace_open(&trace, "t.h5", &error), "%s", error.message);
    Point last[MOST_AGENTS] = {0};
    double last_z[MOST_AGENTS] = {0};
    double climbed = 0;
    for (size_t number = 0; number < trace.frame_count; number++) {
        Frame frame;
        assert_true(trace_read_frame(&trace, number, &frame, &error));
        for (uint32_t row = 0; row < frame.count; row++) {
            const int32_t id = frame.ids[row];
            const Point at = {frame.x[row], frame.y[row]};
            const double z = channel_at(&trace.header, &frame, "z", row);
            if (oracle_contains(oracle, at))
                assert_near(z, channel_at(&trace.header, &frame, "level", row) * b->length / 2,
                            0.005);
            if (number > 0) {
                assert_between(distance_between(at, last[id]), 0, 0.5);
                assert_between(fabs(z - last_z[id]), 0, distance_between(at, last[id]) / 2 + 0.005);
                climbed += fabs(z - last_z[id]);
            }
            last[id] = at;
            last_z[id] = z;
        }
    }
    trace_close(&trace);
    oracle_destroy(oracle);
    return climbed;
}

static void every_model_that_walks_keeps_to_floors_and_flights(void **state)
{
    const char *const scenes[] = {
        "walk --set walk.exit=e.wkt --set crowd.agents=40",
        "walk --set walk.exit=e.wkt --set crowd.agents=40 --set walk.routing=shortest",
        "walk --set walk.exit=e.wkt --set crowd.agents=40 --set motion.style=orca",
        "personality --set crowd.agents=20 --set run.duration=90",
        "village --set crowd.agents=30 --set run.duration=120",
        "street"};
    write_file("s.ini", "[world]\nlevels = levels.csv\nstairs = stairs.csv\n[trace]\nfps = 5\n");
    for (uint32_t seed = 0; seed < 2 * COUNT_OF(scenes); seed++) {
        Random random = random_stream(seed, 0, 0);
        const RandomBuilding building = {
            uniform_between(&random, 0, 2 * M_PI), uniform_between(&random, 0.8, 6),
            uniform_between(&random, 1, 3), seed % 4 == 1 ? (Point){5e5, 66e5} : (Point){0, 0},
            2 + (int)random_below(&random, 2)};
        const char *scene = scenes[seed % COUNT_OF(scenes)];
        Text floor = write_random(&building, &random, scene[0] == 'w');
        const Printed *run = run_ok("s.ini -o t.h5 --set run.model=%s", scene);
        assert_string_equal(words_of(run, "status"), "finished");
        assert_true(check_heights(&building, floor.bytes) >= building.length / 2 - 0.01);
        text_free(&floor);
    }
}

static void a_tower_gives_one_result_on_any_threads_and_kernel(void **state)
{
    const char *const start = "configs/walk/tower/tower.ini --set run.duration=25";
    const Printed *run =
        shell("for how in -j1 -j3 '--kernel scalar'; do crowdrun run %s/%s $how | grep state_hash; "
              "done | uniq -c",
              project_root(), start);
    assert_mentions(run->out, " 3 state_hash");
}

static void a_sweep_keeps_the_files_of_its_levels(void **state)
{
    write_building(6, "stairs");
    write_file("p.csv", "x,y,goal_x,goal_y\n5,5,25,5\n");
    const Printed *run = shell(
        "printf '[crowd]\\npeople = p.csv\\n[sweep]\\nworld.stairs_up_speed = 0.3, 0.6\\n' "
        ">>s.ini && crowdrun sweep s.ini -o out >/dev/null && rm *.wkt *.csv && "
        "crowdrun sweep out/experiment.ini -o again >/dev/null && cmp out/runs.csv again/runs.csv");
    require(run->status == 0, "%s", run->err);
    assert_string_equal(shell("grep -c finished again/runs.csv")->out, "2\n");
}

#define RUN "crowdrun run s.ini --set crowd.people=p.csv"

static void faults_in_a_building_are_named(void **state)
{
    write_building(6, "stairs");
    write_file("p.csv", "x,y,goal_x,goal_y,level\n5,5,25,5,roof\n");
    assert_refused(65, RUN, "p.csv:2", "no level 'roof'", "low, high");
    write_file("p.csv", "x,y,goal_x,goal_y,level\n5,5,25,5,high\n");
    assert_refused(65, RUN, "p.csv:2", "outside the walkable area on level 'high'");
    write_file("p.csv", "x,y,goal_x,goal_y\n5,5,25,5\n");
    assert_refused(65, RUN " --set run.model=audience", "world.levels", "nobody walks");
    write_file("stairs.csv",
               FLIGHTS "main,low,high,\"LINESTRING (11 4, 11 6)\",\"LINESTRING (20 4, 20 6)\",\n");
    assert_refused(65, RUN, "stairs.csv:2", "'main'", "does not touch the floor", "1.00 m");
    write_file("stairs.csv",
               FLIGHTS "main,low,high,\"LINESTRING (20 4, 20 6)\",\"LINESTRING (10 4, 10 6)\",\n");
    assert_refused(65, RUN, "stairs.csv:2", "swapped");
    // The stairwell is cut out of the upper floor only.
    write_file("low.wkt", "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0))");
    write_file("high.wkt",
               "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0), (10 4, 20 4, 20 6, 10 6, 10 4))");
    write_file("stairs.csv", FLIGHTS "main,low,high," EDGES ",\n");
    assert_refused(65, RUN, "stairs.csv:2", "level 'low'", "as a hole");
    write_building(6, "stairs");
    write_file("stairs.csv", FLIGHTS "a,low,high," EDGES ",\nb,low,high," EDGES ",\n");
    assert_refused(65, RUN, "stairs.csv:3", "'a'", "side by side");
    write_file("stairs.csv", FLIGHTS "a,low,high," EDGES ",lift\n");
    assert_refused(65, RUN, "stairs.csv:2", "lift", "escalator");
    write_file("levels.csv", "level,elevation,geometry\nlow,0,low.wkt\nhigh,3,gone.wkt\n");
    assert_refused(66, RUN, "levels.csv:3", "gone.wkt");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\ngeometry = low.wkt\nstairs = stairs.csv\n");
    assert_refused(65, RUN, "s.ini:5", "needs world.levels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_are_walked_at_weidmanns_speeds_in_every_style),
        cmocka_unit_test(ramps_follow_tobler_and_escalators_carry_everyone_alike),
        cmocka_unit_test(the_trace_has_the_height_and_the_level_of_each_position),
        cmocka_unit_test(people_on_different_levels_never_meet),
        cmocka_unit_test(exits_populations_and_measures_take_a_level),
        cmocka_unit_test(an_exit_is_chosen_by_the_time_across_levels),
        cmocka_unit_test(a_ramp_that_does_not_rise_acts_as_a_corridor),
        cmocka_unit_test(every_model_that_walks_keeps_to_floors_and_flights),
        cmocka_unit_test(a_tower_gives_one_result_on_any_threads_and_kernel),
        cmocka_unit_test(a_sweep_keeps_the_files_of_its_levels),
        cmocka_unit_test(faults_in_a_building_are_named),
    };
    return RUN_TESTS(tests);
}
