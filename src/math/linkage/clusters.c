#include "math/linkage/clusters.h"

#include <stdlib.h>

double distance_from_points(Clusters *clusters, ClusterPair pair, ClusterPair best)
{
    const MetricSpace *space = &clusters->problem->space;
    const uint32_t *weights = clusters->problem->weights;
    const bool is_complete = clusters->problem->linkage == LINKAGE_COMPLETE;
    const double reach = gap_in_reach(space->form, best);
    double widest = 0;
    double sum = 0;
    uint64_t taken = 0;
    for (uint32_t a = pair.low; a != NO_POINT && widest <= reach; a = clusters->next[a]) {
        const double *at = samples_row(space->points, a);
        for (uint32_t b = pair.high; b != NO_POINT && widest <= reach; b = clusters->next[b]) {
            const double gap = space_gap(space, at, samples_row(space->points, b));
            if (is_complete)
                widest = gap > widest ? gap : widest;
            else
                sum += gap_distance(space->form, gap) * weights[a] * weights[b];
            taken++;
        }
    }
    // In few dimensions a scan would take these gaps too.
    if (space->points.dimensions > FEW_DIMENSIONS)
        clusters->budget.spent += (double)taken;
    return is_complete ? gap_distance(space->form, widest)
                       : sum / ((double)clusters->rows[pair.low] * clusters->rows[pair.high]);
}

typedef struct {
    uint32_t cluster;
    const double *centre;
    double bulk;
    ClusterPair best;
} NearestClusterQuery;

static void search_leaf(Clusters *clusters, uint32_t leaf, NearestClusterQuery *query)
{
    const LeafItems items = box_tree_items(&clusters->boxes, leaf);
    clusters->budget.spent += (double)(items.end - items.begin);
    for (const uint32_t *other = items.begin; other < items.end; other++) {
        if (clusters->rows[*other] > 0 && *other != query->cluster)
            query->best = nearer_of(clusters, query->cluster, *other, query->best);
    }
}

static void search(Clusters *clusters, uint32_t box, NearestClusterQuery *query)
{
    if (box >= clusters->boxes.first_leaf) {
        search_leaf(clusters, box, query);
        return;
    }
    double bounds[2];
    clusters->budget.spent += 4;
    for (uint32_t side = 0; side < 2; side++)
        bounds[side] =
            from_centres(clusters, box_tree_gap(&clusters->boxes, 2 * box + side, query->centre),
                         query->bulk, clusters->least_bulk[2 * box + side]);
    for (uint32_t turn = 0, side = bounds[1] < bounds[0]; turn < 2; turn++, side ^= 1) {
        if (may_precede(bounds[side], query->best))
            search(clusters, 2 * box + side, query);
    }
}

static void start_scanning(Clusters *clusters)
{
    clusters->stage = STAGE_SCAN;
    centre_scan_start(clusters);
    if (scans_points(clusters))
        point_scan_start(clusters);
}

static void stop_scanning(Clusters *clusters)
{
    pool_free(&clusters->centre_scan.pool);
    pool_free(&clusters->point_scan.pool);
}

static ClusterPair nearest_in_boxes(Clusters *clusters, uint32_t cluster)
{
    NearestClusterQuery query = {cluster, samples_row(clusters->centres.points, cluster),
                                 size_term_of(clusters, cluster), NO_PAIR};
    search(clusters, ROOT_BOX, &query);
    const double scanned = scans_points(clusters) ? clusters->problem->space.points.count
                           : cluster_looks_back_only(clusters, cluster) ? clusters->count / 2.0
                                                                        : clusters->count;
    if (!boxes_still_pay(&clusters->budget, clusters->problem, scanned))
        start_scanning(clusters);
    return query.best;
}

ClusterPair clusters_nearest(Clusters *clusters, uint32_t cluster)
{
    if (clusters->stage == STAGE_BOXES)
        return nearest_in_boxes(clusters, cluster);
    if (clusters->stage == STAGE_MATRIX)
        return matrix_nearest(clusters, cluster);
    return centre_scan_nearest(clusters, cluster);
}

static void note_size_term(Clusters *clusters, uint32_t cluster)
{
    const double bulk = size_term_of(clusters, cluster);
    for (uint32_t box = clusters->leaf[cluster];
         box >= ROOT_BOX && clusters->least_bulk[box] > bulk; box /= 2)
        clusters->least_bulk[box] = bulk;
}

static void make_boxes(Clusters *clusters)
{
    uint32_t *alive = NEW(uint32_t, clusters->count);
    for (uint32_t cluster = 0, found = 0; found < clusters->count; cluster++) {
        if (clusters->rows[cluster] > 0)
            alive[found++] = cluster;
    }
    box_tree_free(&clusters->boxes);
    clusters->boxes = box_tree_build(&clusters->centres, alive, clusters->count);
    clusters->boxed = clusters->count;
    free(alive);
    const uint32_t end = 2 * clusters->boxes.first_leaf;
    clusters->least_bulk = POOL_NEW(&clusters->boxes.pool, double, end);
    for (uint32_t box = ROOT_BOX; box < end; box++)
        clusters->least_bulk[box] = INFINITY;
    for (uint32_t leaf = clusters->boxes.first_leaf; leaf < end; leaf++) {
        const LeafItems items = box_tree_items(&clusters->boxes, leaf);
        for (const uint32_t *cluster = items.begin; cluster < items.end; cluster++) {
            clusters->leaf[*cluster] = leaf;
            note_size_term(clusters, *cluster);
        }
    }
}

static bool fits_matrix(const Clusters *clusters)
{
    return clusters->needs_points && clusters->count <= clusters->problem->effort.matrix_lines;
}

static void start_matrix(Clusters *clusters)
{
    clusters->stage = STAGE_MATRIX;
    stop_scanning(clusters);
    matrix_start(clusters);
}

void clusters_start(Clusters *clusters, const MergeProblem *problem)
{
    const DataMatrix points = problem->space.points;
    const size_t size = (size_t)points.count * points.dimensions;
    *clusters = (Clusters){.problem = problem, .count = points.count, .centres = problem->space};
    Pool *pool = &clusters->pool;
    clusters->needs_points =
        problem->linkage == LINKAGE_COMPLETE ||
        (problem->linkage == LINKAGE_AVERAGE && problem->space.form != FORM_HALF_SQUARE);
    clusters->centres.points.values = clusters->centre_values =
        memcpy(POOL_NEW(pool, double, size), points.values, size * sizeof(double));
    clusters->spread = POOL_NEW(pool, double, points.count);
    uint32_t **const lists[] = {&clusters->rows, &clusters->next, &clusters->last, &clusters->leaf};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = POOL_NEW(pool, uint32_t, points.count);
    for (uint32_t point = 0; point < points.count; point++) {
        clusters->rows[point] = problem->weights[point];
        clusters->next[point] = NO_POINT;
        clusters->last[point] = point;
    }
    if (fits_matrix(clusters)) {
        start_matrix(clusters);
        return;
    }
    // A mean from the matrix and one from the points may differ in the last bit. Which a merge gets
    // depends on every offer so far, so those must not depend on the way of searching. The first
    // are made in the order of the boxes.
    clusters->sees_all = clusters->needs_points && problem->linkage == LINKAGE_AVERAGE;
    if (clusters->sees_all || starts_with_boxes(problem))
        make_boxes(clusters);
    if (!starts_with_boxes(problem))
        start_scanning(clusters);
}

void clusters_free(Clusters *clusters)
{
    stop_scanning(clusters);
    box_tree_free(&clusters->boxes);
    pool_free(&clusters->pool);
}

static void join_centres(Clusters *clusters, ClusterPair pair)
{
    const DataMatrix centres = clusters->centres.points;
    double *centre = clusters->centre_values + (size_t)pair.low * centres.dimensions;
    const double *other = samples_row(centres, pair.high);
    const double share =
        clusters->rows[pair.high] / ((double)clusters->rows[pair.low] + clusters->rows[pair.high]);
    double *spread = clusters->spread;
    spread[pair.low] = (1 - share) * spread[pair.low] + share * spread[pair.high] +
                       share * (1 - share) * space_gap(&clusters->centres, centre, other);
    for (uint32_t d = 0; d < centres.dimensions; d++)
        centre[d] += share * (other[d] - centre[d]);
}

// Boxes only grow as centres move, so they are made again whenever a quarter have gone.
static void keep_boxes(Clusters *clusters, uint32_t moved)
{
    box_tree_cover(&clusters->boxes, clusters->leaf[moved],
                   samples_row(clusters->centres.points, moved));
    note_size_term(clusters, moved);
    if (clusters->count < clusters->boxed / 4 * 3)
        make_boxes(clusters);
}

void clusters_join(Clusters *clusters, ClusterPair pair)
{
    (clusters->stage == STAGE_MATRIX ? matrix_join : join_centres)(clusters, pair);
    if (clusters->stage == STAGE_SCAN && scans_points(clusters))
        point_scan_join(clusters, pair);
    clusters->next[clusters->last[pair.low]] = pair.high;
    clusters->last[pair.low] = clusters->last[pair.high];
    clusters->rows[pair.low] += clusters->rows[pair.high];
    clusters->rows[pair.high] = 0;
    clusters->count--;
    if (clusters->stage == STAGE_MATRIX)
        return;
    if (fits_matrix(clusters))
        start_matrix(clusters);
    else if (clusters->stage == STAGE_SCAN)
        centre_scan_join(clusters, pair);
    else
        keep_boxes(clusters, pair.low);
}
