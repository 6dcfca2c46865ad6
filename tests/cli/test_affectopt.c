// affectopt behaviours and annotate as a user runs them.
#include "support/findings.h"

#define BEHAVIOURS "affectopt behaviours --format csv "
#define ANNOTATE "affectopt annotate r.csv -o t.csv --format csv "

static void a_scene_is_written_with_its_curve_and_its_picture(void **state)
{
    const Printed printed = *shell(BEHAVIOURS "--target 0.5 -o s.csv --curve c.csv --plot p.svg");
    assert_mentions(printed.err, "placeholder");
    assert_mentions(printed.err, "variance target 0.5 cannot be reached");
    assert_near(number_of(&printed, "cost"), 0.043408, 5e-7);
    assert_near(
        strtod(shell("awk -F, 'NR > 1 { sum += $3 } END { print sum / 10 }' s.csv")->out, NULL),
        0.5, 1e-6);
    assert_mentions(shell("cat s.csv")->out, "character,behaviour,affect\n1,NLA_IDLE,0.1\n");
    assert_mentions(shell("head -2 c.csv")->out, "iteration,temperature,cost,best\n0,");
    assert_near(strtod(shell("tail -1 c.csv | cut -d, -f4")->out, NULL),
                number_of(&printed, "cost"), 1e-10);
    assert_string_equal(shell("grep -c 'Proven optimum\\|placeholder' p.svg")->out, "5\n");
}

static void exact_says_whether_it_has_a_proof(void **state)
{
    assert_near(number_of(shell(BEHAVIOURS "--target 0.3 --method exact"), "proven"), 1, 0);
    const char *const capped[] = {"--cap 10", "--characters 201 --iterations 1000"};
    for (size_t i = 0; i < COUNT_OF(capped); i++) {
        const Printed *printed = shell(BEHAVIOURS "--target 0.3 --method exact %s", capped[i]);
        assert_near(number_of(printed, "proven"), 0, 0);
        assert_mentions(printed->err, "hit its cap");
    }
}

static void seeds_repeat_on_any_threads_and_compare_the_methods(void **state)
{
#define BOTH BEHAVIOURS "--target 0.5 --method paper,anneal --seeds 1:12 --iterations 50000 "
    assert_int_equal(
        shell(BOTH "-j 1 -o a --plot a.svg && " BOTH "-j 3 -o b && diff -r a b")->status, 0);
    const Printed *printed =
        stats_ok("paired a/runs.csv --by method --id seed --levels paper,anneal --measure cost");
    assert_between(finding_of(printed, "", "paired_t", "ci_low"), 0, 0.01);
    const double alone =
        number_of(shell(BEHAVIOURS "--target 0.5 --method paper --seed 7"), "cost");
    assert_near(strtod(shell("grep '^7,paper,' a/runs.csv | cut -d, -f3")->out, NULL), alone, 0);
    // The median of twelve lies between the sixth and the seventh.
    const double median =
        strtod(shell("grep '^[0-9]*,paper,100,' a/curves.csv | cut -d, -f6 | sort -g | "
                     "awk 'NR == 6 || NR == 7 { sum += $1 } END { printf \"%%.15g\", sum / 2 }'")
                   ->out,
               NULL);
    assert_near(strtod(shell("grep '^100,.*paper' a/median_curve.csv | cut -d, -f4")->out, NULL),
                median, 1e-14);
    assert_refused(64, BEHAVIOURS "--target 0.5 --method paper,anneal", "--seeds");
}

static void impossible_requests_name_the_row_or_the_limit(void **state)
{
    assert_refused(65, BEHAVIOURS "--target 0.9", "0.9",
                   "0.1 (NLA_IDLE) to 0.8 (LA_YELL_INTIMATE)");
    assert_refused(64, BEHAVIOURS "--target 0.5 --weights 1,2", "--weights");
    assert_refused(64, BEHAVIOURS, "--target");
    write_file("t.csv", "behaviour,affect\na,0.2\nb,40\n");
    assert_refused(65, BEHAVIOURS "--target 0.2 --table t.csv", "t.csv:3", "affect");
    write_file("t.csv", "behaviour,affect\na,0.2\nA,0.4\n");
    assert_refused(65, BEHAVIOURS "--target 0.2 --table t.csv", "t.csv:3", "line 2");
    write_file("t.csv", "behaviour,affect\na,0.2\n,0.4\n");
    assert_refused(65, BEHAVIOURS "--target 0.2 --table t.csv", "t.csv:3", "missing");
    write_file("t.csv", "Behavior;Affect\n=a;0,2\n");
    assert_refused(64, BEHAVIOURS "--target 0.2 --table t.csv -o t.csv", "never overwritten");
    const Printed *printed =
        shell(BEHAVIOURS "--target 0.2 --table t.csv --characters 1 -o s.csv && cat s.csv");
    assert_mentions(printed->out, "1,'=a,0.2\n");
    assert_null(strstr(printed->err, "placeholder"));
}

// For `yell`, the items' variances are 100 and 400 and their sum's is 700: alpha = 2 (1 - 5 / 7).
static void ratings_become_a_table_with_their_alpha(void **state)
{
    write_file("r.csv", "participant,behaviour,time,upset,alert\n1,yell,900,60,60\n2,yell,950,70,"
                        "100\n3,Yell,990,80,80\n"
                        "1,idle,700,1,1\n2,idle,800,1,NA\n");
    const Printed *printed = shell(ANNOTATE "&& cat t.csv");
    assert_near(number_of(printed, "alpha_min"), 4 / 7.0, 1e-12);
    assert_near(number_of(printed, "items"), 2, 0);
    assert_mentions(printed->err, "line 6");
    assert_mentions(printed->out,
                    "behaviour,affect,n,sd,alpha\nidle,0,1,undefined,undefined\nyell,");
    assert_near(strtod(shell("grep ^yell t.csv | cut -d, -f2")->out, NULL), (75 - 1) / 99.0, 1e-15);
    printed = shell(BEHAVIOURS "--target 0.3 --table t.csv --characters 2 --variance 0");
    assert_near(number_of(printed, "mean"), 37 / 99.0, 1e-15);
    assert_string_equal(printed->err, "");
    write_file(
        "r.csv",
        "participant,behaviour,age,u,v\n1,a,20,1,2\n2,a,30,3,3\n1,b,20,50,60\n2,b,30,50,55\n");
    assert_mentions(shell(ANNOTATE)->err, "'age' hardly goes with");
    write_file("r.csv", "participant,behaviour,upset\n1,yell,60\n2,yell,0\n");
    assert_refused(65, ANNOTATE, "r.csv:3", "upset", "1 to 100");
    assert_mentions(shell(ANNOTATE "--range 0:100 && cat t.csv")->out, "yell,0.3,2,");
    write_file("r.csv", "participant,behaviour,upset\n1,yell,60\n1,idle,5\n1,yell,7\n");
    assert_refused(65, ANNOTATE, "r.csv:4", "line 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_is_written_with_its_curve_and_its_picture),
        cmocka_unit_test(exact_says_whether_it_has_a_proof),
        cmocka_unit_test(seeds_repeat_on_any_threads_and_compare_the_methods),
        cmocka_unit_test(impossible_requests_name_the_row_or_the_limit),
        cmocka_unit_test(ratings_become_a_table_with_their_alpha),
    };
    return RUN_TESTS(tests);
}
