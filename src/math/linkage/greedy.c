// Always joins the nearest two clusters. Each keeps an offer to the nearest that it saw, in a heap.
// Of any two, one saw the other when it last looked, so no pair is nearer than the best offer; one
// to a cluster that has since changed is made afresh when it comes up.
#include "base/heap.h"
#include "math/linkage/clusters.h"

#include <stdlib.h>

typedef struct {
    ClusterPair pair;
    uint32_t from;
    uint32_t from_rows, to_rows; // at the time, which tells whether either has changed
} MergeCandidate;

typedef LIST(MergeCandidate) MergeHeap;

static uint32_t partner_of(MergeCandidate offer)
{
    return offer.pair.low == offer.from ? offer.pair.high : offer.pair.low;
}

static bool is_better(MergeCandidate a, MergeCandidate b)
{
    return pair_precedes(a.pair, b.pair);
}

static void push_candidate(MergeHeap *heap, Clusters *clusters, uint32_t cluster)
{
    MergeCandidate offer = {clusters_nearest(clusters, cluster), cluster, clusters->rows[cluster],
                            0};
    if (offer.pair.low == NO_POINT)
        return;
    offer.to_rows = clusters->rows[partner_of(offer)];
    HEAP_PUSH(*heap, offer, is_better);
}

void join_nearest_clusters(const MergeProblem *problem, ClusterPair *pairs)
{
    const uint32_t count = problem->space.points.count;
    Clusters clusters;
    MergeHeap heap = {0};
    LIST_RESERVE(heap, count);
    clusters_start(&clusters, problem);
    // The first offers are about a third of all. Filling the matrix, if there is to be one, takes
    // as long as all.
    const double whole = (clusters.needs_points ? 6.0 : 3.0) * count;
    for (uint32_t i = 0; i < count; i++) {
        push_candidate(&heap, &clusters, clusters.boxed > 0 ? clusters.boxes.items[i] : i);
        if (i % 64 == 0 && clusters.stage != STAGE_MATRIX)
            progress_report(problem->effort.progress, i / whole);
    }
    for (uint32_t joined = 0; joined < count - 1;) {
        const MergeCandidate offer = heap.items[0];
        HEAP_REMOVE_FIRST(heap, is_better);
        if (clusters.rows[offer.from] != offer.from_rows)
            continue;
        if (clusters.rows[partner_of(offer)] != offer.to_rows) {
            push_candidate(&heap, &clusters, offer.from);
            continue;
        }
        pairs[joined++] = offer.pair;
        clusters_join(&clusters, offer.pair);
        if (clusters.count > 1)
            push_candidate(&heap, &clusters, offer.pair.low);
        if (joined % 16 == 0 && clusters.stage != STAGE_MATRIX)
            progress_report(problem->effort.progress, (count + 2.0 * joined) / whole);
    }
    clusters_free(&clusters);
    free(heap.items);
}
