#include "math/linkage/separation.h"

#include "base/maths.h"
#include "math/linkage/centre_gaps.h"
#include "math/linkage/metric_space.h"

#include <stdlib.h>

static const double VALLEY_DEPTH = 0.5;
static const double MAIN_SHARE = 0.95;
static const double USUAL_ROWS = 200;

// Margins this close, as a share of the largest, are equal on paper.
static const double TIED = 1e-9;

typedef struct {
    const Tree *tree;
    LeafOrder order;
    MetricSpace space;
    const double *steps; // of the columns; NULL for given distances
    uint32_t fewest, most;
    // By place, and NAN for a row that repeats an earlier one. The margins are cut after cut.
    double *neighbours, *margins;
} CutMargins;

static double margin_of(double outsider, double neighbour)
{
    return outsider < neighbour ? 0 : outsider - neighbour;
}

WIDEST_VECTORS static double least_among(const double *distances, size_t begin, size_t end,
                                         double least)
{
#pragma omp simd reduction(min : least)
    for (size_t i = begin; i < end; i++)
        least = distances[i] < least ? distances[i] : least;
    return least;
}

// Repeated rows would make any cut look clear, so they count once and are no neighbours.
WIDEST_VECTORS static double nearest_distinct(const double *distances, size_t place, size_t rows)
{
    double nearest = least_among(distances, 0, place, INFINITY);
    if (nearest == 0)
        return NAN;
#pragma omp simd reduction(min : nearest)
    for (size_t other = place; other < rows; other++) {
        const double distance = distances[other] > 0 ? distances[other] : INFINITY;
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

// A cluster's places lie together, and each further cut may take some from one end of them.
static void take_margins(const CutMargins *cuts, uint32_t place, const double *distances)
{
    const uint32_t rows = cuts->tree->rows;
    cuts->neighbours[place] = nearest_distinct(distances, place, rows);
    double outsider = INFINITY;
    for (uint32_t count = 2, begin = 0, end = rows; count <= cuts->most; count++) {
        const uint32_t split = cuts->order.first[cuts->tree->merges[rows - count].right];
        if (split > place && split < end) {
            outsider = least_among(distances, split, end, outsider);
            end = split;
        } else if (split > begin && split <= place) {
            outsider = least_among(distances, begin, split, outsider);
            begin = split;
        }
        if (count >= cuts->fewest)
            cuts->margins[(size_t)(count - cuts->fewest) * rows + place] =
                margin_of(outsider, cuts->neighbours[place]);
    }
}

static void take_all_margins(const CutMargins *cuts, bool is_given, Pool *pool)
{
    const MetricSpace space = cuts->space;
    const uint32_t rows = space.points.count;
    const PointBlocks blocks =
        is_given ? (PointBlocks){0} : blocks_arrange(&space, cuts->order.rows, rows, pool);
    const uint32_t at_once = is_given ? 1 : blocks_lines_at_once(space.points);
    const size_t width = whole_blocks(rows);
    double *distances = vector_room(at_once * width * sizeof *distances, pool);
    for (uint32_t place = 0; place < rows; place += at_once) {
        const uint32_t count = min_u32(at_once, rows - place);
        const double *row = samples_row(space.points, cuts->order.rows[place]);
        for (uint32_t other = 0; is_given && other < rows; other++)
            distances[other] = row[cuts->order.rows[other]];
        if (!is_given)
            blocks_distance_lines(&blocks, space.points, cuts->order.rows + place, count,
                                  distances);
        for (uint32_t i = 0; i < count; i++)
            take_margins(cuts, place + i, distances + i * width);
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

typedef struct {
    uint32_t first, size;
} LeafRun;

static double distance_to_run(const CutMargins *cuts, uint32_t place, LeafRun run)
{
    const MetricSpace *space = &cuts->space;
    const double *row = samples_row(space->points, cuts->order.rows[place]);
    double least = INFINITY;
    for (const uint32_t *other = cuts->order.rows + run.first;
         other < cuts->order.rows + run.first + run.size; other++) {
        const double gap = cuts->steps == NULL
                               ? row[*other]
                               : space_gap(space, row, samples_row(space->points, *other));
        least = gap < least ? gap : least;
    }
    return cuts->steps == NULL ? least : gap_distance(space->form, least);
}

// By the margins to one other cluster alone, of a few hundred rows at most.
static double evidence_against(const CutMargins *cuts, LeafRun own, LeafRun other)
{
    enum { MOST_ROWS = 300 };
    double margins[MOST_ROWS];
    uint32_t count = 0;
    for (uint32_t place = own.first; place < own.first + own.size;
         place += 1 + (own.size - 1) / MOST_ROWS) {
        if (!isnan(cuts->neighbours[place]))
            margins[count++] =
                margin_of(distance_to_run(cuts, place, other), cuts->neighbours[place]);
    }
    return cluster_evidence(margins, count);
}

static double judge_cluster(const CutMargins *cuts, const LeafRun *runs, uint32_t count,
                            uint32_t cluster, double of_each_row)
{
    const LeafRun own = runs[cluster];
    const double *all = cuts->margins + (size_t)(count - cuts->fewest) * cuts->tree->rows;
    double *margins = NEW(double, own.size);
    uint32_t distinct = 0;
    for (uint32_t place = own.first; place < own.first + own.size; place++) {
        if (!isnan(all[place]))
            margins[distinct++] = all[place];
    }
    const double of_centres = of_each_row * distinct;
    // The more rows there are, the more places have room for a gap by chance.
    const double by_chance = portable_log(fmax(cuts->tree->rows / USUAL_ROWS, 1));
    double of_gap =
        of_centres < CLEAR_SEPARATION ? cluster_evidence(margins, distinct) - by_chance : 0;
    free(margins);
    // Most rows of an arc of a ring are nearest to the next ring, which hides that nothing parts it
    // from the next arc. So the gap must also hold against each cluster alone.
    for (uint32_t other = 0; other < count && of_gap >= CLEAR_SEPARATION; other++) {
        if (other != cluster && runs[other].size >= SMALLEST_CLEAR_CLUSTER)
            of_gap = fmin(of_gap, evidence_against(cuts, own, runs[other]) - by_chance);
    }
    return fmax(of_centres, of_gap);
}

static Separation separation_of(const CutMargins *cuts, uint32_t count)
{
    Pool pool = {0};
    const Partition partition = tree_cut(cuts->tree, count, &pool);
    LeafRun *runs = POOL_NEW(&pool, LeafRun, count);
    for (uint32_t place = 0; place < partition.rows;) {
        const uint32_t cluster = partition.labels[cuts->order.rows[place]];
        runs[cluster] = (LeafRun){place, partition.sizes[cluster]};
        place += partition.sizes[cluster];
    }
    double *evidence = cuts->steps != NULL
                           ? centre_gap_evidence(cuts->space.points, cuts->steps, &partition, &pool)
                           : POOL_NEW(&pool, double, count);
    for (uint32_t cluster = 0; cluster < count; cluster++)
        evidence[cluster] = judge_cluster(cuts, runs, count, cluster, evidence[cluster]);
    Separation separation = {INFINITY, 0};
    for (uint32_t cluster = 0, held = 0; cluster < count; held += partition.sizes[cluster++]) {
        if ((cluster < 2 || held < MAIN_SHARE * partition.rows) &&
            evidence[cluster] < separation.evidence)
            separation.evidence = evidence[cluster];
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
    CutMargins cuts = {tree,
                       tree_leaf_order(tree, &pool),
                       is_given ? (MetricSpace){.points = samples}
                                : space_prepare(samples, distance, &pool),
                       NULL,
                       fewest,
                       most,
                       POOL_NEW(&pool, double, tree->rows),
                       POOL_NEW(&pool, double, (size_t)(most - fewest + 1) * tree->rows)};
    cuts.steps = is_given ? NULL : column_steps(cuts.space.points, &pool);
    // The gap between unit vectors grows in step with a small angle, which 1 - cos does not.
    cuts.space.form = cuts.space.form == FORM_HALF_SQUARE ? FORM_ROOT_OF_SQUARES : cuts.space.form;
    take_all_margins(&cuts, is_given, &pool);
    for (uint32_t count = fewest; count <= most; count++)
        separations[count - fewest] = separation_of(&cuts, count);
    pool_free(&pool);
}
