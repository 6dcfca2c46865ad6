// However the nearest clusters are found, every merge and every bit of its height is the same.
#include "math/linkage/rough_points.h"
#include "math/linkage/tree.h"
#include "support/testing.h"

#include <string.h>

typedef enum { UNIFORM, BELL, GROUPS, RATINGS, TWINS, SPECKS, OUTLIER, SHAPE_COUNT } CloudShape;

static double draw_value(CloudShape shape, double drawn, double other)
{
    if (shape == RATINGS)
        return 1 + floor(5 * drawn);
    return shape == BELL ? (drawn - 0.5) * other : drawn;
}

// SPECKS are groups too tight for single precision to see into.
static DataMatrix make_cloud(Random *random, CloudShape shape, uint32_t rows, uint32_t dimensions,
                             Pool *pool)
{
    enum { CENTRES = 5 };
    double *values = POOL_NEW(pool, double, (size_t)rows *dimensions);
    for (size_t row = 0; row < rows; row++) {
        const bool follows = row >= CENTRES && (shape == GROUPS || shape == SPECKS ||
                                                (shape == TWINS && row % 3 == 0));
        const size_t leader =
            follows ? random_below(random, shape == TWINS ? (uint32_t)row : CENTRES) : 0;
        const double spread = shape == GROUPS ? 0.2 : shape == SPECKS ? 1e-5 : 0;
        for (size_t d = 0; d < dimensions; d++) {
            const double drawn = random_uniform(random);
            const double other = random_uniform(random);
            values[row * dimensions + d] = follows
                                               ? values[leader * dimensions + d] + spread * drawn
                                               : draw_value(shape, drawn, other);
        }
    }
    values[dimensions] = shape == OUTLIER ? 1e9 : values[dimensions];
    return (DataMatrix){values, rows, dimensions};
}

static uint64_t hash_tree(uint64_t hash, const Tree *tree)
{
    for (const Merge *merge = tree->merges; merge < tree->merges + tree->rows - 1; merge++) {
        uint64_t words[] = {merge->left, merge->right, 0};
        memcpy(&words[2], &merge->height, sizeof *words);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash;
}

// Over every method and shape, with a matrix throughout, for part of the way, or never.
static uint64_t hash_trees(TreeResources effort)
{
    Random random = random_stream(1, 0, 0);
    uint64_t hash = 0;
    for (uint32_t trial = 0; trial < 3 * SHAPE_COUNT * LINKAGE_COUNT * DISTANCE_COUNT; trial++) {
        const ClusterMethod method = {trial % LINKAGE_COUNT,
                                      trial / LINKAGE_COUNT % DISTANCE_COUNT};
        if (!method_is_valid(method))
            continue;
        Pool pool = {0};
        const uint32_t rows = 100 + random_below(&random, 200);
        const uint32_t dimensions = 2 + random_below(&random, 18);
        const DataMatrix samples =
            make_cloud(&random, trial % SHAPE_COUNT, rows, dimensions, &pool);
        const uint32_t lines[] = {rows, 20 + random_below(&random, rows / 2), 1};
        effort.matrix_lines = lines[trial % COUNT_OF(lines)];
        const Tree tree = tree_build(samples, method, effort, &pool);
        hash = hash_tree(hash, &tree);
        pool_free(&pool);
    }
    return hash;
}

// The hash comes from the code that had the k-d tree alone, whose results must not change.
static void boxes_and_scans_give_the_pinned_bits(void **state)
{
    const uint64_t pinned = UINT64_C(0x652cc4ad2d0225c5);
    assert_int_equal(hash_trees((TreeResources){.threads = 1, .search = SEARCH_BOXES}), pinned);
    assert_int_equal(hash_trees((TreeResources){.threads = 1, .search = SEARCH_SCAN}), pinned);
}

// Enough rows to start in boxes. They cease to pay at once in 9 dimensions, and late or never in 3.
static void giving_up_the_boxes_changes_no_bit(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (uint32_t trial = 0; trial < 2 * LINKAGE_COUNT; trial++) {
        Pool pool = {0};
        const ClusterMethod method = {trial % LINKAGE_COUNT, DISTANCE_EUCLIDEAN};
        const DataMatrix samples =
            make_cloud(&random, UNIFORM, 5000, trial < LINKAGE_COUNT ? 3 : 9, &pool);
        TreeResources effort = {.threads = 1, .matrix_lines = 1500};
        const Tree usual = tree_build(samples, method, effort, &pool);
        effort.search = SEARCH_SCAN;
        const Tree scanned = tree_build(samples, method, effort, &pool);
        assert_int_equal(hash_tree(0, &usual), hash_tree(0, &scanned));
        pool_free(&pool);
    }
}

static void rough_bounds_lie_just_under_the_gaps(void **state)
{
    enum { ROWS = 70 };
    Random random = random_stream(3, 0, 0);
    for (uint32_t trial = 0; trial < 3 * SHAPE_COUNT * DISTANCE_COUNT; trial++) {
        Pool pool = {0};
        const CloudShape shape = trial % SHAPE_COUNT;
        const uint32_t dimensions = 3 + random_below(&random, trial % 3 == 0 ? 997 : 9);
        const MetricSpace space = space_prepare(make_cloud(&random, shape, ROWS, dimensions, &pool),
                                                trial % DISTANCE_COUNT, &pool);
        RoughPoints rough = rough_points_make(&space, ROWS, &pool);
        for (uint32_t row = 0; row < ROWS; row++)
            rough_points_put(&rough, row, samples_row(space.points, row));
        for (uint32_t from = 0; from < ROWS; from += 7) {
            const double *origin = samples_row(space.points, from);
            LaneMinima minima = minima_start();
            rough_points_bound(&rough, origin, 0, TERMS_ADD, ROWS, &minima);
            for (uint32_t row = 0; row < ROWS; row++) {
                const double gap = space_gap(&space, origin, samples_row(space.points, row));
                require(
                    rough.bounds[row] <= gap &&
                        (shape != UNIFORM || rough.bounds[row] > 0.999 * gap - 1e-6 * dimensions),
                    "trial %u: a bound of %.9g on %.9g", trial, rough.bounds[row], gap);
            }
        }
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_scans_give_the_pinned_bits),
        cmocka_unit_test(giving_up_the_boxes_changes_no_bit),
        cmocka_unit_test(rough_bounds_lie_just_under_the_gaps),
    };
    return RUN_TESTS(tests);
}
