#include "experiment/calibration/evaluation.h"

#include "base/number.h"

#include <stdlib.h>

// Starts an answer that is a message and not numbers.
static const char FAULT_MARK = '!';

typedef struct {
    Evaluation *evaluation;
    const char *question;
    size_t jobs_left;
    size_t first_failed; // so that the message does not depend on the threads
} PendingEvaluation;

typedef struct {
    Evaluator *evaluator;
    EvaluationSet set;
    size_t result_count; // of one evaluation
    LIST(PendingEvaluation) pending;
    Pool *pool;
} EvaluationBatch;

static const char *question_of(EvaluationSet set, const double *values, Pool *pool)
{
    Text text = {0};
    text_print(&text, "%s%s", set.name, values == NULL ? " unchanged" : "");
    for (size_t k = 0; values != NULL && k < set.objective->keys.count; k++)
        text_print(&text, " %s", number_exact(values[k]).text);
    return pool_adopt(pool, text.bytes);
}

static bool recall(const EvaluationBatch *batch, const char *question, Evaluation *evaluation)
{
    const char *answer = calibration_journal_find(&batch->evaluator->journal, question);
    if (answer == NULL)
        return false;
    if (answer[0] == FAULT_MARK) {
        evaluation->by_seed = NULL;
        evaluation->fault = answer + 1;
        return true;
    }
    char *rest = pool_copy(batch->pool, answer);
    for (size_t i = 0; i < batch->result_count; i++) {
        if (rest == NULL || !number_parse(strsep(&rest, " "), &evaluation->by_seed[i]))
            return false;
    }
    return true;
}

static bool record(const EvaluationBatch *batch, const PendingEvaluation *pending, Error *error)
{
    Evaluation *evaluation = pending->evaluation;
    Text answer = {0};
    if (evaluation->fault != NULL) {
        evaluation->by_seed = NULL;
        text_print(&answer, "%c%s", FAULT_MARK, evaluation->fault);
    }
    for (size_t i = 0; evaluation->by_seed != NULL && i < batch->result_count; i++)
        text_print(&answer, "%s%s", i > 0 ? " " : "", number_exact(evaluation->by_seed[i]).text);
    const bool ok =
        calibration_journal_add(&batch->evaluator->journal,
                                (CalibrationEntry){pending->question, text_string(&answer)}, error);
    text_free(&answer);
    return ok;
}

static bool finish_job(EvaluationBatch *batch, size_t index, const Error *fault, Error *error)
{
    PendingEvaluation *pending = &batch->pending.items[index / evaluation_size(batch->set)];
    if (fault != NULL && index < pending->first_failed) {
        char *message = pool_copy(batch->pool, fault->message);
        for (char *gap = message; (gap = strpbrk(gap, "\t\n")) != NULL;)
            *gap = ' ';
        pending->first_failed = index;
        pending->evaluation->fault = message;
    }
    batch->evaluator->done++;
    return --pending->jobs_left > 0 || record(batch, pending, error);
}

// The share is that of the whole calibration, whichever thread asks.
static bool report(void *context, double share_of_batch)
{
    (void)share_of_batch;
    const Evaluator *evaluator = context;
    bool goes_on = true;
#pragma omp critical(evaluations)
    goes_on = progress_report(evaluator->progress,
                              fmin((double)evaluator->done / (double)evaluator->planned, 1));
    return goes_on;
}

static bool run_job(void *context, size_t index, Error *error)
{
    EvaluationBatch *batch = context;
    const EvaluationSet set = batch->set;
    const size_t size = evaluation_size(set);
    const Evaluation *evaluation = batch->pending.items[index / size].evaluation;
    const size_t seed = index % set.seeds->count;
    const bool is_simulated =
        objective_simulate(set.objective, evaluation->values, index % size / set.seeds->count,
                           seeds_at(set.seeds, seed), (Progress){report, batch->evaluator},
                           evaluation->by_seed + seed * set.objective->targets.count, error);
    // Any other fault, such as a missing file, is not that of the values.
    if (!is_simulated && error->fault != FAULT_DATA)
        return false;
    bool ok = true;
#pragma omp critical(evaluations)
    ok = finish_job(batch, index, is_simulated ? NULL : error, error);
    return ok;
}

bool evaluator_run(Evaluator *evaluator, EvaluationSet set, Evaluation *evaluations, size_t count,
                   Pool *pool, Error *error)
{
    EvaluationBatch batch = {evaluator, set, set.seeds->count * set.objective->targets.count,
                             .pool = pool};
    for (size_t i = 0; i < count; i++) {
        Evaluation *evaluation = &evaluations[i];
        const char *question = question_of(set, evaluation->values, pool);
        evaluation->by_seed = POOL_NEW(pool, double, batch.result_count);
        evaluation->fault = NULL;
        if (recall(&batch, question, evaluation))
            evaluator->done += evaluation_size(set);
        else
            LIST_PUSH(batch.pending,
                      (PendingEvaluation){evaluation, question, evaluation_size(set), SIZE_MAX});
    }
    const ValidationRequest request = {.threads = evaluator->threads,
                                       .progress = {report, evaluator}};
    const bool ok = batch.pending.count == 0 || jobs_run(batch.pending.count * evaluation_size(set),
                                                         run_job, &batch, &request, error);
    free(batch.pending.items);
    return ok;
}
