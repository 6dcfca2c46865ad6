// What the algorithms that join distinct points share.
#ifndef THRONG_MATH_LINKAGE_MERGING_H
#define THRONG_MATH_LINKAGE_MERGING_H

#include "math/linkage/metric_space.h"
#include "math/linkage/tree.h"

#include <float.h>
#include <string.h>

// Two clusters, each named by one of its points, and their distance.
typedef struct {
    double distance;
    uint32_t low, high;
} ClusterPair;

#define NO_PAIR ((ClusterPair){INFINITY, UINT32_MAX, UINT32_MAX})

static inline ClusterPair pair_between(uint32_t a, uint32_t b, double distance)
{
    return (ClusterPair){distance, a < b ? a : b, a < b ? b : a};
}

enum { DROPPED_BITS = 16 };

// A distance rounded to 36 bits, about 11 digits. Distances that are equal on paper, as they often
// are between questionnaire scores, then tie however their last bits were rounded.
static inline uint64_t distance_level(double distance)
{
    uint64_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (bits + (1U << (DROPPED_BITS - 1))) >> DROPPED_BITS;
}

static inline bool pair_precedes(ClusterPair a, ClusterPair b)
{
    if (distance_level(a.distance) != distance_level(b.distance))
        return a.distance < b.distance;
    return a.low != b.low ? a.low < b.low : a.high < b.high;
}

// The least distance that ties with this one.
static inline double distance_floor(double distance)
{
    const uint64_t level = distance_level(distance);
    const uint64_t bits = level == 0 ? 0 : (level << DROPPED_BITS) - (1U << (DROPPED_BITS - 1));
    memcpy(&distance, &bits, sizeof bits);
    return distance;
}

// Into the order of pair_precedes.
void pairs_sort(ClusterPair *pairs, size_t count);

// Whether something at least `bound` away could still beat or tie with the bond.
static inline bool may_precede(double bound, ClusterPair pair)
{
    return bound <= pair.distance * (1 + 1e-9);
}

// No gap beyond this gives a distance that may precede the bond, whatever is lost in rounding.
static inline double gap_in_reach(DistanceForm form, ClusterPair pair)
{
    return distance_gap(form, pair.distance * (1 + 2e-9)) + DBL_MIN;
}

// The representative of a point's set, in a forest of disjoint sets.
static inline uint32_t set_of(uint32_t *parents, uint32_t point)
{
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

// At least two points, no two alike, in the order of their first rows.
typedef struct {
    MetricSpace space;
    const uint32_t *weights; // how many rows each stands for
    Linkage linkage;
    TreeResources effort;
} MergeProblem;

// In more dimensions than this, the centres of clusters say little about their distances.
enum { FEW_DIMENSIONS = 8 };

// A k-d tree is given up once its searches have cost more than scans would have. How soon that is
// depends on the data, and not only on the dimensions.
typedef struct {
    double spent, allowed; // in gaps taken one at a time, to a point or a box
} SearchBudget;

static inline bool starts_with_boxes(const MergeProblem *problem)
{
    enum { FEWEST_WORTH_BOXES = 5000 };
    return problem->effort.search == SEARCH_CHEAPEST
               ? problem->space.points.count >= FEWEST_WORTH_BOXES
               : problem->effort.search == SEARCH_BOXES;
}

// Accounts for one search, instead of which `scanned` places would have been scanned.
static inline bool boxes_still_pay(SearchBudget *budget, const MergeProblem *problem,
                                   double scanned)
{
    enum { SEARCHES_ON_TRUST = 16 };
    const double dimensions = problem->space.points.dimensions;
    const double scan = scanned * (dimensions + 3) / (12 * dimensions + 180); // as timed
    budget->allowed += scan;
    return problem->effort.search == SEARCH_BOXES ||
           budget->spent <= budget->allowed + SEARCHES_ON_TRUST * scan;
}

// Each fills one bond fewer than there are points, in the order of joining.
void join_nearest_points(const MergeProblem *problem, ClusterPair *pairs);   // single linkage
void join_nearest_clusters(const MergeProblem *problem, ClusterPair *pairs); // the others

// Single linkage's bonds in no order, from the distance of every pair.
void span_by_scanning(const MergeProblem *problem, ClusterPair *pairs);

// The bonds, in order, for a symmetric table of distances, whose rows may be alike.
void join_given_distances(DataMatrix distances, Linkage linkage, ClusterPair *pairs);

#endif
