// A recorded or standing visitor, in every model.
#include "engine/locomotion/registry.h"
#include "models/registry.h"
#include "support/loaded_trace.h"

#define HALL "POLYGON ((0 0, 24 0, 24 4, 0 4, 0 0))"

static void write_hall(const char *model)
{
    write_file("hall.wkt", HALL);
    write_file("exit.wkt", "POLYGON ((23 0, 24 0, 24 4, 23 4, 23 0))");
    write_file("s.ini",
               "[run]\nmodel = %s\nduration = 12\n[world]\ngeometry = hall.wkt\n[crowd]\nagents = "
               "120\n[walk]\nexit = exit.wkt\n[trace]\nfps = 25\n",
               model);
}

static uint32_t visitor_of(const LoadedTrace *recording)
{
    uint32_t found = 0;
    double marks = 0;
    for (uint32_t agent = 0; agent < recording->agents; agent++) {
        marks += constant_of(recording, "visitor", agent);
        found = constant_of(recording, "visitor", agent) == 1 ? agent : found;
    }
    assert_near(marks, 1, 0);
    return found;
}

static double least_distance(const char *path, size_t first_frame)
{
    LoadedTrace recording = loaded_trace_read(path);
    const uint32_t visitor = visitor_of(&recording);
    double least = INFINITY;
    for (size_t frame = first_frame; frame < recording.frames; frame++) {
        for (uint32_t agent = 0; agent < recording.agents; agent++) {
            if (agent != visitor)
                least = fmin(least, distance_between(pose_at(&recording, frame, agent)->at,
                                                     pose_at(&recording, frame, visitor)->at));
        }
    }
    loaded_trace_free(&recording);
    return least;
}

static void nobody_comes_within_40_cm_of_a_visitor_who_stands(void **state)
{
    static const char *const CONDITIONS[] = {"run.dt=0.1", "run.dt=0.5", "run.dt=0.04",
                                             "crowd.radius=0.1", "crowd.speed=3"};
    Random random = random_stream(22, 0, 0);
    write_hall("walk");
    for (size_t s = 0; LOCOMOTIONS[s] != NULL; s++) {
        for (size_t c = 0; c < COUNT_OF(CONDITIONS); c++) {
            run_ok("s.ini --set motion.style=%s --set %s --set 'visitor.start=%f %f' --seed %zu -o "
                   "t.h5",
                   MOTION_SECTION.keys[0].choices[s], CONDITIONS[c],
                   uniform_between(&random, 14, 22), uniform_between(&random, 0.3, 3.7), c);
            // The upper bound shows that people did pass by.
            assert_between(least_distance("t.h5", 0), 0.4, 0.8);
            LoadedTrace recording = loaded_trace_read("t.h5");
            assert_between(least_wall_distance(&recording), c == 3 ? 0.098 : 0.198, INFINITY);
            loaded_trace_free(&recording);
        }
    }
}

static void someone_who_comes_head_on_gets_past(void **state)
{
    write_hall("walk");
    write_file("people.csv", "x,y,goal_x,goal_y\n2,2,8,2\n");
    for (size_t s = 0; LOCOMOTIONS[s] != NULL; s++)
        assert_near(number_of(run_ok("s.ini --set crowd.people=people.csv --set 'visitor.start=5 "
                                     "2' --set run.duration=20 --set motion.style=%s",
                                     MOTION_SECTION.keys[0].choices[s]),
                              "arrived"),
                    1, 0);
}

static void latecomers_wait_for_a_start_that_the_visitor_takes(void **state)
{
    write_hall("walk");
    write_file("people.csv", "x,y,start_time\n5,2,1\n5.1,2,0\n");
    write_file("path.csv", "time,x,y\n0,5,2\n4,5,2\n6,3,2\n");
    const Printed *output =
        run_ok("s.ini --set crowd.people=people.csv --set visitor.path=path.csv "
               "--set run.duration=40 -o t.h5");
    assert_near(number_of(output, "arrived"), 2, 0);
    assert_between(number_of(output, "entry_delay"), 3.4 / 2, 3.6 / 2);
    assert_between(least_distance("t.h5", 0), 0.4, 0.5);
}

static void someone_whom_the_visitor_walks_into_steps_back(void **state)
{
    write_hall("walk");
    write_file("people.csv", "x,y,reaction_time\n5,2,100\n");
    write_file("path.csv", "time,x,y\n0,3,2\n1,4.9,2.02\n");
    run_ok("s.ini --set crowd.people=people.csv --set visitor.path=path.csv -o t.h5");
    assert_between(least_distance("t.h5", 50), 0.4, 0.5);
}

static void every_model_takes_a_visitor_and_repeats_it(void **state)
{
    write_file("path.csv", "time,x,y,heading\n0,2,2,0\n8,10,2,90\n");
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        write_hall(MODELS[m]->name);
        write_file("hall.wkt", "POLYGON ((0 0, 60 0, 60 30, 0 30, 0 0))");
        const double crowd = number_of(run_ok("s.ini --set run.duration=1"), "agents");
        const Printed *output = run_ok("s.ini --set visitor.path=path.csv -j 3 -o t.h5");
        assert_near(number_of(output, "agents"), crowd, 0);
        assert_near(number_of(output, "visitor_distance"), 8, 1e-4);
        const double nearest = number_of(output, "visitor_nearest");
        assert_mentions(shell("crowdrun verify t.h5 -j 1 --kernel scalar")->out, "identical");
        LoadedTrace recording = loaded_trace_read("t.h5");
        const uint32_t visitor = visitor_of(&recording);
        assert_near(recording.agents, crowd + !model_hooks(MODELS[m])->has_observer, 0);
        assert_near(pose_at(&recording, 100, visitor)->at.x, 6, 1e-5);
        assert_near(pose_at(&recording, 100, visitor)->heading, 45, 0.01);
        assert_near(pose_at(&recording, 300, visitor)->at.x, 10, 1e-5);
        const char *const *actions = trace_channel(&recording.trace.header, "action")->names;
        assert_string_equal(actions[pose_at(&recording, 100, visitor)->action], "walk");
        assert_string_equal(actions[pose_at(&recording, 300, visitor)->action], "idle");
        loaded_trace_free(&recording);
        assert_near(least_distance("t.h5", 0), nearest, 0.05);
    }
}

static void the_visitor_is_the_observer_of_rules_and_is_looked_at(void **state)
{
    write_hall("walk");
    write_file("people.csv", "x,y,speed\n2,2,1\n18,2,1\n");
    write_file(
        "rules.csv",
        "name,when,movement,pose,seconds\nfilm,observer within 2.6,face observer,filming,2\n");
    const Printed *output =
        run_ok("s.ini --set crowd.people=people.csv --set crowd.behaviours=rules.csv "
               "--set 'visitor.start=10 2 180' --set trace.fps=10 -o t.h5");
    assert_string_equal(output->err, "");
    assert_near(number_of(output, "played_by_film"), 1, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    const Event *start = recording.events;
    while (!event_is(&recording, start, "behaviour_start"))
        start++;
    const size_t number = (size_t)lround(start->time * 10);
    assert_between(pose_at(&recording, number, 0)->at.x, 7, 7.15);
    const size_t frames[] = {0, number - 5};
    for (size_t i = 0; i < 2; i++) {
        Frame frame;
        Error error;
        assert_true(trace_read_frame(&recording.trace, frames[i], &frame, &error));
        assert_near(channel_at(&recording.trace.header, &frame, "looks_at_visitor", 0), i, 0);
        assert_near(channel_at(&recording.trace.header, &frame, "looks_at_visitor", 1), 0, 0);
    }
    loaded_trace_free(&recording);
}

static void people_step_aside_from_where_the_visitor_walks_and_not_looks(void **state)
{
    write_hall("walk");
    write_file("people.csv", "x,y,speed\n10,2.2,0.05\n");
    write_file("rules.csv", "name,when,movement,pose\naside,observer within 3,step aside,walk\n");
    for (int heading = 0; heading <= 90; heading += 90) {
        write_file("path.csv", "time,x,y,heading\n0,4,2,%d\n12,10,2,%d\n", heading, heading);
        run_ok("s.ini --set crowd.people=people.csv --set crowd.behaviours=rules.csv --set "
               "visitor.path=path.csv -o t.h5");
        LoadedTrace recording = loaded_trace_read("t.h5");
        assert_between(pose_at(&recording, 250, 0)->at.y, 2.3, 4);
        loaded_trace_free(&recording);
    }
}

static void in_the_street_only_those_whom_the_visitor_nears_act(void **state)
{
    write_hall("street");
    write_file("way.csv", "x,y\n1,2\n23,2\n");
    write_file("spots.csv", "x,y\n8,3.5\n16,3.5\n");
    write_file("scene.csv", "behaviour,affect\nLA_YELL_PERSONAL,0.5\nLA_YELL_PERSONAL,0.5\n");
    write_file("half.csv", "time,x,y\n0,1,2.5\n10,11,2.5\n");
    write_file("whole.csv", "time,x,y\n0,1,2.5\n11,23,2.5\n");
    write_file("far.csv", "time,x,y\n0,1,0.5\n11,23,0.5\n");
    const char *street = "s.ini --set street.way=way.csv --set street.spawn_points=spots.csv "
                         "--set street.scene=scene.csv --set crowd.agents=";
    const Printed *output = run_ok("%s --set visitor.path=half.csv", street);
    assert_near(number_of(output, "fired"), 1, 0);
    assert_string_equal(words_of(output, "status"), "timeout");
    output = run_ok("%s --set visitor.path=whole.csv", street);
    assert_near(number_of(output, "fired"), 2, 0);
    assert_between(number_of(output, "observer_time"), 10.5, 10.6);
    assert_near(number_of(run_ok("%s --set visitor.path=far.csv", street), "fired"), 0, 0);
}

static void a_visitor_is_avoided_on_its_own_level_alone(void **state)
{
    write_hall("walk");
    write_file("levels.csv", "level,elevation,geometry\nground,0,hall.wkt\nupper,3,hall.wkt\n");
    write_file("people.csv", "x,y,level,speed\n8,2,ground,1\n");
    const char *house =
        "s.ini --set world.geometry= --set world.levels=levels.csv --set crowd.people=people.csv";
    write_file("path.csv", "time,x,y,level\n0,12,2,upper\n");
    assert_string_equal(
        words_of(run_ok("%s --set visitor.path=path.csv", house), "visitor_nearest"), "undefined");
    write_file("path.csv", "time,x,y,floor\n0,12,2,0.02\n");
    assert_between(number_of(run_ok("%s --set visitor.path=path.csv", house), "visitor_nearest"),
                   0.4, 1);
    assert_string_equal(
        words_of(run_ok("%s --set 'visitor.start=12 2' --set visitor.level=upper", house),
                 "visitor_nearest"),
        "undefined");
}

static void a_head_log_is_a_path_with_gaps_pauses_and_teleports(void **state)
{
    write_hall("walk");
    write_file(
        "head.csv",
        "frame,real_time,unix_time,trace_time,x,y,z,heading,pitch,roll,facing,nearest,nearest_"
        "distance,riding,focused,paused,speed,action\n"
        "0,0,1,0,undefined,undefined,undefined,undefined,0,0,undefined,1,1,undefined,1,0,1,none\n"
        "1,1,2,1,2,2,1.6,170,0,0,undefined,1,1,undefined,1,0,1,none\n"
        "2,2,3,2,9,9,1.6,0,0,0,undefined,1,1,undefined,1,1,1,pause\n"
        "3,9,4,2,3,2,1.6,-170,0,0,undefined,1,1,undefined,1,0,1,play\n"
        "4,9.4,5,2.4,13,2,1.6,0,0,0,undefined,1,1,undefined,1,0,1,teleport\n");
    const Printed *output = run_ok("s.ini --set visitor.path=head.csv --set trace.fps=10 -o t.h5");
    assert_string_equal(output->err, "");
    assert_near(number_of(output, "visitor_distance"), 1, 1e-4);
    LoadedTrace recording = loaded_trace_read("t.h5");
    const uint32_t visitor = visitor_of(&recording);
    const double expected[][2] = {{0, 2}, {15, 2.5}, {23, 3}, {24, 13}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(pose_at(&recording, (size_t)expected[i][0], visitor)->at.x, expected[i][1],
                    1e-5);
    assert_near(fabsf(pose_at(&recording, 15, visitor)->heading), 180, 0.01);
    loaded_trace_free(&recording);
}

static void a_sweep_can_compare_visitors(void **state)
{
    write_hall("walk");
    write_file("still.csv", "time,x,y\n0,5,2\n");
    write_file("walking.csv", "Time;X;Y\r\n0;5;2\r\n2;7,5;2\r\n");
    const Printed *output =
        shell("printf '[sweep]\\nseeds = 1:2\\nvisitor.path = still.csv, walking.csv\\n' >>s.ini "
              "&& crowdrun sweep s.ini -o d >/dev/null && "
              "crowdrun verify d/traces/run-000003.h5");
    assert_mentions(output->out, "identical");
    Table runs = read_table("d/runs.csv");
    size_t column = 0;
    double metres[4] = {0};
    Error error;
    assert_true(table_require(&runs, "visitor_distance", &column, &error) &&
                table_numbers(&runs, column, metres, &error));
    assert_near(metres[0], 0, 0);
    assert_near(metres[3], 2.5, 1e-4);
    table_free(&runs);
}

static void a_timeline_can_order_a_rule(void **state)
{
    write_hall("walk");
    write_file("rules.csv", "name,when,movement,pose,chance\nwave,cue never,stay,idle,0\n");
    write_file("line.csv",
               "time,who,what,value,seconds\n0.5,ids 3-4,rule,wave,2\n1,,note,\"=a, b\",\n");
    const Printed *output =
        run_ok("s.ini --set crowd.behaviours=rules.csv --set crowd.timeline=line.csv");
    assert_near(number_of(output, "played_by_wave"), 2, 0);
    assert_near(number_of(output, "played_time_wave"), 4, 1e-9);
    write_file("line.csv", "time,who,what,value\n0.5,3,rule,wove\n");
    assert_refused(
        65, "crowdrun run s.ini --set crowd.behaviours=rules.csv --set crowd.timeline=line.csv",
        "line.csv:2", "'wave'");
}

static void saved_paths_and_timelines_read_back_whatever_the_decimal_mark(void **state)
{
    // As a session saves them, as a spreadsheet saves them again, and with semicolons.
    static const char *const TABLES[][2] = {
        {"time,x,y,heading,floor\n0,5,2,0,0\n1.250,7.125,2,0,0\n",
         "time,who,what,value,seconds\n0.5,3-4,rule,wave,1.200\n"},
        {"time,x,y\n0,5,2\n\"1,250\",\"7,125\",2\n",
         "time,who,what,value,seconds\n0,3-4,rule,wave,\"1,200\"\n"},
        {"time;x;y\n0;5;2\n1,250;7,125;2\n1.000;7,125;2\n",
         "time;who;what;value;seconds\n0,5;3-4;rule;wave;1,200\n"}};
    write_hall("walk");
    write_file("rules.csv", "name,when,movement,pose,chance\nwave,cue never,stay,idle,0\n");
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        write_file("path.csv", "%s", TABLES[i][0]);
        write_file("line.csv", "%s", TABLES[i][1]);
        const Printed *output = run_ok(
            "s.ini --set run.decimal_mark=comma --set run.duration=2 --set visitor.path=path.csv "
            "--set crowd.behaviours=rules.csv --set crowd.timeline=line.csv");
        assert_near(number_of(output, "visitor_distance"), 2.125, 1e-3);
        assert_near(number_of(output, "played_time_wave"), 2.4, 1e-6);
    }
}

static void a_bad_visitor_is_refused(void **state)
{
    static const char *const PATHS[][3] = {
        {"time,x,y\n2,5,2\n1,6,2\n", "path.csv:3", "in order of time"},
        {"time,x,y\n0,5000,2000\n", "none of it is on the floor", "metres"},
        {"time,x\n0,5\n", "path.csv", "'y'"},
        {"time,x,y\n0,,\n", "path.csv", "no row has a position"},
        {"time,x,y\n0,5,two\n", "path.csv:2", "two"}};
    write_hall("walk");
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        write_file("path.csv", "%s", PATHS[i][0]);
        assert_refused(65, "crowdrun run s.ini --set visitor.path=path.csv", PATHS[i][1],
                       PATHS[i][2]);
    }
    assert_refused(65, "crowdrun run s.ini --set 'visitor.start=5'", "visitor.start",
                   "X Y HEADING");
    assert_refused(65, "crowdrun run s.ini --set 'visitor.start=50 2'", "visitor.start",
                   "not on the floor");
    assert_refused(65, "crowdrun run s.ini --set visitor.live=true", "crowdview --live");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_comes_within_40_cm_of_a_visitor_who_stands),
        cmocka_unit_test(someone_who_comes_head_on_gets_past),
        cmocka_unit_test(latecomers_wait_for_a_start_that_the_visitor_takes),
        cmocka_unit_test(someone_whom_the_visitor_walks_into_steps_back),
        cmocka_unit_test(every_model_takes_a_visitor_and_repeats_it),
        cmocka_unit_test(the_visitor_is_the_observer_of_rules_and_is_looked_at),
        cmocka_unit_test(people_step_aside_from_where_the_visitor_walks_and_not_looks),
        cmocka_unit_test(in_the_street_only_those_whom_the_visitor_nears_act),
        cmocka_unit_test(a_visitor_is_avoided_on_its_own_level_alone),
        cmocka_unit_test(a_head_log_is_a_path_with_gaps_pauses_and_teleports),
        cmocka_unit_test(a_sweep_can_compare_visitors),
        cmocka_unit_test(a_timeline_can_order_a_rule),
        cmocka_unit_test(saved_paths_and_timelines_read_back_whatever_the_decimal_mark),
        cmocka_unit_test(a_bad_visitor_is_refused),
    };
    return RUN_TESTS(tests);
}
