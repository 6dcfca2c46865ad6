// Sampled sweeps, `statsreport sensitivity` and `statsreport replications`.
#include "support/findings.h"

#define THREE_RANGES "crowd.speed = 1..2\ncrowd.speed_sd = 0..1\nmotion.urgency = 0..1\n"
// Their values on a scale from 0 to 1, for awk.
#define X1 "($4 - 1)"
#define X2 "$5"
#define X3 "$6"

static void write_experiment(const char *sweep)
{
    write_file("room.wkt", ROOM);
    write_file(
        "s.ini",
        "[run]\nmodel = walk\nduration = 0.1\n[world]\ngeometry = room.wkt\n[crowd]\nagents = 1\n"
        "[walk]\nexit = room.wkt\nrouting = shortest\n[trace]\nfps = 0\n[sweep]\n%s",
        sweep);
}

// Runs it into `out`, and adds the column y.
static void sweep_with_column(const char *sweep, const char *formula)
{
    write_experiment(sweep);
    const Printed *printed =
        shell("rm -rf out; crowdrun sweep s.ini -o out -j 1 && awk -F, -v OFS=, -v OFMT=%%.17g 'NR "
              "== 1 { print $0, \"y\"; next } "
              "{ pi = atan2(0, -1); print $0, (%s) }' out/runs.csv > t && mv t out/runs.csv",
              formula);
    require(printed->status == 0, "%s", printed->err);
}

static void a_sobol_sweep_gives_ishigamis_indices_from_an_added_column(void **state)
{
    static const char *const KEYS[] = {"crowd.speed", "crowd.speed_sd", "motion.urgency"};
    static const double FIRST[] = {0.314, 0.442, 0};
    static const double TOTAL[] = {0.558, 0.442, 0.244};
    sweep_with_column("design = sobol\nsamples = 256\n" THREE_RANGES,
                      "sin(pi * (2 * " X1 " - 1)) * (1 + 0.1 * (pi * (2 * " X3
                      " - 1))^4) + 7 * sin(pi * (2 * " X2 " - 1))^2");
    assert_string_equal(shell("wc -l < out/points.csv")->out, "1281\n");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    for (int k = 0; k < 3; k++) {
        assert_near(finding_of(printed, "y", KEYS[k], "first"), FIRST[k], 0.02);
        assert_near(finding_of(printed, "y", KEYS[k], "total"), TOTAL[k], 0.02);
        assert_between(finding_of(printed, "y", KEYS[k], "total"),
                       finding_of(printed, "y", KEYS[k], "total_low"),
                       finding_of(printed, "y", KEYS[k], "total_high"));
    }
    assert_undefined(printed, "seed", "share");
    assert_mentions(printed->err, "With one seed");

    shell_ok(
        "awk -F, -v OFS=, '$1 == 7 { $3 = \"timeout\" } $1 == 8 { $3 = \"failed\" } $1 == 20 { "
        "$NF = \"undefined\" } "
        "$1 != 31' out/runs.csv > t && mv t out/runs.csv");
    printed = stats_ok("sensitivity out/runs.csv --measure y");
    assert_finding(printed, "model", "n", 253);
    assert_mentions(printed->err, "are missing, and are left out: run 31.");
    assert_mentions(printed->err, "timeout, and are left out: run 7.");
    assert_mentions(printed->err, "failed, and are left out: run 8.");
    assert_mentions(printed->err, "y: undefined in 1 of 1277 runs, which are left out: run 20.");
    assert_mentions(printed->err, "3 of the 256 samples");
    assert_mentions(stats_ok("sensitivity out --measure y --keep-timeouts")->err,
                    "timeout, and are counted: run 7.");
    assert_refused(65, "statsreport sensitivity out --measure distanse", "'distance'");
    shell_ok("sed -i 3s/finished/finsihed/ out/runs.csv");
    assert_refused(65, "statsreport sensitivity out", "runs.csv:3", "finsihed");
}

static void whole_numbers_and_choices_are_factors(void **state)
{
    // Variances of 2/3 and 1/4 * 4, in a total of 5/3. The key with one value is no factor.
    sweep_with_column(
        "design = sobol\nsamples = 128\nmotion.neighbours = 1..3\ncrowd.radius = 0.3\n"
        "motion.style = orca, headway\ncrowd.speed = 1..2\n",
        "$4 + 2 * ($6 == \"orca\")");
    assert_string_equal(shell("cut -d, -f4 out/runs.csv | LC_ALL=C sort -u | tr '\\n' ' '")->out,
                        "1 2 3 motion.neighbours ");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    assert_near(finding_of(printed, "y", "motion.neighbours", "first"), 0.4, 1e-4);
    assert_near(finding_of(printed, "y", "motion.style", "total"), 0.6, 1e-4);
    assert_finding(printed, "crowd.speed", "total", 0);
    assert_finding(printed, "crowd.speed", "total_high", 0);
}

static void morris_effects_of_a_plane_are_its_slopes_over_the_ranges(void **state)
{
    sweep_with_column(
        "design = morris\nsamples = 8\ncrowd.speed = 1..1.6\nmotion.neighbours = 2..12\n"
        "motion.style = orca, headway\nmotion.urgency = 0..1\nseeds = 1:2\n",
        "-10 * $4 + $5 + 3 * ($6 == \"headway\") + $7^2 + $2");
    assert_string_equal(shell("wc -l < out/points.csv")->out, "41\n");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    assert_finding(printed, "crowd.speed", "mu", -6);
    assert_finding(printed, "crowd.speed", "mu_star", 6);
    assert_near(finding_of(printed, "y", "crowd.speed", "sigma"), 0, 1e-9);
    assert_finding(printed, "motion.neighbours", "mu", 10);
    assert_finding(printed, "motion.style", "mu", 3);
    // The steps of a square have slopes of 2/3 and 4/3.
    assert_between(finding_of(printed, "y", "motion.urgency", "mu"), 0.67, 1.33);
    assert_between(finding_of(printed, "y", "motion.urgency", "sigma"), 0.2, 0.36);
}

static void a_hypercube_finds_an_effect_that_rank_correlations_miss(void **state)
{
    // Variances of 1/12 and 900/180, which sum to 61/12.
    sweep_with_column("design = lhs\nsamples = 70\n" THREE_RANGES,
                      "-" X1 " + 30 * (" X2 " - 0.5)^2");
    assert_string_equal(
        shell("awk -F, 'NR > 1 { print int(($1 - 1) * 70) }' out/points.csv | sort -u | wc -l")
            ->out,
        "70\n");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    assert_near(finding_of(printed, "y", "crowd.speed_sd", "share"), 60 / 61.0, 0.01);
    assert_near(finding_of(printed, "y", "crowd.speed_sd", "prcc"), 0, 0.2);
    assert_near(finding_of(printed, "y", "motion.urgency", "share"), 0, 0.001);
    assert_mentions(shell("statsreport sensitivity out --measure y")->out,
                    "y depends most on crowd.speed_sd");
}

static void a_grid_has_shares_of_variance_and_needs_of_seeds(void **state)
{
    // Over the points, the keys' variances are 25 and 2/3. The seeds 1 to 3 have an SD of 1.
    sweep_with_column("crowd.speed = 1, 2\nmotion.neighbours = 1:3\nseeds = 1:3\n",
                      "10 * $4 + $5 + $2 - 3");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    assert_finding(printed, "crowd.speed", "share", 75 / 77.0);
    assert_finding(printed, "motion.neighbours", "share", 2 / 77.0);
    assert_finding(printed, "seed", "share", 3 / 80.0);
    printed = stats_ok("replications out --precision 0.05 --measure y");
    assert_finding(printed, "crowd.speed=1 motion.neighbours=1", "precision",
                   4.30265272975 / sqrt(3) / 10);
    assert_finding(printed, "crowd.speed=1 motion.neighbours=1", "needed", 18);
    assert_finding(printed, "crowd.speed=2 motion.neighbours=1", "needed", 7);
    assert_finding(printed, "all", "needed", 18);
    assert_refused(64, "statsreport replications out --precision 5", "write 0.05");
    sweep_with_column("crowd.speed = 1, 2\n", "$4");
    assert_refused(65, "statsreport replications out", "one seed");
    sweep_with_column("seeds = 1:2\n", "$2");
    assert_refused(65, "statsreport sensitivity out", "varies no key");
}

static void keys_that_move_together_are_named(void **state)
{
    write_file("p.csv", "crowd.speed,crowd.radius\n1,0.1\n2,0.2\n3,0.3\n4,0.4\n5,0.5\n");
    sweep_with_column("points = p.csv\n", "$4");
    const Printed *printed = stats_ok("sensitivity out --measure y");
    assert_undefined(printed, "crowd.speed", "share");
    assert_undefined(printed, "crowd.radius", "prcc");
    assert_mentions(printed->err, "the effect of crowd.radius is undefined");
}

static void a_sampled_sweep_is_sharded_resumed_extended_and_replayed_like_a_grid(void **state)
{
    static const char *const DESIGNS[] = {"lhs", "morris", "sobol"};
    write_file("big room.wkt", "POLYGON ((0 0, 12 0, 12 10, 0 10, 0 0))");
    write_experiment("samples = 4\ncrowd.speed = 1 .. 1.6\nworld.geometry = room.wkt, big "
                     "room.wkt\ncrowd.agents = 1..9\n");
    for (size_t i = 0; i < COUNT_OF(DESIGNS); i++) {
        const Printed *printed = shell("rm -rf a b; s='crowdrun sweep s.ini --set "
                                       "sweep.design=%s'; $s -o a --set sweep.seeds=1:2 -j 2 && "
                                       "$s -o b --shard 1/2 && crowdrun sweep b/experiment.ini -o "
                                       "b && $s -o b --set sweep.seeds=1:2 -j 1 && "
                                       "cmp a/runs.csv b/runs.csv && crowdrun run b --run 5 -o "
                                       "five.h5 && crowdrun verify five.h5 && $s --dry-run && "
                                       "crowdrun status b && cat b/points.csv >> all.csv",
                                       DESIGNS[i]);
        require(printed->status == 0, "%s: %s", DESIGNS[i], printed->err);
        assert_mentions(printed->out, "statsreport sensitivity b");
    }
    // Stored folders draw their points again, so these may never change.
    assert_string_equal(shell("cksum < all.csv")->out, "1125963881 1202\n");
    assert_refused(65, "crowdrun sweep b/experiment.ini -o b --set sweep.samples=8",
                   "sweep.samples was 4 and is now 8");
    shell_ok(
        "crowdrun sweep b/experiment.ini -o c --set sweep.design_seed=2 && ! cmp -s b/points.csv "
        "c/points.csv");
}

static void faulty_designs_are_refused_with_their_line_and_the_mend(void **state)
{
#define LHS "design = lhs\nsamples = 9\n"
    static const char *const CASES[][3] = {
        {"crowd.speed = 1..1.6\n", "s.ini:14", "design = lhs"},
        {LHS "crowd.speed = 1.6..1\n", "s.ini:16", "write 1..1.6"},
        {LHS "crowd.speed = 1..1\n", "s.ini:16", "no width"},
        {LHS "crowd.speed = 1..30\n", "s.ini:16", "limits of 0.05 to 20"},
        {LHS "crowd.speed = 1,1..1,6\n", "s.ini:16", "decimal points"},
        {LHS "crowd.speed = 1...6\n", "s.ini:16", "two dots"},
        {LHS "crowd.speed = 1..\n", "s.ini:16", "LOW..HIGH"},
        {LHS "crowd.agents = 1..2.5\n", "s.ini:16", "whole number"},
        {LHS "motion.style = orca..headway\n", "s.ini:16", "list its values"},
        {LHS "points = p.csv\n", "s.ini:16", "a design of its own"},
        {LHS "crowd.speed = 1\n", "s.ini:14", "no key to vary"},
        {"design = sobel\n", "s.ini:14", "'sobol'"},
        {"design = sobol\n" THREE_RANGES, "s.ini:14", "samples = 256"},
        {"samples = 9\ncrowd.speed = 1, 2\n", "s.ini:14", "sampled design"},
        {"design = lhs\nsamples = 1\n", "s.ini:15", "2 or more"},
        {"design = sobol\nsamples = 9999999999999999999\n" THREE_RANGES, "s.ini:15",
         "at most 40000"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_experiment(CASES[i][0]);
        assert_refused(65, "crowdrun sweep s.ini -o never", CASES[i][1], CASES[i][2]);
    }
    shell_ok("test ! -e never");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sobol_sweep_gives_ishigamis_indices_from_an_added_column),
        cmocka_unit_test(whole_numbers_and_choices_are_factors),
        cmocka_unit_test(morris_effects_of_a_plane_are_its_slopes_over_the_ranges),
        cmocka_unit_test(a_hypercube_finds_an_effect_that_rank_correlations_miss),
        cmocka_unit_test(a_grid_has_shares_of_variance_and_needs_of_seeds),
        cmocka_unit_test(keys_that_move_together_are_named),
        cmocka_unit_test(a_sampled_sweep_is_sharded_resumed_extended_and_replayed_like_a_grid),
        cmocka_unit_test(faulty_designs_are_refused_with_their_line_and_the_mend),
    };
    return RUN_TESTS(tests);
}
