// Sweeps: one table and one set of traces, however the runs came to be made.
#include "support/findings.h"

#define SWEEP "crowdrun sweep e.ini --format csv "

static void write_experiment(const char *more, const char *sweep)
{
    assert_int_equal(shell("rm -rf d whole")->status, 0);
    write_file("g.wkt", ROOM);
    write_file("e.ini",
               "[run]\nmodel = basic\nduration = 10\n[world]\ngeometry = g.wkt\nwaypoint_count = "
               "4\n[crowd]\nagents = 6\n%s\n[sweep]\n%s\n",
               more, sweep);
}

static void assert_same_as_whole(void)
{
    shell_ok("cmp whole/runs.csv d/runs.csv && diff -r whole/traces d/traces && crowdrun status d");
}

static void points_are_crossed_and_share_their_seeds(void **state)
{
    write_experiment("", "Run.Model = BASIC, personality\ncrowd.radius = 0.1:0.3:0.1\nseeds = 7, "
                         "18446744073709551615");
    assert_near(number_of(shell_ok(SWEEP "-o d"), "done"), 12, 0);
    assert_string_equal(shell("cut -d, -f1-6 d/runs.csv | sed -n '1,5p;13p'")->out,
                        "run,seed,status,run.model,crowd.radius,agents\n0,7,finished,basic,0.1,"
                        "6\n1,7,finished,basic,0.2,6\n"
                        "2,7,finished,basic,0.3,6\n3,7,finished,personality,0.1,6\n11,"
                        "18446744073709551615,finished,personality,0.3,6\n");
    shell_ok("sed '/sweep/,$d' e.ini > s.ini && crowdrun run s.ini --seed 7 --set "
             "run.model=personality --set crowd.radius=0.3 -o one.h5 && "
             "cmp one.h5 d/traces/run-000005.h5 && crowdrun verify one.h5");
}

static void a_design_file_and_swept_files_are_kept_in_the_folder(void **state)
{
    write_experiment("", "points = design.csv\nrun.model = basic, personality");
    shell_ok("mkdir -p 'a b' && sed s/10/12/g g.wkt > 'a b/g.wkt' && cp g.wkt 'x #1,2.wkt'");
    write_file("design.csv",
               "crowd.speed;world.geometry\n1,5;g.wkt\n0,75;a b/g.wkt\n1;x #1,2.wkt\n");
    shell_ok(SWEEP "-o whole");
    assert_string_equal(shell("cut -d, -f4-6 whole/runs.csv | sed -n '1,4p'")->out,
                        "crowd.speed,world.geometry,run.model\n1.5,g.wkt,basic\n1.5,g.wkt,"
                        "personality\n0.75,2/g.wkt,basic\n");
    shell_ok(SWEEP "-o listed --set sweep.points= --set 'sweep.world.geometry=\"x #1,2.wkt\", a "
                   "b/g.wkt' && crowdrun status listed");
    shell_ok("rm -r e.ini design.csv *.wkt 'a b' && crowdrun sweep whole/experiment.ini -o d");
    assert_same_as_whole();
}

static void failed_runs_are_rows_and_the_others_go_on(void **state)
{
    write_experiment("",
                     "crowd.agents = 10, 20, 100000\nrun.model = basic, personality\nseeds = 1:5");
    const Printed *printed = shell(SWEEP "-o d");
    assert_int_equal(printed->status, 75);
    assert_mentions(printed->err, "run 4 failed: inputs/g.wkt: 100000 agents were asked for");
    assert_string_equal(
        shell("grep -c ,finished, d/runs.csv; grep -c ',failed,.*only.*fit' d/runs.csv")->out,
        "20\n10\n");
    printed = shell("crowdrun status d --format csv");
    assert_true(printed->status == 75 && number_of(printed, "failed") == 10 &&
                number_of(printed, "missing") == 0);
    shell_ok(SWEEP "-o whole --shard 0/1 && cmp whole/runs.csv d/runs.csv");

    printed = stats_ok("describe d/runs.csv");
    assert_near(finding_of(printed, "distance", "describe", "n"), 20, 0);
    assert_mentions(printed->err, "dropped 10 with the status failed");
    assert_true(strstr(printed->out, "\nseed") == NULL && strstr(printed->out, "agent") == NULL &&
                strstr(printed->out, "state_hash") == NULL);
}

static void a_timeout_is_never_averaged(void **state)
{
    write_experiment("[walk]\nexit = x.wkt",
                     "run.model = walk, basic\nrun.duration = 0.1, 60\nseeds = 1:3");
    write_file("x.wkt", "POLYGON ((9.5 9.5, 10 9.5, 10 10, 9.5 10, 9.5 9.5))");
    assert_near(number_of(shell_ok(SWEEP "-o d"), "timeout"), 3, 0);
    const Printed *printed = stats_ok("describe d/runs.csv --where run.model=walk");
    assert_near(finding_of(printed, "arrived", "describe", "mean"), 6, 0);
    assert_mentions(printed->err, "dropped 3 with the status timeout");
    assert_near(finding_of(stats_ok("describe d/runs.csv --where status=timeout"), "arrived",
                           "describe", "n"),
                3, 0);
}

static void killed_at_random_it_ends_the_same(void **state)
{
    write_experiment("", "run.model = basic, personality\nrun.duration = 400\nseeds = 1:30");
    shell_ok(SWEEP "-o whole -j 1");
    Random random = random_stream(1, 0, 0);
    int kills = 0;
    for (double limit = 0.01;
         shell("timeout -s KILL %.3f " SWEEP "-o d -j 3", uniform_between(&random, 0.01, limit))
             ->status != 0;
         kills++) {
        assert_between(kills, 0, 200);
        limit = 1.1 * limit + 0.004;
    }
    assert_between(kills, 3, 200);
    shell_ok(SWEEP "-o d");
    assert_same_as_whole();
    // With everything there, nothing is run or written again.
    shell_ok("ls -il --full-time d/traces d/journal > before && " SWEEP
             "-o d && ls -il --full-time d/traces d/journal | cmp - before");
}

static void a_signal_stops_it_cleanly(void **state)
{
    write_experiment("", "run.duration = 1, 1000000");
    assert_refused(75,
                   SWEEP "-o d -j 1 & for i in $(seq 2000); do [ -s d/traces/.run-000001.h5.*.part "
                         "] && break; sleep 0.01; done; kill $!; wait $!",
                   "finished runs are kept");
    const Printed *printed = shell("crowdrun status d --format csv");
    assert_true(printed->status == 75 && number_of(printed, "done") == 1 &&
                number_of(printed, "missing") == 1);
    assert_mentions(printed->err, "crowdrun sweep d/experiment.ini -o d");
    assert_string_equal(shell("ls -A d/traces; wc -l < d/runs.csv")->out, "run-000000.h5\n2\n");
}

static void shards_in_any_order_at_once_or_twice_end_the_same(void **state)
{
    write_experiment("", "run.model = basic, personality\nseeds = 1:10");
    shell_ok(SWEEP "-o whole");
    shell_ok("for i in 2 0 2; do " SWEEP
             "-o d --shard $i/3 || exit 1; done; test ! -e d/runs.csv && " SWEEP
             "-o d --shard 1/3");
    assert_same_as_whole();
    shell_ok(
        "rm -r d; for i in 3 1 1 0 2 0; do { " SWEEP
        "-o d --shard $i/4 || touch broke; } & done; wait; test ! -e broke && crowdrun status d");
    assert_same_as_whole();
    assert_refused(64, SWEEP "-o d --shard 3/3", "I/N");
}

static void more_seeds_extend_it_and_any_other_change_is_named(void **state)
{
    write_experiment("", "run.model = basic, personality\nseeds = 1:4");
    shell_ok(SWEEP "-o whole && " SWEEP "-o d --set sweep.seeds=1,2 && " SWEEP
                   "-o d --set run.dt=0.10");
    assert_same_as_whole();
    assert_refused(65, SWEEP "-o d --set crowd.radius=0.25",
                   "crowd.radius was 0.2 and is now 0.25");
    assert_refused(65, SWEEP "-o d --set sweep.run.model=basic",
                   "sweep.run.model was basic, personality");
    assert_refused(65, SWEEP "-o d --set sweep.seeds=0:9", "the seeds were 1:4");
    assert_refused(65, "sed -i s/10/11/g g.wkt; " SWEEP "-o d", "g.wkt has changed");
    assert_same_as_whole();
    assert_refused(65, "cp g.wkt d/inputs; crowdrun status d", "was changed after the sweep began");
    assert_refused(64, "mkdir mine; touch mine/runs.csv; " SWEEP "-o mine", "not a sweep's folder");
    assert_refused(66, "crowdrun status mine", "not a sweep's folder");
}

static void of_two_experiments_racing_for_a_folder_one_wins(void **state)
{
    write_experiment("", "seeds = 1:2");
    for (int race = 0; race < 25; race++) {
        const Printed *printed = shell("rm -rf d; for v in 1 2; do { " SWEEP
                                       "-o d --set crowd.speed=$v > /dev/null; echo $?; } & done | "
                                       "sort; crowdrun status d > /dev/null");
        assert_string_equal(printed->out, "0\n65\n");
        assert_int_equal(printed->status, 0);
    }
}

static void results_are_never_replaced_by_less(void **state)
{
    write_experiment("", "world.geometry = g.wkt, h.wkt\nseeds = 1:2");
    shell_ok("sed s/10/12/g g.wkt > h.wkt && " SWEEP "-o whole && " SWEEP "-o d");
    assert_refused(64, "crowdrun run d --run 1 -o d/traces/run-000002.h5",
                   "will not be overwritten");
    assert_refused(64, "crowdrun run d --run 1 -o d/journal/*.log", "will not be overwritten");
    assert_mentions(shell("rm -r d/journal; crowdrun status d")->err, "left as it is");
    shell_ok("cmp whole/runs.csv d/runs.csv");
    assert_refused(65, "cp g.wkt d/inputs/h.wkt; cp h.wkt d/inputs/g.wkt; crowdrun status d",
                   "was changed");
}

static void every_setting_is_checked_before_the_first_run(void **state)
{
    const char *const cases[][2] = {
        {"crowd.agnets = 1, 2",
         "e.ini:11: unknown key 'agnets' in [crowd]; did you mean 'crowd.agents'?"},
        {"crowd.radius = 0.2, 9", "crowd.radius: 9 is outside"},
        {"crowd.agents = 1:2:0.5", "not a whole number"},
        {"crowd.agents = 5:1", "never reach"},
        {"crowd.radius = 0.1:0.3", "steps of 1"},
        {"crowd.agents = 5, 5.0", "5 is repeated"},
        {"points = twice.csv", "twice.csv: 5, 0.2 is repeated"},
        {"crowd.people = three.csv\ncrowd.agents = 3, 5", "has 3 people"},
        {"seeds = 1:5, 3", "3 is repeated"},
        {"run.seed = 1, 2", "seeds = 1:40"},
        {"run.model = basic, wlak", "did you mean 'walk'?"},
        {"run.model = basic, walk", "nowhere to walk to"},
        {"walk.goal_radius = 1, 2", "none of the sweep's models"},
        {"personality.stop_min = 10, 70", "personality.stop_min=70"},
        {"world.geometry = g.wkt, e.ini", "inputs/e.ini:1"},
        {"crowd.agents = 1:100000\nseeds = 1:100000", "limit of 100000000 runs"},
    };
    write_file("twice.csv", "crowd.agents,crowd.radius\n5,0.2\n6,0.2\n5,0.20\n");
    write_file("three.csv", "speed\n1\n1\n1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_experiment("", cases[i][0]);
        assert_refused(65, SWEEP "-o d", cases[i][1]);
        shell_ok("test ! -e d");
    }
    assert_refused(65, "crowdrun run e.ini", "crowdrun sweep");
}

static void a_dry_run_counts_estimates_and_writes_nothing(void **state)
{
    write_experiment("", "crowd.agents = 1:30\ncrowd.speed = 1:1.99:0.01\nseeds = 1:2000");
    assert_near(number_of(shell_ok(SWEEP "-o d --dry-run && test ! -e d"), "runs"), 6000000, 0);
    write_experiment("", "run.duration = 200\nseeds = 1:4");
    const double megabytes = number_of(shell_ok(SWEEP "--dry-run"), "estimated_disk_megabytes");
    assert_near(megabytes * 1e6 /
                    strtod(shell_ok(SWEEP "-o d > /dev/null && cat d/traces/* | wc -c")->out, NULL),
                1, 0.3);
}

static void without_traces_any_run_can_be_made_again(void **state)
{
    write_experiment("", "run.model = basic, personality\nseeds = 1:20");
    shell_ok(SWEEP "-o whole && " SWEEP "-o d --set trace.fps=0 && cmp whole/runs.csv d/runs.csv");
    assert_string_equal(shell("find d -type f | wc -l")->out, "5\n");
    shell_ok("rm e.ini g.wkt && crowdrun run d --run 17 -o again.h5 && cmp again.h5 "
             "whole/traces/run-000017.h5");
    assert_near(number_of(shell_ok("crowdrun run d --run 3 --set trace.fps=2 -o t.h5 > /dev/null "
                                   "&& crowdrun info t.h5 --format csv"),
                          "frames"),
                21, 0);
    assert_refused(64, "crowdrun run d --run 40", "0 to 39");
    assert_refused(64, "crowdrun run d --run 1 -o d/runs.csv", "will not be overwritten");
}

static void damage_is_reported_and_mended(void **state)
{
    write_experiment("", "seeds = 1:6");
    shell_ok(SWEEP "-o whole && " SWEEP "-o d -j 1");
    shell_ok("printf x | dd of=d/traces/run-000001.h5 bs=1 seek=9000 conv=notrunc && rm "
             "d/traces/run-000002.h5");
    const Printed *printed = shell("crowdrun status d --format csv");
    assert_true(printed->status == 75 && number_of(printed, "done") == 6 &&
                number_of(printed, "damaged_traces") == 2);
    assert_mentions(printed->err, "run-000001.h5, the trace of run 1, is damaged");
    shell_ok("cmp whole/runs.csv d/runs.csv");
    // One line is cut short, and another has a wrong digit.
    shell_ok("sed -i '4s/,600,/,601,/' d/journal/*.log && truncate -s -9 d/journal/*.log");
    assert_near(number_of(shell("crowdrun status d --format csv"), "missing"), 2, 0);
    shell_ok(SWEEP "-o d");
    assert_same_as_whole();
}

// The file size limit stands in for the disk: it stops first a trace, and then the journal.
static void a_full_disk_loses_no_finished_run(void **state)
{
    write_experiment("", "run.duration = 1, 500\nseeds = 1:3");
    shell_ok(SWEEP "-o whole");
    assert_refused(74, "ulimit -f 200; " SWEEP "-o d -j 1", "File too large",
                   "finished runs are kept");
    assert_near(number_of(shell("crowdrun status d --format csv"), "done"), 3, 0);
    shell_ok(SWEEP "-o d");
    assert_same_as_whole();
    write_experiment("[trace]\nfps = 0", "seeds = 1:100");
    assert_refused(74, "ulimit -f 16; " SWEEP "-o d", "cannot record a run");
    assert_between(number_of(shell("crowdrun status d --format csv"), "done"), 10, 99);
    shell_ok(SWEEP "-o whole && " SWEEP "-o d && cmp whole/runs.csv d/runs.csv");
}

static void without_slurm_it_says_so(void **state)
{
    write_experiment("", "seeds = 1:2");
    assert_refused(69, "PATH=/none \"$(command -v crowdrun)\" sweep e.ini -o d --slurm 2", "sbatch",
                   "--shard");
    shell_ok("test ! -e d");
}

// The fixture is never made again.
static void a_version_1_folder_opens_whole(void **state)
{
    const Printed *printed = shell_ok("rm -rf d; cp -r \"$ROOT/tests/fixtures/sweep-v1\" d && rm "
                                      "d/runs.csv && crowdrun status d --format csv");
    assert_near(number_of(printed, "done"), 4, 0);
    shell_ok("cmp d/runs.csv \"$ROOT/tests/fixtures/sweep-v1/runs.csv\" && crowdrun info "
             "d/traces/run-000001.h5 && crowdrun sweep d/experiment.ini -o anew");
}

static void the_shipped_experiments_have_the_papers_design(void **state)
{
    assert_near(
        number_of(
            shell_ok(
                "crowdrun sweep \"$ROOT/configs/personality/ablation.ini\" --dry-run --format csv"),
            "runs"),
        320, 0);
    shell_ok("rm -rf d; crowdrun sweep \"$ROOT/configs/personality/study.ini\" -o d --set "
             "run.duration=5");
    assert_near(
        finding_of(stats_ok("paired d/runs.csv --by run.model --id seed --measure distance"),
                   "distance", "paired_t", "n"),
        40, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_crossed_and_share_their_seeds),
        cmocka_unit_test(a_design_file_and_swept_files_are_kept_in_the_folder),
        cmocka_unit_test(failed_runs_are_rows_and_the_others_go_on),
        cmocka_unit_test(a_timeout_is_never_averaged),
        cmocka_unit_test(killed_at_random_it_ends_the_same),
        cmocka_unit_test(a_signal_stops_it_cleanly),
        cmocka_unit_test(shards_in_any_order_at_once_or_twice_end_the_same),
        cmocka_unit_test(more_seeds_extend_it_and_any_other_change_is_named),
        cmocka_unit_test(of_two_experiments_racing_for_a_folder_one_wins),
        cmocka_unit_test(results_are_never_replaced_by_less),
        cmocka_unit_test(every_setting_is_checked_before_the_first_run),
        cmocka_unit_test(a_dry_run_counts_estimates_and_writes_nothing),
        cmocka_unit_test(without_traces_any_run_can_be_made_again),
        cmocka_unit_test(damage_is_reported_and_mended),
        cmocka_unit_test(a_full_disk_loses_no_finished_run),
        cmocka_unit_test(without_slurm_it_says_so),
        cmocka_unit_test(a_version_1_folder_opens_whole),
        cmocka_unit_test(the_shipped_experiments_have_the_papers_design),
    };
    return RUN_TESTS(tests);
}
