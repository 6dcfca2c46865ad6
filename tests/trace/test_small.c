// Small traces, through the writer and the reader.
#include "io/trace/hdf.h"
#include "io/trace/packer.h"
#include "io/trace/reader.h"
#include "io/trace/unpacker.h"
#include "io/trace/writer.h"
#include "support/testing.h"

enum { AGENTS = 40, FRAMES = 150, HEADING = 0, REAL = 1, NAMED = 2, WHOLE = 3 };

static const char *const NAMES[] = {"no", "yes", "maybe", NULL};

// Not in the order of their names, in which a reader lists them.
static const Channel CHANNELS[] = {{"heading", "degrees", "", CHANNEL_REAL, NULL},
                                   {"z", "m", "", CHANNEL_REAL, NULL},
                                   {"action", "", "", CHANNEL_NAMED, NAMES},
                                   {"group", "", "", CHANNEL_WHOLE, NULL}};

typedef struct {
    uint32_t count;
    int32_t ids[AGENTS], wholes[AGENTS];
    double x[AGENTS], y[AGENTS];
    float headings[AGENTS], reals[AGENTS];
    uint8_t names[AGENTS];
} FrameRows;

typedef struct {
    TraceHeader header;
    FrameRows everyone, frames[FRAMES];
} Walks;

static Frame frame_of(const FrameRows *rows, int32_t number)
{
    return (Frame){number,  rows->count, rows->ids,
                   rows->x, rows->y,     {rows->headings, rows->reals, rows->names, rows->wholes}};
}

static TraceHeader header_of(const int32_t *ids, uint32_t count, double precision)
{
    return (TraceHeader){"m",
                         ROOM,
                         .fps = 10,
                         .channels = CHANNELS,
                         .channel_count = COUNT_OF(CHANNELS),
                         .event_kinds = NAMES,
                         .event_details = NAMES,
                         .agent_count = count,
                         .ids = ids,
                         .precision = precision};
}

static bool one_in(Random *random, uint32_t chances)
{
    return random_below(random, chances) == 0;
}

static void move_one(FrameRows *all, uint32_t i, double far, Random *random)
{
    static const float ODD[] = {NAN, 180, -180, 0, -0.0F, 179.9F, -179.9F, 725, INFINITY};
    const bool jumps = one_in(random, 100);
    all->x[i] = jumps ? uniform_between(random, -far, far) : all->x[i] + 0.003 * i;
    all->y[i] += 0.01 * (i % 3) * random_gaussian(random);
    all->headings[i] = one_in(random, 10) ? ODD[random_below(random, COUNT_OF(ODD))]
                                          : (float)uniform_between(random, -180, 180);
    if (one_in(random, 5))
        all->reals[i] = one_in(random, 3) ? ODD[random_below(random, COUNT_OF(ODD))]
                                          : (float)random_gaussian(random);
    if (one_in(random, 20))
        all->names[i] = (uint8_t)random_below(random, 3);
    if (one_in(random, 20))
        all->wholes[i] =
            one_in(random, 2) ? all->wholes[i] ^ INT32_MIN : (int32_t)random_bits(random);
}

static void add_row(FrameRows *rows, const FrameRows *all, uint32_t i)
{
    const uint32_t row = rows->count++;
    rows->ids[row] = all->ids[i];
    rows->x[row] = all->x[i];
    rows->y[row] = all->y[i];
    rows->headings[row] = all->headings[i];
    rows->reals[row] = all->reals[i];
    rows->names[row] = all->names[i];
    rows->wholes[row] = all->wholes[i];
}

// People walk, jump, leave, come back and change rows, and some frames are empty.
static void make_walks(Walks *walks, uint32_t seed)
{
    static const double PRECISIONS[] = {0.001, 1e-6, 0.03, 1, 0.0001};
    static const double REACHES[] = {10, 9e6, 1e9};
    Random random = random_stream(24, seed, 0);
    const double far = REACHES[seed % COUNT_OF(REACHES)];
    FrameRows *all = &walks->everyone;
    *walks =
        (Walks){.header = header_of(all->ids, AGENTS, PRECISIONS[seed % COUNT_OF(PRECISIONS)])};
    uint32_t order[AGENTS];
    bool is_away[AGENTS] = {false};
    for (uint32_t i = 0; i < AGENTS; i++) {
        order[i] = i;
        all->ids[i] = i == 0 ? INT32_MAX : i == 1 ? INT32_MIN : 3 * (int32_t)i - 9;
        all->x[i] = uniform_between(&random, -far, far);
        all->y[i] = far + i;
    }
    for (FrameRows *rows = walks->frames; rows < walks->frames + FRAMES; rows++) {
        const uint32_t a = random_below(&random, AGENTS);
        const uint32_t b = one_in(&random, 4) ? random_below(&random, AGENTS) : a;
        const uint32_t was = order[a];
        order[a] = order[b];
        order[b] = was;
        is_away[was] ^= one_in(&random, 3);
        const bool is_empty = one_in(&random, 25);
        for (uint32_t i = 0; i < AGENTS; i++) {
            move_one(all, order[i], far, &random);
            if (!is_empty && !is_away[order[i]])
                add_row(rows, all, order[i]);
        }
    }
}

static void write_walks(const Walks *walks, bool compress)
{
    Error error;
    TraceWriter *writer = trace_begin("t.h5", &walks->header, compress, &error);
    assert_non_null(writer);
    for (int32_t index = 0; index < FRAMES; index++) {
        const Frame frame = frame_of(&walks->frames[index], 7 + index);
        require(trace_add_frame(writer, &frame, &error), "%s", error.message);
    }
    assert_true(trace_finish(writer, &(Summary){.status = "finished"}, &error));
}

// Puts the channels in the order in which they were written.
static Frame read_frame(Trace *trace, uint64_t index)
{
    Frame read;
    Error error;
    require(trace_read_frame(trace, index, &read, &error), "%s", error.message);
    Frame frame = read;
    for (size_t c = 0; c < COUNT_OF(CHANNELS); c++)
        frame.channels[c] =
            read.channels[trace_channel(&trace->header, CHANNELS[c].name) - trace->header.channels];
    return frame;
}

// Half the precision, and what a double cannot tell apart at that distance.
static void assert_rounded(double read, double written, double precision)
{
    assert_near(read, written, precision / 2 + 4e-16 * fabs(written));
}

static void assert_frame_is(const Frame *frame, const FrameRows *rows, double precision)
{
    assert_int_equal(frame->count, rows->count);
    assert_memory_equal(frame->ids, rows->ids, rows->count * sizeof(int32_t));
    assert_memory_equal(frame->channels[REAL], rows->reals, rows->count * sizeof(float));
    assert_memory_equal(frame->channels[NAMED], rows->names, rows->count);
    assert_memory_equal(frame->channels[WHOLE], rows->wholes, rows->count * sizeof(int32_t));
    for (uint32_t i = 0; i < rows->count; i++) {
        assert_rounded(frame->x[i], rows->x[i], precision);
        assert_rounded(frame->y[i], rows->y[i], precision);
        const float heading = ((const float *)frame->channels[HEADING])[i];
        if (isfinite(rows->headings[i]))
            assert_near(heading, remainder(rows->headings[i], 360), 180.0 / 1024);
        else
            assert_true(isnan(heading));
    }
}

static void frames_are_read_back_within_half_a_step_in_any_order(void **state)
{
    static Walks walks;
    for (uint32_t seed = 0; seed < 15; seed++) {
        make_walks(&walks, seed);
        write_walks(&walks, seed % 4 == 3);
        Trace trace;
        Error error;
        require(trace_open_without_child(&trace, "t.h5", &error) && trace_check(&trace, &error),
                "%s", error.message);
        assert_true(trace.format_version == 2 && trace.frame_count == FRAMES &&
                    trace.header.precision == walks.header.precision);
        Random random = random_stream(25, seed, 0);
        for (uint32_t turn = 0; turn < 2 * FRAMES; turn++) {
            const uint32_t index = turn < FRAMES ? turn : random_below(&random, FRAMES);
            const Frame frame = read_frame(&trace, index);
            assert_int_equal(frame.number, 7 + index);
            assert_frame_is(&frame, &walks.frames[index], walks.header.precision);
        }
        trace_close(&trace);
    }
}

static void writing_what_was_read_gives_the_same_file(void **state)
{
    static Walks walks;
    for (uint32_t seed = 100; seed < 115; seed++) {
        make_walks(&walks, seed);
        write_walks(&walks, false);
        Trace trace;
        Error error;
        assert_true(trace_open_without_child(&trace, "t.h5", &error));
        TraceWriter *writer = trace_begin("again.h5", &walks.header, false, &error);
        for (uint64_t index = 0; index < FRAMES; index++) {
            const Frame frame = read_frame(&trace, index);
            assert_true(trace_add_frame(writer, &frame, &error));
        }
        assert_true(trace_finish(writer, &trace.summary, &error));
        trace_close(&trace);
        Text first = read_bytes("t.h5");
        Text again = read_bytes("again.h5");
        assert_int_equal(first.length, again.length);
        assert_memory_equal(first.bytes, again.bytes, first.length);
        text_free(&first);
        text_free(&again);
    }
}

// `bits` is in the order of reading, with spaces between the codes.
static void assert_packs_as(FramePacker *packer, const FrameRows *rows, const char *bits)
{
    unsigned char expected[32] = {0};
    size_t count = 0;
    for (const char *bit = bits; *bit != '\0'; bit++) {
        expected[count / 8] |= (unsigned char)((*bit == '1') << count % 8);
        count += *bit != ' ';
    }
    const Frame frame = frame_of(rows, 0);
    size_t size = 0;
    const unsigned char *bytes = packer_pack(packer, &frame, &size);
    assert_int_equal(size, (count + 7) / 8);
    assert_memory_equal(bytes, expected, size);
}

// These bits were worked out from throng-trace(5).
static void the_bytes_are_those_of_the_manual(void **state)
{
    FrameRows rows = {
        1, .ids = {1}, .x = {0.003}, .y = {-0.001}, .headings = {-180}, .wholes = {-1}};
    const TraceHeader header = header_of(rows.ids, 1, 0.001);
    Pool pool = {0};
    FramePacker *packer = packer_create(&header, &pool);
    // Who, where, and then action, group, heading and z.
    assert_packs_as(packer, &rows, "1 011 1011000000000 1100000000000  1 1  1  010 010 1 11  1  1");
    rows.x[0] = 0.007;
    rows.headings[0] = NAN;
    assert_packs_as(packer, &rows, "010 1  0001100 1  1  1  010  1");
    rows.x[0] = 0.011;
    assert_packs_as(packer, &rows, "010 1  100 100  1  1  1  1");
    pool_free(&pool);
}

static void a_position_that_has_no_step_is_refused(void **state)
{
    static const double BAD[] = {NAN, INFINITY, -1e13};
    for (size_t i = 0; i < 2 * COUNT_OF(BAD); i++) {
        FrameRows rows = {.count = 1};
        const TraceHeader header = header_of(rows.ids, 1, 0.001);
        const Frame frame = frame_of(&rows, 0);
        Error error;
        TraceWriter *writer = trace_begin("bad.h5", &header, false, &error);
        assert_true(i % 2 == 0 || trace_add_frame(writer, &frame, &error));
        rows.y[0] = BAD[i / 2];
        assert_false(trace_add_frame(writer, &frame, &error));
        assert_mentions(error.message, "bad.h5: frame 0 has a position that cannot be rounded");
        trace_abandon(writer);
    }
}

// The sanitizers watch this one. A frame that is cut short or has a byte too many is never taken.
static void any_bytes_can_be_unpacked(void **state)
{
    static Walks walks;
    int refused = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        if (seed % 100 == 0)
            make_walks(&walks, seed);
        Random random = random_stream(26, seed, 0);
        Pool pool = {0};
        FramePacker *packer = packer_create(&walks.header, &pool);
        PackedState last;
        packed_state_start(&last, &walks.header, &pool);
        bool ok = true;
        for (int32_t index = 0; ok && index < FRAMES; index++) {
            const Frame frame = frame_of(&walks.frames[index], index);
            size_t size = 0;
            const unsigned char *sound = packer_pack(packer, &frame, &size);
            unsigned char *bytes = memcpy(POOL_NEW(&pool, unsigned char, size + 9), sound, size);
            const bool is_resized = size > 0 && one_in(&random, 30);
            if (is_resized)
                size = one_in(&random, 2) ? size + 1 : size - 1;
            else if (size > 0 && one_in(&random, 10))
                bytes[random_below(&random, (uint32_t)size)] = (unsigned char)random_bits(&random);
            ok = unpack_frame(&last, (BitReader){bytes, .size = size}, frame.count,
                              index % BLOCK_FRAMES == 0);
            assert_false(ok && is_resized);
        }
        refused += !ok;
        pool_free(&pool);
    }
    assert_in_range(refused, 290, 300);
}

static void assert_damaged(const char *part)
{
    Trace trace;
    Error error;
    assert_false(trace_open_without_child(&trace, "t.h5", &error) && trace_check(&trace, &error));
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, part);
    trace_close(&trace);
}

// Changes a sound trace and keeps its checksums right. Without `attribute`, the value is a row's.
static void edit_walks(const char *name, const char *attribute, hsize_t row, double value)
{
    static Walks walks;
    make_walks(&walks, 0);
    write_walks(&walks, false);
    Handles handles = {0};
    const hid_t file = handles_keep(&handles, H5Fopen("t.h5", H5F_ACC_RDWR, hdf_start(&handles)));
    const hid_t dataset = handles_keep(&handles, H5Dopen2(file, name, H5P_DEFAULT));
    hid_t in_file = 0;
    hid_t in_memory = 0;
    if (attribute != NULL)
        assert_true(H5Adelete(dataset, attribute) >= 0 &&
                    hdf_write_attribute(dataset, attribute, H5T_NATIVE_DOUBLE, &value));
    else
        assert_true(hdf_select_rows(&handles, dataset, row, 1, &in_file, &in_memory) &&
                    H5Dwrite(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, H5P_DEFAULT, &value) >=
                        0);
    assert_true(handles_close(&handles));
}

static void wrong_sizes_are_refused(void **state)
{
    static const struct {
        const char *dataset, *attribute;
        hsize_t row;
        double value;
        const char *part;
    } EDITS[] = {{"packed", "rows", 0, 1e18, "damaged in its trajectory"},
                 {"packed", "rows", 0, 10, "damaged in its frames"},
                 {"packed", "precision", 0, 0, "damaged in its trajectory"},
                 {"packed", "precision", 0, NAN, "damaged in its trajectory"},
                 {"packed", "precision", 0, 1e300, "damaged in its trajectory"},
                 {"packed", NULL, 0, 0, "damaged in its trajectory"},
                 {"offsets", NULL, 0, 1, "damaged in its frames"},
                 {"offsets", NULL, 70, 1e18, "damaged in its frames"},
                 {"offsets", NULL, 70, 0, "damaged in its frames"},
                 {"frames", NULL, 1, AGENTS + 1, "damaged in its frames"},
                 {"frames", NULL, 1, 2, "damaged in its trajectory"}};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        edit_walks(EDITS[i].dataset, EDITS[i].attribute, EDITS[i].row, EDITS[i].value);
        assert_damaged(EDITS[i].part);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_read_back_within_half_a_step_in_any_order),
        cmocka_unit_test(writing_what_was_read_gives_the_same_file),
        cmocka_unit_test(the_bytes_are_those_of_the_manual),
        cmocka_unit_test(a_position_that_has_no_step_is_refused),
        cmocka_unit_test(any_bytes_can_be_unpacked),
        cmocka_unit_test(wrong_sizes_are_refused),
    };
    return RUN_TESTS(tests);
}
