// What every fuzz target uses: libFuzzer's entry point, a scratch folder, and checks.
#ifndef THRONG_TESTS_FUZZ_SUPPORT_HARNESS_H
#define THRONG_TESTS_FUZZ_SUPPORT_HARNESS_H

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The part of an input that is not used yet.
typedef struct {
    const uint8_t *at;
    size_t left;
} Bytes;

// Takes one byte, and gives a number below `count`; 0 once the bytes run out.
uint8_t bytes_choose(Bytes *bytes, unsigned count);

Bytes bytes_of(const char *text);

// NULL for an empty one.
const char *bytes_take_line(Bytes *bytes, Pool *pool);

// A path in this process's own folder, which is removed at exit.
const char *scratch_path(const char *name, Pool *pool);
const char *scratch_write(const char *name, Bytes bytes, Pool *pool);
void scratch_empty(void);

// Ends the run as a finding.
_Noreturn void finding(const char *format, ...) PRINTF_LIKE(1);
#define EXPECT(condition, ...) ((condition) ? (void)0 : finding(__VA_ARGS__))

// A refusal must blame the input, and say something. With FUZZ_EXPLAIN set it is printed, which
// shows how far a seed gets.
void check_refusal(const Error *error);

// Gives back `ok`.
static inline bool accepted(bool ok, const Error *error)
{
    if (!ok)
        check_refusal(error);
    return ok;
}

#endif
