// The radix sort, against simpler sorts.
#include "base/order.h"
#include "base/radix_sort.h"
#include "math/stats/sample.h"
#include "support/testing.h"

static void words_sort_as_by_insertion(void **state)
{
    enum { MOST = 300 };
    Random random = random_stream(1, 0, 0);
    for (unsigned trial = 0; trial < 256; trial++) {
        const unsigned lowest_bit = trial % 64;
        const size_t count = trial == 0 ? 0 : random_below(&random, MOST);
        uint64_t words[MOST] = {0};
        uint64_t expected[MOST] = {0};
        for (size_t i = 0; i < count; i++) {
            for (int part = 0; part < 4; part++)
                words[i] = words[i] << 16 | random_below(&random, trial < 128 ? 1 << 16 : 3);
            size_t at = i;
            for (; at > 0 && expected[at - 1] >> lowest_bit > words[i] >> lowest_bit; at--)
                expected[at] = expected[at - 1];
            expected[at] = words[i];
        }
        radix_sort(words, count, lowest_bit);
        assert_memory_equal(words, expected, sizeof words);
    }
}

static void a_long_sample_sorts_as_by_qsort(void **state)
{
    static double values[5000] = {INFINITY, -INFINITY, 0, 5e-324, -5e-324};
    Random random = random_stream(2, 0, 0);
    for (size_t i = 5; i < COUNT_OF(values); i++)
        values[i] = ldexp(uniform_between(&random, -1, 1), (int)(i % 200) - 100);
    double *sorted = sample_sorted((Sample){.values = values, .count = COUNT_OF(values)}, 0);
    qsort(values, COUNT_OF(values), sizeof *values, order_doubles);
    assert_memory_equal(sorted, values, sizeof values);
    free(sorted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_sort_as_by_insertion),
        cmocka_unit_test(a_long_sample_sorts_as_by_qsort),
    };
    return RUN_TESTS(tests);
}
