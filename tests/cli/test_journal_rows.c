// The rows in a sweep's journal.
#include "experiment/journal.h"
#include "support/testing.h"

static void the_message_is_the_last_cell_and_stays_within_the_row(void **state)
{
    static const char *const CASES[][2] = {{"1,failed,no floor\n", "no floor"},
                                           {"1,failed,\"a, b\"\n", "a, b"},
                                           {"1,finished,\n", ""},
                                           {"\"\n", "\""}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Slice message = entry_message(&(JournalEntry){.row = CASES[i][0]});
        assert_int_equal(message.length, strlen(CASES[i][1]));
        assert_memory_equal(message.start, CASES[i][1], message.length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_message_is_the_last_cell_and_stays_within_the_row),
    };
    return RUN_TESTS(tests);
}
