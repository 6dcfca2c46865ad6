// Prim's method for the minimum spanning tree: the point nearest to the tree joins it, and is then
// compared with all that are still outside. Each pair is compared once.
#include "base/maths.h"
#include "math/linkage/merging.h"
#include "math/linkage/rough_points.h"

// So many places share an entry for their shortest edge.
enum { GROUP = 32 };

// The points outside the tree. The last takes the place of one that leaves.
typedef struct {
    const MetricSpace *space;
    uint32_t count;
    RoughPoints rough;     // a place's term is minus the greatest gap that could replace its edge
    uint32_t *points;      // by place
    ClusterPair *shortest; // by place: its edge to the tree
    ClusterPair *least;    // by group: the shortest of its edges
} OutsidePoints;

static void shorten_edges(OutsidePoints *outside, uint32_t newest)
{
    const DistanceForm form = outside->space->form;
    const double *at = samples_row(outside->space->points, newest);
    LaneMinima unused = minima_start();
    rough_points_bound(&outside->rough, at, 0, TERMS_ADD, outside->count, &unused);
    RoughCursor cursor = {0};
    for (uint32_t place = 0; rough_points_next(&outside->rough, 0, &cursor, &place);) {
        const uint32_t point = outside->points[place];
        const double gap =
            space_gap(outside->space, at, samples_row(outside->space->points, point));
        const ClusterPair pair = pair_between(newest, point, gap_distance(form, gap));
        if (!pair_precedes(pair, outside->shortest[place]))
            continue;
        outside->shortest[place] = pair;
        outside->rough.terms[place] = -rough_limit(gap);
        if (pair_precedes(pair, outside->least[place / GROUP]))
            outside->least[place / GROUP] = pair;
    }
}

static uint32_t first_of(const ClusterPair *pairs, uint32_t count)
{
    uint32_t first = 0;
    ClusterPair best = pairs[0];
    for (uint32_t i = 1; i < count; i++) {
        if (may_precede(pairs[i].distance, best) && pair_precedes(pairs[i], best))
            best = pairs[first = i];
    }
    return first;
}

static uint32_t nearest_in_group(const OutsidePoints *outside, uint32_t group)
{
    const uint32_t first = group * GROUP;
    return first + first_of(outside->shortest + first, min_u32(outside->count - first, GROUP));
}

static void take_out(OutsidePoints *outside, uint32_t place)
{
    const uint32_t last = --outside->count;
    outside->points[place] = outside->points[last];
    outside->shortest[place] = outside->shortest[last];
    outside->rough.terms[place] = outside->rough.terms[last];
    rough_points_put(&outside->rough, place,
                     samples_row(outside->space->points, outside->points[place]));
    const uint32_t changed[] = {place / GROUP, last / GROUP};
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        outside->least[changed[i]] = outside->shortest[nearest_in_group(outside, changed[i])];
}

void span_by_scanning(const MergeProblem *problem, ClusterPair *pairs)
{
    const uint32_t count = problem->space.points.count;
    Pool pool = {0};
    OutsidePoints outside = {&problem->space,
                             count - 1,
                             rough_points_make(&problem->space, count, &pool),
                             POOL_NEW(&pool, uint32_t, count),
                             POOL_NEW(&pool, ClusterPair, count),
                             POOL_NEW(&pool, ClusterPair, count / GROUP + 1)};
    for (uint32_t place = 0; place < count; place++) {
        rough_points_put(&outside.rough, place, samples_row(problem->space.points, place));
        outside.points[place] = place;
        outside.shortest[place] = outside.least[place / GROUP] = NO_PAIR;
        outside.rough.terms[place] = -INFINITY;
    }
    for (uint32_t joined = 0, newest = count - 1; outside.count > 0; joined++) {
        shorten_edges(&outside, newest);
        const uint32_t place =
            nearest_in_group(&outside, first_of(outside.least, (outside.count - 1) / GROUP + 1));
        pairs[joined] = outside.shortest[place];
        newest = outside.points[place];
        take_out(&outside, place);
        const double left = (double)outside.count / count;
        if (joined % 64 == 0)
            progress_report(problem->effort.progress, 1 - left * left);
    }
    pool_free(&pool);
}
