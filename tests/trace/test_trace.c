#include "io/trace/trace_file.h"
#include "io/trace/writer.h"
#include "support/loaded_trace.h"

enum { AGENTS = 3000, FRAMES = 100 };

static const char *const NAMES[] = {"no", "yes", NULL};
static const Channel CHANNELS[] = {{"a", "m", "reals", CHANNEL_REAL, NULL},
                                   {"b", "", "names", CHANNEL_NAMED, NAMES},
                                   {"c", "", "wholes", CHANNEL_WHOLE, NULL}};

typedef struct {
    int32_t ids[AGENTS], wholes[AGENTS];
    double x[AGENTS], y[AGENTS];
    float reals[AGENTS];
    uint8_t names[AGENTS];
} Rows;

// Whole chunks of zeros and of ones are the edge cases of the checksum.
static Frame make_frame(Rows *rows, int32_t number)
{
    Random random = random_stream(1, (uint32_t)number, 0);
    for (int i = 0; i < AGENTS; i++) {
        rows->ids[i] = 2 * i;
        rows->x[i] = (float)random_gaussian(&random);
        rows->y[i] = (float)random_gaussian(&random);
        rows->reals[i] = (float)random_uniform(&random);
        rows->names[i] = (uint8_t)random_below(&random, 2);
        rows->wholes[i] = number < FRAMES / 2 ? 0 : -1;
    }
    return (Frame){number,    AGENTS - (uint32_t)number,
                   rows->ids, rows->x,
                   rows->y,   {rows->reals, rows->names, rows->wholes}};
}

static void write_example(bool is_wide, bool compress, const char *long_text)
{
    static Rows rows;
    make_frame(&rows, 0);
    const TraceInput inputs[] = {{"empty", ""}, {"long", long_text}};
    const TraceHeader header = {"m",   ROOM,   UINT64_MAX, 2.5,  is_wide, CHANNELS, 3, NAMES,
                                NAMES, AGENTS, rows.ids,   NULL, 0,       inputs,   2, 0};
    Error error;
    TraceWriter *writer = trace_begin("t.h5", &header, compress, &error);
    assert_non_null(writer);
    for (int32_t number = 0; number < FRAMES; number++) {
        const Frame frame = make_frame(&rows, number);
        assert_true(trace_add_frame(writer, &frame, &error));
    }
    assert_true(trace_finish(writer, &(Summary){.status = "finished"}, &error));
}

// The reader sums whole chunks itself, so here HDF5 checks our checksums with its own code.
static void assert_hdf5_reads(const RowDataset *stream)
{
    void *rows = memory_new(stream->rows, H5Tget_size(stream->type));
    assert_true(stream_read(stream, 0, stream->rows, rows));
    free(rows);
}

static void what_is_written_is_read_back(void **state)
{
    Text long_text = {0};
    for (int i = 0; i < 100000; i++)
        text_print(&long_text, "%dé\n", i);
    for (int variant = 0; variant < 3; variant++) {
        write_example(variant == 1, variant == 2, long_text.bytes);
        Trace trace;
        Error error;
        require(trace_open(&trace, "t.h5", &error) && trace_check(&trace, &error), "%s",
                error.message);
        assert_true(trace.header.seed == UINT64_MAX && trace.header.fps == 2.5 &&
                    trace.frame_count == FRAMES);
        assert_hdf5_reads(&trace.file->trajectory);
        for (size_t c = 0; c < 3; c++)
            assert_hdf5_reads(&trace.file->channels[c]);
        assert_string_equal(trace_input(&trace.header, "empty"), "");
        assert_string_equal(trace_input(&trace.header, "long"), long_text.bytes);
        for (int32_t number = FRAMES; number-- > 0;) {
            static Rows rows;
            const Frame expected = make_frame(&rows, number);
            Frame frame;
            assert_true(trace_read_frame(&trace, (uint64_t)number, &frame, &error));
            assert_true(frame.number == number && frame.count == expected.count);
            assert_memory_equal(frame.ids, expected.ids, frame.count * sizeof(int32_t));
            assert_memory_equal(frame.x, expected.x, frame.count * sizeof(double));
            assert_memory_equal(frame.y, expected.y, frame.count * sizeof(double));
            for (size_t c = 0; c < 3; c++)
                assert_memory_equal(frame.channels[c], expected.channels[c],
                                    frame.count * channel_size(&CHANNELS[c]));
        }
        trace_close(&trace);
    }
    text_free(&long_text);
}

// Most of this file is whole chunks, which HDF5 does not check for the reader.
static void a_flip_in_a_whole_chunk_is_found(void **state)
{
    write_example(false, false, "");
    Text bytes = read_bytes("t.h5");
    for (size_t tenth = 1; tenth < 8; tenth++) {
        char *byte = &bytes.bytes[bytes.length * tenth / 10];
        *byte ^= 1;
        write_bytes("t.h5", bytes.bytes, bytes.length);
        *byte ^= 1;
        Trace trace;
        Error error;
        assert_true(trace_open_without_child(&trace, "t.h5", &error));
        assert_false(trace_check(&trace, &error));
        Frame frame;
        uint64_t index = 0;
        while (index < FRAMES && trace_read_frame(&trace, index, &frame, &error))
            index++;
        assert_true(index < FRAMES);
        trace_close(&trace);
    }
    text_free(&bytes);
}

// The fixture is never made again. Its values here were read with h5py.
static void a_version_1_trace_opens_whole(void **state)
{
    assert_int_equal(
        shell("cp \"$ROOT/tests/fixtures/trace-v1.h5\" old.h5 && crowdrun info old.h5")->status, 0);
    LoadedTrace old = loaded_trace_read("old.h5");
    assert_true(old.trace.format_version == 1 && old.agents == 6 && old.frames == 61 &&
                old.trace.header.fps == 1);
    assert_string_equal(old.trace.header.model, "personality");
    assert_string_equal(old.trace.summary.status, "finished");
    assert_near(pose_at(&old, 60, 5)->at.x, 2.853510, 1e-5);
    assert_near(constant_of(&old, "N", 5), 0.1626033, 1e-6);
    assert_int_equal(old.trace.event_count, 46);
    loaded_trace_free(&old);
    // The scenario inside it still runs.
    assert_int_equal(shell("crowdrun info old.h5 --input settings > old.ini && crowdrun info "
                           "old.h5 --input world.geometry > room.wkt")
                         ->status,
                     0);
    assert_near(number_of(run_ok("old.ini"), "agents"), 6, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_flip_in_a_whole_chunk_is_found),
        cmocka_unit_test(a_version_1_trace_opens_whole),
    };
    return RUN_TESTS(tests);
}
