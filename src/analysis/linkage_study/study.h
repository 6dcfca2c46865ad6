// What `compare` and `formations` share: people drawn afresh for each seed, and the methods to try.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_STUDY_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_STUDY_H

#include "analysis/linkage_study/dataset.h"
#include "analysis/statistics/results_writer.h"
#include "base/config/seeds.h"
#include "base/random.h"
#include "math/linkage/tree.h"
#include "math/stats/t_tests.h"

enum { MAX_METHODS = LINKAGE_COUNT * DISTANCE_COUNT, MAX_STUDY_SEEDS = 100000 };

#define USUAL_SEEDS "1:200"

// The purposes of a comparison's random streams.
enum { DRAW_TUPLES, DRAW_SAMPLE, DRAW_SUBSAMPLE, DRAW_FOLDS };

typedef struct {
    DataRequest data;
    uint32_t uniform; // tuples of five traits, in place of a file
    const char *seeds, *folder;
    bool skips_plots;
    uint32_t threads;
    Progress progress;
} StudyRequest;

typedef struct {
    const StudyRequest *request;
    Dataset data;
    uint32_t people, dimensions; // to draw from
    Seeds seeds;
    // Distance by distance, so the first four are the cosine's; or just four, on given distances.
    ClusterMethod methods[MAX_METHODS];
    uint32_t method_count;
    ResultsWriter results;
    Pool pool;
} LinkageStudy;

// `files` are those that it will write. It needs study_free even after a failure.
MUST_USE bool study_open(LinkageStudy *study, const StudyRequest *request, const char *command,
                         const char *const *files, Report *report, Error *error);
void study_free(LinkageStudy *study);

// For a study whose request names none.
MUST_USE bool study_take_seeds(LinkageStudy *study, const char *seeds, Error *error);

// What the seed draws from: its own uniform tuples, or the file's rows.
DataMatrix study_people(const LinkageStudy *study, uint64_t seed, Pool *pool);

// Some rows of a larger set.
typedef struct {
    DataMatrix values;
    const uint32_t *rows; // in that set
} StudyRows;

StudyRows study_pick(const LinkageStudy *study, DataMatrix from, const uint32_t *rows,
                     uint32_t count, Pool *pool);

// So many of the seed's people, drawn at random.
StudyRows study_sample(const LinkageStudy *study, uint64_t seed, uint32_t count, Pool *pool);

// Whether the same clusters come out of a part of the partition's rows, whose tree is given.
double study_stability(const Partition *partition, const StudyRows *part, const Tree *part_tree);

// The adjusted Rand index of a sample's clusters with the truth, over the rows that have one.
double study_agreement(const LinkageStudy *study, const StudyRows *sample,
                       const Partition *partition);

// `count` different numbers below `limit`, in rising order.
uint32_t *draw_without_replacing(Random *random, uint32_t count, uint32_t limit, Pool *pool);

// Calls `job` for each seed, in parallel, with a pool that is freed afterwards.
typedef void SeedJob(void *context, uint32_t index, Pool *pool);
void study_each_seed(const LinkageStudy *study, SeedJob *job, void *context, Progress progress);

void study_add_seed(const LinkageStudy *study, size_t index, OutputTable *output_table);
void style_add_method(OutputTable *output_table, ClusterMethod method);

// Of one value a seed, `stride` apart, leaving out the undefined.
Moments study_moments(const LinkageStudy *study, const double *values, size_t stride);
TTest study_difference(const LinkageStudy *study, const double *values, const double *others,
                       size_t stride);

// "higher by 0.056 (95% CI 0.050 to 0.062)", or that there is no clear difference.
const char *phrase_difference(TTest test, int decimals, Pool *pool);

// Writes the statement's lines to statement.txt, and as paragraphs to the report.
MUST_USE bool study_state(LinkageStudy *study, const Text *statement, Report *report, Error *error);

#endif
