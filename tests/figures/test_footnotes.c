// What a figure must say under itself: whose its plan is, and that its data are synthetic.
#include "support/figure_sets.h"

#define CREDIT "Plan © example.org/maps"

static void maps_carry_the_credit_of_their_plan(void **state)
{
    write_file("room.wkt", ROOM);
    write_file("exit.wkt", "POLYGON ((9 4, 10 4, 10 6, 9 6, 9 4))");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\ngeometry = room.wkt\ncredit = " CREDIT "\n"
                        "[crowd]\nagents = 4\n[walk]\nexit = exit.wkt\n");
    run_ok("s.ini -o run.h5");
    FigureSet figure_set = figure_set_of("run.h5");
    const char *const maps[] = {"tracks", "occupancy", "congestion"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_mentions(figure_item(&figure_set, maps[i])->pdf_script, CREDIT);
    assert_null(strstr(figure_item(&figure_set, "evacuation")->pdf_script, CREDIT));
    figure_set_free(&figure_set);
    assert_null(
        strstr(run_ok("personality/city.ini --set run.duration=1 --set world.credit=Us")->err,
               "no effect"));
    const Printed *printed =
        shell("{ crowdrun verify run.h5 && statsreport measure run.h5 --plot a.svg && "
              "crowdcluster tracks run.h5 -k 2 --plot b.svg; } >log && grep -l '" CREDIT "' ?.svg");
    assert_string_equal(printed->out, "a.svg\nb.svg\n");
}

static void a_test_of_rehearsed_trials_says_so(void **state)
{
    write_file("t.csv", "score,data\n1,synthetic\n2,synthetic\n3,recorded\n5,recorded\n");
    const Printed *printed = shell("statsreport describe t.csv --plot t.svg && cat t.svg");
    assert_mentions(printed->out, "Some of these data are synthetic");
    assert_mentions(printed->out, "Partly synthetic data");
    assert_mentions(shell("statsreport describe t.csv --where data=synthetic --format csv")->err,
                    "These data are synthetic");
    printed = shell("statsreport describe t.csv --where data=recorded");
    assert_int_equal(printed->status, 0);
    assert_null(strstr(printed->out, "synthetic"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_carry_the_credit_of_their_plan),
        cmocka_unit_test(a_test_of_rehearsed_trials_says_so),
    };
    return RUN_TESTS(tests);
}
