// Finds a cluster's nearest by taking a rough gap to every centre, and an exact one to a few.
#include "base/maths.h"
#include "math/linkage/clusters.h"

static CentreList make_list(const Clusters *clusters, uint32_t room, Pool *pool)
{
    return (CentreList){rough_points_make(&clusters->centres, room, pool),
                        .listed = POOL_NEW(pool, uint32_t, room)};
}

static float rough_term_of(const Clusters *clusters, uint32_t cluster)
{
    const double bulk = size_term_of(clusters, cluster);
    if (clusters->problem->linkage == LINKAGE_WARD)
        return (float)(0.5 / bulk);
    return clusters_count_spread(clusters) ? (float)bulk : 0;
}

static void put_centre(Clusters *clusters, CentreList *list, uint32_t place, uint32_t cluster)
{
    clusters->centre_scan.place[cluster] = place;
    list->listed[place] = cluster;
    list->rough.terms[place] = rough_term_of(clusters, cluster);
    rough_points_put(&list->rough, place, samples_row(clusters->centres.points, cluster));
}

void centre_scan_start(Clusters *clusters)
{
    CentreScan *scan = &clusters->centre_scan;
    const uint32_t points = clusters->centres.points.count;
    scan->unjoined = make_list(clusters, clusters->count, &scan->pool);
    scan->grown = make_list(clusters, points / 2, &scan->pool);
    scan->place = POOL_NEW(&scan->pool, uint32_t, points);
    scan->parents = POOL_NEW(&scan->pool, uint32_t, points);
    scan->shortlists = POOL_NEW(&scan->pool, CentreShortlist, points);
    for (uint32_t cluster = 0; cluster < points; cluster++) {
        scan->parents[cluster] = cluster;
        CentreList *list = cluster_has_grown(clusters, cluster) ? &scan->grown : &scan->unjoined;
        if (clusters->rows[cluster] > 0)
            put_centre(clusters, list, list->count++, cluster);
    }
}

// With the terms of rough_term_of, a bound is on from_centres turned back into a gap.
static LaneMinima bound_others(Clusters *clusters, uint32_t cluster)
{
    CentreScan *scan = &clusters->centre_scan;
    const bool looks_back = cluster_looks_back_only(clusters, cluster);
    const TermRule rule = clusters->problem->linkage == LINKAGE_WARD ? TERMS_DIVIDE : TERMS_ADD;
    const double *centre = samples_row(clusters->centres.points, cluster);
    const uint32_t place = scan->place[cluster];
    float *terms =
        (cluster_has_grown(clusters, cluster) ? &scan->grown : &scan->unjoined)->rough.terms;
    const float own_term = terms[place];
    LaneMinima minima = minima_start();
    terms[place] = NAN;
    if (scans_points(clusters) && !looks_back && scan->grown.count > 0) {
        point_scan_bound(clusters, cluster, &minima);
    } else {
        rough_points_bound(&scan->unjoined.rough, centre, own_term, rule,
                           looks_back ? place : scan->unjoined.count, &minima);
        rough_points_bound(&scan->grown.rough, centre, own_term, rule,
                           looks_back ? 0 : scan->grown.count, &minima);
    }
    terms[place] = own_term;
    return minima;
}

static float limit_to_precede(const Clusters *clusters, ClusterPair best)
{
    const bool is_ward = clusters->problem->linkage == LINKAGE_WARD;
    return rough_limit(gap_in_reach(is_ward ? FORM_ROOT_OF_SQUARES : clusters->centres.form, best));
}

static void add_to_shortlist(const CentreList *list, float limit, CentreShortlist *few)
{
    RoughCursor cursor = {0};
    for (uint32_t place = 0; rough_points_next(&list->rough, limit, &cursor, &place);) {
        const float bound = list->rough.bounds[place];
        if (few->count > SHORTLISTED && bound >= few->bounds[SHORTLISTED])
            continue;
        few->count = min_u32(few->count + 1, SHORTLISTED + 1);
        uint32_t rank = few->count - 1;
        for (; rank > 0 && bound < few->bounds[rank - 1]; rank--) {
            few->bounds[rank] = few->bounds[rank - 1];
            few->clusters[rank] = few->clusters[rank - 1];
        }
        few->bounds[rank] = bound;
        few->clusters[rank] = list->listed[place];
    }
}

// Whether that settles which is the nearest.
static bool try_shortlist(Clusters *clusters, uint32_t cluster, ClusterPair *best)
{
    const CentreScan *scan = &clusters->centre_scan;
    const CentreShortlist *few = &scan->shortlists[cluster];
    for (uint32_t rank = 0; rank < few->count; rank++) {
        if (few->bounds[rank] > limit_to_precede(clusters, *best))
            return true;
        if (rank < SHORTLISTED)
            *best = nearer_of(clusters, cluster, set_of(scan->parents, few->clusters[rank]), *best);
    }
    return few->count > 0 && few->count <= SHORTLISTED;
}

static ClusterPair try_all_within(Clusters *clusters, const CentreList *list, uint32_t cluster,
                                  ClusterPair best)
{
    RoughCursor cursor = {0};
    for (uint32_t place = 0;
         rough_points_next(&list->rough, limit_to_precede(clusters, best), &cursor, &place);)
        best = nearer_of(clusters, cluster, list->listed[place], best);
    return best;
}

ClusterPair centre_scan_nearest(Clusters *clusters, uint32_t cluster)
{
    CentreScan *scan = &clusters->centre_scan;
    ClusterPair best = NO_PAIR;
    if (try_shortlist(clusters, cluster, &best))
        return best;
    const LaneMinima minima = bound_others(clusters, cluster);
    const float limit = minima_limit(&minima);
    CentreShortlist *few = &scan->shortlists[cluster];
    few->count = 0;
    add_to_shortlist(&scan->unjoined, limit, few);
    add_to_shortlist(&scan->grown, limit, few);
    if (try_shortlist(clusters, cluster, &best))
        return best;
    best = try_all_within(clusters, &scan->unjoined, cluster, best);
    return try_all_within(clusters, &scan->grown, cluster, best);
}

static void close_holes(Clusters *clusters, CentreList *list)
{
    uint32_t kept = 0;
    for (uint32_t place = 0; place < list->count; place++) {
        if (!isnan(list->rough.terms[place]))
            put_centre(clusters, list, kept++, list->listed[place]);
    }
    list->count = kept;
    list->holes = 0;
}

static void remove_centre(Clusters *clusters, uint32_t cluster)
{
    CentreScan *scan = &clusters->centre_scan;
    const uint32_t place = scan->place[cluster];
    if (place < scan->grown.count && scan->grown.listed[place] == cluster) {
        put_centre(clusters, &scan->grown, place, scan->grown.listed[--scan->grown.count]);
        return;
    }
    scan->unjoined.rough.terms[place] = NAN;
    scan->unjoined.holes++;
}

void centre_scan_join(Clusters *clusters, ClusterPair pair)
{
    CentreScan *scan = &clusters->centre_scan;
    scan->parents[pair.high] = pair.low;
    scan->shortlists[pair.low].count = 0;
    remove_centre(clusters, pair.high);
    remove_centre(clusters, pair.low);
    put_centre(clusters, &scan->grown, scan->grown.count++, pair.low);
    if (scan->unjoined.holes > scan->unjoined.count / 8 + ROUGH_BLOCK)
        close_holes(clusters, &scan->unjoined);
}
