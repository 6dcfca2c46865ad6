// A village on a real terrain, Landlab's catchment of 10 m cells, from the folder THRONG_DATA.
#include "support/loaded_trace.h"

#define ON_HUGO "s.ini --set \"world.terrain=$THRONG_DATA/sites/hugo_site.asc\""

static void a_village_lives_in_a_real_catchment(void **state)
{
    write_file("s.ini", "[run]\nmodel = village\nduration = 1200\n[world]\ngeometry = plan.wkt\n"
                        "[crowd]\nagents = 200\n[trace]\nfps = 1\n");
    write_file("plan.wkt", "POLYGON ((300 200, 550 200, 550 400, 300 400, 300 200), "
                           "(400 280, 420 280, 420 300, 400 300, 400 280))");
    const char *const limits[] = {"35", "15"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const Printed *run = run_ok(ON_HUGO " --set world.steepest_slope=%s -o t.h5", limits[i]);
        assert_between(number_of(run, "trades"), 50, INFINITY);
        assert_true(i == 0 || strstr(run->err, "too steep to walk") != NULL);
        LoadedTrace village = loaded_trace_read("t.h5");
        assert_between(longest_stuck(&village), 0, 60);
        loaded_trace_free(&village);
        assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    }
    write_file("plan.wkt", "POLYGON ((150 200, 550 200, 550 400, 150 400, 150 200))");
    assert_refused(65, "crowdrun run " ON_HUGO, "no data under part of the walkable area",
                   "row 16 and column 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_village_lives_in_a_real_catchment)};
    return RUN_TESTS(tests);
}
