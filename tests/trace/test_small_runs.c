// Small traces, through the tools.
#include "io/trace/writer.h"
#include "support/loaded_trace.h"

#define CITY "\"$ROOT/configs/personality/city.ini\" --set run.duration=40 "

static int record_city(void **state)
{
    if (enter_scratch(state) != 0)
        return -1;
    return shell("crowdrun run " CITY "-o exact.h5 && "
                 "crowdrun run " CITY "--set trace.precision=0.001 -o small.h5")
        ->status;
}

static void assert_same_run(const LoadedTrace *a, const LoadedTrace *b, double metres,
                            double degrees)
{
    assert_true(a->frames == b->frames && a->agents == b->agents && a->trace.rows == b->trace.rows);
    assert_string_equal(a->trace.summary.state_hash, b->trace.summary.state_hash);
    assert_true(a->trace.event_count == b->trace.event_count && a->trace.event_count > 0);
    assert_memory_equal(a->events, b->events, a->trace.event_count * sizeof(Event));
    for (size_t i = 0; i < a->frames * a->agents; i++) {
        assert_near(a->poses[i].at.x, b->poses[i].at.x, metres);
        assert_near(a->poses[i].at.y, b->poses[i].at.y, metres);
        assert_near(a->poses[i].heading, b->poses[i].heading, degrees);
        assert_true(a->poses[i].action == b->poses[i].action &&
                    a->poses[i].group == b->poses[i].group);
    }
}

static void it_is_the_same_run_in_under_3_bytes_a_row(void **state)
{
    LoadedTrace exact = loaded_trace_read("exact.h5");
    LoadedTrace small = loaded_trace_read("small.h5");
    assert_true(exact.trace.format_version == 1 && small.trace.format_version == 2);
    assert_null(strstr(trace_input(&exact.trace.header, "settings"), "precision"));
    // The ordinary trace has float32's own error.
    assert_same_run(&exact, &small, 0.0005 + 4e-6, 180.0 / 1024);
    Text bytes = read_bytes("small.h5");
    assert_in_range(bytes.length, 1, 3 * small.trace.rows);
    text_free(&bytes);
    loaded_trace_free(&exact);
    loaded_trace_free(&small);
}

static void import_makes_a_whole_ordinary_trace_of_it(void **state)
{
    assert_int_equal(
        shell("crowdrun import small.h5 -o whole.h5 && crowdrun verify whole.h5")->status, 0);
    LoadedTrace small = loaded_trace_read("small.h5");
    LoadedTrace whole = loaded_trace_read("whole.h5");
    assert_int_equal(whole.trace.format_version, 1);
    assert_same_run(&small, &whole, 0, 0);
    loaded_trace_free(&small);
    loaded_trace_free(&whole);
    assert_string_equal(shell("for t in small whole; do { crowdrun info $t.h5 --format csv && "
                              "statsreport measure $t.h5 --format csv; } >$t.txt; done; diff "
                              "small.txt whole.txt | grep '^[<>]'")
                            ->out,
                        "< format_version,2\n> format_version,1\n< precision,0.001\n");
}

// Copies the small trace with one value of frame 100 changed.
static void forge(double metres, float degrees)
{
    Trace trace;
    Error error;
    assert_true(trace_open(&trace, "small.h5", &error));
    const size_t heading =
        (size_t)(trace_channel(&trace.header, "heading") - trace.header.channels);
    TraceWriter *writer = trace_begin("forged.h5", &trace.header, false, &error);
    for (uint64_t index = 0; index < trace.frame_count; index++) {
        Frame frame;
        double x[100];
        float headings[100];
        require(trace_read_frame(&trace, index, &frame, &error) && frame.count == 100, "no frame");
        frame.x = memcpy(x, frame.x, sizeof x);
        frame.channels[heading] = memcpy(headings, frame.channels[heading], sizeof headings);
        x[3] += index == 100 ? metres : 0;
        headings[3] += index == 100 ? degrees : 0;
        assert_true(trace_add_frame(writer, &frame, &error));
    }
    Event *events = NEW(Event, trace.event_count);
    assert_true(trace_read_events(&trace, 0, trace.event_count, events, &error) &&
                trace_add_events(writer, events, trace.event_count, &error) &&
                trace_finish(writer, &trace.summary, &error));
    free(events);
    trace_close(&trace);
}

static void verify_catches_a_change_of_one_step(void **state)
{
    forge(0, 0);
    assert_int_equal(shell("crowdrun verify forged.h5")->status, 0);
    forge(0.001, 0);
    assert_refused(65, "crowdrun verify forged.h5", "from frame 100: agent 3");
    forge(0, 0.35F);
    assert_refused(65, "crowdrun verify forged.h5", "from frame 100, in the channel heading");
}

static void the_precision_has_limits(void **state)
{
    assert_refused(65, "crowdrun run " CITY "--set trace.precision=1e-9", "trace.precision",
                   "at least 0.000001 m");
    assert_refused(65, "crowdrun run " CITY "--set trace.precision=5", "trace.precision",
                   "0 to 1 m");
    assert_near(
        number_of(shell("crowdrun run " CITY "--set trace.precision=0 -o off.h5 >/dev/null && "
                        "crowdrun info off.h5 --format csv"),
                  "format_version"),
        1, 0);
}

// The fixture is never made again. Its values here were read by a program that follows
// throng-trace(5).
static void a_version_2_trace_opens_whole(void **state)
{
    assert_int_equal(
        shell("cp \"$ROOT/tests/fixtures/trace-v2.h5\" old.h5 && crowdrun verify old.h5")->status,
        0);
    LoadedTrace old = loaded_trace_read("old.h5");
    assert_true(old.trace.format_version == 2 && old.agents == 6 && old.frames == 121);
    assert_near(pose_at(&old, 120, 5)->at.x, 0.989, 0);
    assert_near(pose_at(&old, 120, 5)->heading, -133.59375, 0);
    loaded_trace_free(&old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_same_run_in_under_3_bytes_a_row),
        cmocka_unit_test(import_makes_a_whole_ordinary_trace_of_it),
        cmocka_unit_test(verify_catches_a_change_of_one_step),
        cmocka_unit_test(the_precision_has_limits),
        cmocka_unit_test(a_version_2_trace_opens_whole),
    };
    return cmocka_run_group_tests(tests, record_city, leave_scratch);
}
