// What every test uses: cmocka, a scratch folder, and the real binaries.
#ifndef THRONG_TESTS_SUPPORT_TESTING_H
#define THRONG_TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "base/text.h"
#include "io/table/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))"

// cmocka's failures never return, but it does not tell the static analyser so.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Each evaluates its arguments once.
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_between(actual, low, high)                                                          \
    check_between(actual, low, high, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *name,
                const char *file, int line);
void check_between(double actual, double low, double high, const char *name, const char *file,
                   int line);

#define assert_mentions(text, part)                                                                \
    require(strstr(text, part) != NULL, "'%s' is not in: %s", part, text)

// Runs the tests in a fresh folder, which is then removed.
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

// The top of the source tree.
const char *project_root(void);

void write_file(const char *path, const char *format, ...) PRINTF_LIKE(2);
void write_bytes(const char *path, const void *bytes, size_t size);
Text read_bytes(const char *path);
void assert_file(const char *path, const char *expected);
Table read_table(const char *path);

typedef struct {
    int status;
    char out[16384], err[4096];
} Printed;

// Runs a shell command with the tools on its PATH. The result lasts until the next call.
const Printed *shell(const char *format, ...) PRINTF_LIKE(1);

// The same for a command that must succeed.
const Printed *shell_ok(const char *command);

// The number that a command prints.
double printed_number(const char *command);

// `crowdrun run --format csv ARGUMENTS`, which must succeed.
const Printed *run_ok(const char *format, ...) PRINTF_LIKE(1);

// The command must exit with `status`, print no result, and mention each of the further strings.
#define assert_refused(status, command, ...)                                                       \
    check_refused(status, command, (const char *[]){__VA_ARGS__, NULL})
void check_refused(int status, const char *command, const char *const *mentions);

// A value from `quantity,value` output. The words last until the next call.
const char *words_of(const Printed *output, const char *quantity);
double number_of(const Printed *output, const char *quantity);

static inline double uniform_between(Random *random, double low, double high)
{
    return low + (high - low) * random_uniform(random);
}

#endif
