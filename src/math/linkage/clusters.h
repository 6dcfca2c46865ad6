// The clusters so far under complete, average or Ward's linkage, and the search for the nearest.
// A cluster goes by the number of its first point.
#ifndef THRONG_MATH_LINKAGE_CLUSTERS_H
#define THRONG_MATH_LINKAGE_CLUSTERS_H

#include "math/linkage/box_tree.h"
#include "math/linkage/merging.h"
#include "math/linkage/rough_points.h"

#define NO_POINT UINT32_MAX

// Clusters' centres, with holes, whose terms are NAN, where some have gone.
typedef struct {
    RoughPoints rough;
    uint32_t count, holes;
    uint32_t *listed; // by place
} CentreList;

// In the order of their rough bounds, and then the nearest of the rest.
typedef struct {
    uint32_t clusters[SHORTLISTED + 1];
    float bounds[SHORTLISTED + 1];
    uint32_t count; // 0 until the cluster has looked
} CentreShortlist;

typedef struct {
    CentreList unjoined; // the clusters of one point, in order
    CentreList grown;
    uint32_t *place;             // by cluster, in its list
    uint32_t *parents;           // by cluster, as disjoint sets
    CentreShortlist *shortlists; // by cluster
    Pool pool;
} CentreScan;

// Rough bounds from a cluster to every point: on the greatest gap under complete linkage, and on
// the sum of the distances from its rows under average linkage.
typedef struct {
    uint32_t cluster; // NO_POINT if the room is free
    float *to_points;
} DistanceProfile;

typedef struct {
    RoughPoints rough;
    uint32_t *members; // the points of the clusters that have grown
    uint32_t member_count;
    uint32_t *owner; // by point: its cluster
    double *totals;  // by cluster, during a search
    float *unkept;   // the profile of a cluster for which there is no room
    DistanceProfile *kept;
    uint32_t kept_count;
    uint32_t *kept_at; // by cluster: one more than its index in `kept`, or 0
    Pool pool;
} PointScan;

typedef struct {
    uint32_t lines[SHORTLISTED];
    uint32_t count;
    ClusterPair beyond; // the nearest of the rest
} LineShortlist;

typedef struct {
    double *entries;
    uint32_t *line;            // by cluster
    uint32_t *listed;          // by line: its cluster
    uint32_t *parents;         // by line, as disjoint sets
    LineShortlist *shortlists; // by line
    uint32_t *in_use;          // the lines of the clusters that are left, in order
    double *at_hand; // the distances from one line to those; after a join, from `last_joined`
    uint32_t last_joined;
} DistanceMatrix;

// Each line holds the distances to the earlier ones.
static inline double *matrix_entry(const DistanceMatrix *matrix, size_t later, size_t earlier)
{
    return &matrix->entries[later * (later - 1) / 2 + earlier];
}

typedef enum { STAGE_BOXES, STAGE_SCAN, STAGE_MATRIX } SearchStage;

typedef struct {
    const MergeProblem *problem;
    uint32_t count;
    uint32_t *rows;        // by cluster; 0 once it has joined an earlier one
    uint32_t *next, *last; // the chain of each cluster's points
    bool needs_points;     // its centre and spread only bound a cluster's distances
    bool sees_all;         // see clusters_nearest
    SearchStage stage;

    // While there are many, their centres are kept in boxes.
    MetricSpace centres;
    double *centre_values;
    double *spread; // by cluster: its points' mean squared gap from its centre
    BoxTree boxes;
    uint32_t boxed;     // how many there were when the boxes were made
    uint32_t *leaf;     // by cluster
    double *least_bulk; // by box
    SearchBudget budget;

    // If the boxes do not pay, the centres are scanned, or the points if those bound too little.
    CentreScan centre_scan;
    PointScan point_scan;

    // Once there are few, and if they need their points, a matrix holds all their distances.
    DistanceMatrix matrix;
    Pool pool;
} Clusters;

static inline bool cluster_has_grown(const Clusters *clusters, uint32_t cluster)
{
    return clusters->next[cluster] != NO_POINT;
}

static inline bool cluster_looks_back_only(const Clusters *clusters, uint32_t cluster)
{
    return !clusters->sees_all && !cluster_has_grown(clusters, cluster);
}

static inline bool scans_points(const Clusters *clusters)
{
    return clusters->needs_points && clusters->centres.points.dimensions > FEW_DIMENSIONS;
}

// What, beside the gap between centres, pushes a cluster's distances up.
static inline double size_term_of(const Clusters *clusters, uint32_t cluster)
{
    return clusters->problem->linkage == LINKAGE_WARD ? clusters->rows[cluster]
                                                      : clusters->spread[cluster];
}

// The mean squared gap between two clusters' points is that between their centres plus both
// spreads.
static inline bool clusters_count_spread(const Clusters *clusters)
{
    const DistanceForm form = clusters->centres.form;
    return form == FORM_HALF_SQUARE ||
           (form == FORM_ROOT_OF_SQUARES && clusters->problem->linkage == LINKAGE_COMPLETE);
}

// The distance itself if the clusters do not need their points, and else a bound under it.
static inline double from_centres(const Clusters *clusters, double gap, double bulk,
                                  double other_bulk)
{
    if (clusters->problem->linkage == LINKAGE_WARD)
        return sqrt(2 * bulk * other_bulk / (bulk + other_bulk) * gap);
    return gap_distance(clusters->centres.form,
                        clusters_count_spread(clusters) ? gap + (bulk + other_bulk) : gap);
}

// The clusters must not be moved in memory afterwards.
void clusters_start(Clusters *clusters, const MergeProblem *problem);
void clusters_free(Clusters *clusters);

// Unless `sees_all` is set, a cluster of one point may look only at the earlier ones of one point,
// since all others look at it. It may then find NO_PAIR.
ClusterPair clusters_nearest(Clusters *clusters, uint32_t cluster);
void clusters_join(Clusters *clusters, ClusterPair pair);

// May give up early with any distance that cannot precede `best`.
double distance_from_points(Clusters *clusters, ClusterPair pair, ClusterPair best);

// The pair of these two if it precedes `best`, and otherwise `best`.
static inline ClusterPair nearer_of(Clusters *clusters, uint32_t cluster, uint32_t other,
                                    ClusterPair best)
{
    const MetricSpace *centres = &clusters->centres;
    const double gap = space_gap(centres, samples_row(centres->points, cluster),
                                 samples_row(centres->points, other));
    ClusterPair pair = pair_between(cluster, other,
                                    from_centres(clusters, gap, size_term_of(clusters, cluster),
                                                 size_term_of(clusters, other)));
    if (!may_precede(pair.distance, best))
        return best;
    if (clusters->needs_points)
        pair.distance = distance_from_points(clusters, pair, best);
    return pair_precedes(pair, best) ? pair : best;
}

// centre_scan.c. A join comes after the clusters' own.
void centre_scan_start(Clusters *clusters);
ClusterPair centre_scan_nearest(Clusters *clusters, uint32_t cluster);
void centre_scan_join(Clusters *clusters, ClusterPair pair);

// point_scan.c. A join comes before the clusters' own.
void point_scan_start(Clusters *clusters);
// Fills the bounds of both the centre scan's lists.
void point_scan_bound(Clusters *clusters, uint32_t cluster, LaneMinima *minima);
void point_scan_join(Clusters *clusters, ClusterPair pair);

// matrix_fill.c
void matrix_fill(const Clusters *clusters);

// distance_matrix.c. A join comes before the clusters' own.
void matrix_start(Clusters *clusters);
ClusterPair matrix_nearest(Clusters *clusters, uint32_t cluster);
void matrix_join(Clusters *clusters, ClusterPair pair);

#endif
