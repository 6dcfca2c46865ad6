#include "analysis/linkage_study/compare.h"

#include "analysis/linkage_study/comparison.h"
#include "analysis/linkage_study/one_tree.h"
#include "base/maths.h"
#include "base/progress_stage.h"

// A file gives samples of this many rows, or of four fifths of them if that is fewer.
enum { USUAL_SAMPLE = 200, USUAL_MOST_CLUSTERS = 20 };

// The seeds times the highest k, which bounds the memory and the length of runs.csv.
#define MOST_SEED_CLUSTERS 1e7

// What the recommendation chooses from, before it is held to the size of a sample.
static CountRange searched_counts(const LinkageStudy *study, const CompareRequest *request)
{
    if (request->counts.low > 0)
        return request->counts;
    const uint32_t classes = study->data.class_count;
    const uint32_t beyond_truth = classes + min_u32(classes / 4, MAX_COMPARED_COUNTS / 2);
    const uint32_t high = max_u32(USUAL_MOST_CLUSTERS, beyond_truth);
    return (CountRange){high > MAX_COMPARED_COUNTS ? high - MAX_COMPARED_COUNTS + 1 : 2, high};
}

static uint32_t usual_sample(const LinkageStudy *study, uint32_t most_clusters)
{
    return most_clusters > USUAL_SAMPLE / 2 ? min_u32(study->people, 2 * most_clusters)
                                            : min_u32(four_fifths(study->people), USUAL_SAMPLE);
}

static bool size_samples(MethodComparison *comparison, const CompareRequest *request,
                         Report *report, Error *error)
{
    LinkageStudy *study = &comparison->study;
    const char *file = request->study.data.table.file;
    CountRange *counts = &comparison->counts;
    // Scripts rely on one row for each seed and method, unless they ask for more.
    *counts = request->counts.low == 0 && study->data.classes == NULL
                  ? (CountRange){PAPERS_CLUSTER_COUNT, PAPERS_CLUSTER_COUNT}
                  : searched_counts(study, request);
    comparison->sample = file == NULL          ? study->people
                         : request->sample > 0 ? request->sample
                                               : usual_sample(study, counts->high);
    if (comparison->sample > study->people)
        return FAIL(error, FAULT_DATA, "%s: --sample %u is more than its %u rows", file,
                    comparison->sample, study->people);
    if (counts->low > comparison->sample)
        return FAIL(
            error, FAULT_DATA,
            "-k %u asks for more clusters than the %u rows of a sample; lower it, or raise %s",
            counts->low, comparison->sample, file != NULL ? "--sample" : "--uniform");
    if (request->counts.high > comparison->sample)
        report_caution(report, "-k stops at %u, the number of rows in a sample.",
                       comparison->sample);
    counts->high = min_u32(counts->high, comparison->sample);
    if (file != NULL && comparison->sample == study->people)
        report_caution(
            report, "Every sample is the whole file, so only the stability differs between seeds.");
    results_note(&study->results, "sample", pool_print(&study->pool, "%u", comparison->sample));
    return true;
}

// A range of k multiplies the work of each seed, so it gets fewer.
static bool choose_seeds(MethodComparison *comparison, const CompareRequest *request, Error *error)
{
    enum { LONG_RANGE = 50 };
    LinkageStudy *study = &comparison->study;
    const CountRange counts = comparison->counts;
    const char *usual = range_length(counts) == 1            ? USUAL_SEEDS
                        : range_length(counts) <= LONG_RANGE ? "1:20"
                                                             : "1:3";
    if (request->study.seeds == NULL && !study_take_seeds(study, usual, error))
        return false;
    const double seeds = (double)study->seeds.count;
    return (seeds * counts.high <= MOST_SEED_CLUSTERS &&
            seeds * range_length(counts) <= MAX_STUDY_SEEDS) ||
           FAIL(error, FAULT_USAGE,
                "%.0f seeds with k up to %u would make too large a table; give fewer --seeds, or a "
                "smaller -k",
                seeds, counts.high);
}

static void recommend(MethodComparison *comparison, const CompareRequest *request,
                      Progress progress, Text *recommendation)
{
    LinkageStudy *study = &comparison->study;
    const CountRange counts = comparison->counts;
    CountRange searched = searched_counts(study, request);
    searched.high = min_u32(searched.high, comparison->sample);
    const uint32_t rows = min_u32(study->people, max_u32(MOST_JUDGED_ROWS, 2 * searched.high));
    comparison->candidates = candidates_judge(study, searched, rows, progress);
    const uint32_t chosen = candidates_recommend(study, &comparison->candidates, recommendation);
    comparison->count =
        min_u32(max_u32(chosen > 1 ? chosen : PAPERS_CLUSTER_COUNT, counts.low), counts.high);
    results_note(&study->results, "k", pool_print(&study->pool, "%u", comparison->count));
    results_note(&study->results, "k_searched",
                 pool_print(&study->pool, "%u:%u", searched.low, searched.high));
}

static bool deliver(MethodComparison *comparison, const Text *recommendation, Report *report,
                    Error *error)
{
    LinkageStudy *study = &comparison->study;
    Text statement = {0};
    comparison_conclude(comparison, &statement);
    text_print(&statement, "%s", text_string(recommendation));
    const bool ok = results_write_settings(&study->results, error) &&
                    comparison_write(comparison, report, error) &&
                    study_state(study, &statement, report, error) &&
                    comparison_draw(comparison, error);
    text_free(&statement);
    return ok;
}

bool compare_run(const CompareRequest *request, Report *report, Text *recommendation, Error *error)
{
    static const char *const FILES[] = {"runs.csv",       "summary.csv",        "agreement.csv",
                                        "components.csv", "candidates.csv",     "variance.csv",
                                        "statement.txt",  PICTURES("clusters"), NULL};
    MethodComparison comparison = {0};
    LinkageStudy *study = &comparison.study;
    bool ok = study_open(study, &request->study, "crowdcluster compare", FILES, report, error) &&
              size_samples(&comparison, request, report, error) &&
              choose_seeds(&comparison, request, error);
    if (ok && study->data.holds_distances)
        report_caution(report, "Only the linkages are compared: other metrics, the similarities "
                               "and the figure need coordinates. " WARD_ON_GIVEN);
    if (ok) {
        ProgressStage stage = {request->study.progress, 0, 0.4};
        recommend(&comparison, request, progress_of_stage(&stage), recommendation);
        stage = (ProgressStage){stage.whole, stage.share, 1 - stage.share};
        comparison_try_seeds(&comparison, progress_of_stage(&stage));
        ok = deliver(&comparison, recommendation, report, error);
    }
    study_free(study);
    return ok;
}
