// People with start times, and what a scenario measures of them.
#include "engine/sim/entry_queue.h"
#include "support/loaded_trace.h"

#define HALL "POLYGON ((0 0, 30 0, 30 4, 0 4, 0 0))"

static void set_scene(const char *people)
{
    write_file("p.csv", "%s", people);
    write_file("g.wkt", HALL);
    write_file("s.ini", "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\npeople = p.csv\n"
                        "speed = 1\nspeed_sd = 0\n[motion]\nnoise = 0\n");
}

static void people_enter_at_their_time_and_place(void **state)
{
    set_scene("x,y,goal_x,goal_y,Start Time\n1,1,11.25,1,200\n1,3,11.25,3,2.03\n1,1,11.25,1,2.3\n");
    const Printed *output = run_ok("s.ini -o t.h5 --set trace.fps=40");
    assert_string_equal(words_of(output, "status"), "finished");
    assert_near(number_of(output, "travel_time"), 10, 1e-9);
    assert_near(number_of(output, "evacuation_time"), 210, 1e-9);
    assert_near(number_of(output, "agent_steps"), 300, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    const double times[] = {200, 2.1, 2.3};
    for (uint32_t agent = 0; agent < 3; agent++) {
        assert_near(first_frame_of(&recording, agent), times[agent] * 40, 1e-9);
        assert_near(pose_at(&recording, first_frame_of(&recording, agent), agent)->at.x, 1, 1e-6);
    }
    loaded_trace_free(&recording);
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    output = run_ok("s.ini --set run.duration=100");
    assert_string_equal(words_of(output, "status"), "timeout");
    assert_mentions(output->err, "1 of the people had not entered");
    set_scene("x,y,goal_x,goal_y,start_time\n1,1,9,1,-2\n");
    assert_refused(65, "crowdrun run s.ini", "p.csv:2", "start_time");
}

static void a_start_that_is_taken_is_waited_for_in_turn(void **state)
{
    set_scene(
        "x,y,goal_x,goal_y,start_time\n1,2,20,2,0.2\n1,2,20,2,\n1,2,20,2,0.1\n1,2,20,2,0.2\n");
    const Printed *output = run_ok("s.ini -o t.h5");
    assert_mentions(output->err, "3 of the people found their start taken");
    assert_near(number_of(output, "overlaps"), 0, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    assert_int_equal(first_frame_of(&recording, 1), 0);
    assert_int_equal(first_frame_of(&recording, 2), 4);
    assert_true(first_frame_of(&recording, 0) > 4);
    assert_true(first_frame_of(&recording, 3) > first_frame_of(&recording, 0));
    loaded_trace_free(&recording);
}

static void a_start_that_stays_taken_is_a_stall(void **state)
{
    set_scene("x,y,goal_x,goal_y,start_time\n1,2,5,2,0\n5,2,9,2,20\n");
    const Printed *output = run_ok("s.ini --set walk.on_arrival=stay");
    assert_string_equal(words_of(output, "status"), "stalled");
    assert_mentions(output->err, "1 stuck: agent 1 waiting to enter at (5.00, 2.00)");
    assert_near(number_of(output, "simulated_time"), 80, 1);
}

// The spawn area could not hold a tenth of them at once.
// Against the plain rule: at each tick, everyone who is due is tried in order of time and row.
static void only_the_first_at_each_start_is_tried_with_the_same_result(void **state)
{
    enum { PEOPLE = 300, STARTS = 6, STAY = 3 };
    Random random = random_stream(1, 0, 0);
    Pool pool = {0};
    double times[PEOPLE];
    uint32_t expected[PEOPLE] = {0};
    Crowd crowd = crowd_create(PEOPLE, &pool);
    for (uint32_t i = 0; i < PEOPLE; i++) {
        times[i] = 1 + random_below(&random, 40);
        crowd.position[i] = (Vec2){0.25F * (float)random_below(&random, STARTS), 0};
    }
    EntryQueue entries =
        entry_queue_create(&(People){PEOPLE, .start_time = times}, 1, 0.2F, &crowd, &pool);
    for (uint32_t tick = 1; entries.entered < PEOPLE; tick++) {
        crowd.present_count = 0;
        for (uint32_t i = 0; i < PEOPLE; i++) {
            if (expected[i] > 0 && tick < expected[i] + STAY)
                crowd.present[crowd.present_count++] = i;
        }
        for (uint32_t turn = PEOPLE; turn < PEOPLE * min_u32(tick + 1, 41); turn++) {
            const uint32_t i = turn % PEOPLE;
            bool enters = expected[i] == 0 && (uint32_t)times[i] == turn / PEOPLE;
            for (uint32_t k = 0; enters && k < PEOPLE; k++)
                enters = expected[k] == 0 || tick >= expected[k] + STAY ||
                         vec_distance(crowd.position[i], crowd.position[k]) > 0.35F;
            expected[i] = enters ? tick : expected[i];
        }
        entry_queue_admit(&entries, tick, &crowd);
        assert_between(entries.front_count, 0, STARTS);
    }
    assert_memory_equal(entries.tick, expected, sizeof expected);
    pool_free(&pool);
}

static void a_stream_of_people_gives_one_trace_in_every_model(void **state)
{
    Text table = {0};
    Random random = random_stream(1, 0, 0);
    text_print(&table, "goal_x,goal_y,start_time\n");
    for (int i = 0; i < 300; i++)
        text_print(&table, "29,2,%.2f\n", i % 100 == 0 ? 0 : uniform_between(&random, 0, 150));
    set_scene(table.bytes);
    text_free(&table);
    write_file("a.wkt", "POLYGON ((0 0, 1 0, 1 4, 0 4, 0 0))");
    const char *const models[] = {"walk", "personality"};
    for (int m = 0; m < 2; m++) {
#define STREAM "s.ini --set walk.spawn=a.wkt --set run.duration=240 --set run.model=%s "
        const Printed *output = run_ok(STREAM "-j 1 --kernel scalar -o one.h5", models[m]);
        assert_string_equal(words_of(output, "status"), "finished");
        if (m == 0)
            assert_between(number_of(output, "overlaps"), 0, 0.005);
        else
            assert_between(number_of(output, "longest_block"), 0, 60);
        run_ok(STREAM "-j 3 -o three.h5", models[m]);
        assert_int_equal(shell("cmp one.h5 three.h5")->status, 0);
    }
}

// Five pass x = 10 at 1 m/s, 5 s apart, and each spends 2 s of the window's 25 in the 8 m2.
static void set_measured_scene(void)
{
    set_scene("x,y,goal_x,goal_y,start_time\n0.95,2,29,2,0\n0.95,2,29,2,5\n0.95,2,29,2,10\n"
              "0.95,2,29,2,15\n0.95,2,29,2,20\n");
    write_file("area.wkt", "POLYGON ((10 0, 12 0, 12 4, 10 4, 10 0))");
    write_file("line.wkt", "LINESTRING (10 0, 10 4)");
    assert_int_equal(shell("printf '[measure]\\narea = area.wkt\\nline = line.wkt\\nstart = 8\\n"
                           "end = 32.9\\n' | cat s.ini - > m.ini")
                         ->status,
                     0);
}

static void a_scenario_measures_as_statsreport_does(void **state)
{
    set_measured_scene();
    const Printed plain = *run_ok("s.ini");
    const Printed outputs[] = {*run_ok("m.ini -o t.h5"),
                               *shell("statsreport measure t.h5 --area area.wkt --line line.wkt "
                                      "--frames 80:329 --format csv")};
    for (int i = 0; i < 2; i++) {
        assert_near(number_of(&outputs[i], "area_speed"), 1, 1e-4);
        assert_near(number_of(&outputs[i], "density"), 5 * 2 / 25.0 / 8, 1e-9);
        assert_near(number_of(&outputs[i], "max_density"), 1 / 8.0, 0);
        assert_near(number_of(&outputs[i], "crossings"), 5, 0);
        assert_near(number_of(&outputs[i], "flow"), 0.2, 1e-9);
        assert_near(number_of(&outputs[i], "specific_flow"), 0.05, 1e-9);
    }
    assert_mentions(outputs[0].out, words_of(&plain, "state_hash"));
    assert_null(strstr(plain.out, "density"));
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
}

static void measures_are_columns_of_a_sweep(void **state)
{
    set_measured_scene();
    const Printed *output = shell("crowdrun sweep s.ini -o out --set measure.line=line.wkt --set "
                                  "sweep.measure.trim=0,2 >/dev/null && cat out/runs.csv");
    assert_mentions(
        output->out,
        ",overlaps,crossings,flow,specific_flow,entry_delay,time_95,most_exit_changes,crossings_"
        "rightward,crossings_leftward,flow_rightward,flow_leftward,state_hash,");
    assert_mentions(output->out, ",5,0.2,0.05,");
    assert_mentions(output->out, ",5,undefined,undefined,");
}

static void a_measure_that_cannot_be_taken_is_refused(void **state)
{
    set_measured_scene();
    assert_refused(65, "crowdrun run m.ini --set measure.start=40", "measure.start", "measure.end");
    assert_refused(65, "crowdrun run m.ini --set measure.line=area.wkt", "area.wkt", "LINESTRING");
    assert_refused(65, "crowdrun run m.ini --set 'measure.line=LINESTRING (1 0, 1 4)'",
                   "name of a file");
    write_file("line.wkt", "LINESTRING (1000 0, 1000 400)");
    assert_refused(65, "crowdrun run m.ini", "line.wkt", "outside the walkable area");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_enter_at_their_time_and_place),
        cmocka_unit_test(a_start_that_is_taken_is_waited_for_in_turn),
        cmocka_unit_test(a_start_that_stays_taken_is_a_stall),
        cmocka_unit_test(only_the_first_at_each_start_is_tried_with_the_same_result),
        cmocka_unit_test(a_stream_of_people_gives_one_trace_in_every_model),
        cmocka_unit_test(a_scenario_measures_as_statsreport_does),
        cmocka_unit_test(measures_are_columns_of_a_sweep),
        cmocka_unit_test(a_measure_that_cannot_be_taken_is_refused),
    };
    return RUN_TESTS(tests);
}
