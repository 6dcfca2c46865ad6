// The files that come with Throng are found from any folder.
#include "support/testing.h"

#define BRIEFLY " --set run.duration=2"

static void assert_uses_shipped(const char *command, const char *file)
{
    const Printed *printed = shell("%s", command);
    require(printed->status == 0, "`%s` failed: %s", command, printed->err);
    assert_mentions(printed->err, "using the shipped /");
    assert_mentions(printed->err, file);
}

static void a_trace_is_the_same_wherever_its_scenario_came_from(void **state)
{
    assert_uses_shipped("crowdrun run personality/city.ini -o a.h5" BRIEFLY, "city.ini");
    assert_uses_shipped("crowdrun run configs/personality/city.ini -o b.h5" BRIEFLY, "city.ini");
    assert_int_equal(shell("cp -r '%s/configs/personality' copy", project_root())->status, 0);
    assert_string_equal(run_ok("copy/city.ini -o c.h5" BRIEFLY)->err, "");
    assert_int_equal(shell("cmp a.h5 b.h5 && cmp a.h5 c.h5")->status, 0);
}

static void experiments_and_tables_are_found_too(void **state)
{
    assert_uses_shipped("crowdrun sweep personality/study.ini -o s --set sweep.seeds=1" BRIEFLY,
                        "study.ini");
    assert_uses_shipped("affectopt annotate affect/synthetic-ratings.csv -o t.csv", "ratings.csv");
    assert_uses_shipped("affectopt place --iterations 10 --people placement/home/people.csv "
                        "--from placement/home/old.csv --to configs/placement/home/new.csv",
                        "home/new.csv");
    assert_uses_shipped("statsreport score questionnaires/synthetic-export.csv --key ipq",
                        "export.csv");
}

static void a_file_that_exists_wins_even_if_it_is_broken(void **state)
{
    assert_int_equal(shell("mkdir street && ln -s nowhere street/high.ini")->status, 0);
    write_file("street/low.ini", "[run]\nmodel = mine\n");
    assert_refused(65, "crowdrun run street/low.ini", "street/low.ini:2");
    assert_refused(66, "crowdrun run street/high.ini", "street/high.ini: cannot open");
}

static void a_near_miss_is_named_and_not_run(void **state)
{
    assert_refused(66, "crowdrun run personality/citty.ini", "mean 'personality/city.ini'?");
    assert_refused(66, "crowdrun run configs/vilage/mertola", "'configs/village/mertola.ini'?");
    assert_refused(66, "crowdrun run city.ini", "No such file", "mean 'personality/city.ini'?");
    assert_refused(66, "crowdrun sweep personalty/study.ini -o x", "'personality/study.ini'?");
    assert_refused(66, "affectopt annotate affect/synthetic-rating.csv -o x.csv", "ratings.csv'?");
}

static void other_missing_files_get_no_guess(void **state)
{
    static const char *const COMMANDS[] = {
        "crowdrun run mine.ini", "crowdrun run ../configs/personality/city.ini",
        "crowdrun run /personality/city.ini", "statsreport describe people.csv",
        "statsreport describe village/runs.csv"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const Printed *printed = shell("%s", COMMANDS[i]);
        assert_int_equal(printed->status, 66);
        assert_null(strstr(printed->err, "did you mean"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_is_the_same_wherever_its_scenario_came_from),
        cmocka_unit_test(experiments_and_tables_are_found_too),
        cmocka_unit_test(a_file_that_exists_wins_even_if_it_is_broken),
        cmocka_unit_test(a_near_miss_is_named_and_not_run),
        cmocka_unit_test(other_missing_files_get_no_guess),
    };
    return RUN_TESTS(tests);
}
