// In many dimensions, centres say little about complete and average linkage's distances. While
// there are too many clusters for a matrix, they are bounded from the points instead. The largest
// clusters keep their bounds to every point, in half the memory that the matrix will take later, so
// that one which grows point by point is not measured all over again each time.
#include "base/maths.h"
#include "math/linkage/clusters.h"

void point_scan_start(Clusters *clusters)
{
    PointScan *scan = &clusters->point_scan;
    const MetricSpace *space = &clusters->problem->space;
    const uint32_t count = space->points.count;
    const uint64_t lines = clusters->problem->effort.matrix_lines;
    scan->rough = rough_points_make(space, count, &scan->pool);
    scan->members = POOL_NEW(&scan->pool, uint32_t, count);
    scan->owner = POOL_NEW(&scan->pool, uint32_t, count);
    scan->totals = POOL_NEW(&scan->pool, double, count);
    scan->unkept = POOL_NEW(&scan->pool, float, count);
    scan->kept_at = POOL_NEW(&scan->pool, uint32_t, count);
    scan->kept_count = (uint32_t)(lines * lines / 2 / count) + 1;
    scan->kept = POOL_NEW(&scan->pool, DistanceProfile, scan->kept_count);
    float *room = vector_room((size_t)scan->kept_count * count * sizeof *room, &scan->pool);
    for (size_t i = 0; i < scan->kept_count; i++)
        scan->kept[i] = (DistanceProfile){NO_POINT, room + i * count};
    for (uint32_t cluster = 0; cluster < count; cluster++) {
        rough_points_put(&scan->rough, cluster, samples_row(space->points, cluster));
        if (clusters->rows[cluster] == 0 || !cluster_has_grown(clusters, cluster))
            continue;
        for (uint32_t point = cluster; point != NO_POINT; point = clusters->next[point]) {
            scan->owner[point] = cluster;
            scan->members[scan->member_count++] = point;
        }
    }
}

static bool takes_roots(const Clusters *clusters)
{
    return clusters->problem->linkage == LINKAGE_AVERAGE &&
           clusters->centres.form == FORM_ROOT_OF_SQUARES;
}

PAIR_VECTORS static void gather_bounds(const MergeProblem *problem, const float *restrict bounds,
                                       size_t count, bool needs_roots, float weight,
                                       float *restrict to_points)
{
    if (problem->linkage == LINKAGE_COMPLETE) {
        for (size_t i = 0; i < count; i++)
            to_points[i] = max_float(bounds[i], to_points[i]);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const float bound = max_float(bounds[i], 0);
        to_points[i] += weight * (needs_roots ? sqrtf(bound) : bound);
    }
}

// A stretch of the points at a time, which stays in the cache for all of the cluster's.
static void add_to_profile(Clusters *clusters, uint32_t cluster, float *to_points)
{
    enum { CACHED_VALUES = 32768 };
    const MergeProblem *problem = clusters->problem;
    const DataMatrix points = problem->space.points;
    const uint32_t stretch = (CACHED_VALUES / ROUGH_BLOCK / points.dimensions + 1) * ROUGH_BLOCK;
    LaneMinima unused = minima_start();
    for (uint32_t first = 0; first < points.count; first += stretch) {
        const uint32_t count = min_u32(points.count - first, stretch);
        RoughPoints part = rough_points_from(&clusters->point_scan.rough, first);
        for (uint32_t point = cluster; point != NO_POINT; point = clusters->next[point]) {
            rough_points_bound(&part, samples_row(points, point), 0, TERMS_ADD, count, &unused);
            gather_bounds(problem, part.bounds, count, takes_roots(clusters),
                          (float)problem->weights[point], to_points + first);
        }
    }
}

// Free room, or else that of the smallest cluster, if this one is larger.
static float *room_for_profile(Clusters *clusters, uint32_t cluster)
{
    PointScan *scan = &clusters->point_scan;
    uint32_t least = cluster_has_grown(clusters, cluster) ? clusters->rows[cluster] : 0;
    uint32_t chosen = scan->kept_count;
    for (uint32_t i = 0; i < scan->kept_count && least > 0; i++) {
        const uint32_t holder = scan->kept[i].cluster;
        const uint32_t rows = holder == NO_POINT ? 0 : clusters->rows[holder];
        if (rows < least) {
            least = rows;
            chosen = i;
        }
    }
    if (chosen == scan->kept_count)
        return scan->unkept;
    if (scan->kept[chosen].cluster != NO_POINT)
        scan->kept_at[scan->kept[chosen].cluster] = 0;
    scan->kept[chosen].cluster = cluster;
    scan->kept_at[cluster] = chosen + 1;
    return scan->kept[chosen].to_points;
}

static const float *profile_of(Clusters *clusters, uint32_t cluster)
{
    const PointScan *scan = &clusters->point_scan;
    if (scan->kept_at[cluster] > 0)
        return scan->kept[scan->kept_at[cluster] - 1].to_points;
    float *to_points = room_for_profile(clusters, cluster);
    memset(to_points, 0, clusters->problem->space.points.count * sizeof *to_points);
    add_to_profile(clusters, cluster, to_points);
    return to_points;
}

static void total_grown(const Clusters *clusters, const float *to_points)
{
    const PointScan *scan = &clusters->point_scan;
    const CentreList *grown = &clusters->centre_scan.grown;
    const uint32_t *weights = clusters->problem->weights;
    const bool is_complete = clusters->problem->linkage == LINKAGE_COMPLETE;
    for (uint32_t place = 0; place < grown->count; place++)
        scan->totals[grown->listed[place]] = 0;
    for (const uint32_t *point = scan->members; point < scan->members + scan->member_count;
         point++) {
        const double bound = to_points[*point];
        double *total = &scan->totals[scan->owner[*point]];
        *total = !is_complete ? *total + bound * weights[*point] : bound > *total ? bound : *total;
    }
}

// Turns sums over the cluster's rows into means, as gaps, and hides the holes.
PAIR_VECTORS static void finish_bounds(CentreList *list, float scale, bool needs_squares,
                                       LaneMinima *minima)
{
    float *restrict bounds = list->rough.bounds;
    const float *restrict terms = list->rough.terms;
    const size_t count = list->count;
    for (size_t place = 0; place < count; place++) {
        const float mean = bounds[place] * scale;
        bounds[place] = isnan(terms[place]) ? NAN : needs_squares ? mean * mean : mean;
    }
    rough_points_adopt_bounds(&list->rough, list->count, minima);
}

void point_scan_bound(Clusters *clusters, uint32_t cluster, LaneMinima *minima)
{
    CentreList *unjoined = &clusters->centre_scan.unjoined;
    CentreList *grown = &clusters->centre_scan.grown;
    const bool is_complete = clusters->problem->linkage == LINKAGE_COMPLETE;
    const float *to_points = profile_of(clusters, cluster);
    total_grown(clusters, to_points);
    for (uint32_t place = 0; place < unjoined->count; place++)
        unjoined->rough.bounds[place] = to_points[unjoined->listed[place]];
    for (uint32_t place = 0; place < grown->count; place++) {
        const uint32_t other = grown->listed[place];
        const double total = clusters->point_scan.totals[other];
        grown->rough.bounds[place] = (float)(is_complete ? total : total / clusters->rows[other]);
    }
    // Each addition to a profile may have rounded it up.
    const double rows = clusters->rows[cluster];
    const float scale = is_complete ? 1 : (float)(1 / (rows * (1 + (rows + 8) * FLT_EPSILON)));
    finish_bounds(unjoined, scale, takes_roots(clusters), minima);
    finish_bounds(grown, scale, takes_roots(clusters), minima);
}

void point_scan_join(Clusters *clusters, ClusterPair pair)
{
    PointScan *scan = &clusters->point_scan;
    if (!cluster_has_grown(clusters, pair.low))
        scan->members[scan->member_count++] = scan->owner[pair.low] = pair.low;
    if (!cluster_has_grown(clusters, pair.high))
        scan->members[scan->member_count++] = pair.high;
    for (uint32_t point = pair.high; point != NO_POINT; point = clusters->next[point])
        scan->owner[point] = pair.low;
    const uint32_t held = scan->kept_at[pair.low] > 0 ? pair.low : pair.high;
    const uint32_t other = held == pair.low ? pair.high : pair.low;
    if (scan->kept_at[held] == 0)
        return;
    DistanceProfile *profile = &scan->kept[scan->kept_at[held] - 1];
    if (scan->kept_at[other] > 0) {
        DistanceProfile *freed = &scan->kept[scan->kept_at[other] - 1];
        gather_bounds(clusters->problem, freed->to_points, clusters->centres.points.count, false, 1,
                      profile->to_points);
        freed->cluster = NO_POINT;
    } else {
        add_to_profile(clusters, other, profile->to_points);
    }
    profile->cluster = pair.low;
    scan->kept_at[pair.low] = scan->kept_at[held];
    scan->kept_at[pair.high] = 0;
}
