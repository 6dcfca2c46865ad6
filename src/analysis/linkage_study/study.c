#include "analysis/linkage_study/study.h"

#include "base/input.h"
#include "base/order.h"
#include "base/output.h"
#include "base/parallel.h"
#include "engine/sim/people.h"
#include "io/table/labels.h"
#include "math/linkage/scores.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

// Every method must see the same people, so a row that one cannot take is dropped for all. If
// correlation would cost many, it is correlation that goes.
static void drop_for_all(Dataset *data, bool *has_correlation, Report *report)
{
    dataset_drop_without(data, DISTANCE_COSINE, report);
    Dropped flat = dataset_without(data, DISTANCE_CORRELATION);
    text_free(&flat.names);
    *has_correlation = 10 * flat.count <= data->samples.count;
    if (*has_correlation)
        dataset_drop_without(data, DISTANCE_CORRELATION, report);
    else
        report_caution(
            report,
            "%s: correlation is not tried, because %zu of the %u rows have one value throughout.",
            data->file, flat.count, data->samples.count);
}

static bool load_people(LinkageStudy *study, bool *has_correlation, Report *report, Error *error)
{
    Dataset *data = &study->data;
    const DataRequest *request = &study->request->data;
    if (!dataset_load(data, request, report, error))
        return false;
    if (!data->holds_distances)
        drop_for_all(data, has_correlation, report);
    study->people = data->samples.count;
    study->dimensions = data->samples.dimensions;
    results_note(&study->results, "file", path_name(data->file));
    if (request->table.sheet != NULL)
        results_note(&study->results, "sheet", request->table.sheet);
    if (data->holds_distances)
        results_note(&study->results, "input",
                     INPUT_NAMES[request->input == INPUT_AUTO ? INPUT_DISTANCES : request->input]);
    else
        results_note(&study->results, "columns", dataset_column_list(data, &study->pool));
    for (size_t i = 0; i < study->request->data.table.where.count; i++)
        results_note(&study->results, "where", study->request->data.table.where.items[i]);
    if (request->truth != NULL)
        results_note(&study->results, "truth", request->truth);
    results_note(&study->results, "standardise",
                 study->request->data.standardises ? "true" : "false");
    return dataset_require_two(data, error);
}

bool study_open(LinkageStudy *study, const StudyRequest *request, const char *command,
                const char *const *files, Report *report, Error *error)
{
    *study =
        (LinkageStudy){.request = request, .people = request->uniform, .dimensions = TRAIT_COUNT};
    const char *file = request->data.table.file;
    bool has_correlation = true;
    if ((request->seeds != NULL &&
         !seeds_parse_option(request->seeds, MAX_STUDY_SEEDS, &study->seeds, error)) ||
        !results_open(&study->results, request->folder, command, files,
                      (const char *[]){file, NULL}, error) ||
        (file != NULL && !load_people(study, &has_correlation, report, error)))
        return false;
    results_note(&study->results, file != NULL ? "rows" : "uniform",
                 pool_print(&study->pool, "%u", study->people));
    if (request->seeds != NULL)
        results_note(&study->results, "seeds", request->seeds);
    const bool is_given = study->data.holds_distances;
    for (unsigned i = 0; i < (is_given ? LINKAGE_COUNT : MAX_METHODS); i++) {
        const ClusterMethod method = {i % LINKAGE_COUNT,
                                      is_given ? DISTANCE_GIVEN : i / LINKAGE_COUNT};
        if (method_is_valid(method) && (has_correlation || method.distance != DISTANCE_CORRELATION))
            study->methods[study->method_count++] = method;
    }
    return true;
}

bool study_take_seeds(LinkageStudy *study, const char *seeds, Error *error)
{
    results_note(&study->results, "seeds", seeds);
    return seeds_parse_option(seeds, MAX_STUDY_SEEDS, &study->seeds, error);
}

void study_free(LinkageStudy *study)
{
    dataset_free(&study->data);
    results_free(&study->results);
    free(study->seeds.ranges.items);
    pool_free(&study->pool);
}

DataMatrix study_people(const LinkageStudy *study, uint64_t seed, Pool *pool)
{
    if (study->request->data.table.file != NULL)
        return study->data.samples;
    const size_t size = (size_t)study->people * TRAIT_COUNT;
    double *values = POOL_NEW(pool, double, size);
    Random random = random_stream(seed, 0, DRAW_TUPLES);
    for (size_t i = 0; i < size; i++)
        values[i] = random_uniform(&random);
    return (DataMatrix){values, study->people, TRAIT_COUNT};
}

StudyRows study_pick(const LinkageStudy *study, DataMatrix from, const uint32_t *rows,
                     uint32_t count, Pool *pool)
{
    const bool is_given = study->data.holds_distances;
    double *room = POOL_NEW(pool, double, (size_t)count *(is_given ? count : from.dimensions));
    return (StudyRows){(is_given ? distances_pick : samples_pick)(from, rows, count, room), rows};
}

StudyRows study_sample(const LinkageStudy *study, uint64_t seed, uint32_t count, Pool *pool)
{
    const DataMatrix people = study_people(study, seed, pool);
    Random random = random_stream(seed, 0, DRAW_SAMPLE);
    return study_pick(study, people, draw_without_replacing(&random, count, people.count, pool),
                      count, pool);
}

double study_stability(const Partition *partition, const StudyRows *part, const Tree *part_tree)
{
    const uint32_t rows = part->values.count;
    if (rows <= partition->count || rows == partition->rows)
        return NAN;
    Pool pool = {0};
    uint32_t *labels = POOL_NEW(&pool, uint32_t, rows);
    for (uint32_t i = 0; i < rows; i++)
        labels[i] = partition->labels[part->rows[i]];
    const double index =
        adjusted_rand_index(labels, tree_cut(part_tree, partition->count, &pool).labels, rows);
    pool_free(&pool);
    return index;
}

double study_agreement(const LinkageStudy *study, const StudyRows *sample,
                       const Partition *partition)
{
    const Dataset *data = &study->data;
    if (data->classes == NULL)
        return NAN;
    uint32_t *classes = NEW(uint32_t, partition->rows);
    uint32_t *labels = NEW(uint32_t, partition->rows);
    uint32_t known = 0;
    for (uint32_t i = 0; i < partition->rows; i++) {
        classes[known] = data->classes[data->origins[sample->rows[i]]];
        labels[known] = partition->labels[i];
        known += classes[known] != NO_LABEL;
    }
    const double index = known > 1 ? adjusted_rand_index(classes, labels, known) : NAN;
    free(labels);
    free(classes);
    return index;
}

// Floyd's method.
uint32_t *draw_without_replacing(Random *random, uint32_t count, uint32_t limit, Pool *pool)
{
    uint32_t *drawn = POOL_NEW(pool, uint32_t, count);
    bool *is_taken = NEW(bool, limit);
    for (uint32_t i = 0, newest = limit - count; i < count; i++, newest++) {
        const uint32_t pick = random_below(random, newest + 1);
        drawn[i] = is_taken[pick] ? newest : pick;
        is_taken[drawn[i]] = true;
    }
    free(is_taken);
    qsort(drawn, count, sizeof *drawn, order_u32);
    return drawn;
}

typedef struct {
    const LinkageStudy *study;
    SeedJob *job;
    void *context;
    Progress progress;
    atomic_uint done;
} SeedLoop;

static void run_seeds(void *context, Range range)
{
    SeedLoop *loop = context;
    for (uint32_t index = range.begin; index < range.end; index++) {
        Pool pool = {0};
        loop->job(loop->context, index, &pool);
        pool_free(&pool);
        const double done = ++loop->done;
        if (range.worker == 0)
            progress_report(loop->progress, done / (double)loop->study->seeds.count);
    }
}

void study_each_seed(const LinkageStudy *study, SeedJob *job, void *context, Progress progress)
{
    parallel_for((uint32_t)study->seeds.count, 1, study->request->threads, run_seeds,
                 &(SeedLoop){study, job, context, progress, 0});
}

void study_add_seed(const LinkageStudy *study, size_t index, OutputTable *output_table)
{
    output_table_add_words(
        output_table, pool_print(&output_table->pool, "%" PRIu64, seeds_at(&study->seeds, index)));
}

void style_add_method(OutputTable *output_table, ClusterMethod method)
{
    output_table_add_words(output_table, LINKAGE_NAMES[method.linkage]);
    output_table_add_words(output_table, distance_name(method.distance));
}

// The caller frees the values.
static double *gather(const LinkageStudy *study, const double *values, const double *others,
                      size_t stride, size_t *count)
{
    double *defined = NEW(double, study->seeds.count);
    *count = 0;
    for (size_t i = 0; i < study->seeds.count; i++) {
        defined[*count] = values[i * stride] - (others != NULL ? others[i * stride] : 0);
        *count += isnan(defined[*count]) ? 0 : 1;
    }
    return defined;
}

Moments study_moments(const LinkageStudy *study, const double *values, size_t stride)
{
    size_t count = 0;
    double *defined = gather(study, values, NULL, stride, &count);
    const Moments moments = sample_moments((Sample){defined, count});
    free(defined);
    return moments;
}

TTest study_difference(const LinkageStudy *study, const double *values, const double *others,
                       size_t stride)
{
    size_t count = 0;
    double *differences = gather(study, values, others, stride, &count);
    const TTest test = t_test_paired((Sample){differences, count});
    free(differences);
    return test;
}

const char *phrase_difference(TTest test, int decimals, Pool *pool)
{
    if (test.ci_low > 0 || test.ci_high < 0)
        return pool_print(pool, "%s by %.*f (95%% CI %.*f to %.*f)",
                          test.difference > 0 ? "higher" : "lower", decimals, fabs(test.difference),
                          decimals, fmin(fabs(test.ci_low), fabs(test.ci_high)), decimals,
                          fmax(fabs(test.ci_low), fabs(test.ci_high)));
    if (isnan(test.difference))
        return "undefined";
    // With one seed, or the same sample for all, there is no interval.
    if (isnan(test.ci_low))
        return fabs(test.difference) < 1e-9
                   ? "the same"
                   : pool_print(pool, "%s by %.*f", test.difference > 0 ? "higher" : "lower",
                                decimals, fabs(test.difference));
    return pool_print(pool, "not clearly different (95%% CI %.*f to %.*f)", decimals, test.ci_low,
                      decimals, test.ci_high);
}

bool study_state(LinkageStudy *study, const Text *statement, Report *report, Error *error)
{
    report_heading(report, "What the numbers support");
    for (const char *line = text_string(statement); *line != '\0'; line += strcspn(line, "\n") + 1)
        report_say(report, "%.*s", (int)strcspn(line, "\n"), line);
    return output_write(results_path(&study->results, "statement.txt"), statement->bytes,
                        statement->length, error);
}
