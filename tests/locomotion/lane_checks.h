// Each operation on lanes beside its scalar definition, on the values where instruction sets
// differ. A test program includes this for one set.
#ifndef THRONG_TESTS_LOCOMOTION_LANE_CHECKS_H
#define THRONG_TESTS_LOCOMOTION_LANE_CHECKS_H

#include "engine/locomotion/vector/neighbours.h"
#include "support/testing.h"

static const float AWKWARD[] = {0.0F,    -0.0F, 1,        -1,        0.1F, 2.5F, 1e-42F,
                                -1e-42F, 3e38F, INFINITY, -INFINITY, NAN,  -NAN};

#define assert_same_bits(actual, expected)                                                         \
    assert_int_equal(float_bits(actual), float_bits(expected))
#define assert_holds(mask, condition)                                                              \
    assert_int_equal(float_bits(mask), (condition) ? UINT32_MAX : 0)

static void check_pair(Floats as, Floats bs, int lane)
{
    const float a = as[lane];
    const float b = bs[lane];
    assert_same_bits(splat(a)[lane], a);
    assert_same_bits(least(as, bs)[lane], min_float(a, b));
    assert_same_bits(greatest(as, bs)[lane], max_float(a, b));
    assert_same_bits(clamp(as, 0, 1)[lane], clamp_float(a, 0, 1));
    assert_same_bits(magnitude(as)[lane], fabsf(a));
    if (a >= 0)
        assert_same_bits(square_root(as)[lane], sqrtf(a));
    assert_holds(less_than(as, bs)[lane], a < b);
    assert_holds(greater_than(as, bs)[lane], a > b);
    assert_holds(equal(as, bs)[lane], a == b);
    assert_holds(either(less_than(as, bs), equal(as, bs))[lane], a <= b);
    assert_holds(unless(all_lanes(), less_than(as, bs))[lane], !(a < b));
    assert_same_bits(both(less_than(as, bs), bs)[lane], a < b ? b : 0);
    assert_same_bits(pick(less_than(as, bs), bs, as)[lane], a < b ? b : a);
    assert_same_bits(pick_by_sign(as, bs, splat(7))[lane], signbit(a) ? b : 7);
    assert_int_equal(lane_bits(less_than(as, bs)) >> lane & 1, a < b);
}

static void every_pair_in_every_lane_gives_the_scalar_bits(void **state)
{
    enum { KINDS = COUNT_OF(AWKWARD) };
    for (size_t pair = 0; pair < (size_t)KINDS * KINDS; pair++) {
        float a[LANES], b[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            a[lane] = AWKWARD[(pair + lane) % KINDS];
            b[lane] = AWKWARD[(pair + lane) / KINDS % KINDS];
        }
        for (int lane = 0; lane < LANES; lane++)
            check_pair(load_floats(a), load_floats(b), lane);
    }
}

static void lanes_keep_their_order(void **state)
{
    Body bodies[LANES];
    uint32_t slots[LANES];
    RecordOffsets offsets;
    Integers sources = {0};
    for (uint32_t i = 0; i < LANES; i++) {
        bodies[i] = (Body){{i, i + 10}, {i + 20, i + 30}};
        slots[i] = (3 * i + 1) % LANES;
        offsets.bytes[i] = slots[i] * sizeof(Body);
        sources[i] = slots[i];
    }
    const Records records = gather(bodies, &offsets);
    Body copies[LANES];
    scatter(copies, &offsets, records.front, records.back);
    assert_memory_equal(copies, bodies, sizeof bodies);
    const Floats numbers = gather_row(bodies, LANES).front.x;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        assert_same_bits(records.front.x[lane], slots[lane]);
        assert_same_bits(records.front.y[lane], slots[lane] + 10);
        assert_same_bits(records.back.x[lane], slots[lane] + 20);
        assert_same_bits(records.back.y[lane], slots[lane] + 30);
        assert_int_equal(lane_bits(first_lanes(lane + 1)), (2U << lane) - 1);
        assert_same_bits(permute(numbers, sources)[lane], slots[lane]);
        assert_int_equal(whole_part(numbers + splat(0.99F))[lane], lane);
        Floats values = splat(1);
        values[lane] = -2;
        assert_same_bits(least_lane(values), -2);
    }
}

static void a_part_of_a_row_is_written_from_its_own_lanes_alone(void **state)
{
    Floats numbers = splat(0);
    for (int lane = 0; lane < LANES; lane++)
        numbers[lane] = lane + 1;
    for (uint32_t count = 1; count <= LANES; count++) {
        Body bodies[LANES] = {0};
        scatter_row(bodies, count, vectors(numbers, numbers), vectors(numbers, numbers));
        for (uint32_t i = 0; i < LANES; i++) {
            assert_same_bits(bodies[i].velocity.y, i < count ? i + 1 : 0);
            assert_same_bits(gather_row(bodies, count).front.x[i], min_u32(i + 1, count));
        }
    }
}

static void every_set_of_lanes_is_appended_in_order(void **state)
{
    for (uint32_t bits = 0; bits < 1U << LANES; bits++) {
        uint32_t list[1 + LANES] = {7};
        const size_t count = append_offsets(list, 1, (Integers){0} + 1000, bits);
        size_t at = 1;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (bits >> lane & 1)
                assert_int_equal(list[at++], 1000 + lane * sizeof(Body));
        }
        assert_int_equal(count, at);
        assert_int_equal(list[0], 7);
    }
}

static void check_neighbours(const SolverInput *input, uint32_t begin)
{
    LaneNeighbours found;
    assert_true(lanes_find_neighbours(
        input, vectors(load_floats(input->x + begin), load_floats(input->y + begin)), splat(0),
        &found));
    for (uint32_t lane = 0; lane < LANES; lane++) {
        Neighbours near;
        scalar_find_neighbours(input, begin + lane, input->neighbours, input->neighbour_distance,
                               &near);
        assert_true(found.count >= near.count);
        for (uint32_t k = 0; k < found.count; k++) {
            assert_holds(found.exists[k][lane], k < near.count);
            const size_t slot = offsets_of_neighbours(&found, k).bytes[lane] / sizeof(Body);
            assert_true(k < near.count ? slot == near.slot[k] : slot < input->count);
        }
    }
}

// On a lattice many are equally far, and some share a spot.
static void the_neighbours_are_those_of_the_scalar_search(void **state)
{
    enum { AGENTS = 208 };
    Random random = random_stream(1, 0, 0);
    for (uint32_t most = 1; most <= MAX_NEIGHBOURS; most++) {
        Pool pool = {0};
        const Crowd crowd = crowd_create(AGENTS, &pool);
        for (int i = 0; i < AGENTS; i++)
            crowd.position[i] =
                (Vec2){random_below(&random, 30) * 0.5F, random_below(&random, 30) * 0.5F};
        Body bodies[AGENTS];
        float x[AGENTS + SLOT_PADDING] = {0}, y[AGENTS + SLOT_PADDING] = {0};
        SolverInput input = {.count = AGENTS,
                             .strips = strips_create(AGENTS, 1, &pool),
                             .bodies = bodies,
                             .x = x,
                             .y = y,
                             .neighbours = most,
                             .neighbour_distance = 3};
        strips_sort(&input.strips, crowd.position, crowd.present, AGENTS);
        for (int slot = 0; slot < AGENTS; slot++) {
            bodies[slot].position = crowd.position[input.strips.agent[slot]];
            x[slot] = bodies[slot].position.x;
            y[slot] = bodies[slot].position.y;
        }
        for (uint32_t begin = 0; begin < AGENTS; begin += LANES)
            check_neighbours(&input, begin);
        pool_free(&pool);
    }
}

static const struct CMUnitTest LANE_CHECKS[] = {
    cmocka_unit_test(every_pair_in_every_lane_gives_the_scalar_bits),
    cmocka_unit_test(lanes_keep_their_order),
    cmocka_unit_test(a_part_of_a_row_is_written_from_its_own_lanes_alone),
    cmocka_unit_test(every_set_of_lanes_is_appended_in_order),
    cmocka_unit_test(the_neighbours_are_those_of_the_scalar_search),
};

#endif
