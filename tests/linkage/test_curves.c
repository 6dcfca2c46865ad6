// Distances between curves, against their definitions.
#include "math/linkage/curves.h"
#include "support/testing.h"

static double squared(CurveVertex a, CurveVertex b)
{
    return pow((double)a.x - b.x, 2) + pow((double)a.y - b.y, 2) + pow((double)a.z - b.z, 2);
}

// Tries every way to pair the points off: one step of a base-3 number says which curves advance.
static double best_coupling(const CurveVertex *a, const CurveVertex *b, uint32_t length, bool sums)
{
    double best = INFINITY;
    for (uint32_t way = 0; way < pow(3, 2 * (length - 1)); way++) {
        double cost = squared(a[0], b[0]);
        uint32_t i = 0;
        uint32_t k = 0;
        for (uint32_t steps = way; i + k < 2 * (length - 1); steps /= 3) {
            i += steps % 3 != 1;
            k += steps % 3 != 2;
            if (i == length || k == length) {
                cost = INFINITY;
                break;
            }
            cost = sums ? cost + squared(a[i], b[k]) : fmax(cost, squared(a[i], b[k]));
        }
        best = fmin(best, cost);
    }
    return best;
}

static double farthest_from(const CurveVertex *a, const CurveVertex *b, uint32_t length)
{
    double farthest = 0;
    for (uint32_t i = 0; i < length; i++) {
        double nearest = INFINITY;
        for (uint32_t k = 0; k < length; k++)
            nearest = fmin(nearest, squared(a[i], b[k]));
        farthest = fmax(farthest, nearest);
    }
    return farthest;
}

static double by_definition(CurveDistance distance, const CurveVertex *a, const CurveVertex *b,
                            uint32_t length)
{
    if (distance == CURVE_HAUSDORFF)
        return sqrt(fmax(farthest_from(a, b, length), farthest_from(b, a, length)));
    return distance == CURVE_DTW ? sqrt(best_coupling(a, b, length, true) / length)
                                 : sqrt(best_coupling(a, b, length, false));
}

static Curves random_curves(uint32_t count, uint32_t length, bool is_flat, Pool *pool)
{
    Random random = random_stream(count, length, 0);
    CurveVertex *points = POOL_NEW(pool, CurveVertex, (size_t)count * length);
    for (size_t i = 0; i < (size_t)count * length; i++) {
        points[i].x = (float)uniform_between(&random, 0, 10);
        points[i].y = (float)uniform_between(&random, 0, 10);
        points[i].z = is_flat ? 3 : (float)uniform_between(&random, 0, 10);
    }
    return (Curves){points, count, length};
}

static void check_curves(Curves curves, CurveDistance distance, Pool *pool)
{
    const DataMatrix found =
        curves_distances(curves, distance, (TreeResources){.threads = 1}, pool);
    for (uint32_t a = 0; a < curves.count; a++) {
        for (uint32_t b = a; b < curves.count; b++) {
            const double expected =
                by_definition(distance, curve_at(curves, a), curve_at(curves, b), curves.length);
            assert_near(samples_row(found, a)[b], expected, 1e-5);
            assert_near(samples_row(found, b)[a], expected, 1e-5);
        }
    }
    const DataMatrix again =
        curves_distances(curves, distance, (TreeResources){.threads = 3}, pool);
    assert_memory_equal(found.values, again.values,
                        (size_t)curves.count * curves.count * sizeof(double));
}

// The counts lie on both sides of a block of lanes.
static void each_distance_is_its_definition_on_any_threads(void **state)
{
    static const uint32_t SHAPES[][2] = {{1, 2}, {6, 5}, {32, 2}, {33, 4}, {70, 3}};
    Pool pool = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(SHAPES); i++) {
        const Curves curves = random_curves(SHAPES[i / 2][0], SHAPES[i / 2][1], i % 2 == 0, &pool);
        for (CurveDistance distance = CURVE_DTW; distance <= CURVE_HAUSDORFF; distance++)
            check_curves(curves, distance, &pool);
    }
    pool_free(&pool);
}

// So a result does not depend on the lane, and hence on the width of the registers.
static void a_pair_has_the_same_bits_in_any_company(void **state)
{
    Pool pool = {0};
    const Curves all = random_curves(40, 50, false, &pool);
    const TreeResources alone = {.threads = 1};
    for (CurveDistance distance = CURVE_DTW; distance <= CURVE_HAUSDORFF; distance++) {
        const DataMatrix among = curves_distances(all, distance, alone, &pool);
        for (uint32_t a = 0; a + 1 < all.count; a++) {
            const Curves two = {curve_at(all, a), 2, all.length};
            assert_near(curves_distances(two, distance, alone, &pool).values[1],
                        samples_row(among, a)[a + 1], 0);
        }
    }
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_distance_is_its_definition_on_any_threads),
        cmocka_unit_test(a_pair_has_the_same_bits_in_any_company),
    };
    return RUN_TESTS(tests);
}
