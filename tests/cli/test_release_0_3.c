// What version 0.3.0 stored, all of it synthetic. These files are never made again. The study's and
// the calibration's folders are tested beside their commands, which a build may lack.
#include "support/findings.h"

#define RELEASE "\"$ROOT\"/tests/fixtures/release-0.3.0"

static void assert_verifies(const char *trace)
{
    const Printed *printed = shell("crowdrun verify %s --format csv", trace);
    require(printed->status == 0, "%s: %s%s", trace, printed->out, printed->err);
    assert_string_equal(words_of(printed, "result"), "identical");
}

static void every_trace_verifies(void **state)
{
    // The village stands on a terrain.
    static const char *const TRACES[] = {
        "personality", "basic",   "walk",
        "street",      "village", "audience",
        "levels",      "live",    "study/participants/P01/trial-02/trace"};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(TRACES); i++)
        assert_verifies(pool_print(&pool, RELEASE "/%s.h5", TRACES[i]));
    pool_free(&pool);
}

static void the_journal_of_a_killed_session_is_recovered(void **state)
{
    const Printed *printed =
        shell_ok("cp -r " RELEASE "/crashed.h5.unfinished . && "
                 "crowdrun recover crashed.h5.unfinished -o crashed.h5 --format csv");
    // Its visitor had walked at 1 m/s until the journal's last row.
    assert_near(number_of(printed, "simulated_time"), 1.2, 1e-6);
    assert_near(number_of(printed, "visitor_distance"), 1.2, 1e-4);
    assert_string_equal(words_of(printed, "state_hash"), "e094874ccf96d708");
    assert_verifies("crashed.h5");
}

static void a_sampled_sweep_is_extended_with_the_same_rows_and_analysed(void **state)
{
    shell_ok("cp -r " RELEASE "/sampled-sweep d && "
             "crowdrun sweep d/experiment.ini -o d --set sweep.seeds=1:2 -j 1 && "
             "cmp d/runs.csv " RELEASE "/sampled-sweep-two-seeds.csv");
    const Printed *printed = stats_ok("sensitivity d --measure mean_speed");
    assert_true(finding_of(printed, "mean_speed", "crowd.speed", "mu_star") > 0);
}

static void a_folder_of_placements_is_drawn(void **state)
{
    assert_string_equal(
        shell_ok("statsreport figures " RELEASE "/place -o f >log && cd f && echo *.svg")->out,
        "convergence.svg final_costs.svg rooms.svg\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trace_verifies),
        cmocka_unit_test(the_journal_of_a_killed_session_is_recovered),
        cmocka_unit_test(a_sampled_sweep_is_extended_with_the_same_rows_and_analysed),
        cmocka_unit_test(a_folder_of_placements_is_drawn),
    };
    return RUN_TESTS(tests);
}
