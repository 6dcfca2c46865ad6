// statsreport factorial, on tables and on sweeps.
#include "support/findings.h"

#define MIXED "factorial d.csv --between g --within t --id id"
#define SWEEP                                                                                      \
    "crowdrun sweep s.ini -j 1 --set trace.fps=0 --set run.duration=2 --set crowd.agents=4 "

// 11 people in groups of 3, 4 and 4, with three conditions. The values are in tenths.
static void write_mixed(long long offset)
{
    Text rows = {0};
    for (int row = 0; row < 33; row++) {
        const int id = row / 3, t = row % 3, g = (id + 1) / 4;
        const long long tenths = 10 * offset + row * row * 7 % 23 + 4LL * t * g + id;
        text_print(&rows, "%d,%c,%d,%lld.%lld\n", id, 'a' + g, t, tenths / 10, tenths % 10);
    }
    write_file("d.csv", "id,g,t,y\n%s", rows.bytes);
    text_free(&rows);
}

// Expected values are from afex 1.2.1, emmeans and car.
static void a_mixed_design_agrees_with_r_whatever_its_offset(void **state)
{
    for (long long offset = 0; offset <= 1000000000000; offset += 1000000000000) {
        write_mixed(offset);
        const Printed *printed = stats_ok(MIXED);
        assert_finding(printed, "g", "F", 4.246133549391);
        assert_finding(printed, "t", "F", 8.246010265982);
        assert_finding(printed, "t", "eta_g2", 0.2066053089399);
        assert_finding(printed, "g:t", "eta_p2", 0.5400569733864);
        assert_finding(printed, "g:t", "p_gg", 0.011337891939218);
        assert_finding(printed, "g:t", "p_hf", 0.01065567947525);
        assert_finding(printed, "t", "mauchly_p", 0.922660576162);
        assert_finding(printed, "mean t=0", "se", 0.2673385632628);
        assert_finding(printed, "mean t=0", "ci_low", offset + 1.216849500950);
        assert_finding(printed, "posthoc g a vs b", "p_holm", 0.14038064347645);
        assert_finding(printed, "posthoc t 0 vs 2 at g=c", "t", -4.563510879413);
        assert_near(finding_of(printed, "", "posthoc g a vs c", "p_tukey"), 0.049717514, 1e-7);
        assert_finding(printed, "simple g at t=2", "F", 12.57177468201);
        assert_finding(printed, "simple t at g=c", "p", 0.00380910952284);
        assert_near(finding_of(printed, "", "simple t at g=c", "p_exact"), 0.0076422, 1e-7);
        assert_finding(printed, "levene", "F", 0.8406871703827);
        assert_near(finding_of(printed, "", "shapiro", "p"), 0.1224786928342, 1e-6);
    }
}

static void every_format_has_the_sentences_and_the_plot_is_drawn(void **state)
{
    write_mixed(0);
    assert_mentions(shell("statsreport " MIXED " | tr '\\n' ' '")->out,
                    "The g by t interaction was significant, F(4, 16) = 4.70, p = .011");
    assert_mentions(shell("statsreport " MIXED " --format markdown")->out, "*F*(4, 16) = 4.70");
    assert_mentions(shell("statsreport " MIXED " --format latex")->out, "\\toprule");
    assert_int_equal(shell("statsreport " MIXED " --plot p.svg && grep -q 'g: c' p.svg")->status,
                     0);
}

static void repeated_rows_are_averaged_and_incomplete_people_are_named(void **state)
{
    write_mixed(0);
    shell("sed -i '2s/.*/0,a,0,-1\\n0,A,0.0,1/' d.csv; printf '77,a,0,5\\n77,a,2,5\\n' >>d.csv;"
          "printf '78,b,0,5\\n78,b,1,5\\n78,b,2,\\n79,,1,5\\n' >>d.csv");
    const Printed *printed = stats_ok(MIXED);
    assert_finding(printed, "t", "F", 8.246010265982);
    assert_finding(printed, "design", "n", 11);
    assert_mentions(printed->err, "averaged");
    assert_mentions(printed->err, "person 77 lacks t=1");
    assert_mentions(printed->err, "person 78 at t=2");
    assert_mentions(printed->err, "g: dropped 1 with no value: line 41");
    assert_mentions(stats_ok("factorial d.csv --between g,t")->err, "give it as --id");
}

static void levels_can_be_chosen_and_ordered(void **state)
{
    write_mixed(0);
    const Printed *printed = stats_ok(MIXED " --levels t=2,0");
    assert_finding(printed, "t", "df1", 1);
    assert_finding(printed, "posthoc t 2 vs 0 at g=c", "t", 4.563510879413);
    assert_refused(65, "statsreport " MIXED " --levels t=2,7", "'7'");
    assert_refused(64, "statsreport " MIXED " --levels 2,0", "FACTOR=");
}

static void a_design_that_cannot_be_tested_is_refused_by_name(void **state)
{
    write_mixed(0);
    assert_refused(65, "statsreport " MIXED " --where g=b", "'g' has only one level, 'b'");
    assert_refused(65, "statsreport factorial d.csv --between t --id id", "'0' is in two groups",
                   "t=0 on line 2", "t=1 on line 3");
    assert_refused(65, "statsreport factorial d.csv --within g --id id", "lacks g=b", "--between");
    assert_refused(65, "statsreport factorial d.csv --between id,t", "only one person");
    assert_refused(65, "statsreport factorial d.csv --between id,y,g --measure t", "at least");
    assert_refused(64, "statsreport factorial d.csv", "--between");
    assert_refused(64, "statsreport factorial d.csv --within t", "--id");
    assert_refused(64, "statsreport factorial d.csv --between t --within t --id id", "twice");
    assert_refused(64, "statsreport " MIXED " --measure t", "cannot also be a measure");
    shell("cp d.csv whole.csv; grep -v ,b,1, whole.csv >d.csv");
    assert_refused(65, "statsreport " MIXED, "no row in the cell g=b, t=1");
    shell("sed '5s/,a,/,aa,/' whole.csv >d.csv");
    assert_refused(65, "statsreport " MIXED, "Only line 5 has 'aa'");
    shell("sed 's/,b,1,.*/,b,1,NA/' whole.csv >d.csv");
    assert_refused(65, "statsreport " MIXED, "y cannot be analysed", "g=b, t=1");
}

static void an_effect_without_error_has_no_test(void **state)
{
    write_file("d.csv", "id,t,y\n1,a,0.1\n1,b,0.4\n2,a,7.3\n2,b,7.6\n3,a,2.2\n3,b,2.5\n");
    const Printed *printed = stats_ok("factorial d.csv --within t --id id");
    assert_undefined(printed, "t", "F");
    assert_undefined(printed, "posthoc t a vs b", "p");
    assert_finding(printed, "posthoc t a vs b", "mean_diff", -0.3);
    assert_mentions(printed->err, "F of t is undefined");
    assert_mentions(shell("statsreport factorial d.csv --within t --id id")->out,
                    "The effect of t was always the same");
}

static void write_sweep(const char *lines)
{
    write_file("room.wkt", ROOM);
    write_file("s.ini",
               "[run]\nmodel = personality\n[world]\ngeometry = room.wkt\n[sweep]\nseeds = 1:4\n%s",
               lines);
}

static void a_sweeps_keys_are_within_its_seeds(void **state)
{
    write_sweep("crowd.speed = 1, 1.5\ncrowd.radius = 0.2\nmotion.style = orca, headway\n");
    assert_mentions(shell(SWEEP "-o grid")->out, "statsreport factorial grid");
    const double f =
        finding_of(stats_ok("factorial grid/runs.csv --within crowd.speed,motion.style --id seed "
                            "--measure distance"),
                   "", "crowd.speed:motion.style", "F");
    assert_finding(stats_ok("factorial grid --measure distance"), "crowd.speed:motion.style", "F",
                   f);
    assert_between(strtod(shell("statsreport factorial grid | wc -l")->out, NULL), 10, 45);
    assert_mentions(stats_ok("anova grid/runs.csv --by crowd.speed --measure distance")->err,
                    "statsreport factorial grid/runs.csv");
    const Printed *printed = stats_ok("factorial grid --measure distance --split motion.style");
    assert_mentions(printed->out, "distance (motion.style=orca),crowd.speed,df2,3");

    shell("rm -r grid/journal; sed -i '$d' grid/runs.csv");
    printed = stats_ok("factorial grid --measure distance");
    assert_finding(printed, "design", "n", 3);
    assert_mentions(printed->err, "1 of its 16 runs");
    assert_mentions(printed->err, "seed 4 lacks crowd.speed=1.5, motion.style=headway");
}

static void keys_that_change_together_are_one_factor(void **state)
{
    write_file("p.csv", "crowd.speed,crowd.radius\n1,0.2\n1.2,0.2\n1.4,0.25\n");
    write_sweep("points = p.csv\nmotion.style = orca, headway\n");
    assert_int_equal(shell(SWEEP "-o tied")->status, 0);
    const Printed *printed = stats_ok("factorial tied --measure distance");
    assert_finding(printed, "crowd.speed+crowd.radius:motion.style", "df1", 2);
    assert_mentions(printed->err, "cannot be told apart");
    write_sweep("design = lhs\nsamples = 4\ncrowd.speed = 1..1.5\n");
    assert_int_equal(shell(SWEEP "-o lhs")->status, 0);
    assert_refused(65, "statsreport factorial lhs", "statsreport sensitivity lhs");
}

static void runs_that_did_not_finish_are_always_named(void **state)
{
    Text runs = {0};
    for (int run = 0; run < 18; run++)
        text_print(&runs, "%d,%d,%s,%d,%d,\n", run, run / 3,
                   run == 2   ? "timeout"
                   : run == 4 ? "stalled"
                   : run == 6 ? "failed"
                              : "finished",
                   run % 3, run * run % 17);
    write_file("runs.csv", "run,seed,status,a.x,duration,message\n%s", runs.bytes);
    text_free(&runs);
    const Printed *printed = stats_ok("factorial runs.csv");
    assert_finding(printed, "design", "n", 3);
    assert_mentions(printed->err, "timeout, and is left out: run 2.");
    assert_mentions(printed->err, "stalled, and is left out: run 4.");
    assert_mentions(printed->err, "failed, and is left out: run 6.");
    assert_mentions(printed->err, "seed 0 lacks a.x=2; seed 1 lacks a.x=1; seed 2 lacks a.x=0");
    assert_mentions(shell("statsreport factorial runs.csv | head -4")->out, "3 of the 6 seeds");
    printed = stats_ok("factorial runs.csv --include timeout");
    assert_finding(printed, "design", "n", 4);
    assert_mentions(printed->err, "timeout, and is counted");
    assert_refused(64, "statsreport factorial runs.csv --include failed", "timeout, stalled");
    shell("sed -i 's/finished,2/timeout,2/' runs.csv");
    assert_refused(65, "statsreport factorial runs.csv", "no run finished in the cell a.x=2",
                   "6 of the 18 runs have the status timeout");
}

static void a_sweep_of_0_2_0_is_analysed_once_it_has_two_seeds(void **state)
{
    shell("cp -r '%s/tests/fixtures/release-0.2.0/half-sweep' old", project_root());
    assert_refused(75, "statsreport factorial old", "2 of its 4 runs", "crowdrun sweep");
    assert_int_equal(shell("crowdrun sweep old/experiment.ini -o old")->status, 0);
    const double t =
        finding_of(stats_ok("paired old/runs.csv --by crowd.speed --id seed --measure distance"),
                   "", "paired_t", "t");
    assert_finding(stats_ok("factorial old --measure distance"), "crowd.speed", "F", t * t);
    shell("cp -r '%s/tests/fixtures/sweep-v1' older", project_root());
    assert_refused(65, "statsreport factorial older", "only one seed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mixed_design_agrees_with_r_whatever_its_offset),
        cmocka_unit_test(every_format_has_the_sentences_and_the_plot_is_drawn),
        cmocka_unit_test(repeated_rows_are_averaged_and_incomplete_people_are_named),
        cmocka_unit_test(levels_can_be_chosen_and_ordered),
        cmocka_unit_test(a_design_that_cannot_be_tested_is_refused_by_name),
        cmocka_unit_test(an_effect_without_error_has_no_test),
        cmocka_unit_test(a_sweeps_keys_are_within_its_seeds),
        cmocka_unit_test(keys_that_change_together_are_one_factor),
        cmocka_unit_test(runs_that_did_not_finish_are_always_named),
        cmocka_unit_test(a_sweep_of_0_2_0_is_analysed_once_it_has_two_seeds),
    };
    return RUN_TESTS(tests);
}
