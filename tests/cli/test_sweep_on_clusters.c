// What a sweep tells its user, and how it treats Slurm and a shared file system.
#include "base/time_left.h"
#include "support/testing.h"

static void write_experiment(const char *sweep)
{
    assert_int_equal(shell("rm -rf d whole")->status, 0);
    write_file("g.wkt", ROOM);
    write_file("h.wkt", ROOM);
    write_file("e.ini",
               "[run]\nmodel = basic\nduration = 0.2\n[world]\ngeometry = g.wkt\nwaypoint_count = "
               "2\n[crowd]\nagents = 2\n[trace]\nfps = 0\n[sweep]\n%s\n",
               sweep);
}

static void a_comment_that_looks_like_more_values_gets_a_note(void **state)
{
    const char *const lists[] = {"crowd.speed = 1,2; 1,5",
                                 "crowd.speed = 1.2; 1.5",

                                 "crowd.speed = 1.2; 1.4:1.8:0.2 ; m/s",
                                 "run.model = basic; personality",
                                 "motion.style = orca; pedestrian",
                                 "world.geometry = g.wkt; h.wkt",
                                 "world.geometry = \"g.wkt\"; \"h.wkt\"",
                                 "seeds = 1; 2; 3"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        write_experiment(lists[i]);
        assert_mentions(shell_ok("crowdrun sweep e.ini -o d")->err,
                        "e.ini:12: a semicolon starts a comment");
    }
    const char *const remarks[] = {"crowd.speed = 1.2, 1.5 ; m/s",
                                   "seeds = 1:2 ; 2 seeds are enough", "crowd.speed = 1.2 # 1.5",
                                   "run.model = basic ; control", "seeds = 1 ;"};
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        write_experiment(remarks[i]);
        assert_string_equal(shell_ok("crowdrun sweep e.ini -o d")->err, "");
    }
}

static void the_notes_of_runs_are_summed_up_at_the_end_and_by_status(void **state)
{
    write_experiment("");
    write_file("p.csv",
               "x,y,goal_x,goal_y,start_time\n1,1,9,1,1\n1,1,9,5,1\n1,1,9,9,1\n5,5,9,3,50\n");
    write_file(
        "e.ini",
        "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n[crowd]\npeople = "
        "p.csv\n[sweep]\nrun.duration = 0.5, 20, 100\nworld.stop_share = 0.25, 0.5\nseeds = 1:2\n");
    const char *const commands[] = {"crowdrun sweep e.ini -o d", "crowdrun status d",
                                    "cp d/journal/*.log d/journal/twice.log && crowdrun status d"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Printed *printed = shell_ok(commands[i]);
        assert_mentions(printed->err,
                        "in 8 of 12 runs, as in run 0: 4 of the people had not entered");
        assert_mentions(printed->err,
                        "in 8 of 12 runs, as in run 2: 2 of the people found their start taken");
        assert_mentions(printed->err,
                        "in 6 of 12 runs, as in run 1: world.stop_share has no effect");
    }
    assert_mentions(shell_ok("crowdrun run d --run 2")->err,
                    "2 of the people found their start taken");
}

// It prints `before`, the number, and `after`.
static void mock_sbatch(const char *before, const char *after)
{
    shell_ok("mkdir -p mock; rm -f calls");
    write_file("mock/sbatch",
               "#!/bin/sh\n[ \"$1\" = --usage ] && exit\necho \"$*\" >>calls\nprintf '%s%%d%s\\n' "
               "$((880040 + $(wc -l <calls)))\n",
               before, after);
    shell_ok("chmod +x mock/sbatch");
}

#define SUBMIT "PATH=$PWD/mock:$PATH crowdrun sweep e.ini -o d --format csv --slurm 2"

static void the_jobs_number_is_found_among_a_sites_messages(void **state)
{
    const char *const around[][2] = {
        {"\\n=====\\n  Machine 7\\n=====\\n", ""},
        {"12 hours are left of your budget\\n", ";north\\n3 jobs wait"},
        {"Submitted batch job ", " on cluster north"}};
    write_experiment("seeds = 1:4");
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        mock_sbatch(around[i][0], around[i][1]);
        assert_string_equal(words_of(shell_ok(SUBMIT), "gather_job"), "880042");
        assert_mentions(shell("cat calls")->out, "--dependency=afterany:880041 ");
    }
    mock_sbatch("2026\\n", "");
    assert_refused(69, SUBMIT, "several numbers");
}

static void options_are_on_the_command_line_of_both_jobs(void **state)
{
    write_experiment("seeds = 1:4");
    mock_sbatch("", "");
    shell_ok(SUBMIT " -j 3 --account lab --partition short --time 5 --sbatch=--mem=2G");
    assert_string_equal(
        shell("grep -c -e '--account=lab --partition=short --time=5 --mem=2G' calls")->out, "2\n");
    assert_mentions(shell("head -1 calls")->out,
                    "--array=0-1 --cpus-per-task=3 --output=sweep-%A-%a.log");
    assert_mentions(
        shell("cat d/slurm/sweep.sh")->out,
        "#SBATCH --array=0-1\n#SBATCH --cpus-per-task=3\n#SBATCH --output=sweep-%A-%a.log\n");
}

// LeakSanitizer cannot run under strace.
#define TRACED "ASAN_OPTIONS=detect_leaks=0 strace -f -qq -y -A -o calls -e trace="

static void need_strace(void)
{
    if (shell("rm -f calls; strace -o /dev/null true")->status != 0)
        skip();
}

static int count_calls(const char *pattern)
{
    return (int)strtol(shell("grep -cE '%s' calls", pattern)->out, NULL, 10);
}

static void shards_open_logs_in_proportion_to_their_number(void **state)
{
    enum { SHARDS = 60 };
    need_strace();
    write_experiment("seeds = 1:120");
    shell_ok("crowdrun sweep e.ini -o whole");
    for (int round = 0; round < 2; round++) {
        const Printed *last = shell("rm -f calls; for i in $(seq 0 %d); do " TRACED
                                    "openat crowdrun sweep e.ini -o d -j 1 --format csv --shard "
                                    "$i/%d >last || exit; done; cat last",
                                    SHARDS - 1, SHARDS);
        assert_near(number_of(last, "done"), 120, 0);
        shell_ok("cmp d/runs.csv whole/runs.csv");
        // Reading every log before and after its runs, they would open about 3,600.
        assert_between(count_calls("[.]log\", O_RDONLY"), SHARDS, 8 * SHARDS);
    }
    shell_ok("rm d/runs.csv d/journal/shard-7-*; for i in 0 1 2 3 4 5 6 7; do crowdrun sweep e.ini "
             "-o d --shard $i/8; done; cmp d/runs.csv whole/runs.csv");
    assert_string_equal(shell("cat d/journal/*.log | wc -l")->out, "120\n");
}

static void shards_that_start_together_replace_no_file_and_sync_the_settings(void **state)
{
    need_strace();
    write_experiment("seeds = 1:8");
    const char *together = "rm -f calls; for i in 0 1 2 3 4 5 6 7; do { " TRACED
                           "rename,renameat,renameat2,fsync crowdrun sweep e.ini -o d --shard $i/8 "
                           "--set sweep.seeds=1:$n || touch broke; } & done; wait; test ! -e broke";
    assert_int_equal(shell("n=8; %s", together)->status, 0);
    assert_int_equal(count_calls("rename.*(ini|wkt)\""), 0);
    assert_true(count_calls("fsync.*experiment[.]ini") > 0 &&
                count_calls("fsync.*folder[.]ini") > 0 && count_calls("fsync.*g[.]wkt") > 0 &&
                count_calls("fsync.*/d>") > 0);
    assert_int_equal(shell("n=16; %s", together)->status, 0);
    assert_int_equal(count_calls("rename.*ini\""), 1);
    assert_near(number_of(shell_ok("crowdrun status d --format csv"), "done"), 16, 0);
}

static void the_next_output_removes_what_a_killed_run_left_and_no_more(void **state)
{
    write_experiment("");
    write_file("s.ini", "[run]\nmodel = basic\n[world]\ngeometry = g.wkt\n[crowd]\nagents = "
                        "20\n[trace]\nfps = 0.01\n");
    const Printed *printed =
        shell_ok("mkdir o; touch o/.notes.part o/.other.h5.00000000-1-0.part; "
                 "start() { crowdrun run s.ini --set run.duration=1000000 -o o/$1.h5 & until ls -A "
                 "o | grep -q $1; do sleep 0.01; done; }; "
                 "start killed; killed=$!; start living; living=$!; kill -9 $killed; wait $killed; "
                 "crowdrun run s.ini --set run.duration=1 -o o/new.h5 >/dev/null; LC_ALL=C ls -A o "
                 "| cut -d. -f1-3; kill $living; wait");
    assert_string_equal(printed->out, ".living.h5\n.notes.part\n.other.h5\nnew.h5\n");
}

static void the_time_left_follows_the_pace_and_not_the_preparation(void **state)
{
    // After 20 s of preparation, 2,000 of 100 million runs are made each second.
    Pace pace = {0};
    assert_true(isnan(pace_time_left(&pace, 0, 0)) && isnan(pace_time_left(&pace, 20, 1e-8)));
    assert_true(isnan(pace_time_left(&pace, 20.5, 1e-5)));
    assert_near(pace_time_left(&pace, 22, 4e-5), 50000, 20);
    const struct {
        double seconds;
        const char *words;
    } cases[] = {{59.2, "0:01:00"}, {50000, "13:53:20"}, {1e6, "about 12 days"}, {1e300, "years"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char words[32];
        time_left_print(cases[i].seconds, words, sizeof words);
        assert_string_equal(words, cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_that_looks_like_more_values_gets_a_note),
        cmocka_unit_test(the_notes_of_runs_are_summed_up_at_the_end_and_by_status),
        cmocka_unit_test(the_jobs_number_is_found_among_a_sites_messages),
        cmocka_unit_test(options_are_on_the_command_line_of_both_jobs),
        cmocka_unit_test(shards_open_logs_in_proportion_to_their_number),
        cmocka_unit_test(shards_that_start_together_replace_no_file_and_sync_the_settings),
        cmocka_unit_test(the_next_output_removes_what_a_killed_run_left_and_no_more),
        cmocka_unit_test(the_time_left_follows_the_pace_and_not_the_preparation),
    };
    return RUN_TESTS(tests);
}
