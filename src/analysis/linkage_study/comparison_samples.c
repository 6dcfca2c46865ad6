// Clusters each seed's sample by every method, and scores each cut.
#include "analysis/linkage_study/comparison.h"
#include "math/linkage/scores.h"
#include "math/linkage/similarity.h"

const char *const SCORE_NAMES[SCORE_COUNT] = {
    "largest_share",     "silhouette",        "cophenetic", "balance",
    "within_similarity", "chance_similarity", "stability",  "ari_with_paper"};

typedef struct {
    StudyRows whole, part;
    Tree trees[MAX_METHODS], part_trees[MAX_METHODS];
} ClusteredSample;

static void cluster_sample(const MethodComparison *comparison, uint32_t index,
                           ClusteredSample *sample, Pool *pool)
{
    const LinkageStudy *study = &comparison->study;
    const uint64_t seed = seeds_at(&study->seeds, index);
    const uint32_t rows = comparison->sample;
    const TreeResources alone = {.threads = 1};
    Random random = random_stream(seed, 0, DRAW_SUBSAMPLE);
    sample->whole = study_sample(study, seed, rows, pool);
    sample->part = study_pick(study, sample->whole.values,
                              draw_without_replacing(&random, four_fifths(rows), rows, pool),
                              four_fifths(rows), pool);
    for (uint32_t m = 0; m < study->method_count; m++) {
        sample->trees[m] = tree_build(sample->whole.values, study->methods[m], alone, pool);
        sample->part_trees[m] = tree_build(sample->part.values, study->methods[m], alone, pool);
    }
}

static void score_cut(const MethodComparison *comparison, const ClusteredSample *sample, uint32_t m,
                      const Partition *partitions, double *run)
{
    const ClusterMethod method = comparison->study.methods[m];
    const DataMatrix whole = sample->whole.values;
    const Partition *partition = &partitions[m];
    const TreeFit fit =
        tree_fit(whole, method, &sample->trees[m], partition, (TreeResources){.threads = 1});
    const bool has_cosines = method.distance != DISTANCE_GIVEN;
    run[SCORE_LARGEST_SHARE] = (double)partition->sizes[0] / partition->rows;
    run[SCORE_SILHOUETTE] = fit.silhouette;
    run[SCORE_COPHENETIC] = fit.cophenetic;
    run[SCORE_BALANCE] = partition_balance(partition);
    run[SCORE_WITHIN_SIMILARITY] = has_cosines ? partition_similarity(whole, partition) : NAN;
    run[SCORE_CHANCE_SIMILARITY] = has_cosines ? cluster_mean_similarity(whole) : NAN;
    run[SCORE_STABILITY] = study_stability(partition, &sample->part, &sample->part_trees[m]);
    run[SCORE_ARI_WITH_PAPER] = adjusted_rand_index(
        partition->labels, partitions[PAPERS_METHOD.linkage].labels, partition->rows);
    for (uint32_t cluster = 0; cluster < comparison->run_sizes; cluster++)
        run[SCORE_COUNT + cluster] =
            cluster < partition->count ? partition->sizes[cluster] : (double)NAN;
    run[SCORE_COUNT + comparison->run_sizes] =
        study_agreement(&comparison->study, &sample->whole, partition);
}

// Keeps more of the one k that the summary and the figure show.
static void keep_shown(const MethodComparison *comparison, uint32_t index,
                       const Partition *partitions)
{
    const uint32_t rows = comparison->sample;
    const size_t offset = index * comparison->seed_stride;
    for (uint32_t m = 0; m < comparison->study.method_count; m++) {
        double *values = comparison_at(comparison, m, offset);
        memcpy(values, comparison_run(comparison, index, m, comparison->count),
               SCORE_COUNT * sizeof *values);
        for (uint32_t cluster = 0; cluster < comparison->count; cluster++)
            values[SCORE_COUNT + cluster] = partitions[m].sizes[cluster];
        for (uint32_t other = 0; other <= m; other++)
            values[agreement_with(comparison, other)] =
                comparison_at(comparison, other, offset)[agreement_with(comparison, m)] =
                    adjusted_rand_index(partitions[m].labels, partitions[other].labels, rows);
        if (index == 0)
            memcpy(comparison->first_labels + (size_t)m * rows, partitions[m].labels,
                   rows * sizeof *partitions[m].labels);
    }
}

static void try_seed(void *context, uint32_t index, Pool *pool)
{
    const MethodComparison *comparison = context;
    const uint32_t methods = comparison->study.method_count;
    ClusteredSample sample = {0};
    cluster_sample(comparison, index, &sample, pool);
    for (uint32_t count = comparison->counts.low; count <= comparison->counts.high; count++) {
        Pool scratch = {0};
        Partition partitions[MAX_METHODS] = {0};
        for (uint32_t m = 0; m < methods; m++)
            partitions[m] = tree_cut(&sample.trees[m], count, &scratch);
        for (uint32_t m = 0; m < methods; m++)
            score_cut(comparison, &sample, m, partitions,
                      comparison_run(comparison, index, m, count));
        if (count == comparison->count)
            keep_shown(comparison, index, partitions);
        pool_free(&scratch);
    }
}

void comparison_try_seeds(MethodComparison *comparison, Progress progress)
{
    enum { MOST_SIZES_IN_RANGE = 20 };
    LinkageStudy *study = &comparison->study;
    const CountRange counts = comparison->counts;
    const size_t runs = study->seeds.count * study->method_count * range_length(counts);
    comparison->run_sizes = counts.low < counts.high && counts.high > MOST_SIZES_IN_RANGE
                                ? MOST_SIZES_IN_RANGE
                                : counts.high;
    comparison->runs = POOL_NEW(&study->pool, double, runs *run_length(comparison));
    comparison->method_stride = agreement_with(comparison, study->method_count);
    comparison->seed_stride = comparison->method_stride * study->method_count;
    comparison->values =
        POOL_NEW(&study->pool, double, comparison->seed_stride * study->seeds.count);
    comparison->first_sample =
        study_sample(study, seeds_at(&study->seeds, 0), comparison->sample, &study->pool).values;
    comparison->first_labels =
        POOL_NEW(&study->pool, uint32_t, (size_t)comparison->sample * study->method_count);
    study_each_seed(study, try_seed, comparison, progress);
}
