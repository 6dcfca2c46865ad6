// The fast algorithms and the scores, against their definitions.
#include "math/linkage/principal_components.h"
#include "math/linkage/scores.h"
#include "support/naive_tree.h"
#include "support/testing.h"

static ClusterMethod method_number(uint32_t number)
{
    const ClusterMethod method = {number % LINKAGE_COUNT, number / LINKAGE_COUNT % DISTANCE_COUNT};
    return method_is_valid(method) ? method : PAPERS_METHOD;
}

// Continuous, or on a short scale of whole numbers or of 0.04s, which gives twins and many ties.
static DataMatrix random_samples(Random *random, uint32_t rows, Pool *pool)
{
    const uint32_t dimensions = 1 + random_below(random, random_below(random, 3) == 0 ? 14 : 6);
    const uint32_t kind = random_below(random, 4);
    const uint32_t levels = 2 + random_below(random, 5);
    double *values = POOL_NEW(pool, double, (size_t)rows *dimensions);
    for (size_t i = 0; i < (size_t)rows * dimensions; i++) {
        const double level = random_below(random, levels);
        values[i] = kind == 0   ? random_uniform(random)
                    : kind == 1 ? level + random_gaussian(random) / 8
                    : kind == 2 ? level - 1
                                : level * 0.04;
    }
    return (DataMatrix){values, rows, dimensions};
}

static void assert_same_tree(const Tree *tree, const Tree *expected, int trial)
{
    for (uint32_t i = 0; i + 1 < tree->rows; i++) {
        const Merge a = tree->merges[i];
        const Merge b = expected->merges[i];
        require(a.left == b.left && a.right == b.right && a.size == b.size &&
                    fabs(a.height - b.height) <= 1e-9 * b.height + 1e-13,
                "trial %d, merge %u: (%u, %u) at %.17g, not (%u, %u) at %.17g", trial, i, a.left,
                a.right, a.height, b.left, b.right, b.height);
    }
}

static void every_method_equals_the_naive_one_ties_included(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 1600; trial++) {
        Pool pool = {0};
        const DataMatrix samples =
            random_samples(&random, 2 + random_below(&random, trial % 7 == 0 ? 70 : 30), &pool);
        const Tree expected = naive_tree(samples, method_number(trial), &pool);
        // With the matrix from the start, from halfway, and never.
        const uint32_t lines[] = {0, samples.count / 2 + 1, 1};
        for (size_t i = 0; i < 2 * COUNT_OF(lines); i++) {
            const TreeResources effort = {.threads = 1,
                                          .matrix_lines = lines[i / 2],
                                          .search = i % 2 == 0 ? SEARCH_BOXES : SEARCH_SCAN};
            const Tree tree = tree_build(samples, method_number(trial), effort, &pool);
            assert_same_tree(&tree, &expected, trial);
        }
        pool_free(&pool);
    }
}

static void threads_and_the_matrix_change_no_large_tree(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (int trial = 0; trial < 32; trial++) {
        Pool pool = {0};
        const ClusterMethod method = {LINKAGE_COMPLETE + trial % 2, trial / 2 % DISTANCE_COUNT};
        double *values = POOL_NEW(&pool, double, (size_t)1200 * 5);
        for (int i = 0; i < 1200 * 5; i++)
            values[i] = trial < 16 ? random_uniform(&random) : 1 + random_below(&random, 6);
        const DataMatrix samples = {values, 1200, 5};
        const Tree whole = tree_build(samples, method, (TreeResources){.threads = 1}, &pool);
        const Tree late =
            tree_build(samples, method, (TreeResources){.threads = 3, .matrix_lines = 100}, &pool);
        assert_same_tree(&late, &whole, trial);
        pool_free(&pool);
    }
}

static void size_and_offset_change_only_the_heights(void **state)
{
    const double plain[] = {0, 1, 5, 7, 20};
    const double scales[] = {1e140, 1e-140, 1};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        Pool pool = {0};
        double values[5];
        for (size_t row = 0; row < 5; row++)
            values[row] = plain[row] * scales[i] + (scales[i] == 1 ? 1e15 : 0);
        const Tree tree = tree_build((DataMatrix){values, 5, 1},
                                     (ClusterMethod){LINKAGE_WARD, DISTANCE_EUCLIDEAN},
                                     (TreeResources){.threads = 1}, &pool);
        assert_near(tree.merges[2].height / scales[i], 5.5 * sqrt(2), 1e-12);
        assert_near(tree.merges[3].height / scales[i], 16.75 * sqrt(1.6), 1e-12);
        pool_free(&pool);
    }
}

static double plain_silhouette(DataMatrix samples, Distance distance, const Partition *partition)
{
    double total = 0;
    for (uint32_t row = 0; row < samples.count; row++) {
        const uint32_t own = partition->labels[row];
        double within = 0;
        double nearest = INFINITY;
        for (uint32_t cluster = 0; cluster < partition->count; cluster++) {
            double sum = 0;
            for (uint32_t other = 0; other < samples.count; other++)
                sum += partition->labels[other] == cluster
                           ? (double)naive_distance(samples, row, other, distance)
                           : 0;
            within = cluster == own ? sum / (partition->sizes[own] - 1) : within;
            nearest = cluster == own ? nearest : fmin(nearest, sum / partition->sizes[cluster]);
        }
        total += partition->sizes[own] > 1 ? (nearest - within) / fmax(nearest, within) : 0;
    }
    return total / samples.count;
}

static double plain_cophenetic(DataMatrix samples, ClusterMethod method, const Tree *tree,
                               Pool *pool)
{
    uint32_t *top = POOL_NEW(pool, uint32_t, samples.count);
    long double sums[6] = {0};
    for (uint32_t row = 0; row < samples.count; row++)
        top[row] = row;
    for (uint32_t i = 0; i + 1 < samples.count; i++) {
        const Merge merge = tree->merges[i];
        for (uint32_t pair = 0; pair < samples.count * samples.count; pair++) {
            if (top[pair / samples.count] != merge.left || top[pair % samples.count] != merge.right)
                continue;
            long double d = naive_distance(samples, pair / samples.count, pair % samples.count,
                                           method.distance);
            d = method.linkage == LINKAGE_WARD && method.distance != DISTANCE_EUCLIDEAN
                    ? sqrtl(2 * d)
                    : d;
            const long double terms[] = {
                1, d, merge.height, d * d, merge.height * merge.height, d * merge.height};
            for (size_t k = 0; k < 6; k++)
                sums[k] += terms[k];
        }
        for (uint32_t row = 0; row < samples.count; row++)
            top[row] =
                top[row] == merge.left || top[row] == merge.right ? samples.count + i : top[row];
    }
    return (double)((sums[0] * sums[5] - sums[1] * sums[2]) /
                    sqrtl((sums[0] * sums[3] - sums[1] * sums[1]) *
                          (sums[0] * sums[4] - sums[2] * sums[2])));
}

static void cuts_and_scores_follow_their_definitions(void **state)
{
    Random random = random_stream(3, 0, 0);
    for (int trial = 0; trial < 160; trial++) {
        Pool pool = {0};
        const uint32_t rows = 4 + random_below(&random, 50);
        double *values = POOL_NEW(&pool, double, (size_t)rows * 4);
        for (uint32_t i = 0; i < rows * 4; i++)
            values[i] = random_uniform(&random);
        const DataMatrix samples = {values, rows, 4};
        const ClusterMethod method = method_number(trial);
        const Tree tree = tree_build(samples, method, (TreeResources){.threads = 1}, &pool);
        const uint32_t count = 2 + random_below(&random, rows - 2);
        const Partition partition = tree_cut(&tree, count, &pool);
        assert_int_equal(tree_count_at(&tree, tree.merges[rows - count - 1].height), count);
        for (uint32_t cluster = 0; cluster < count; cluster++) {
            uint32_t size = 0;
            for (uint32_t row = 0; row < rows; row++)
                size += partition.labels[row] == cluster;
            assert_int_equal(size, partition.sizes[cluster]);
            assert_true(size > 0 && (cluster == 0 || size <= partition.sizes[cluster - 1]));
        }
        const TreeFit fit =
            tree_fit(samples, method, &tree, &partition, (TreeResources){.threads = 1});
        assert_near(fit.silhouette, plain_silhouette(samples, method.distance, &partition), 1e-10);
        assert_near(fit.cophenetic, plain_cophenetic(samples, method, &tree, &pool), 1e-9);
        pool_free(&pool);
    }
}

// Of 15 pairs, 6 are together in the first, 3 in the second and 2 in both: (2 - 1.2) / (4.5 - 1.2).
static void agreement_balance_and_similarity_match_worked_examples(void **state)
{
    uint32_t halves[] = {0, 0, 0, 1, 1, 1};
    assert_near(adjusted_rand_index(halves, (uint32_t[]){0, 0, 1, 1, 2, 2}, 6), 0.8 / 3.3, 1e-15);
    assert_near(adjusted_rand_index(halves, (uint32_t[]){0, 0, 32, 32, 900, 900}, 6), 0.8 / 3.3,
                1e-15);
    assert_near(adjusted_rand_index(halves, (uint32_t[]){4, 4, 4, 0, 0, 0}, 6), 1, 0);
    const Partition partition = {4, 3, (uint32_t[]){0, 1, 0, 2}, (uint32_t[]){2, 1, 1}};
    assert_near(partition_balance(&partition), 1.5 / log2(3), 1e-15);
    assert_near(
        partition_similarity((DataMatrix){(double[]){1, 0, 0, 1, 1, 1, 5, 2}, 4, 2}, &partition),
        sqrt(0.5), 1e-15);
}

// Spreads of 3 along (1, 1) and of 1 across it.
static void components_lie_along_the_spread(void **state)
{
    Pool pool = {0};
    const PrincipalComponents found =
        components_find((DataMatrix){(double[]){13, 3, 7, -3, 11, -1, 9, 1}, 4, 2}, &pool);
    assert_near(found.shares[0], 0.9, 1e-14);
    assert_near(found.shares[1], 0.1, 1e-14);
    assert_near(found.shares[2], 0, 0);
    assert_near(found.scores[0][0], 3 * sqrt(2), 1e-13);
    assert_near(fabs(found.scores[2][1]), sqrt(2), 1e-13);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_equals_the_naive_one_ties_included),
        cmocka_unit_test(threads_and_the_matrix_change_no_large_tree),
        cmocka_unit_test(size_and_offset_change_only_the_heights),
        cmocka_unit_test(cuts_and_scores_follow_their_definitions),
        cmocka_unit_test(agreement_balance_and_similarity_match_worked_examples),
        cmocka_unit_test(components_lie_along_the_spread),
    };
    return RUN_TESTS(tests);
}
