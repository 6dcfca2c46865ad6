#include "analysis/linkage_study/candidates.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "math/linkage/scores.h"

#include <stdatomic.h>

// Each row is left out of one of this many parts. Their trees would take most of the time, so
// a part is thinned to so many rows, or to ten for each cluster if that is more.
enum { FOLDS = 5, PART_ROWS = 1000 };

static const double EVEN_ENOUGH = 0.5; // a balance

typedef struct {
    const LinkageStudy *study;
    ClusterCandidates *candidates;
    StudyRows whole, parts[FOLDS];
    bool has_one_sign; // no value is negative
    Progress progress;
    atomic_uint trees_done;
} CandidateJob;

static Tree build_tree(CandidateJob *job, const StudyRows *rows, ClusterMethod method, bool reports,
                       Pool *pool)
{
    const Tree tree = tree_build(rows->values, method, (TreeResources){.threads = 1}, pool);
    const double done = ++job->trees_done;
    if (reports)
        progress_report(job->progress, done / ((FOLDS + 1) * job->study->method_count));
    return tree;
}

// Gaps are sought between the rows themselves, since angles and correlations can make gaps of their
// own: seen from its centre, one long cloud lies in two directions. With no negative value the
// origin is outside the cloud, so a gap between angles is real too. But the few rows near the
// origin scatter over wide angles, so that gap counts only between clusters of some size.
static void add_separations(const CandidateJob *job, const Tree *tree, ClusterMethod method,
                            ClusterCandidate *items, Pool *pool)
{
    const CountRange range = job->candidates->range;
    Separation *found = POOL_NEW(pool, Separation, range_length(range));
    tree_separations(job->whole.values,
                     method.distance == DISTANCE_GIVEN ? DISTANCE_GIVEN : DISTANCE_EUCLIDEAN, tree,
                     range.low, range.high, found);
    for (uint32_t i = 0; i < range_length(range); i++)
        items[i].separation = found[i];
    if (method.distance != DISTANCE_COSINE || !job->has_one_sign)
        return;
    tree_separations(job->whole.values, DISTANCE_COSINE, tree, range.low, range.high, found);
    for (uint32_t i = 0; i < range_length(range); i++) {
        if (items[i].separation.evidence < CLEAR_SEPARATION && items[i].balance >= EVEN_ENOUGH &&
            found[i].evidence > items[i].separation.evidence)
            items[i].separation = found[i];
    }
}

static void judge_method(CandidateJob *job, uint32_t index, bool reports)
{
    const ClusterMethod method = job->study->methods[index];
    const CountRange range = job->candidates->range;
    ClusterCandidate *items = job->candidates->items + (size_t)index * range_length(range);
    Pool pool = {0};
    const Tree tree = build_tree(job, &job->whole, method, reports, &pool);
    Tree part_trees[FOLDS];
    for (size_t fold = 0; fold < FOLDS; fold++)
        part_trees[fold] = build_tree(job, &job->parts[fold], method, reports, &pool);
    for (uint32_t count = range.low; count <= range.high; count++) {
        Pool scratch = {0};
        const Partition partition = tree_cut(&tree, count, &scratch);
        double sum = 0;
        for (size_t fold = 0; fold < FOLDS; fold++)
            sum += study_stability(&partition, &job->parts[fold], &part_trees[fold]);
        items[count - range.low] = (ClusterCandidate){
            method, count, .stability = sum / FOLDS, .balance = partition_balance(&partition),
            .adjusted_rand = study_agreement(job->study, &job->whole, &partition)};
        pool_free(&scratch);
    }
    add_separations(job, &tree, method, items, &pool);
    pool_free(&pool);
}

static void judge_methods(void *context, Range range)
{
    for (uint32_t index = range.begin; index < range.end; index++)
        judge_method(context, index, range.worker == 0);
}

static void draw_folds(CandidateJob *job, uint64_t seed, Pool *pool)
{
    const uint32_t rows = job->whole.values.count;
    Random random = random_stream(seed, 0, DRAW_FOLDS);
    uint32_t *folds = POOL_NEW(pool, uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t other = random_below(&random, row + 1);
        folds[row] = folds[other];
        folds[other] = row % FOLDS;
    }
    for (uint32_t fold = 0; fold < FOLDS; fold++) {
        uint32_t *kept = POOL_NEW(pool, uint32_t, rows);
        uint32_t count = 0;
        for (uint32_t row = 0; row < rows; row++) {
            if (folds[row] != fold)
                kept[count++] = row;
        }
        const uint32_t wanted =
            min_u32(count, max_u32(PART_ROWS, 10 * job->candidates->range.high));
        uint32_t *drawn = draw_without_replacing(&random, wanted, count, pool);
        for (uint32_t i = 0; i < wanted; i++)
            drawn[i] = kept[drawn[i]];
        job->parts[fold] = study_pick(job->study, job->whole.values, drawn, wanted, pool);
    }
}

ClusterCandidates candidates_judge(LinkageStudy *study, CountRange range, uint32_t rows,
                                   Progress progress)
{
    const size_t count = (size_t)study->method_count * range_length(range);
    ClusterCandidates candidates = {POOL_NEW(&study->pool, ClusterCandidate, count), count, range,
                                    rows};
    Pool pool = {0};
    const uint64_t seed = seeds_at(&study->seeds, 0);
    CandidateJob job = {study, &candidates, study_sample(study, seed, rows, &pool),
                        .has_one_sign = true, .progress = progress};
    const DataMatrix whole = job.whole.values;
    for (size_t i = 0; i < (size_t)whole.count * whole.dimensions; i++)
        job.has_one_sign &= whole.values[i] >= 0;
    draw_folds(&job, seed, &pool);
    parallel_for(study->method_count, 1, study->request->threads, judge_methods, &job);
    pool_free(&pool);
    return candidates;
}

OutputTable candidates_tabulate(const LinkageStudy *study, const ClusterCandidates *candidates)
{
    static const char *const NAMES[] = {"linkage",    "metric",         "k",       "stability",
                                        "separation", "clear_clusters", "balance", "adjusted_rand"};
    const bool has_truth = study->data.classes != NULL;
    OutputTable table = output_table_with_header(NAMES, COUNT_OF(NAMES) - !has_truth);
    for (size_t i = 0; i < candidates->count; i++) {
        const ClusterCandidate *item = &candidates->items[i];
        style_add_method(&table, item->method);
        output_table_add_number(&table, item->count);
        output_table_add_number(&table, item->stability);
        output_table_add_number(&table, item->separation.evidence);
        output_table_add_number(&table, item->separation.clear);
        output_table_add_number(&table, item->balance);
        if (has_truth)
            output_table_add_number(&table, item->adjusted_rand);
    }
    return table;
}
