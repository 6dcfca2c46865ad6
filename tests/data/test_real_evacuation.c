// An evacuation of a real building's floor, from the folder that THRONG_DATA names.
#include "support/loaded_trace.h"

enum { PEOPLE = 700, SEEDS = 20 };

// The plan marks no exits, so these are assumed. The narrow one in the south makes a long queue.
static const char *const EXITS =
    "name,wkt\n"
    "south,\"POLYGON ((30.01 8.27, 31 8.27, 31 8.8, 30.01 8.8, 30.01 8.27))\"\n"
    "east,\"POLYGON ((58.2 26.8, 58.73 26.8, 58.73 28.85, 58.2 28.85, 58.2 26.8))\"\n"
    "west,\"POLYGON ((8.48 24, 9 24, 9 25.2, 8.48 25.2, 8.48 24))\"\n"
    "north,\"POLYGON ((40 40, 41 40, 41 40.51, 40 40.51, 40 40))\"\n";

static double most_changes_in(const LoadedTrace *run)
{
    double changes[PEOPLE] = {0};
    double most = 0;
    for (const Event *event = run->events; event < run->events + run->trace.event_count; event++) {
        if (event_is(run, event, "change_exit"))
            most = fmax(most, ++changes[event->agents[0]]);
    }
    return most;
}

static void everyone_leaves_a_real_building_without_dithering(void **state)
{
    static const char *const COUNTS[] = {"exit_south", "exit_east", "exit_west", "exit_north"};
    write_file("e.csv", "%s", EXITS);
    write_file("s.ini",
               "[run]\nmodel = walk\nduration = 600\n[crowd]\nagents = %d\n[walk]\nexit = e.csv\n",
               PEOPLE);
    int seeds_with_changes = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Printed *summary = run_ok(
            "s.ini --set \"world.geometry=$THRONG_DATA/floorplans/BUW.wkt\" -j 1 --seed %d -o t.h5",
            seed);
        assert_string_equal(words_of(summary, "status"), "finished");
        double left = 0;
        for (size_t exit = 0; exit < COUNT_OF(COUNTS); exit++) {
            assert_between(number_of(summary, COUNTS[exit]), 1, PEOPLE);
            left += number_of(summary, COUNTS[exit]);
        }
        assert_near(left, PEOPLE, 0);
        const double most_changes = number_of(summary, "most_exit_changes");
        assert_between(most_changes, 0, 3);
        seeds_with_changes += most_changes > 0;
        LoadedTrace run = loaded_trace_read("t.h5");
        assert_near(most_changes_in(&run), most_changes, 0);
        assert_between(least_wall_distance(&run), 0.198, INFINITY);
        loaded_trace_free(&run);
    }
    // Else the limit on changes would hold trivially.
    assert_between(seeds_with_changes, 1, SEEDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_leaves_a_real_building_without_dithering),
    };
    return RUN_TESTS(tests);
}
