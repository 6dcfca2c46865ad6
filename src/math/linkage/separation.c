#include "math/linkage/separation.h"

#include "base/maths.h"
#include "math/linkage/centre_gaps.h"
#include "math/linkage/metric_space.h"

#include <stdlib.h>

static const double VALLEY_DEPTH = 0.5;
static const double MAIN_SHARE = 0.95;

// Margins this close, as a share of the largest, are equal on paper.
static const double TIED = 1e-9;

// Cuts before the range are looked at too, but no more than this.
enum { MOST_EARLIER_CUTS = 100 };

typedef struct {
    const Tree *tree;
    LeafOrder order;
    MetricSpace space;
    const double *steps; // of the columns; NULL for given distances
    uint32_t fewest, most;
    // Cut after cut, by place; NAN for a row that repeats an earlier one. The first are to all
    // other clusters. The second are to the sibling, in the two clusters that the cut has made.
    double *margins, *split_margins;
    double *split_evidence; // by node
} CutMargins;

static double least_among(const double *distances, uint32_t begin, uint32_t end, double least)
{
    for (uint32_t i = begin; i < end; i++)
        least = distances[i] < least ? distances[i] : least;
    return least;
}

// Repeated rows would make any cut look clear, so they count once and are no neighbours.
static double nearest_distinct(const double *distances, uint32_t place, uint32_t rows)
{
    double nearest = INFINITY;
    for (uint32_t other = 0; other < rows; other++) {
        if (distances[other] == 0 && other < place)
            return NAN;
        nearest = distances[other] > 0 && distances[other] < nearest ? distances[other] : nearest;
    }
    return nearest;
}

// A cluster's places lie together, and each further cut may take some from one end of them.
static void take_margins(const CutMargins *cuts, uint32_t place, const double *distances)
{
    const uint32_t rows = cuts->tree->rows;
    const double neighbour = nearest_distinct(distances, place, rows);
    double outsider = INFINITY;
    for (uint32_t count = 2, begin = 0, end = rows; count <= cuts->most; count++) {
        const uint32_t split = cuts->order.first[cuts->tree->merges[rows - count].right];
        double sibling = INFINITY;
        if (split > place && split < end) {
            sibling = least_among(distances, split, end, sibling);
            end = split;
        } else if (split > begin && split <= place) {
            sibling = least_among(distances, begin, split, sibling);
            begin = split;
        }
        outsider = sibling < outsider ? sibling : outsider;
        if (count < cuts->fewest)
            continue;
        const size_t at = (size_t)(count - cuts->fewest) * rows + place;
        cuts->margins[at] = outsider < neighbour ? 0 : outsider - neighbour;
        cuts->split_margins[at] = sibling < neighbour ? 0 : sibling - neighbour;
    }
}

static void take_all_margins(const CutMargins *cuts, bool is_given, Pool *pool)
{
    const MetricSpace space = cuts->space;
    const uint32_t rows = space.points.count;
    const PointBlocks blocks =
        is_given ? (PointBlocks){0} : blocks_arrange(&space, cuts->order.rows, rows, pool);
    double *distances = POOL_NEW(pool, double, whole_blocks(rows));
    for (uint32_t place = 0; place < rows; place++) {
        const double *row = samples_row(space.points, cuts->order.rows[place]);
        for (uint32_t other = 0; is_given && other < rows; other++)
            distances[other] = row[cuts->order.rows[other]];
        if (!is_given)
            blocks_distances(&blocks, row, 0, rows, distances);
        take_margins(cuts, place, distances);
    }
}

// Rounded data have few distinct margins, with nothing between them. So equal ones are spread over
// the way to the next, and the last over a way as long as the one before.
static void spread_ties(double *margins, uint32_t count)
{
    const double tolerance = TIED * margins[count - 1];
    double width = margins[0];
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const double value = margins[first];
        while (end < count && margins[end] <= value + tolerance)
            end++;
        width = end < count ? margins[end] - value : width;
        for (uint32_t i = first; i < end; i++)
            margins[i] = value + width * (i - first) / (end - first);
    }
}

// Of `few` rows in a valley and `many` on a peak beside it, which have these widths.
static double valley_evidence(double few, double valley, double many, double peak)
{
    const double all = few + many;
    const double expected = all * VALLEY_DEPTH * valley / (VALLEY_DEPTH * valley + peak);
    if (!(few < expected && expected < all))
        return 0;
    return (few > 0 ? few * portable_log(few / expected) : 0) +
           many * portable_log(many / (all - expected));
}

// The best over valleys and peaks whose counts rise by about a quarter at a time.
static double cluster_evidence(double *margins, uint32_t count)
{
    enum { SMALLEST_PEAK = SMALLEST_CLEAR_CLUSTER - 1 };
    if (count <= SMALLEST_PEAK)
        return 0;
    qsort(margins, count, sizeof *margins, order_reals);
    spread_ties(margins, count);
    double best = 0;
    for (uint32_t few = 0; few + SMALLEST_PEAK < count; few += 1 + few / 4) {
        for (uint32_t many = count - 1 - few; many >= SMALLEST_PEAK; many -= 1 + many / 5)
            best = fmax(
                best, valley_evidence(few, margins[few], many, margins[few + many] - margins[few]));
    }
    return best;
}

// Of the places from `first`. `distinct` gets how many are no repeats.
static double evidence_among(const double *margins, uint32_t first, uint32_t size,
                             uint32_t *distinct)
{
    double *own = NEW(double, size);
    *distinct = 0;
    for (uint32_t place = first; place < first + size; place++) {
        if (!isnan(margins[place]))
            own[(*distinct)++] = margins[place];
    }
    const double evidence = cluster_evidence(own, *distinct);
    free(own);
    return evidence;
}

// Most rows of an arc of a ring are nearest to the next ring, which hides that nothing parts it
// from the next arc. So a cluster must also be apart from its sibling, or if it has only shed a
// few stray rows, from its parent's.
static void judge_split(const CutMargins *cuts, uint32_t count)
{
    const Tree *tree = cuts->tree;
    const uint32_t index = tree->rows - count;
    const uint32_t nodes[] = {tree->merges[index].left, tree->merges[index].right};
    const double *margins = cuts->split_margins + (size_t)(count - cuts->fewest) * tree->rows;
    for (size_t side = 0; side < 2; side++) {
        uint32_t distinct = 0;
        cuts->split_evidence[nodes[side]] =
            tree_node_size(tree, nodes[1 - side]) < SMALLEST_CLEAR_CLUSTER
                ? cuts->split_evidence[tree->rows + index]
                : evidence_among(margins, cuts->order.first[nodes[side]],
                                 tree_node_size(tree, nodes[side]), &distinct);
    }
}

// `tops` gives the node of the cluster that starts at each place.
static Separation separation_of(const CutMargins *cuts, uint32_t count, const uint32_t *tops)
{
    Pool pool = {0};
    const Partition partition = tree_cut(cuts->tree, count, &pool);
    const double *margins = cuts->margins + (size_t)(count - cuts->fewest) * partition.rows;
    double *evidence = cuts->steps != NULL
                           ? centre_gap_evidence(cuts->space.points, cuts->steps, &partition, &pool)
                           : POOL_NEW(&pool, double, count);
    for (uint32_t place = 0; place < partition.rows;) {
        const uint32_t cluster = partition.labels[cuts->order.rows[place]];
        uint32_t distinct = 0;
        const double of_gap = evidence_among(margins, place, partition.sizes[cluster], &distinct);
        evidence[cluster] =
            fmax(evidence[cluster] * distinct, fmin(of_gap, cuts->split_evidence[tops[place]]));
        place += partition.sizes[cluster];
    }
    Separation separation = {INFINITY, 0};
    for (uint32_t cluster = 0, held = 0; cluster < count; held += partition.sizes[cluster++]) {
        if (cluster < 2 || held < MAIN_SHARE * partition.rows)
            separation.evidence = fmin(separation.evidence, evidence[cluster]);
        separation.clear += evidence[cluster] >= CLEAR_SEPARATION;
    }
    pool_free(&pool);
    return separation;
}

void tree_separations(DataMatrix samples, Distance distance, const Tree *tree, uint32_t fewest,
                      uint32_t most, Separation *separations)
{
    Pool pool = {0};
    const bool is_given = distance == DISTANCE_GIVEN;
    const uint32_t first = fewest > MOST_EARLIER_CUTS + 2 ? fewest - MOST_EARLIER_CUTS : 2;
    const size_t size = (size_t)(most - first + 1) * tree->rows;
    CutMargins cuts = {tree,
                       tree_leaf_order(tree, &pool),
                       is_given ? (MetricSpace){.points = samples}
                                : space_prepare(samples, distance, &pool),
                       NULL,
                       first,
                       most,
                       POOL_NEW(&pool, double, size),
                       POOL_NEW(&pool, double, size),
                       POOL_NEW(&pool, double, (size_t)2 * tree->rows)};
    cuts.steps = is_given ? NULL : column_steps(cuts.space.points, &pool);
    // The gap between unit vectors grows in step with a small angle, which 1 - cos does not.
    cuts.space.form = cuts.space.form == FORM_HALF_SQUARE ? FORM_ROOT_OF_SQUARES : cuts.space.form;
    for (uint32_t node = 0; node < 2 * tree->rows; node++)
        cuts.split_evidence[node] = INFINITY;
    take_all_margins(&cuts, is_given, &pool);
    uint32_t *tops = POOL_NEW(&pool, uint32_t, tree->rows);
    for (uint32_t count = 2; count <= most; count++) {
        const Merge merge = tree->merges[tree->rows - count];
        tops[cuts.order.first[merge.left]] = merge.left;
        tops[cuts.order.first[merge.right]] = merge.right;
        if (count >= first)
            judge_split(&cuts, count);
        if (count >= fewest)
            separations[count - fewest] = separation_of(&cuts, count, tops);
    }
    pool_free(&pool);
}
