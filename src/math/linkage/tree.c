#include "math/linkage/tree.h"

#include "math/linkage/merging.h"

#include <stdlib.h>

// A matrix of 1,500 lines takes 9 MB. In many dimensions the centres bound little, so the matrix is
// worth starting much sooner, at 256 MB.
enum { LINES_IN_FEW = 1500, LINES_IN_MANY = 8000 };

static int order_points(const MetricSpace *space, uint32_t row, uint32_t other)
{
    // Adding this rounds a unit vector to 13 digits, so that one direction on paper is one point.
    const double coarse = space->form == FORM_HALF_SQUARE ? 1536 : 0;
    const double *a = samples_row(space->points, row);
    const double *b = samples_row(space->points, other);
    uint32_t d = 0;
    while (d + 1 < space->points.dimensions && a[d] + coarse == b[d] + coarse)
        d++;
    return (a[d] + coarse > b[d] + coarse) - (a[d] + coarse < b[d] + coarse);
}

static int order_rows(const void *left, const void *right, void *context)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    const int order = order_points(context, a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

// For each row, the next that is the same point; 0 if there is none.
static uint32_t *link_duplicates(MetricSpace space, Pool *pool)
{
    const DataMatrix points = space.points;
    uint32_t *sorted = POOL_NEW(pool, uint32_t, points.count);
    uint32_t *next = POOL_NEW(pool, uint32_t, points.count);
    for (uint32_t row = 0; row < points.count; row++)
        sorted[row] = row;
    qsort_r(sorted, points.count, sizeof *sorted, order_rows, &space);
    for (uint32_t i = 1; i < points.count; i++) {
        if (order_points(&space, sorted[i - 1], sorted[i]) == 0)
            next[sorted[i - 1]] = sorted[i];
    }
    return next;
}

// Twins join first, and then count as one point. Ratings on a short scale have thousands.
static ClusterPair *join_rows(MetricSpace space, Linkage linkage, TreeResources effort, Pool *pool)
{
    const DataMatrix all = space.points;
    const uint32_t *twins = link_duplicates(space, pool);
    ClusterPair *pairs = POOL_NEW(pool, ClusterPair, all.count);
    bool *is_twin = POOL_NEW(pool, bool, all.count);
    uint32_t *first_rows = POOL_NEW(pool, uint32_t, all.count);
    uint32_t *weights = POOL_NEW(pool, uint32_t, all.count);
    uint32_t distinct = 0;
    uint32_t joined = 0;
    for (uint32_t row = 0; row < all.count; row++) {
        if (is_twin[row])
            continue;
        weights[distinct] = 1;
        for (uint32_t twin = twins[row]; twin != 0; twin = twins[twin], weights[distinct]++) {
            is_twin[twin] = true;
            pairs[joined++] = (ClusterPair){0, row, twin};
        }
        first_rows[distinct++] = row;
    }
    if (distinct < all.count)
        space.points = samples_pick(all, first_rows, distinct,
                                    POOL_NEW(pool, double, (size_t)distinct *all.dimensions));
    if (distinct > 1)
        (linkage == LINKAGE_SINGLE ? join_nearest_points : join_nearest_clusters)(
            &(MergeProblem){space, weights, linkage, effort}, pairs + joined);
    for (ClusterPair *pair = pairs + joined; pair < pairs + all.count - 1; pair++)
        *pair = (ClusterPair){pair->distance, first_rows[pair->low], first_rows[pair->high]};
    return pairs;
}

static const ClusterPair *find_pairs(DataMatrix samples, ClusterMethod method, TreeResources effort,
                                     Pool *pool)
{
    if (method.distance == DISTANCE_GIVEN) {
        ClusterPair *pairs = POOL_NEW(pool, ClusterPair, samples.count);
        join_given_distances(samples, method.linkage, pairs);
        return pairs;
    }
    const MetricSpace space = space_prepare(samples, method.distance, pool);
    if (effort.matrix_lines == 0)
        effort.matrix_lines = samples.dimensions <= FEW_DIMENSIONS ? LINES_IN_FEW : LINES_IN_MANY;
    ClusterPair *pairs = join_rows(space, method.linkage, effort, pool);
    for (uint32_t i = 0; i + 1 < samples.count; i++)
        pairs[i].distance *= space.unit;
    return pairs;
}

Tree tree_build(DataMatrix samples, ClusterMethod method, TreeResources effort, Pool *pool)
{
    Pool scratch = {0};
    const ClusterPair *pairs = find_pairs(samples, method, effort, &scratch);
    const Tree tree = {samples.count, POOL_NEW(pool, Merge, samples.count)};
    uint32_t *parents = POOL_NEW(&scratch, uint32_t, (size_t)2 * tree.rows);
    for (uint32_t node = 0; node < 2 * tree.rows; node++)
        parents[node] = node;
    double height = 0;
    for (uint32_t i = 0; i + 1 < tree.rows; i++) {
        const ClusterPair nodes =
            pair_between(set_of(parents, pairs[i].low), set_of(parents, pairs[i].high), 0);
        height = fmax(height, pairs[i].distance);
        tree.merges[i] =
            (Merge){nodes.low, nodes.high,
                    tree_node_size(&tree, nodes.low) + tree_node_size(&tree, nodes.high), height};
        parents[nodes.low] = parents[nodes.high] = tree.rows + i;
    }
    pool_free(&scratch);
    return tree;
}
