// The front of a fast march, against a search of all its ways.
#include "engine/navigation/march_front.h"
#include "support/testing.h"

enum { WAYS = 300, CHANGES = 20000 };

// The first of equals. WAYS if the front is empty.
static uint32_t quickest_of(const float *times)
{
    uint32_t quickest = WAYS;
    for (uint32_t way = 0; way < WAYS; way++)
        quickest = times[way] < times[quickest] ? way : quickest;
    return quickest;
}

static void ways_leave_by_their_latest_time_and_then_by_index(void **state)
{
    uint32_t places[WAYS] = {0};
    MarchFront front = {.places = places};
    float times[WAYS + 1];
    for (uint32_t way = 0; way <= WAYS; way++)
        times[way] = INFINITY;
    Random random = random_stream(1, 0, 0);
    for (uint32_t change = 0; change < CHANGES; change++) {
        // The front fills and empties by turns, and whole times give many ties.
        if (random_below(&random, 10) < (change / 2000 % 2 == 0 ? 9 : 3)) {
            const uint32_t way = random_below(&random, WAYS);
            const float time = (float)random_below(&random, 50);
            if (time < times[way]) {
                march_front_put(&front, way, time, isinf(times[way]));
                times[way] = time;
            }
        } else if (quickest_of(times) == WAYS) {
            assert_int_equal(front.keys.count, 0);
        } else {
            require(front.keys.count > 0, "the front has lost a way");
            assert_int_equal(march_front_way(&front, 0), quickest_of(times));
            times[quickest_of(times)] = INFINITY;
            march_front_remove_first(&front);
        }
    }
    free(front.keys.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ways_leave_by_their_latest_time_and_then_by_index),
    };
    return RUN_TESTS(tests);
}
