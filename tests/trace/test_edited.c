// Traces with sound checksums and wrong contents, as an edit with h5py can leave them.
#include "io/trace/hdf.h"
#include "io/trace/writer.h"
#include "support/testing.h"
#include "view/frames/replay.h"

#include <sys/stat.h>

static const char *const NAMES[] = {"no", "yes", NULL};

typedef struct {
    double fps;
    int32_t ids[3], present[3];
    uint8_t answers[3];
    Event event;
} Contents;

static const Contents SOUND = {10, {5, 1, 3}, {1, 3, 5}, {0, 1, 1}, {.kind = 1, .detail = 1}};

static void write_trace(Contents contents)
{
    const Channel channel = {"answer", "", "", CHANNEL_NAMED, NAMES};
    const TraceInput input = {"text", "words"};
    const TraceHeader header = {"m",   ROOM,  1, contents.fps, false, &channel, 1,
                                NAMES, NAMES, 3, contents.ids, NULL,  0,        &input,
                                1,     0};
    const double places[] = {1, 2, 3};
    Error error;
    TraceWriter *writer = trace_begin("t.h5", &header, false, &error);
    assert_non_null(writer);
    for (int32_t number = 0; number < 2; number++) {
        const Frame frame = {number, 3, contents.present, places, places, {contents.answers}};
        assert_true(trace_add_frame(writer, &frame, &error));
    }
    assert_true(trace_add_events(writer, &contents.event, 1, &error));
    assert_true(trace_finish(writer, &(Summary){.status = "finished"}, &error));
}

static bool plays(Error *error)
{
    Replay replay;
    const bool ok = replay_open(&replay, "t.h5", error) && replay_seek(&replay, 0, error);
    replay_close(&replay);
    return ok;
}

static void assert_damaged(const char *cause)
{
    Error error;
    assert_false(plays(&error));
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, "t.h5: the trace is damaged");
    assert_mentions(error.message, cause);
}

// Opens a sound trace, with one dataset or group taken out.
static hid_t edit_without(const char *name, Handles *handles)
{
    write_trace(SOUND);
    const hid_t file = handles_keep(handles, H5Fopen("t.h5", H5F_ACC_RDWR, hdf_start(handles)));
    assert_true(H5Ldelete(file, name, H5P_DEFAULT) >= 0);
    return file;
}

// No row is written.
static void replace_dataset(const char *name, hid_t type, hsize_t rows)
{
    Handles handles = {0};
    const hid_t file = edit_without(name, &handles);
    const hid_t space = handles_keep(&handles, H5Screate_simple(1, &rows, NULL));
    const hid_t creation = handles_keep(&handles, H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_chunk(creation, 1, &(hsize_t){1});
    H5Pset_alloc_time(creation, H5D_ALLOC_TIME_INCR);
    const hid_t made = handles_keep(
        &handles, H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    assert_true(hdf_write_attribute(made, "fps", H5T_NATIVE_DOUBLE, &SOUND.fps));
    assert_true(handles_close(&handles));
}

static void ids_may_come_in_any_order_but_not_twice(void **state)
{
    Error error;
    write_trace(SOUND);
    require(plays(&error), "%s", error.message);
    Contents contents = SOUND;
    contents.ids[2] = 5;
    write_trace(contents);
    assert_damaged("in its agents");
    contents = SOUND;
    contents.present[2] = 1;
    write_trace(contents);
    assert_damaged("in frame 0, id 1 is there twice");
}

static void a_rate_that_gives_no_times_is_refused(void **state)
{
    const double rates[] = {NAN, INFINITY, -1, 1e30, 1e-320};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Contents contents = SOUND;
        contents.fps = rates[i];
        write_trace(contents);
        assert_damaged(i + 1 < COUNT_OF(rates) ? "in its trajectory" : "its times pass 1e+14 s");
    }
}

static void a_value_without_a_name_is_refused(void **state)
{
    Contents contents = SOUND;
    contents.answers[2] = 2;
    write_trace(contents);
    assert_damaged("in its channels");
    Trace trace;
    Frame frame;
    Error error;
    assert_true(trace_open(&trace, "t.h5", &error));
    assert_false(trace_read_frame(&trace, 0, &frame, &error));
    assert_mentions(error.message, "in its channels");
    trace_close(&trace);
}

static void an_event_needs_a_time_and_names(void **state)
{
    const Event events[] = {{.kind = 2}, {.detail = 2}, {.time = NAN}};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        Contents contents = SOUND;
        contents.event = events[i];
        write_trace(contents);
        assert_damaged("in its events");
        Trace trace;
        Error error;
        assert_true(trace_open(&trace, "t.h5", &error));
        assert_false(trace_read_events(&trace, 0, 1, &contents.event, &error));
        trace_close(&trace);
    }
}

static void a_small_file_cannot_claim_endless_rows(void **state)
{
    Handles handles = {0};
    replace_dataset("frames", H5T_NATIVE_UINT64, UINT64_C(1) << 31);
    assert_damaged("in its trajectory");
    replace_dataset("inputs/text", hdf_string_type(&handles, 1000), 1000000);
    assert_damaged("in its inputs");
    replace_dataset("summary", hdf_metric_type(&handles, 48), 30000000);
    assert_damaged("in its summary");
    handles_close(&handles);
}

static void a_missing_field_is_not_read_as_zero(void **state)
{
    const hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(NarrowRow));
    H5Tinsert(type, "id", offsetof(NarrowRow, id), H5T_NATIVE_INT32);
    H5Tinsert(type, "frame", offsetof(NarrowRow, frame), H5T_NATIVE_INT32);
    H5Tinsert(type, "x", offsetof(NarrowRow, x), H5T_NATIVE_FLOAT);
    replace_dataset("trajectory", type, 6);
    assert_damaged("in its trajectory");
    replace_dataset("summary", type, 1);
    assert_damaged("in its summary");
    H5Tclose(type);
}

// Opening the pipe would never return.
static void a_trace_never_leads_to_another_file(void **state)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const char *const names[] = {"inputs", "inputs/text"};
    Handles handles = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const hid_t file = edit_without(names[i], &handles);
        assert_true(H5Lcreate_external("pipe", "/", file, names[i], H5P_DEFAULT, H5P_DEFAULT) >= 0);
        handles_close(&handles);
        assert_damaged("in its inputs");
    }
    const hid_t file = edit_without("inputs/text", &handles);
    const hid_t creation = handles_keep(&handles, H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_external(creation, "pipe", 0, 8);
    const hid_t space = handles_keep(&handles, H5Screate_simple(1, &(hsize_t){1}, NULL));
    const hid_t made = H5Dcreate2(file, "inputs/text", hdf_string_type(&handles, 8), space,
                                  H5P_DEFAULT, creation, H5P_DEFAULT);
    assert_true(handles_keep(&handles, made) >= 0);
    handles_close(&handles);
    assert_damaged("in its inputs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_may_come_in_any_order_but_not_twice),
        cmocka_unit_test(a_rate_that_gives_no_times_is_refused),
        cmocka_unit_test(a_value_without_a_name_is_refused),
        cmocka_unit_test(an_event_needs_a_time_and_names),
        cmocka_unit_test(a_small_file_cannot_claim_endless_rows),
        cmocka_unit_test(a_missing_field_is_not_read_as_zero),
        cmocka_unit_test(a_trace_never_leads_to_another_file),
    };
    return RUN_TESTS(tests);
}
