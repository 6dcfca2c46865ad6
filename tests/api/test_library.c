// The public library, against what the tools give.
#include "api/throng.h"
#include "models/registry.h"
#include "support/grids.h"

#include <hdf5.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_scenario(const char *model)
{
    write_file("g.wkt",
               "POLYGON ((0 0, 60 0, 60 20, 0 20, 0 0), (20 5, 22 5, 22 15, 20 15, 20 5))");
    write_file("e.wkt", "POLYGON ((59 0, 60 0, 60 20, 59 20, 59 0))");
    write_file("s.ini",
               "[run]\nmodel = %s\nduration = 15\n[world]\ngeometry = g.wkt\n[crowd]\nagents = "
               "30\nspeed = 1.2345678901234567\n[walk]\nexit = e.wkt\n",
               model);
}

static ThrongSim *start(const char *const *settings, uint64_t seed)
{
    ThrongError error;
    ThrongScenario *scenario = throng_scenario_load("s.ini", settings, &error);
    ThrongSim *sim = scenario != NULL ? throng_sim_start(scenario, seed, &error) : NULL;
    require(sim != NULL, "%s", error.message);
    throng_scenario_free(scenario);
    return sim;
}

static bool same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void compare_moment(const ThrongSim *sim, ThrongTrace *trace, size_t frame)
{
    assert_true(throng_trace_read_frame(trace, frame, NULL));
    assert_near(throng_trace_time(trace), throng_sim_time(sim), 1e-9);
    for (size_t agent = 0; agent < throng_sim_agents(sim); agent++) {
        double live[2] = {0};
        double stored[2] = {0};
        assert_int_equal(throng_sim_position(sim, agent, live),
                         throng_trace_position(trace, agent, stored));
        assert_true((float)live[0] == stored[0] && (float)live[1] == stored[1]);
        const char *channel = NULL;
        for (size_t c = 0; (channel = throng_sim_channel_name(sim, c)) != NULL; c++)
            require(same(throng_sim_channel(sim, agent, channel),
                         throng_trace_channel(trace, agent, channel)),
                    "%s differs", channel);
        if (throng_sim_action(sim, agent) != NULL)
            assert_string_equal(throng_sim_action(sim, agent),
                                throng_trace_channel_word(trace, agent, "action"));
        assert_true(
            same(throng_sim_constant(sim, agent, "E"), throng_trace_constant(trace, agent, "E")));
    }
}

static void every_model_gives_the_tools_trace_and_metrics_while_it_is_read(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        write_scenario(MODELS[m]->name);
        const Printed printed = *run_ok("s.ini --seed 7 -o tool.h5");
        ThrongTrace *trace = throng_trace_open("tool.h5", NULL);
        ThrongSim *sim = start(NULL, 7);
        assert_true(throng_sim_record(sim, "own.h5", NULL));
        size_t frame = 0;
        do {
            compare_moment(sim, trace, frame++);
            assert_near(throng_sim_metric(sim, "simulated_time"), throng_sim_time(sim), 0);
        } while (throng_sim_step(sim));
        compare_moment(sim, trace, frame);
        assert_int_equal(frame + 1, throng_trace_frames(trace));
        assert_false(throng_sim_step(sim));
        assert_int_equal(shell("cmp tool.h5 own.h5")->status, 0);
        assert_string_equal(throng_sim_state_hash(sim), words_of(&printed, "state_hash"));
        assert_string_equal(throng_sim_status(sim), words_of(&printed, "status"));
        const char *name = NULL;
        for (size_t i = 0; (name = throng_sim_metric_name(sim, i)) != NULL; i++) {
            const double value = strcmp(words_of(&printed, name), "undefined") == 0
                                     ? NAN
                                     : number_of(&printed, name);
            assert_true(same(throng_sim_metric(sim, name), value) &&
                        same(throng_trace_metric(trace, name), value));
        }
        throng_sim_free(sim);
        throng_trace_close(trace);
    }
}

static double ramp(Point at)
{
    return 50 + at.x / 8;
}

static void z_is_the_height_of_the_terrain(void **state)
{
    write_scenario("walk");
    write_grid("g.asc", ramp, (Point){60, 20}, 2);
    run_ok("s.ini --set world.terrain=g.asc -o hill.h5");
    ThrongTrace *trace = throng_trace_open("hill.h5", NULL);
    ThrongSim *sim = start((const char *[]){"world.terrain=g.asc", NULL}, 1);
    for (size_t frame = 0; frame < 20; frame++) {
        compare_moment(sim, trace, frame);
        double xy[2];
        for (size_t agent = 0; agent < throng_sim_agents(sim); agent++) {
            if (throng_sim_position(sim, agent, xy))
                assert_near(throng_sim_channel(sim, agent, "z"), ramp((Point){xy[0], xy[1]}), 1e-4);
        }
        assert_true(throng_sim_step(sim));
    }
    throng_sim_free(sim);
    throng_trace_close(trace);
}

static void a_steered_agent_obeys_up_to_a_wall_and_then_returns_to_its_model(void **state)
{
    write_scenario("walk");
    write_file("p.csv", "x,y\n10,10\n");
    ThrongSim *sim = start(
        (const char *[]){"crowd.people=p.csv", "motion.style=orca", "run.duration=99", NULL}, 1);
    double at[2];
    assert_false(throng_sim_set_preferred_velocity(sim, 0, (double[]){NAN, 0}));
    assert_false(throng_sim_set_preferred_velocity(sim, 1, (double[]){1, 0}));
    assert_true(throng_sim_set_preferred_velocity(sim, 0, (double[]){0, 0.5}));
    for (int step = 0; step < 40; step++)
        throng_sim_step(sim);
    assert_true(throng_sim_position(sim, 0, at));
    assert_near(hypot(at[0] - 10, at[1] - 12), 0, 1e-4);
    assert_near(throng_sim_heading(sim, 0), 90, 0.01);
    assert_true(throng_sim_set_preferred_velocity(sim, 0, (double[]){0, 1e30}) &&
                throng_sim_step(sim) && throng_sim_velocity(sim, 0, at));
    assert_near(at[1], 2, 1e-6);
    for (int step = 0; step < 80; step++)
        throng_sim_step(sim);
    assert_true(throng_sim_position(sim, 0, at));
    assert_near(at[1], 19.8, 1e-3);
    assert_true(throng_sim_set_preferred_velocity(sim, 0, NULL));
    while (throng_sim_step(sim))
        continue;
    assert_near(throng_sim_metric(sim, "arrived"), 1, 0);
    throng_sim_free(sim);
}

static void failures_are_values(void **state)
{
    write_scenario("walk");
    ThrongError error;
    assert_null(throng_scenario_load("absent.ini", NULL, &error));
    assert_int_equal(error.status, 66);
    assert_null(throng_scenario_load("s.ini", (const char *[]){"crowd.agnets=3", NULL}, &error));
    assert_int_equal(error.status, 65);
    assert_mentions(error.message, "crowd.agents");
    assert_null(throng_sim_start(NULL, 1, NULL));
    assert_null(throng_trace_open("s.ini", &error));
    assert_int_equal(error.status, 65);
    assert_true(!throng_sim_step(NULL) && isnan(throng_sim_metric(NULL, "agents")) &&
                throng_sim_action(NULL, 0) == NULL && !throng_trace_read_frame(NULL, 0, NULL));
    ThrongSim *sim = start(NULL, 1);
    assert_true(isnan(throng_sim_metric(sim, "none")) &&
                isnan(throng_sim_channel(sim, 0, "none")) &&
                throng_sim_channel_word(sim, 0, "none") == NULL &&
                !throng_sim_position(sim, 30, (double[2]){0}));
    assert_false(throng_sim_record(sim, "g.wkt", NULL));
    assert_false(throng_sim_record(sim, "absent/t.h5", &error));
    assert_int_equal(error.status, 74);
    assert_true(throng_sim_record(sim, "early.h5", &error) && error.status == 0 &&
                throng_sim_step(sim));
    assert_false(throng_sim_record(sim, "late.h5", NULL));
    throng_sim_free(sim);
    assert_near(number_of(shell("crowdrun info early.h5 --format csv"), "frames"), 2, 0);
    assert_mentions(shell("crowdrun info early.h5 --format csv")->out, "status,stopped\n");
    assert_null(throng_scenario_load("s.ini", (const char *[]){"sweep.seeds=1:3", NULL}, &error));
    assert_mentions(error.message, "[sweep] makes this an experiment");
}

static void a_run_says_how_it_ended(void **state)
{
    write_scenario("walk");
    ThrongSim *sim = start(NULL, 1);
    assert_true(throng_sim_step(sim) && throng_sim_finish(sim, NULL));
    assert_string_equal(throng_sim_status(sim), "stopped");
    throng_sim_free(sim);
    write_file("p.csv", "x,y,start_time\n5,5,0\n5,9,100\n");
    write_file("s.ini", "[run]\nmodel = walk\nduration = 1\n[world]\ngeometry = g.wkt\n"
                        "[crowd]\npeople = p.csv\n[walk]\nexit = e.wkt\n");
    sim = start(NULL, 1);
    while (throng_sim_step(sim))
        assert_string_equal(throng_sim_notes(sim), "");
    assert_mentions(throng_sim_notes(sim), "1 of the people had not entered");
    throng_sim_free(sim);
}

static void a_trace_goes_where_it_was_begun_if_the_host_changes_folder(void **state)
{
    write_scenario("walk");
    ThrongSim *sim = start(NULL, 1);
    assert_int_equal(shell("mkdir elsewhere")->status, 0);
    assert_true(throng_sim_record(sim, "here.h5", NULL) && chdir("elsewhere") == 0);
    while (throng_sim_step(sim))
        continue;
    const bool is_written = throng_sim_finish(sim, NULL);
    throng_sim_free(sim);
    assert_true(chdir("..") == 0 && is_written);
    assert_int_equal(shell("crowdrun verify here.h5")->status, 0);
}

// Each host is a process of its own, so these must run before any test that starts HDF5.
static void assert_host_exits_well(bool (*host)(void))
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        exit(host() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static bool leave_a_file_open(void)
{
    throng_trace_close(throng_trace_open("t.h5", NULL));
    const hid_t file = H5Fcreate("host.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    return H5Gcreate2(file, "the_hosts_group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT) >= 0;
}

static bool fail_to_write(void)
{
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, 20000});
    ThrongSim *sim = start(NULL, 1);
    const bool is_begun = throng_sim_record(sim, "full.h5", NULL);
    while (throng_sim_step(sim))
        continue;
    const bool is_written = throng_sim_finish(sim, NULL) && is_begun;
    throng_sim_free(sim);
    return !is_written;
}

static void the_hosts_hdf5_files_are_closed_at_exit_and_a_full_disk_does_not_crash_it(void **state)
{
    write_scenario("walk");
    assert_int_equal(shell("crowdrun run s.ini -o t.h5")->status, 0);
    assert_host_exits_well(leave_a_file_open);
    assert_int_equal(shell("grep -q the_hosts_group host.h5")->status, 0);
    assert_host_exits_well(fail_to_write);
}

typedef struct {
    const ThrongScenario *scenario;
    unsigned seed;
    double stored_distance;
} ThreadRun;

static void *run_and_read(void *context)
{
    ThreadRun *run = context;
    char path[32];
    snprintf(path, sizeof path, "own-%u.h5", run->seed);
    ThrongSim *sim = throng_sim_start(run->scenario, run->seed, NULL);
    throng_sim_record(sim, path, NULL);
    while (throng_sim_step(sim))
        continue;
    throng_sim_free(sim);
    ThrongTrace *trace = throng_trace_open(path, NULL);
    size_t frame = 0;
    while (throng_trace_read_frame(trace, frame, NULL))
        frame++;
    run->stored_distance = frame == 151 ? throng_trace_metric(trace, "distance") : NAN;
    throng_trace_close(trace);
    return NULL;
}

static void threads_that_share_a_scenario_each_get_their_own_result(void **state)
{
    write_scenario("personality");
    ThrongScenario *scenario = throng_scenario_load("s.ini", NULL, NULL);
    pthread_t threads[6];
    ThreadRun runs[COUNT_OF(threads)];
    for (unsigned i = 0; i < COUNT_OF(threads); i++) {
        runs[i] = (ThreadRun){scenario, .seed = i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_and_read, &runs[i]), 0);
    }
    for (unsigned i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_near(
            runs[i].stored_distance,
            number_of(run_ok("s.ini --seed %u -o t.h5 && cmp t.h5 own-%u.h5", i, i), "distance"),
            0);
    }
    throng_scenario_free(scenario);
}

static void a_hosts_decimal_comma_changes_nothing(void **state)
{
    if (shell("mkdir -p locales && localedef -i de_DE -f ISO-8859-1 locales/de")->status != 0)
        skip();
    write_scenario("walk");
    run_ok("s.ini -o tool.h5");
    char *folder = realpath("locales", NULL);
    setenv("LOCPATH", folder, true);
    free(folder);
    assert_non_null(setlocale(LC_NUMERIC, "de"));
    ThrongSim *sim = start(NULL, 1);
    assert_true(throng_sim_record(sim, "own.h5", NULL));
    while (throng_sim_step(sim))
        continue;
    throng_sim_free(sim);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    assert_int_equal(shell("cmp tool.h5 own.h5")->status, 0);
}

static void a_lack_of_memory_fails_the_call_and_not_the_program(void **state)
{
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    write_scenario("audience");
    write_file("s.ini", "[run]\nmodel = audience\n[crowd]\nagents = 1000000\n");
    const rlim_t in_use =
        1024 *
        strtoul(shell("awk '/VmSize/ { print $2 }' /proc/%d/status", getpid())->out, NULL, 10);
    const pid_t child = fork();
    if (child == 0) {
        ThrongError error;
        setrlimit(RLIMIT_AS, &(struct rlimit){in_use + (100 << 20), RLIM_INFINITY});
        ThrongScenario *scenario = throng_scenario_load("s.ini", NULL, &error);
        const bool has_failed = scenario == NULL || throng_sim_start(scenario, 1, &error) == NULL;
        throng_scenario_free(scenario);
        _exit(has_failed && error.status == 75 && strstr(error.message, "out of memory") != NULL
                  ? 7
                  : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 7);
}

// The tools read a trace's strings in a child process, which the library may not.
static void no_damaged_byte_among_a_traces_strings_crashes_or_misleads_it(void **state)
{
    write_scenario("walk");
    run_ok("s.ini --set run.duration=0.2 --set crowd.agents=2 -o t.h5");
    ThrongTrace *good = throng_trace_open("t.h5", NULL);
    Text file = read_bytes("t.h5");
    char *heap = memmem(file.bytes, file.length, "GCOL", 4);
    require(heap != NULL, "the trace has no heap");
    Random random = random_stream(1, 0, 0);
    int refused = 0;
    for (size_t trial = 0; trial < 1200; trial++) {
        char *byte = heap + trial / 2;
        const char kept = *byte;
        *byte = (char)(kept ^ (trial % 2 == 0 ? 1U << random_below(&random, 8)
                                              : 1 + random_below(&random, 255)));
        write_bytes("bad.h5", file.bytes, file.length);
        *byte = kept;
        ThrongTrace *trace = throng_trace_open("bad.h5", NULL);
        refused += trace == NULL;
        if (trace != NULL)
            assert_string_equal(throng_trace_geometry(trace), throng_trace_geometry(good));
        throng_trace_close(trace);
    }
    assert_between(refused, 500, 1200);
    throng_trace_close(good);
    text_free(&file);
}

#define LIBRARY "\"$(dirname \"$(command -v crowdrun)\")/../lib/libthrong.so\""

static void it_exports_just_its_header_and_has_no_way_to_print_exit_or_fork(void **state)
{
    const Printed *difference =
        shell("nm -D --defined-only " LIBRARY " | awk '{ print $3 }' | sort >exported && "
              "grep -oE 'throng_\\w+[(]' \"$ROOT/src/api/throng.h\" | tr -d '(' | sort | diff - "
              "exported");
    require(difference->status == 0, "%s%s", difference->out, difference->err);
    assert_string_equal(
        shell("nm -Du " LIBRARY " | grep -E ' "
              "(_?exit|v?fork|posix_spawnp?|system|signal|sigaction|stdout|stderr|puts|printf)@'")
            ->out,
        "");
}

static void a_visitor_is_an_agent_of_the_trace_and_cannot_be_steered(void **state)
{
    static const char *const MODELS_TRIED[] = {"street", "walk"};
    for (size_t i = 0; i < COUNT_OF(MODELS_TRIED); i++) {
        const bool is_observer = i == 0;
        write_scenario(MODELS_TRIED[i]);
        ThrongSim *sim = start((const char *[]){"visitor.start=3 4 90", "run.duration=1", NULL}, 1);
        assert_true(throng_sim_record(sim, "v.h5", NULL));
        const size_t visitor = is_observer ? 0 : throng_sim_agents(sim);
        assert_false(throng_sim_set_preferred_velocity(sim, visitor, (const double[]){1, 0}));
        assert_true(throng_sim_step(sim));
        assert_true(throng_sim_finish(sim, NULL));
        ThrongTrace *trace = throng_trace_open("v.h5", NULL);
        compare_moment(sim, trace, 1);
        assert_int_equal(throng_trace_agents(trace), throng_sim_agents(sim) + !is_observer);
        assert_near(throng_trace_constant(trace, visitor, "visitor"), 1, 0);
        assert_near(throng_trace_channel(trace, visitor, "heading"), 90, 1e-4);
        throng_trace_close(trace);
        throng_sim_free(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_hdf5_files_are_closed_at_exit_and_a_full_disk_does_not_crash_it),
        cmocka_unit_test(a_lack_of_memory_fails_the_call_and_not_the_program),
        cmocka_unit_test(every_model_gives_the_tools_trace_and_metrics_while_it_is_read),
        cmocka_unit_test(z_is_the_height_of_the_terrain),
        cmocka_unit_test(a_steered_agent_obeys_up_to_a_wall_and_then_returns_to_its_model),
        cmocka_unit_test(a_visitor_is_an_agent_of_the_trace_and_cannot_be_steered),
        cmocka_unit_test(failures_are_values),
        cmocka_unit_test(a_run_says_how_it_ended),
        cmocka_unit_test(a_trace_goes_where_it_was_begun_if_the_host_changes_folder),
        cmocka_unit_test(threads_that_share_a_scenario_each_get_their_own_result),
        cmocka_unit_test(a_hosts_decimal_comma_changes_nothing),
        cmocka_unit_test(no_damaged_byte_among_a_traces_strings_crashes_or_misleads_it),
        cmocka_unit_test(it_exports_just_its_header_and_has_no_way_to_print_exit_or_fork),
    };
    return RUN_TESTS(tests);
}
