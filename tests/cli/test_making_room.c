// People who stay where they have arrived, or who wait in a place, make room for the others.
#include "support/loaded_trace.h"

// A door of 0.9 m at x = 7 leads to a room of 7 m by 6 m.
#define TWO_ROOMS                                                                                  \
    "POLYGON ((0 0, 7 0, 7 2.55, 7.2 2.55, 7.2 0, 14.2 0, 14.2 6, 7.2 6, 7.2 3.45, 7 3.45, 7 6, "  \
    "0 6, 0 0))"
#define BACK_ROOM "POLYGON ((7.2 0, 14.2 0, 14.2 6, 7.2 6, 7.2 0))"

static void set_scene(const char *more)
{
    write_file("g.wkt", TWO_ROOMS);
    write_file("back.wkt", BACK_ROOM);
    write_file("front.wkt", "POLYGON ((0 0, 6.5 0, 6.5 6, 0 6, 0 0))");
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[walk]\nspawn = "
               "front.wkt\non_arrival = stay\n%s",
               more);
}

static double time_to_finish(int seed, const char *options, double most_overlaps)
{
    const Printed *output = run_ok("s.ini -j 1 -o t.h5 --seed %d %s", seed, options);
    assert_string_equal(words_of(output, "status"), "finished");
    assert_between(number_of(output, "overlaps"), 0, most_overlaps);
    return number_of(output, "evacuation_time");
}

// The door sets the pace, whether people vanish behind it or not.
static void an_area_fills_from_the_back(void **state)
{
    set_scene("exit = back.wkt\n[crowd]\nagents = 90\n");
    for (int seed = 1; seed <= 3; seed++) {
        const double vanishing = time_to_finish(seed, "--set walk.on_arrival=leave", 0.05);
        assert_between(time_to_finish(seed, "", 0.05), 0, 1.25 * vanishing);
        LoadedTrace run = loaded_trace_read("t.h5");
        for (size_t i = 0; i < 10; i++) {
            const Point at = pose_at(&run, run.frames - 1, (uint32_t)run.events[i].agents[0])->at;
            assert_between(at.x, 12, 14.2);
        }
        loaded_trace_free(&run);
    }
}

static void those_who_wait_do_not_plug_a_place(void **state)
{
    set_scene("exit = back.wkt\n[crowd]\npeople = p.csv\n");
    assert_int_equal(shell("{ echo id; seq 60; } >p.csv")->status, 0);
    const double vanishing = time_to_finish(1, "--set walk.on_arrival=leave", 0.05);
    set_scene("[crowd]\npeople = p.csv\n");
    write_file("l.csv", "name,wkt,wait\nlounge,\"" BACK_ROOM "\",100\n");
    assert_int_equal(shell("{ echo route; yes lounge | head -n 60; } >p.csv")->status, 0);
    assert_between(time_to_finish(1, "--set world.places=l.csv", 0.05), 100,
                   100 + 1.25 * vanishing);
}

static void a_dozen_share_a_goal(void **state)
{
    set_scene("[crowd]\npeople = p.csv\n");
    assert_int_equal(shell("{ echo goal_x,goal_y; yes 11,3 | head -n 12; } >p.csv")->status, 0);
    for (int seed = 1; seed <= 5; seed++)
        assert_between(time_to_finish(seed, "", 0.1), 0, 35);
}

// The walk takes 9 s with nobody in the way.
static void someone_in_a_door_steps_out_of_it_and_goes_back(void **state)
{
    set_scene("[crowd]\npeople = p.csv\nspeed = 1.25\nspeed_sd = 0\n");
    Random random = random_stream(18, 0, 2);
    for (int trial = 0; trial < 8; trial++) {
        const Point door = {7.1, uniform_between(&random, 2.8, 3.2)};
        write_file("p.csv", "x,y,goal_x,goal_y,start_time\n%f,%f,%f,%f,\n2,%f,13,3,\n1,1,1,1,25\n",
                   door.x, door.y, door.x, door.y, uniform_between(&random, 2, 4));
        time_to_finish(1, "", 0.01);
        LoadedTrace run = loaded_trace_read("t.h5");
        assert_between(run.events[1].time, 8, 14);
        assert_between(distance_between(pose_at(&run, run.frames - 1, 0)->at, door), 0, 0.2);
        loaded_trace_free(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_fills_from_the_back),
        cmocka_unit_test(those_who_wait_do_not_plug_a_place),
        cmocka_unit_test(a_dozen_share_a_goal),
        cmocka_unit_test(someone_in_a_door_steps_out_of_it_and_goes_back),
    };
    return RUN_TESTS(tests);
}
