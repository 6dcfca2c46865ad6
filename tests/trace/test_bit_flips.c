// Whatever reads a trace must refuse one that `crowdrun info` refuses.
#include "io/trace/trace_file.h"
#include "support/testing.h"
#include "view/frames/replay.h"

// HDF5 loses a few bytes of its own when it refuses a damaged object, here and in the tools.
#define HDF5_LEAKS "leak:libhdf5\n"

const char *__lsan_default_suppressions(void) // NOLINT(bugprone-reserved-identifier)
{
    return HDF5_LEAKS;
}

static Text stored_trace(const char *fixture)
{
    write_file("leaks.txt", HDF5_LEAKS);
    setenv("LSAN_OPTIONS", "suppressions=leaks.txt", 1);
    assert_int_equal(shell("cp \"$ROOT/tests/fixtures/%s\" good.h5", fixture)->status, 0);
    return read_bytes("good.h5");
}

// Says whether the flip is damage. One in padding is not.
static bool check_flip(Text *bytes, size_t place, unsigned bit)
{
    static const char *const COMMANDS[] = {
        "crowdrun export t.h5 --to csv -o out", "crowdrun import t.h5 -o out",
        "statsreport measure t.h5", "statsreport figures t.h5 -o out", "crowdrun verify t.h5"};
    uint8_t *byte = (uint8_t *)bytes->bytes + place;
    *byte ^= (uint8_t)(1U << bit);
    write_bytes("t.h5", bytes->bytes, bytes->length);
    *byte ^= (uint8_t)(1U << bit);
    if (shell("crowdrun info t.h5")->status == 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const int status = shell("%s", COMMANDS[i])->status;
        require(status == 65, "with bit %u of byte %zu flipped, `%s` exits with %d", bit, place,
                COMMANDS[i], status);
    }
    // This is how crowdview, and so `crowdrun replay`, opens it.
    Replay replay;
    Error error;
    require(!replay_open(&replay, "t.h5", &error), "it plays with bit %u of byte %zu flipped", bit,
            place);
    replay_close(&replay);
    return true;
}

static void a_flip_in_a_name_does_not_make_it_a_foreign_file(void **state)
{
    const char *const names[] = {"HDF", "format_version", "program_version", "strings_hash",
                                 "events"};
    Text bytes = stored_trace("release-0.2.0/personality.h5");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = memmem(bytes.bytes, bytes.length, names[i], strlen(names[i]));
        require(name != NULL, "%s is not in the trace", names[i]);
        assert_true(check_flip(&bytes, (size_t)(name - bytes.bytes), 0));
    }
    text_free(&bytes);
}

static void all_readers_refuse_a_flip_that_info_refuses(void **state)
{
    enum { TRIALS = 60 };
    Text bytes = stored_trace("release-0.2.0/personality.h5");
    int damaged = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        Random random = random_stream(15, trial, 0);
        const size_t place = random_below(&random, (uint32_t)bytes.length);
        damaged += check_flip(&bytes, place, random_below(&random, 8));
    }
    assert_in_range(damaged, TRIALS / 3, TRIALS);
    text_free(&bytes);
}

static void all_readers_refuse_a_flip_in_packed_frames(void **state)
{
    Text bytes = stored_trace("trace-v2.h5");
    Trace trace;
    Error error;
    char packed[500];
    assert_true(trace_open(&trace, "good.h5", &error) &&
                stream_read(&trace.file->trajectory, 0, sizeof packed, packed));
    trace_close(&trace);
    const char *start = memmem(bytes.bytes, bytes.length, packed, sizeof packed);
    require(start != NULL, "the packed frames are not in the trace");
    assert_true(check_flip(&bytes, (size_t)(start - bytes.bytes) + sizeof packed, 3));
    text_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_in_a_name_does_not_make_it_a_foreign_file),
        cmocka_unit_test(all_readers_refuse_a_flip_that_info_refuses),
        cmocka_unit_test(all_readers_refuse_a_flip_in_packed_frames),
    };
    return RUN_TESTS(tests);
}
