// The order of the slots decides ties between neighbours, so it must not depend on the threads.
#include "base/order.h"
#include "engine/locomotion/strips.h"
#include "support/testing.h"

static uint64_t place_in_order(const Strips *strips, Vec2 at, uint32_t place)
{
    const uint32_t strip = strips_row(strips, at.y);
    const ColumnRange column =
        strips_orient(strips, strip, strips_columns(strips, (SearchBox){at, at}));
    return (uint64_t)strip << 40 | (uint64_t)column.first << 20 | place;
}

static void check_order(const Strips *strips, const Vec2 *positions, const uint32_t *agents,
                        uint32_t count)
{
    uint64_t *order = NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 at = positions[agents[i]];
        assert_true(at.x >= strips->low.x && at.y >= strips->low.y);
        order[i] = place_in_order(strips, at, i);
    }
    qsort(order, count, sizeof *order, order_u64);
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t place = order[slot] & 0xfffff;
        const uint32_t column = order[slot] >> 20 & 0xfffff;
        const uint32_t bay = (order[slot] >> 40) * strips->bays + (column >> strips->bay_shift);
        assert_int_equal(strips->agent[slot], agents[place]);
        assert_int_equal(strips->slot[place], slot);
        assert_int_equal(strips->column[slot], column);
        assert_in_range(slot, strips->first[bay], strips->first[bay + 1] - 1);
    }
    for (uint32_t bay = 0; bay < strips->strips * strips->bays; bay++)
        assert_true(strips->first[bay] <= strips->first[bay + 1]);
    free(order);
}

// Crowds range from a single spot to kilometres, and one set of strips serves them in turn.
static void slots_go_by_strip_then_column_then_list_on_any_threads(void **state)
{
    enum { AGENTS = 40000 };
    static const uint32_t THREADS[] = {1, 2, 3, 20};
    static const float SPREADS[] = {0, 3, 100, 5000};
    Random random = random_stream(1, 0, 0);
    for (size_t t = 0; t < COUNT_OF(THREADS); t++) {
        Pool pool = {0};
        Strips strips = strips_create(AGENTS, THREADS[t], &pool);
        Vec2 *positions = POOL_NEW(&pool, Vec2, AGENTS);
        uint32_t *agents = POOL_NEW(&pool, uint32_t, AGENTS);
        for (uint32_t trial = 0; trial < 8; trial++) {
            const uint32_t among = trial == 2 ? AGENTS : 100 + random_below(&random, AGENTS - 100);
            uint32_t count = 0;
            for (uint32_t agent = 0; agent < among; agent++) {
                positions[agent] = vec_scale(random_in_disc(&random), SPREADS[trial % 4]);
                if (trial < 4 || random_below(&random, 3) > 0)
                    agents[count++] = agent;
            }
            // Those who are departing make a list that does not rise.
            const uint32_t second = agents[1];
            agents[1] = agents[2];
            agents[2] = second;
            strips_sort(&strips, positions, agents, count);
            check_order(&strips, positions, agents, count);
        }
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_go_by_strip_then_column_then_list_on_any_threads),
    };
    return RUN_TESTS(tests);
}
