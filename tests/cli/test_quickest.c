// Quickest routing, through the real binary.
#include "support/loaded_trace.h"
#include "support/oracle.h"

#define BOX(left, low, right, high)                                                                \
    "POLYGON ((" #left " " #low ", " #right " " #low ", " #right " " #high ", " #left " " #high    \
    ", " #left " " #low "))\n"

#define SHORTEST "--set walk.routing=shortest"

static void set_scene(const char *plan, const char *spawn, const char *exits, int agents)
{
    write_file("g.wkt", "%s", plan);
    write_file("s.wkt", "%s", spawn);
    write_file("e.txt", "%s", exits);
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\nagents = %d\n"
               "[walk]\nspawn = s.wkt\nexit = e.txt\n",
               agents);
}

static void set_unequal_exits(void)
{
    set_scene(BOX(0, 0, 20, 12) BOX(-1, 5.5, 0, 6.5) BOX(20, 4.5, 21, 7.5), BOX(0, 0, 9, 12),
              BOX(-1, 5.5, -0.5, 6.5) BOX(20.5, 4.5, 21, 7.5), 300);
}

// The doors pass about 2 and 6 people a second, and the far one is 8 s away. Both are then done at
// 44 s, with 87 people at the narrow one. People keep to their first choice until it takes 9 s and
// 30% longer, which at 2.5 people a second allows 137.
static void a_crowd_divides_between_exits_by_their_flows(void **state)
{
    set_unequal_exits();
    assert_near(number_of(run_ok("s.ini " SHORTEST), "exit_1"), 300, 0);
    for (int seed = 1; seed <= 3; seed++) {
        const Printed *run = run_ok("s.ini --seed %d", seed);
        assert_between(number_of(run, "exit_1"), 87, 137);
        assert_between(number_of(run, "evacuation_time"), 40, 62);
    }
}

static void changes_of_exit_are_events_and_few(void **state)
{
    set_unequal_exits();
    const double reported = number_of(run_ok("s.ini -o t.h5"), "most_exit_changes");
    LoadedTrace trace = loaded_trace_read("t.h5");
    uint32_t changes[300] = {0};
    int32_t exit_of[300] = {0};
    uint32_t most = 0;
    for (size_t i = 0; i < trace.trace.event_count; i++) {
        const Event *event = &trace.events[i];
        const int32_t agent = event->agents[0];
        if (event_is(&trace, event, "arrive")) {
            assert_int_equal(event->place, exit_of[agent]);
            continue;
        }
        assert_true(event_is(&trace, event, "change_exit"));
        assert_near(event->value, exit_of[agent], 0);
        exit_of[agent] = event->place;
        most = max_u32(most, ++changes[agent]);
    }
    assert_near(reported, most, 0);
    assert_between(most, 1, 3);
    loaded_trace_free(&trace);
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
}

static void a_second_door_is_used_when_the_first_is_jammed(void **state)
{
    set_scene(BOX(0, 0, 10, 14) BOX(10.2, 0, 20, 14) BOX(10, 2, 10.2, 3) BOX(10, 10, 10.2, 11),
              BOX(0, 0, 9, 7), BOX(19.5, 0, 20, 4), 200);
    write_file("far.wkt", "LINESTRING (10.1 10, 10.1 11)");
    const Printed *run = run_ok("s.ini --set measure.line=far.wkt " SHORTEST);
    const double alone = number_of(run, "evacuation_time");
    assert_near(number_of(run, "crossings"), 0, 0);
    run = run_ok("s.ini --set measure.line=far.wkt");
    assert_between(number_of(run, "crossings"), 60, 105);
    assert_between(number_of(run, "evacuation_time"), 0.5 * alone, 0.75 * alone);
}

static void someone_alone_walks_the_shortest_way(void **state)
{
    set_scene("POLYGON ((0 0, 12 0, 12 12, 10 12, 10 2, 0 2, 0 0))", BOX(0, 0, 8, 2),
              BOX(10, 11, 12, 12), 1);
    for (int seed = 1; seed <= 3; seed++) {
        const double shortest = number_of(run_ok("s.ini --seed %d " SHORTEST, seed), "distance");
        assert_near(number_of(run_ok("s.ini --seed %d", seed), "distance"), shortest, 0);
    }
}

// Laboratory doors pass 1.6 to 2.5 people a metre and second.
static void a_strip_along_a_wall_passes_as_many_as_a_door(void **state)
{
    const char *const strips[] = {BOX(5, 0, 6, 0.1), BOX(5, 0, 6, 1), BOX(5, -1, 6, 0)};
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        set_scene(ROOM, BOX(0, 1.5, 10, 10), strips[i], 150);
        assert_between(150 / number_of(run_ok("s.ini"), "evacuation_time"), 1.6, 2.5);
    }
    // Someone alone has arrived on entering it.
    write_file("e.txt", BOX(5, 0, 6, 1));
    write_file("p.csv", "x,y,speed\n5.5,9,1\n");
    assert_near(number_of(run_ok("s.ini --set crowd.people=p.csv"), "evacuation_time"), 8, 0.11);
}

static void people_go_round_slow_ground_and_turn_to_an_exit_that_opens(void **state)
{
    set_scene(BOX(0, 0, 30, 10), BOX(1, 4, 2, 6), BOX(29, 0, 30, 10), 1);
    write_file("p.csv", "x,y,speed\n1,5,1\n");
    write_file("places.csv", "name,wkt,speed_factor\nmud,\"" BOX(10, 3, 20, 7) "\",0.2\n");
    const char *const mud = "s.ini --set crowd.people=p.csv --set world.places=places.csv";
    assert_near(number_of(run_ok("%s " SHORTEST, mud), "evacuation_time"), 18 + 10 / 0.2, 1);
    assert_between(number_of(run_ok("%s", mud), "evacuation_time"), hypot(9, 2) + 19, 33);

    write_file("g.wkt", BOX(0, 0, 200, 10));
    write_file("e.txt",
               "name,wkt,opens\nfar,\"" BOX(199, 0, 200, 10) "\",\n"
                                                             "near,\"" BOX(0, 0, 0.5, 10) "\",5\n");
    assert_near(number_of(run_ok("s.ini --set crowd.people=p.csv"), "exit_near"), 1, 0);
}

static void threads_change_nothing(void **state)
{
    set_scene(BOX(0, 0, 40, 30) BOX(-1, 5, 0, 6) BOX(40, 10, 41, 16), BOX(0, 0, 25, 30),
              BOX(-1, 5, -0.5, 6) BOX(40.5, 10, 41, 16), 2500);
    char one[32];
    const Printed *run = run_ok("s.ini -j 1 --set run.duration=20");
    assert_between(number_of(run, "most_exit_changes"), 1, 3);
    snprintf(one, sizeof one, "%s", words_of(run, "state_hash"));
    assert_string_equal(words_of(run_ok("s.ini -j 3 --set run.duration=20"), "state_hash"), one);
}

static void on_random_plans_everyone_leaves_and_keeps_off_the_walls(void **state)
{
    Random random = random_stream(4, 0, 0);
    int finished = 0;
    for (int round = 0; round < 12; round++) {
        Text wkt = random_plan(&random, 16, 6 + round);
        text_print(&wkt, "\n" BOX(-1, 0, 0.01, 16) BOX(15.99, 0, 17, 16));
        set_scene(wkt.bytes, BOX(0, 0, 16, 16), BOX(-1, 7, -0.5, 8) BOX(16.5, 2, 17, 4), 150);
        text_free(&wkt);
        const Printed *run = shell("rm -f t.h5; crowdrun run s.ini --format csv -o t.h5");
        // An obstacle may enclose someone's start.
        if (run->status == 65 && strstr(run->err, "unreachable") != NULL)
            continue;
        assert_string_equal(words_of(run, "status"), "finished");
        assert_between(number_of(run, "most_exit_changes"), 0, 3);
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_between(least_wall_distance(&trace), 0.19, INFINITY);
        loaded_trace_free(&trace);
        finished++;
    }
    assert_between(finished, 8, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_divides_between_exits_by_their_flows),
        cmocka_unit_test(changes_of_exit_are_events_and_few),
        cmocka_unit_test(a_second_door_is_used_when_the_first_is_jammed),
        cmocka_unit_test(someone_alone_walks_the_shortest_way),
        cmocka_unit_test(a_strip_along_a_wall_passes_as_many_as_a_door),
        cmocka_unit_test(people_go_round_slow_ground_and_turn_to_an_exit_that_opens),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(on_random_plans_everyone_leaves_and_keeps_off_the_walls),
    };
    return RUN_TESTS(tests);
}
