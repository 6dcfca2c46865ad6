// The distances between the last few thousand clusters. Large clusters are then compared once,
// point by point, and from there on by the rule of Lance and Williams.
#include "base/maths.h"
#include "math/linkage/clusters.h"

// Each step down a column misses the cache, so entries are fetched this many lines ahead. The list
// of lines in use has room for looking past its end.
enum { LINES_AHEAD = 64 };

void matrix_start(Clusters *clusters)
{
    const uint32_t lines = clusters->count;
    Pool *pool = &clusters->pool;
    DistanceMatrix *matrix = &clusters->matrix;
    *matrix = (DistanceMatrix){
        .entries = vector_room((size_t)lines * (lines - 1) / 2 * sizeof(double), pool),
        .line = POOL_NEW(pool, uint32_t, clusters->problem->space.points.count),
        .listed = POOL_NEW(pool, uint32_t, lines),
        .parents = POOL_NEW(pool, uint32_t, lines),
        .shortlists = POOL_NEW(pool, LineShortlist, lines),
        .in_use = POOL_NEW(pool, uint32_t, lines + LINES_AHEAD),
        .at_hand = POOL_NEW(pool, double, lines),
        .last_joined = NO_POINT};
    for (uint32_t cluster = 0, line = 0; line < lines; cluster++) {
        if (clusters->rows[cluster] == 0)
            continue;
        matrix->line[cluster] = matrix->parents[line] = matrix->in_use[line] = line;
        matrix->listed[line++] = cluster;
    }
    matrix_fill(clusters);
}

typedef struct {
    const double *distances; // to the first `count` lines in use
    size_t count;
} LineDistances;

static LineDistances read_line(Clusters *clusters, uint32_t cluster)
{
    DistanceMatrix *matrix = &clusters->matrix;
    const uint32_t own = matrix->line[cluster];
    const uint32_t *lines = matrix->in_use;
    const bool looks_back = cluster_looks_back_only(clusters, cluster);
    const size_t count = clusters->count;
    double *distances = matrix->at_hand;
    if (matrix->last_joined == own)
        return (LineDistances){distances, count};
    if (looks_back && lines[own] == own && own < count)
        return (LineDistances){matrix_entry(matrix, own, 0), own};
    matrix->last_joined = NO_POINT;
    size_t i = 0;
    for (; lines[i] < own; i++)
        distances[i] = *matrix_entry(matrix, own, lines[i]);
    if (looks_back)
        return (LineDistances){distances, i};
    for (distances[i++] = INFINITY; i < count; i++) {
        __builtin_prefetch(matrix_entry(matrix, lines[i + LINES_AHEAD], own));
        distances[i] = *matrix_entry(matrix, lines[i], own);
    }
    return (LineDistances){distances, count};
}

// Over all that may be on the shortlist, and the nearest of the rest.
PAIR_VECTORS static double shortlist_limit(LineDistances line)
{
    double least[MINIMA_LANES];
    for (size_t lane = 0; lane < MINIMA_LANES; lane++)
        least[lane] = INFINITY;
    for (size_t first = 0; first + MINIMA_LANES <= line.count; first += MINIMA_LANES) {
        const double *part = line.distances + first;
#pragma omp simd
        for (size_t lane = 0; lane < MINIMA_LANES; lane++)
            least[lane] = part[lane] < least[lane] ? part[lane] : least[lane];
    }
    LaneMinima minima;
    for (size_t lane = 0; lane < MINIMA_LANES; lane++)
        minima.of_lane[lane] = rough_limit(least[lane]);
    return minima_limit(&minima);
}

// The first from `next` on that is under the limit, or else the count.
PAIR_VECTORS static size_t next_under(LineDistances line, size_t next, double limit)
{
    enum { AT_ONCE = 32 };
    for (; next + AT_ONCE <= line.count; next += AT_ONCE) {
        uint64_t under = 0;
        for (uint64_t i = 0; i < AT_ONCE; i++)
            under |= (uint64_t)(line.distances[next + i] < limit) << i;
        if (under != 0)
            return next + (size_t)__builtin_ctzll(under);
    }
    while (next < line.count && line.distances[next] >= limit)
        next++;
    return next;
}

// The lines come in the order that settles ties, so only a lower level moves ahead.
static ClusterPair make_shortlist(Clusters *clusters, uint32_t cluster)
{
    const DistanceMatrix *matrix = &clusters->matrix;
    const LineDistances line = read_line(clusters, cluster);
    ClusterPair nearest[SHORTLISTED + 1];
    for (size_t rank = 0; rank < COUNT_OF(nearest); rank++)
        nearest[rank] = NO_PAIR;
    double limit = shortlist_limit(line);
    for (size_t i = next_under(line, 0, limit); i < line.count;
         i = next_under(line, i + 1, limit)) {
        const ClusterPair pair =
            pair_between(cluster, matrix->listed[matrix->in_use[i]], line.distances[i]);
        size_t rank = SHORTLISTED;
        for (; rank > 0 && pair_precedes(pair, nearest[rank - 1]); rank--)
            nearest[rank] = nearest[rank - 1];
        nearest[rank] = pair;
        if (nearest[SHORTLISTED].low != NO_POINT)
            limit = distance_floor(nearest[SHORTLISTED].distance);
    }
    LineShortlist *list = &matrix->shortlists[matrix->line[cluster]];
    *list = (LineShortlist){.beyond = nearest[SHORTLISTED]};
    for (const ClusterPair *pair = nearest; list->count < SHORTLISTED && pair->low != NO_POINT;
         pair++)
        list->lines[list->count++] = matrix->line[pair->low == cluster ? pair->high : pair->low];
    return nearest[0];
}

ClusterPair matrix_nearest(Clusters *clusters, uint32_t cluster)
{
    const DistanceMatrix *matrix = &clusters->matrix;
    const uint32_t own = matrix->line[cluster];
    const LineShortlist *list = &matrix->shortlists[own];
    ClusterPair best = NO_PAIR;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t line = set_of(matrix->parents, list->lines[i]);
        const ClusterPair pair =
            pair_between(cluster, matrix->listed[line],
                         *matrix_entry(matrix, max_u32(own, line), min_u32(own, line)));
        best = pair_precedes(pair, best) ? pair : best;
    }
    // A mean, unlike a greatest, may be rounded into a tie or out of one.
    const bool is_settled = clusters->problem->linkage == LINKAGE_COMPLETE
                                ? pair_precedes(best, list->beyond)
                                : !may_precede(list->beyond.distance, best);
    return is_settled ? best : make_shortlist(clusters, cluster);
}

typedef struct {
    bool is_complete;
    double low_rows, high_rows;
} JoinRule;

static inline double join_entry(JoinRule rule, double *to_low, double to_high)
{
    if (rule.is_complete)
        return *to_low = to_high > *to_low ? to_high : *to_low;
    return *to_low = (rule.low_rows * *to_low + rule.high_rows * to_high) /
                     (rule.low_rows + rule.high_rows);
}

void matrix_join(Clusters *clusters, ClusterPair pair)
{
    DistanceMatrix *matrix = &clusters->matrix;
    const uint32_t low = matrix->line[pair.low];
    const uint32_t high = matrix->line[pair.high];
    const JoinRule rule = {clusters->problem->linkage == LINKAGE_COMPLETE, clusters->rows[pair.low],
                           clusters->rows[pair.high]};
    uint32_t *lines = matrix->in_use;
    double *joined = matrix->at_hand;
    const size_t left = clusters->count - 1;
    size_t i = 0;
    for (; lines[i] < low; i++)
        joined[i] = join_entry(rule, matrix_entry(matrix, low, lines[i]),
                               *matrix_entry(matrix, high, lines[i]));
    for (joined[i++] = INFINITY; lines[i] < high; i++) {
        __builtin_prefetch(matrix_entry(matrix, lines[i + LINES_AHEAD], low));
        joined[i] = join_entry(rule, matrix_entry(matrix, lines[i], low),
                               *matrix_entry(matrix, high, lines[i]));
    }
    memmove(lines + i, lines + i + 1, (left - i) * sizeof *lines);
    for (; i < left; i++) {
        __builtin_prefetch(matrix_entry(matrix, lines[i + LINES_AHEAD], low));
        __builtin_prefetch(matrix_entry(matrix, lines[i + LINES_AHEAD], high));
        joined[i] = join_entry(rule, matrix_entry(matrix, lines[i], low),
                               *matrix_entry(matrix, lines[i], high));
    }
    matrix->last_joined = matrix->parents[high] = low;
    matrix->shortlists[low] = (LineShortlist){0};
}
