// Bash completion, against the real tools.
#include "support/testing.h"

static const char *offered(const char *line)
{
    const Printed *printed =
        shell("'%s/tests/install/complete.sh' '%s/packaging/completion.bash' '%s' | xargs echo -n",
              project_root(), project_root(), line);
    assert_string_equal(printed->err, "");
    return printed->out;
}

static void commands_and_options_come_from_the_help(void **state)
{
    assert_string_equal(offered("crowdrun s"), "site status sweep");
    assert_string_equal(offered("affectopt "), "annotate behaviours people place room");
    assert_string_equal(offered("crowdcluster --v"), "--version");
    assert_string_equal(offered("crowdrun run --se"), "--seed --set");
    assert_string_equal(offered("crowdrun sweep s.ini --dry-run --o"), "--output");
    assert_string_equal(offered("statsreport paired --plot"), "--plot --plot-kind");
    if (shell("command -v crowdview")->status == 0)
        assert_string_equal(offered("crowdview --v"), "--version --video --vr");
}

static void an_options_choices_are_offered(void **state)
{
    assert_string_equal(offered("crowdrun run --kernel "), "auto avx2 avx512 neon scalar sse2");
    assert_string_equal(offered("crowdcluster tree --linkage=w"), "ward");
    assert_string_equal(offered("crowdrun site --unit m"), "m mm");
    assert_string_equal(offered("crowdrun site --layers s"), "spawn= stop=");
    assert_string_equal(offered("crowdrun keys v"), "village");
    assert_string_equal(offered("statsreport describe --format="), "csv latex markdown text");
}

static void keys_and_their_values_follow_set(void **state)
{
    assert_string_equal(offered("crowdrun run --set trace."),
                        "trace.compress= trace.fps= trace.precision=");
    assert_string_equal(offered("crowdrun sweep --set=crowd.ag"), "crowd.agents=");
    assert_string_equal(offered("crowdrun run --set motion.style="), "headway orca pedestrian");
    assert_string_equal(offered("crowdrun run --set=trace.compress=t"), "true");
    assert_string_equal(offered("crowdrun run --set crowd.agents="), "");
    assert_string_equal(offered("crowdrun calibrate --fit crowd.ra"), "crowd.radius=");
    assert_string_equal(offered("crowdrun calibrate --fit motion.sty"), "");
    write_file("hall.wkt", ROOM);
    assert_string_equal(offered("crowdrun run --set world.geometry=ha"), "hall.wkt");
}

static void the_users_files_come_before_the_shipped_ones(void **state)
{
    assert_string_equal(offered("crowdrun run personality/s"), "personality/study.ini");
    assert_string_equal(offered("crowdrun run configs/street/h"), "configs/street/high.ini");
    write_file("person.ini", "[run]\n");
    assert_string_equal(offered("crowdrun run pers"), "person.ini");
    assert_string_equal(offered("crowdrun run a.ini -o pers"), "person.ini");
    assert_string_equal(offered("affectopt place --people=pers"), "person.ini");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_and_options_come_from_the_help),
        cmocka_unit_test(an_options_choices_are_offered),
        cmocka_unit_test(keys_and_their_values_follow_set),
        cmocka_unit_test(the_users_files_come_before_the_shipped_ones),
    };
    return RUN_TESTS(tests);
}
