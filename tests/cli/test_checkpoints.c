// Checkpoints: what a signal leaves, and what the same command then makes of it.
// `test_checkpoints FILE` writes the fixture for a release, and tests nothing.
#include "base/hash.h"
#include "base/version.h"
#include "support/resuming.h"

#include <unistd.h>

#define RUN "crowdrun run s.ini -o t.h5"
#define ENDLESS RUN " --set run.duration=1000000"
#define SAVED "t.h5.checkpoint"
#define SWEEP "crowdrun sweep e.ini "

// From the end of the file, as crowdrun-run(1) gives them.
enum { FOOTER_BYTES = 64, VERSION_AT = 56, LAYOUT_AT = 32, TRACE_BYTES_AT = 16, CHECKSUM_AT = 8 };

static void write_scenario(void)
{
    assert_int_equal(shell("rm -rf t.h5* d whole")->status, 0);
    write_file("g.wkt", ROOM);
    write_file("s.ini", "[run]\nmodel = personality\nduration = 20\n[world]\ngeometry = g.wkt\n"
                        "waypoint_count = 4\n[crowd]\nagents = 6\n");
}

static void save_half(const char *assignment, const char *trace, const char *checkpoint)
{
    Settings settings = {0};
    Scenario scenario = {0};
    stopped_run_load("s.ini", (const char *[]){assignment, NULL}, &settings, &scenario);
    StoppedRun run = {&scenario, trace, .checkpoint = checkpoint};
    require(!stopped_run_play(&run, 0.5) && run.result.is_saved, "%s", run.error.message);
    stopped_run_free(&run);
    scenario_free(&scenario);
    settings_free(&settings);
}

// Sends the signal as soon as the shell's condition holds. The messages are also in `log`.
static const Printed *signalled(const char *command, const char *condition, const char *signal)
{
    return shell(": > log; %s 2> log & for i in $(seq 6000); do %s && break; sleep 0.01; done; "
                 "kill -%s $!; wait $!; status=$?; cat log >&2; exit $status",
                 command, condition, signal);
}

// For a command that shows nothing to wait for: it gets ever longer, until the condition holds.
static const Printed *terminated_until(const char *command, const char *condition)
{
    return shell("for limit in 0.1 0.3 1 3 10 30; do timeout --preserve-status $limit %s 2> log; "
                 "status=$?; %s && break; done; cat log >&2; exit $status",
                 command, condition);
}

static void assert_ends_as_whole(const char *note)
{
    const Printed *printed = shell(RUN " -j 2 && cmp whole.h5 t.h5");
    require(printed->status == 0, "after '%s': %s%s", note, printed->out, printed->err);
    assert_mentions(printed->err, note);
    assert_int_equal(access(SAVED, F_OK), -1);
}

static void sigterm_saves_the_run_and_no_other_signal_loses_it(void **state)
{
    write_scenario();
    const Printed *printed = signalled(ENDLESS, "[ -e .t.h5.*.part ]", "TERM");
    assert_int_equal(printed->status, 75);
    assert_string_equal(printed->out, "");
    assert_mentions(printed->err, "saved in " SAVED ", and the same command goes on from there");
    char time[64];
    assert_int_equal(sscanf(printed->err, "crowdrun: interrupted at %63s", time), 1);
    assert_string_equal(shell("ls -A | grep t.h5")->out, SAVED "\n");
    assert_string_equal(words_of(shell("crowdrun info --format csv " SAVED), "status"), "running");
    assert_refused(65, "crowdrun verify " SAVED, "its run has not finished");

    shell("cp " SAVED " before");
    printed = signalled(ENDLESS, "grep -q 'going on' log", "INT");
    assert_int_equal(printed->status, 75);
    char note[128];
    snprintf(note, sizeof note, "going on from %s of 1000000 s", time);
    assert_mentions(printed->err, note);
    assert_mentions(printed->err, SAVED " still holds the run");
    signalled(ENDLESS, "grep -q 'going on' log", "KILL");
    signalled(ENDLESS " --seed 9", "grep -q 'other settings' log", "INT");
    assert_true(files_are_equal("before", SAVED));
}

static void a_run_without_an_output_says_that_it_cannot_save(void **state)
{
    write_scenario();
    const Printed *printed =
        terminated_until("crowdrun run s.ini --set run.duration=1000000 --set crowd.agents=30",
                         "grep -q nowhere log");
    assert_int_equal(printed->status, 75);
    assert_mentions(printed->err, "a run without -o has nowhere to save");
}

static void the_same_command_goes_on_and_any_other_starts_again(void **state)
{
    write_scenario();
    run_ok("s.ini -o whole.h5");
    save_half(NULL, "t.h5", SAVED);
    assert_ends_as_whole("going on from 10 of 20 s");
    write_file("other.wkt", "POLYGON ((0 0, 10 0, 10 11, 0 10, 0 0))");
    const char *const others[] = {"run.seed=2", "trace.compress=true", "world.geometry=other.wkt"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        save_half(others[i], "t.h5", SAVED);
        assert_ends_as_whole("is of a run with other settings, inputs or seed");
    }
    shell("mv g.wkt kept.wkt; cp other.wkt g.wkt");
    save_half(NULL, "t.h5", SAVED);
    shell("mv kept.wkt g.wkt");
    assert_ends_as_whole("is of a run with other settings, inputs or seed");
}

static uint64_t trace_bytes_of(const Text *saved)
{
    uint64_t bytes = 0;
    memcpy(&bytes, saved->bytes + saved->length - TRACE_BYTES_AT, sizeof bytes);
    return bytes;
}

// HDF5 loses a few bytes of its own when it refuses a damaged object.
const char *__lsan_default_suppressions(void) // NOLINT(bugprone-reserved-identifier)
{
    return "leak:libhdf5\n";
}

static void damage_anywhere_costs_only_time(void **state)
{
    write_scenario();
    run_ok("s.ini -o whole.h5");
    save_half(NULL, "t.h5", SAVED);
    Text saved = read_bytes(SAVED);
    Settings settings = {0};
    Scenario scenario = {0};
    stopped_run_load("s.ini", (const char *[]){NULL}, &settings, &scenario);
    StoppedRun run = {&scenario, "t.h5", .checkpoint = SAVED};
    Random random = random_stream(24, 0, 0);
    const uint32_t ends[] = {(uint32_t)trace_bytes_of(&saved),
                             (uint32_t)saved.length - FOOTER_BYTES, (uint32_t)saved.length};
    int found_in_trace = 0;
    for (int i = 0; i < 42; i++) {
        const int part = i % 3;
        const uint32_t from = part > 0 ? ends[part - 1] : 0;
        const uint32_t at = from + random_below(&random, ends[part] - from);
        const bool is_cut = i >= 36;
        saved.bytes[at] ^= 4;
        write_bytes(SAVED, saved.bytes, is_cut ? at : saved.length);
        saved.bytes[at] ^= 4;
        require(stopped_run_play(&run, TO_THE_END) && files_are_equal("whole.h5", "t.h5"),
                "damage at %u changed the trace", at);
        // Some of a trace's bytes are never read.
        if (part > 0 || is_cut)
            assert_mentions(run.notes.bytes, "is damaged, so the run starts from the beginning");
        found_in_trace += strstr(run.notes.bytes, "is damaged in its trace") != NULL;
    }
    assert_true(found_in_trace > 0);
    write_file(SAVED, "%s", "");
    assert_ends_as_whole("is damaged");
    stopped_run_free(&run);
    scenario_free(&scenario);
    settings_free(&settings);
    text_free(&saved);
}

// Changes one byte of the footer, and makes the checksum agree.
static void save_with_footer(size_t from_end, char byte)
{
    save_half(NULL, "t.h5", SAVED);
    Text saved = read_bytes(SAVED);
    const uint64_t start = trace_bytes_of(&saved);
    saved.bytes[saved.length - from_end] = byte;
    const uint64_t checksum =
        hash_add(HASH_START, saved.bytes + start, saved.length - CHECKSUM_AT - start);
    memcpy(saved.bytes + saved.length - CHECKSUM_AT, &checksum, sizeof checksum);
    write_bytes(SAVED, saved.bytes, saved.length);
    text_free(&saved);
}

static void the_state_of_another_version_or_layout_is_not_used(void **state)
{
    write_scenario();
    run_ok("s.ini -o whole.h5");
    save_with_footer(VERSION_AT, '9');
    assert_ends_as_whole("was saved by version 9.");
    save_with_footer(LAYOUT_AT, 99);
    assert_ends_as_whole("keeps another state");
}

static void the_stored_checkpoint_is_used_by_its_version_and_named_by_later_ones(void **state)
{
    write_scenario();
    run_ok("s.ini -o whole.h5");
    shell("cp \"$ROOT/tests/fixtures/personality-0.3.0.h5.checkpoint\" " SAVED);
    assert_ends_as_whole(strcmp(THRONG_VERSION, "0.3.0") == 0 ? "going on from 10 of 20 s"
                                                              : "was saved by version 0.3.0");
}

static void nothing_that_fails_on_the_way_loses_the_checkpoint(void **state)
{
    write_scenario();
    save_half(NULL, "t.h5", SAVED);
    shell("cp " SAVED " before");
    assert_refused(74, "ulimit -f 8; " RUN, "t.h5: cannot write the trace");
    Settings settings = {0};
    Scenario scenario = {0};
    stopped_run_load("s.ini", (const char *[]){NULL}, &settings, &scenario);
    StoppedRun run = {&scenario, "t.h5", .checkpoint = SAVED};
    // This stops it while the trace so far is being copied.
    assert_false(stopped_run_play(&run, 0.25));
    assert_mentions(run.error.message, "still holds the run at 10 of 20 s");
    assert_true(run.error.fault == FAULT_INCOMPLETE && files_are_equal("before", SAVED));

    run.checkpoint = "s.ini/saved";
    assert_false(stopped_run_play(&run, 0.25));
    assert_int_equal(run.error.fault, FAULT_WRITE);
    assert_mentions(run.error.message, "the run could not be saved");

    Model without_transfer = *scenario.model;
    without_transfer.transfer = NULL;
    scenario.model = &without_transfer;
    run.checkpoint = "none";
    assert_false(stopped_run_play(&run, 0.25));
    assert_mentions(run.error.message, "the model personality cannot save its state");
    assert_string_equal(shell("ls -A | grep 't.h5\\|none'")->out, SAVED "\n");
    stopped_run_free(&run);
    scenario_free(&scenario);
    settings_free(&settings);
}

static void a_sweep_saves_the_runs_under_way_with_or_without_traces(void **state)
{
    for (int fps = 0; fps <= 1; fps++) {
        write_scenario();
        shell("sed 's/= 20/= 1000000/' s.ini > e.ini; printf '[trace]\\nfps = %d\\n[sweep]\\nseeds "
              "= 1:3\\n' >> e.ini",
              fps);
        const Printed *printed = terminated_until(SWEEP "-o d -j 2", "grep -q '2 runs are' log");
        assert_int_equal(printed->status, 75);
        assert_mentions(printed->err, "2 runs are saved part of the way through");
        assert_string_equal(shell("cd d; ls -A checkpoints; ls -A traces")->out,
                            "run-000000.checkpoint\nrun-000001.checkpoint\n");
    }
}

static void a_sweep_goes_on_from_its_checkpoints_to_the_same_folder(void **state)
{
    for (int fps = 0; fps <= 1; fps++) {
        write_scenario();
        shell("sed -i 's/= 20/= 4000/' s.ini; printf '[trace]\\nfps = %d\\n' >> s.ini; "
              "(cat s.ini; printf '[sweep]\\nseeds = 1:3\\n') > e.ini",
              fps);
        assert_int_equal(shell(SWEEP "-o whole && " SWEEP "-o d --shard 0/3")->status, 0);
        const char *trace = fps > 0 ? "t.h5" : NULL;
        save_half("run.seed=1", trace, "d/checkpoints/run-000000.checkpoint");
        save_half("run.seed=2", trace, "d/checkpoints/run-000001.checkpoint");
        save_half("run.seed=7", trace, "d/checkpoints/run-000002.checkpoint");
        const Printed *printed =
            shell(SWEEP "-o d -j 2 && rm -r d/journal whole/journal && diff -r whole d");
        require(printed->status == 0, "%s%s", printed->out, printed->err);
        assert_mentions(printed->err, "from 2000 of 4000 s, as saved in d/checkpoints/run-000001");
        assert_mentions(printed->err, "run-000002.checkpoint is of a run with other settings");
    }
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        enter_scratch(NULL);
        write_scenario();
        save_half(NULL, "t.h5", SAVED);
        return shell("cp " SAVED " \"$ROOT/%s\"", argv[1])->status | leave_scratch(NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sigterm_saves_the_run_and_no_other_signal_loses_it),
        cmocka_unit_test(a_run_without_an_output_says_that_it_cannot_save),
        cmocka_unit_test(the_same_command_goes_on_and_any_other_starts_again),
        cmocka_unit_test(damage_anywhere_costs_only_time),
        cmocka_unit_test(the_state_of_another_version_or_layout_is_not_used),
        cmocka_unit_test(the_stored_checkpoint_is_used_by_its_version_and_named_by_later_ones),
        cmocka_unit_test(nothing_that_fails_on_the_way_loses_the_checkpoint),
        cmocka_unit_test(a_sweep_saves_the_runs_under_way_with_or_without_traces),
        cmocka_unit_test(a_sweep_goes_on_from_its_checkpoints_to_the_same_folder),
    };
    return RUN_TESTS(tests);
}
