// crowdview --live --headless, which needs no graphics.
#include "support/testing.h"

#define LIVE "crowdview audience/questions.ini --live --headless "

// Waits until the journal has a second of poses.
#define AFTER_A_SECOND                                                                             \
    "until grep -qs '^pose,1,' t.h5.unfinished/steps.txt; do kill -0 $! || exit 9; sleep 0.05; "   \
    "done; "

static void it_ends_at_the_duration_and_no_sooner(void **state)
{
    const Printed *output = shell(
        "s=$(date +%%s%%N); " LIVE
        "--set run.duration=0.7 -o whole.h5 && echo ms,$((($(date +%%s%%N) - s) / 1000000)) && "
        "crowdrun verify whole.h5 && crowdrun info whole.h5 --format csv");
    require(output->status == 0, "%s", output->err);
    assert_between(number_of(output, "ms"), 700, INFINITY);
    assert_near(number_of(output, "simulated_time"), 0.7, 0);
}

static void a_signal_completes_the_trace(void **state)
{
    const Printed *output = shell(
        LIVE "-o t.h5 & " AFTER_A_SECOND "kill $!; wait $!; printf \"\\nexit,$?\\n\"; "
             "crowdrun verify t.h5 && crowdrun info t.h5 --format csv && rm t.h5 && ! ls -d t.h5*");
    require(output->status == 0, "%s", output->err);
    assert_near(number_of(output, "exit"), 75, 0);
    assert_mentions(output->err, "t.h5 holds the session until then");
    assert_between(number_of(output, "simulated_time"), 1, 119);
}

static void a_killed_session_is_recovered(void **state)
{
    const Printed *output =
        shell(LIVE "-o t.h5 & " AFTER_A_SECOND "kill -9 $!; wait $!; test ! -e t.h5 && "
                   "crowdrun recover t.h5.unfinished -o t.h5 --format csv && crowdrun verify t.h5");
    require(output->status == 0, "%s", output->err);
    assert_between(number_of(output, "simulated_time"), 1, 119);
}

static void faults_are_found_before_it_starts(void **state)
{
    assert_refused(74, LIVE "-o nowhere/t.h5", "nowhere/t.h5");
    assert_refused(65, LIVE "--set crowd.agent=3", "crowd.agents");
    assert_refused(66, LIVE "--sounds absent.csv", "absent.csv");
    assert_refused(64, LIVE "--vr", "--headless");
    assert_refused(64, LIVE "--speed 2", "--speed does not apply");
    assert_refused(64, "crowdview old.h5 --live", "is a recording");
    assert_refused(64, "crowdview old.h5 --console 0", "--console needs --live");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ends_at_the_duration_and_no_sooner),
        cmocka_unit_test(a_signal_completes_the_trace),
        cmocka_unit_test(a_killed_session_is_recovered),
        cmocka_unit_test(faults_are_found_before_it_starts),
    };
    return RUN_TESTS(tests);
}
