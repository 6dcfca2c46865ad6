#include "analysis/linkage_study/formations.h"

#include "analysis/linkage_study/formation_results.h"
#include "math/linkage/early_stop.h"
#include "math/linkage/similarity.h"

#include <stdlib.h>

enum { DRAW_WAITING = 1 };

static const char USUAL_WAITING[] = "2,3,4,6,8,12,16,24";

// Adds a trial's share to the cases from `first` that have this many waiting.
static void try_waiting(const FormationResults *formation_results, DataMatrix waiting, size_t first,
                        double *values, Pool *pool)
{
    const LinkageStudy *study = &formation_results->study;
    const size_t sizes = min_u32(waiting.count, MAX_MEMBERS) - LEAST_MEMBERS + 1;
    double *room = POOL_NEW(pool, double, (size_t)MAX_MEMBERS *waiting.dimensions);
    for (uint32_t picker = 0; picker < study->method_count; picker++) {
        const Tree tree =
            tree_build(waiting, study->methods[picker], (TreeResources){.threads = 1}, pool);
        for (size_t index = first; index < first + sizes; index++) {
            const uint32_t size = formation_results->cases.items[index].size;
            uint32_t members[MAX_MEMBERS];
            tree_first_group(&tree, size, members);
            values[index * PICKERS + picker] +=
                cluster_mean_similarity(samples_pick(waiting, members, size, room)) /
                formation_results->trials;
        }
    }
    for (size_t index = first; index < first + sizes; index++) {
        // Every pair is as likely to be in a random group, so its expected similarity is their
        // mean.
        values[index * PICKERS + RANDOM_GROUP] +=
            cluster_mean_similarity(waiting) / formation_results->trials;
        values[index * PICKERS + BEST_GROUP] +=
            cluster_best_similarity(waiting, formation_results->cases.items[index].size) /
            formation_results->trials;
    }
}

static void try_seed(void *context, uint32_t index, Pool *pool)
{
    const FormationResults *formation_results = context;
    const uint64_t seed = seeds_at(&formation_results->study.seeds, index);
    const DataMatrix people = study_people(&formation_results->study, seed, pool);
    for (size_t first = 0; first < formation_results->cases.count; first++) {
        const uint32_t count = formation_results->cases.items[first].waiting;
        Random random = random_stream(seed, count, DRAW_WAITING);
        for (uint32_t trial = 0; trial < formation_results->trials &&
                                 formation_results->cases.items[first].size == LEAST_MEMBERS;
             trial++) {
            Pool scratch = {0};
            const DataMatrix waiting =
                samples_pick(people, draw_without_replacing(&random, count, people.count, &scratch),
                             count, POOL_NEW(&scratch, double, (size_t)count *people.dimensions));
            try_waiting(formation_results, waiting, first,
                        formation_results->values +
                            index * formation_results_stride(formation_results),
                        &scratch);
            pool_free(&scratch);
        }
    }
}

static bool mark_waiting(const char *list, bool *is_wanted, Error *error)
{
    Seeds numbers = {0};
    bool ok = seeds_parse(list, &numbers, error);
    for (uint64_t i = 0; ok && i < numbers.count; i++) {
        const uint64_t count = seeds_at(&numbers, i);
        ok = count >= LEAST_MEMBERS && count <= MAX_WAITING;
        is_wanted[ok ? count : 0] = true;
    }
    free(numbers.ranges.items);
    return ok ||
           FAIL(error, FAULT_USAGE,
                "--waiting '%.60s': give different numbers from %d to %d, as in 4,8 or 2:20:2",
                list, LEAST_MEMBERS, MAX_WAITING);
}

static bool list_cases(FormationResults *formation_results, const char *list, Error *error)
{
    LinkageStudy *study = &formation_results->study;
    bool is_wanted[MAX_WAITING + 1] = {false};
    if (!mark_waiting(list != NULL ? list : USUAL_WAITING, is_wanted, error))
        return false;
    for (uint32_t count = LEAST_MEMBERS; count <= MAX_WAITING; count++) {
        if (is_wanted[count] && count > study->people && list != NULL)
            return FAIL(error, FAULT_DATA, "--waiting: %u is more than the %u people to draw from",
                        count, study->people);
        for (uint32_t size = LEAST_MEMBERS;
             is_wanted[count] && count <= study->people && size <= min_u32(count, MAX_MEMBERS);
             size++)
            LIST_PUSH(formation_results->cases, (FormationCase){size, count});
    }
    results_note(&study->results, "waiting", list != NULL ? list : USUAL_WAITING);
    results_note(&study->results, "trials",
                 pool_print(&study->pool, "%u", formation_results->trials));
    return true;
}

static bool require_coordinates(const Dataset *data, Error *error)
{
    return !data->holds_distances ||
           FAIL(error, FAULT_DATA,
                "%s holds distances, but formations needs each person's traits, since it judges a "
                "group by their cosines; give it the traits, or use tree or compare",
                data->file);
}

bool formations_run(const FormationsRequest *request, Report *report, Error *error)
{
    static const char *const FILES[] = {"runs.csv", "summary.csv", "statement.txt",
                                        PICTURES("formations"), NULL};
    FormationResults formation_results = {.trials = request->trials};
    LinkageStudy *study = &formation_results.study;
    Text statement = {0};
    bool ok = study_open(study, &request->study, "crowdcluster formations", FILES, report, error) &&
              require_coordinates(&study->data, error) &&
              list_cases(&formation_results, request->waiting, error);
    if (ok) {
        formation_results.values =
            POOL_NEW(&study->pool, double,
                     formation_results_stride(&formation_results) * study->seeds.count);
        study_each_seed(study, try_seed, &formation_results, request->study.progress);
        formation_results_conclude(&formation_results, &statement);
        ok = results_write_settings(&study->results, error) &&
             formation_results_write(&formation_results, report, error) &&
             study_state(study, &statement, report, error) &&
             formation_results_draw(&formation_results, error);
    }
    text_free(&statement);
    free(formation_results.cases.items);
    study_free(study);
    return ok;
}
