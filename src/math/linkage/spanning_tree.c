// Single linkage is the minimum spanning tree, shortest edge first. Boruvka's method finds it: in
// each round, every part takes its shortest edge to another. Where a k-d tree does not pay, Prim's
// method takes over.
#include "math/linkage/box_tree.h"
#include "math/linkage/merging.h"

#include <stdlib.h>

#define MIXED UINT32_MAX

typedef struct {
    const MetricSpace *space;
    BoxTree boxes;
    uint32_t *parents;     // of disjoint sets; during a search, each point's part itself
    uint32_t *box_part;    // that all of a box's points belong to, or MIXED
    ClusterPair *shortest; // by part
    double *at_least;      // by point: no other part is nearer
    SearchBudget budget;
} SpanningForest;

static void search(SpanningForest *forest, uint32_t box, uint32_t point, ClusterPair *best)
{
    const MetricSpace *space = forest->space;
    const double *at = samples_row(space->points, point);
    const uint32_t part = forest->parents[point];
    if (box >= forest->boxes.first_leaf) {
        const LeafItems items = box_tree_items(&forest->boxes, box);
        forest->budget.spent += (double)(items.end - items.begin);
        for (const uint32_t *other = items.begin; other < items.end; other++) {
            if (forest->parents[*other] == part)
                continue;
            const double gap = space_gap(space, at, samples_row(space->points, *other));
            const ClusterPair pair = pair_between(point, *other, gap_distance(space->form, gap));
            if (may_precede(pair.distance, *best) && pair_precedes(pair, *best))
                *best = pair;
        }
        return;
    }
    double gaps[2];
    forest->budget.spent += 4;
    for (uint32_t side = 0; side < 2; side++)
        gaps[side] = forest->box_part[2 * box + side] == part
                         ? NAN
                         : box_tree_gap(&forest->boxes, 2 * box + side, at);
    for (uint32_t turn = 0, side = gaps[1] < gaps[0]; turn < 2; turn++, side ^= 1) {
        if (may_precede(gap_distance(space->form, gaps[side]), *best))
            search(forest, 2 * box + side, point, best);
    }
}

static void label_boxes(SpanningForest *forest)
{
    for (uint32_t box = 2 * forest->boxes.first_leaf; box-- > ROOT_BOX;) {
        uint32_t *part = &forest->box_part[box];
        if (box < forest->boxes.first_leaf) {
            const uint32_t *inner = &forest->box_part[(size_t)2 * box];
            *part = inner[0] == inner[1] ? inner[0] : MIXED;
            continue;
        }
        const LeafItems items = box_tree_items(&forest->boxes, box);
        *part = forest->parents[*items.begin];
        for (const uint32_t *point = items.begin; point < items.end; point++)
            *part = forest->parents[*point] == *part ? *part : MIXED;
    }
}

// `done` is the share of the work before this round, which is taken to be half of the rest. False
// if the boxes have ceased to pay.
static bool find_shortest_edges(SpanningForest *forest, const MergeProblem *problem, double done)
{
    const uint32_t count = forest->space->points.count;
    for (uint32_t point = 0; point < count; point++) {
        forest->parents[point] = set_of(forest->parents, point);
        forest->shortest[point] = NO_PAIR;
    }
    label_boxes(forest);
    // In the boxes' order, so that one search leaves the next what it needs in the cache.
    for (uint32_t place = 0; place < count; place++) {
        const uint32_t point = forest->boxes.items[place];
        ClusterPair *best = &forest->shortest[forest->parents[point]];
        if (may_precede(forest->at_least[point], *best)) {
            search(forest, ROOT_BOX, point, best);
            forest->at_least[point] = best->distance;
        }
        // Prim's method scans half the points for each, which is set against five rounds.
        if (!boxes_still_pay(&forest->budget, problem, count / 10.0))
            return false;
        if (place % 256 == 0)
            progress_report(problem->effort.progress, done + (1 - done) / 2 * place / count);
    }
    return true;
}

static int order_pairs(const void *left, const void *right)
{
    const ClusterPair a = *(const ClusterPair *)left;
    const ClusterPair b = *(const ClusterPair *)right;
    return pair_precedes(b, a) - pair_precedes(a, b);
}

void pairs_sort(ClusterPair *pairs, size_t count)
{
    qsort(pairs, count, sizeof *pairs, order_pairs);
}

static bool span_in_boxes(const MergeProblem *problem, ClusterPair *pairs)
{
    const uint32_t count = problem->space.points.count;
    Pool pool = {0};
    SpanningForest forest = {.space = &problem->space,
                             .parents = POOL_NEW(&pool, uint32_t, count),
                             .shortest = POOL_NEW(&pool, ClusterPair, count),
                             .at_least = POOL_NEW(&pool, double, count)};
    for (uint32_t point = 0; point < count; point++)
        forest.parents[point] = point;
    forest.boxes = box_tree_build(forest.space, forest.parents, count);
    forest.box_part = POOL_NEW(&pool, uint32_t, (size_t)2 * forest.boxes.first_leaf);
    double done = 0;
    uint32_t joined = 0;
    while (joined < count - 1 && find_shortest_edges(&forest, problem, done)) {
        done = (1 + done) / 2;
        for (const ClusterPair *pair = forest.shortest; pair < forest.shortest + count; pair++) {
            if (pair->low == pair->high ||
                set_of(forest.parents, pair->low) == set_of(forest.parents, pair->high))
                continue;
            const uint32_t part = set_of(forest.parents, pair->low);
            forest.parents[set_of(forest.parents, pair->high)] = part;
            pairs[joined++] = *pair;
        }
    }
    box_tree_free(&forest.boxes);
    pool_free(&pool);
    return joined == count - 1;
}

void join_nearest_points(const MergeProblem *problem, ClusterPair *pairs)
{
    if (!starts_with_boxes(problem) || !span_in_boxes(problem, pairs))
        span_by_scanning(problem, pairs);
    pairs_sort(pairs, problem->space.points.count - 1);
}
