// Reaction times, trait scales and appearance in the table of people.
#include "support/loaded_trace.h"

static const char *const STYLES[] = {"headway", "pedestrian", "orca"};

static void set_scene(const char *floor, const char *people)
{
    write_file("p.csv", "%s", people);
    write_file("g.wkt", "%s", floor);
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\npeople = p.csv\n");
}

static size_t first_move(const LoadedTrace *trace, uint32_t agent)
{
    size_t frame = 1;
    while (frame < trace->frames && !(distance_between(pose_at(trace, frame, agent)->at,
                                                       pose_at(trace, frame - 1, agent)->at) > 0))
        frame++;
    return frame;
}

// The wait is longer than walk.stall_time, and than any style's patience.
static void nobody_squeezes_past_someone_who_is_reacting(void **state)
{
    set_scene("POLYGON ((0 0, 20 0, 20 0.7, 0 0.7, 0 0))",
              "x,y,goal_x,goal_y,reaction_time,start_time\n8,0.35,19,0.35,90,\n5,0.3,19,0.35,,\n"
              "4,0.4,19,0.35,,\n3,0.3,19,0.35,0,\n1,0.35,19,0.35,4.25,10\n");
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        const Printed *output = run_ok("s.ini -o t.h5 --set motion.style=%s", STYLES[i]);
        assert_string_equal(words_of(output, "status"), "finished");
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_int_equal(first_move(&trace, 0), 901);
        assert_int_equal(first_move(&trace, 4), 144);
        for (size_t frame = 0; frame <= 900; frame++) {
            for (uint32_t agent = 1; agent < 4; agent++) {
                assert_true(pose_at(&trace, frame, agent)->at.x < 8);
                assert_true(distance_between(pose_at(&trace, frame, agent)->at,
                                             pose_at(&trace, frame, 0)->at) > 0.399);
            }
        }
        loaded_trace_free(&trace);
    }
}

static void walkers_go_round_those_who_are_reacting(void **state)
{
    set_scene(ROOM, "x,y,goal_x,goal_y,reaction_time\n1,5,9,5,\n5,5.02,5,9,100\n5,5.45,5,9,100\n");
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        const Printed *output =
            run_ok("s.ini --set run.duration=20 --set motion.style=%s", STYLES[i]);
        assert_near(number_of(output, "arrived"), 1, 0);
    }
}

static void check_crowd_keeps_off(const LoadedTrace *trace, uint32_t agent)
{
    const size_t last = (size_t)ceil(constant_of(trace, "reaction_time", agent) * 10 - 1e-6);
    assert_true(first_move(trace, agent) > last);
    for (size_t frame = 0; frame < last; frame++) {
        for (uint32_t other = 0; other < trace->agents; other++)
            assert_false(other != agent &&
                         distance_between(pose_at(trace, frame, agent)->at,
                                          pose_at(trace, frame, other)->at) < 0.398);
    }
}

static void a_crowd_moves_nobody_who_is_reacting(void **state)
{
    static const char *const MODELS[] = {"walk", "basic", "personality", "village"};
    Random random = random_stream(1, 0, 0);
    Text people = {0};
    text_print(&people, "goal_x,goal_y,reaction_time\n");
    for (int agent = 0; agent < 80; agent++)
        text_print(&people, "9,9,%.2f\n", agent % 2 * uniform_between(&random, 1, 25));
    set_scene("POLYGON ((0 0, 16 0, 16 16, 0 16, 0 0))", people.bytes);
    text_free(&people);
    for (size_t i = 0; i < COUNT_OF(MODELS) * COUNT_OF(STYLES); i++) {
        run_ok("s.ini -o t.h5 --set run.duration=30 --set run.model=%s --set motion.style=%s",
               MODELS[i / 3], STYLES[i % 3]);
        assert_int_equal(shell("crowdrun verify t.h5 --kernel scalar")->status, 0);
        LoadedTrace trace = loaded_trace_read("t.h5");
        for (uint32_t agent = 1; agent < 80; agent += 2)
            check_crowd_keeps_off(&trace, agent);
        loaded_trace_free(&trace);
    }
}

static void scores_of_a_questionnaire_are_a_table_of_people(void **state)
{
    set_scene(ROOM, "");
    write_file("key.csv", "scale,item,reversed,low,high,combine\nExtraversion,q1,no,1,5,mean\n"
                          "Extraversion,q2,yes,1,5,mean\nN,q3,no,1,5,mean\n");
    write_file("answers.csv", "id,sex,age,q1,q2,q3\nP1,2,31,5,2,1\nP2,1,45,1,4,3\nP3,1,,2,2,\n");
    assert_int_equal(shell("statsreport score answers.csv --key key.csv -o p.csv")->status, 0);
    assert_refused(65, "crowdrun run s.ini --set run.model=personality", "p.csv:2",
                   "crowd.trait_scale");
    assert_refused(65, "crowdrun run s.ini --set run.model=personality --set crowd.trait_scale=0:4",
                   "p.csv:2", "4.5 is outside");
    const Printed *output = run_ok("s.ini -o t.h5 --set run.model=personality --set run.duration=1 "
                                   "--set 'crowd.trait_scale=1 to 5'");
    assert_mentions(output->err, "'2' is not female, male or other");
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    LoadedTrace trace = loaded_trace_read("t.h5");
    const double expected[] = {0.875, 0.125, 0.5};
    for (uint32_t agent = 0; agent < 3; agent++)
        assert_near(constant_of(&trace, "E", agent), expected[agent], 0);
    assert_near(constant_of(&trace, "N", 1), 0.5, 0);
    loaded_trace_free(&trace);
}

static void appearance_is_checked_and_stored(void **state)
{
    static const char *const MODELS[] = {"basic", "village"};
    set_scene(
        "POLYGON ((0 0, 30 0, 30 30, 0 30, 0 0))",
        "id,sex,age,height,character\n1,Female,31,1.7,nurse\n2,m,8,1.25,boy\n3,,,,\n4,f,,,Nurse\n");
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        run_ok("s.ini -o t.h5 --set run.duration=0 --set run.model=%s", MODELS[i]);
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_near(constant_of(&trace, "sex", 0), 0, 0);
        assert_near(constant_of(&trace, "sex", 1), 1, 0);
        assert_near(constant_of(&trace, "age", 1), 8, 0);
        assert_near(constant_of(&trace, "height", 1), 1.25, 0);
        assert_true(isnan(constant_of(&trace, "character", 2)));
        assert_near(constant_of(&trace, "character", 3), 0, 0);
        assert_string_equal(trace_input(&trace.trace.header, "character_names"),
                            "character,name\n0,nurse\n1,boy\n");
        loaded_trace_free(&trace);
    }
    static const char *const UNUSABLE[][2] = {
        {"height", "175"}, {"sex", "femal"}, {"age", "-3"}, {"age", "18-24"}};
    for (size_t i = 0; i < COUNT_OF(UNUSABLE); i++) {
        write_file("p.csv", "id,%s\n1,\n2,%s\n", UNUSABLE[i][0], UNUSABLE[i][1]);
        const Printed *output = run_ok("s.ini -o t.h5 --set run.duration=0 --set run.model=basic");
        assert_mentions(output->err, "p.csv:3");
        assert_mentions(output->err, UNUSABLE[i][1]);
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_true(isnan(constant_of(&trace, UNUSABLE[i][0], 1)));
        loaded_trace_free(&trace);
    }
    write_file("p.csv", "reaction_time\n-1\n");
    assert_refused(65, "crowdrun run s.ini --set run.model=basic", "p.csv:2", "reaction_time");
    write_file("p.csv", "id,height,reaction_time\n1,175,9\n");
    assert_mentions(
        run_ok("s.ini --set run.model=basic --set run.duration=1 --set run.edition=1")->err,
        "'reaction_time' is not used");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_squeezes_past_someone_who_is_reacting),
        cmocka_unit_test(walkers_go_round_those_who_are_reacting),
        cmocka_unit_test(a_crowd_moves_nobody_who_is_reacting),
        cmocka_unit_test(scores_of_a_questionnaire_are_a_table_of_people),
        cmocka_unit_test(appearance_is_checked_and_stored),
    };
    return RUN_TESTS(tests);
}
